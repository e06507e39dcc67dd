/* Measures a case on an OpenCL device, and compares its results with the CPU's. */
#include "tests/bench/sides.h"

#include <err.h>
#include <stdio.h>

enum {
    QUEUED_CALLS = 20,
    WARM_UP_MS = 50 /* an idle GPU lowers its clock */
};

typedef struct batch {
    bench *state;
    int32_t calls;
} batch;

static void run_batch(void *work)
{
    const batch *self = work;
    for (int32_t i = 0; i < self->calls; i++)
        bench_require(self->state, catalog_run(&self->state->call));
    bench_require(self->state, tsr_wait(self->state->call.context));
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

/* Puts device images in the place of the case's, which go to `on_host`. */
static void move_to_device(bench *state, tsr_image *on_host)
{
    catalog_call *call = &state->call;
    for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++) {
        tsr_image *image = &call->slots[i].view;
        const tsr_image *host = &on_host[i];
        on_host[i] = *image;
        if (!call->images[i])
            continue;
        bench_require(state, tsr_device_image_create(call->context, host->width, host->height,
                                                     host->format, image));
        bench_require(state, tsr_upload(call->context, host, image));
    }
}

static void move_back(bench *state, const tsr_image *on_host)
{
    catalog_call *call = &state->call;
    for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++) {
        if (!call->images[i])
            continue;
        bench_require(state, tsr_download(call->context, call->images[i], &on_host[i]));
        tsr_device_image_destroy(call->context, &call->slots[i].view);
        call->slots[i].view = on_host[i];
    }
}

static uint64_t digest_on_cpu(catalog_row row, const bench_settings *settings)
{
    bench_settings cpu_settings = *settings;
    cpu_settings.backend = TSR_BACKEND_AUTO;
    bench on_cpu;
    bench_open(&on_cpu, row, &cpu_settings, 0);
    const uint64_t digest = catalog_digest(&on_cpu.call);
    if (settings->results)
        bench_save_results(&on_cpu, settings->results);
    bench_close(&on_cpu);
    return digest;
}

static void begin(const bench_settings *settings)
{
    (void)settings;
    printf("case                      queued us  waited us  with transfers\n");
}

static bool measure(catalog_row row, const bench_settings *settings)
{
    if (row.operation->backends != CATALOG_CPU_OPENCL)
        return true;
    const uint64_t expected = digest_on_cpu(row, settings);
    const int32_t rounds = settings->rounds;
    bench state;
    tsr_image on_host[CATALOG_MOST_IMAGES];
    bench_prepare(&state, row, settings, settings->gpu, 0xA5);
    move_to_device(&state, on_host);
    run_batch(&(batch){&state, 1}); /* builds and tunes the programs */
    printf("%-24s", state.name);
    printf(" %10.1f",
           microseconds_per_call((batch){&state, rounds > 1 ? QUEUED_CALLS : 1}, rounds));
    printf(" %10.1f", microseconds_per_call((batch){&state, 1}, rounds));
    move_back(&state, on_host);
    const bool agrees = catalog_digest(&state.call) == expected;
    printf(" %10.1f", microseconds_per_call((batch){&state, 1}, rounds));
    printf("%s\n", agrees ? "" : "  RESULTS DIFFER");
    catalog_end(&state.call);
    return agrees;
}

const bench_mode bench_gpu = {"gpu", NULL, 3840, 2160, begin, measure, NULL};
