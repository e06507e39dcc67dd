/* Measures a case on an OpenCL device. A case needs nothing of its own for this: its `input`, `rgb`
 * and `outputs` are replaced by device images, and the results are compared with the CPU's. */
#include "tests/bench/sides.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUEUED_CALLS = 20,
    IMAGE_COUNT = 4,
    WARM_UP_MS = 50 /* an idle GPU lowers its clock */
};

typedef struct batch {
    const bench_case *entry;
    bench *state;
    int32_t calls;
} batch;

static void run_batch(void *work)
{
    const batch *self = work;
    for (int32_t i = 0; i < self->calls; i++)
        bench_require(self->state, self->entry->run(self->state));
    bench_require(self->state, tsr_wait(self->state->context));
}

static double microseconds_per_call(batch work, int32_t rounds)
{
    const double start = bench_now_ms();
    while (rounds > 1 && bench_now_ms() < start + WARM_UP_MS)
        run_batch(&work);
    bench_side alone = {.run = run_batch, .work = &work};
    bench_race(&alone, 1, rounds, false);
    return 1e3 * alone.median_ms / work.calls;
}

/* One context serves all cases, as opening a device takes long. */
tsr_context *bench_open_gpu(const char *device, bool tunes)
{
    tsr_error error;
    tsr_context *context = NULL;
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.backend = TSR_BACKEND_OPENCL;
    params.device = device;
    params.threads = 1;
    params.error = &error;
    if (tsr_context_create(&params, &context) != TSR_OK)
        errx(1, "%s", error.text);
    tsr_set_tuning(context, tunes);
    return context;
}

static tsr_image *image_at(bench *state, size_t index)
{
    tsr_image *images[IMAGE_COUNT] = {&state->input, &state->rgb, &state->outputs[0],
                                      &state->outputs[1]};
    return images[index];
}

static void move_to_device(bench *state)
{
    for (size_t i = 0; i < IMAGE_COUNT; i++) {
        tsr_image *image = image_at(state, i);
        const tsr_image host = *image;
        if (host.width == 0)
            continue;
        bench_require(state, tsr_device_image_create(state->context, host.width, host.height,
                                                     host.format, image));
        image->color_space = host.color_space;
        bench_require(state, tsr_upload(state->context, &host, image));
    }
}

static tsr_status do_nothing(bench *self)
{
    (void)self;
    return TSR_OK;
}

/* Runs the case on the device and then, from the same start, on the CPU. Everything that the case
 * has allocated must come out the same. */
static tsr_status compare_with_cpu(const bench_case *entry, bench *on_cpu, bench *resident,
                                   bool *agrees)
{
    size_t bytes = 0;
    uint8_t *at_start = bench_snapshot(on_cpu, &bytes);
    const tsr_status status = entry->run(resident);
    if (status == TSR_OK) {
        for (size_t i = 0; i < 2 && on_cpu->outputs[i].width > 0; i++)
            bench_require(resident, tsr_download(resident->context, &resident->outputs[i],
                                                 &on_cpu->outputs[i]));
        uint8_t *actual = bench_snapshot(on_cpu, &bytes);
        bench_restore(on_cpu, at_start);
        bench_require(on_cpu, entry->run(on_cpu));
        uint8_t *expected = bench_snapshot(on_cpu, &bytes);
        *agrees = memcmp(actual, expected, bytes) == 0 &&
                  resident->count.stored == on_cpu->count.stored &&
                  resident->count.more == on_cpu->count.more;
        free(actual);
        free(expected);
    }
    free(at_start);
    return status;
}

static void begin(const bench_settings *settings)
{
    (void)settings;
    printf("case                      queued us  waited us  with transfers\n");
}

static bool measure(const bench_case *entry, const bench_settings *settings)
{
    bench_settings cpu_settings = *settings;
    cpu_settings.backend = TSR_BACKEND_AUTO;
    bench_case unwarmed = *entry;
    unwarmed.run = do_nothing;
    bench on_cpu;
    bench_open(&on_cpu, &unwarmed, &cpu_settings, 0);
    bench with_transfers = on_cpu;
    with_transfers.context = settings->gpu;
    bench resident = with_transfers;
    move_to_device(&resident);

    bool agrees = true;
    const tsr_status status = compare_with_cpu(entry, &on_cpu, &resident, &agrees);
    if (status != TSR_ERROR_UNSUPPORTED) {
        bench_require(&resident, status);
        if (settings->results)
            bench_save_results(&on_cpu, entry, settings->results);
        const int32_t rounds = settings->rounds;
        const batch ways[] = {{entry, &resident, rounds > 1 ? QUEUED_CALLS : 1},
                              {entry, &resident, 1},
                              {entry, &with_transfers, 1}};
        printf("%-24s", entry->name);
        for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++)
            printf(" %10.1f", microseconds_per_call(ways[i], rounds));
        printf("%s\n", agrees ? "" : "  RESULTS DIFFER");
    }
    for (size_t i = 0; i < IMAGE_COUNT; i++)
        tsr_device_image_destroy(settings->gpu, image_at(&resident, i));
    bench_close(&on_cpu, entry);
    return agrees;
}

const bench_mode bench_gpu = {"gpu", NULL, 3840, 2160, begin, measure, NULL};
