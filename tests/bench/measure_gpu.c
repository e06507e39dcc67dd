/* Measures a case on an OpenCL device. A case needs nothing of its own for this: its `input`, `rgb`
 * and `outputs` are replaced by device images, and the results are compared with the CPU's. */
#include "tests/bench/measure.h"

#include <err.h>
#include <stdio.h>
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

static double microseconds_per_call(const bench_case *entry, bench *state, int32_t calls,
                                    int32_t rounds)
{
    batch work = {entry, state, calls};
    const double start = bench_now_ms();
    while (rounds > 1 && bench_now_ms() < start + WARM_UP_MS)
        run_batch(&work);
    return 1e3 * bench_median_ms(state, run_batch, &work, (size_t)rounds) / calls;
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

/* So that what the CPU left there cannot pass for the device's result. */
static void spoil_results(bench *state)
{
    for (size_t i = 0; i < 2; i++) {
        const tsr_image *image = &state->outputs[i];
        if (image->width > 0 && image->planes[0].data != state->input.planes[0].data)
            *(uint8_t *)tsr_row(tsr_iterate(image), image->height / 2) ^= UINT8_MAX;
    }
    if (state->count.stored > 0 && bench_block_bytes(state, state->list) > 0)
        *(uint8_t *)state->list ^= UINT8_MAX;
    state->count = (tsr_count){0};
}

static bool has_same_pixels(bench *state, const tsr_image *on_device, const tsr_image *expected)
{
    if (expected->width == 0)
        return true;
    tsr_image mapped;
    bench_require(state, tsr_device_image_map(state->context, on_device, TSR_ACCESS_READ, &mapped));
    bool same = true;
    for (int32_t y = 0; y < expected->height && same; y++)
        same = memcmp(tsr_row(tsr_iterate(&mapped), y), tsr_row(tsr_iterate(expected), y),
                      tsr_plane_row_bytes(expected->format, 0, expected->width)) == 0;
    bench_require(state, tsr_device_image_unmap(state->context, on_device));
    return same;
}

static bool has_same_results(bench *state, const bench *expected)
{
    const size_t list_bytes = bench_block_bytes(expected, expected->list);
    return has_same_pixels(state, &state->outputs[0], &expected->outputs[0]) &&
           has_same_pixels(state, &state->outputs[1], &expected->outputs[1]) &&
           state->count.stored == expected->count.stored &&
           state->count.more == expected->count.more &&
           (list_bytes == 0 || memcmp(state->list, expected->list, list_bytes) == 0);
}

bool bench_gpu(const bench_case *entry, const bench_settings *settings)
{
    bench_settings on_cpu = *settings;
    on_cpu.backend = TSR_BACKEND_AUTO;
    bench expected;
    bench with_transfers;
    bench_open(&expected, entry, &on_cpu, 0);
    bench_open(&with_transfers, entry, &on_cpu, 0);
    tsr_context *cpu = with_transfers.context;
    with_transfers.context = settings->gpu;
    spoil_results(&with_transfers);
    bench resident = with_transfers;
    move_to_device(&resident);

    bool agrees = true;
    const tsr_status status = entry->run(&resident);
    if (status != TSR_ERROR_UNSUPPORTED) {
        bench_require(&resident, status);
        agrees = has_same_results(&resident, &expected);
        const int32_t rounds = settings->rounds;
        const double queued =
            microseconds_per_call(entry, &resident, rounds > 1 ? QUEUED_CALLS : 1, rounds);
        const double waited = microseconds_per_call(entry, &resident, 1, rounds);
        with_transfers.blocks = resident.blocks;
        printf("%-24s %10.1f %10.1f %10.1f%s\n", entry->name, queued, waited,
               microseconds_per_call(entry, &with_transfers, 1, rounds),
               agrees ? "" : "  RESULTS DIFFER");
    }
    for (size_t i = 0; i < IMAGE_COUNT; i++)
        tsr_device_image_destroy(settings->gpu, image_at(&resident, i));
    with_transfers.context = cpu;
    bench_close(&with_transfers, entry);
    bench_close(&expected, entry);
    return agrees;
}
