/* The life of a case. */
#include "tests/bench/measure.h"

#include <err.h>

void bench_require(const bench *self, tsr_status status)
{
    if (status != TSR_OK)
        errx(1, "%s: %s: %s", self->name, tsr_status_text(status),
             tsr_last_error(self->call.context));
}

void bench_prepare(bench *self, catalog_row row, const bench_settings *settings,
                   tsr_context *context, uint8_t filler)
{
    *self =
        (bench){.name = row.entry->name,
                .picture = {settings->rgb, settings->gray, settings->painter, false},
                .call = {context, &self->picture, .margin = settings->margin, .filler = filler}};
    self->call.width = settings->gray.width;
    self->call.height = settings->frame_height ? settings->frame_height : settings->gray.height;
    catalog_begin(&self->call, row);
    bench_require(self, catalog_allocate(&self->call));
    bench_require(self, catalog_prepare(&self->call));
    self->input = self->call.slots[0].view;
    for (size_t i = 0, count = 0; i < CATALOG_MOST_IMAGES && count < 2; i++)
        if (self->call.images[i] && self->call.slots[i].role != CATALOG_IN)
            self->outputs[count++] = *self->call.images[i];
}

void bench_open(bench *self, catalog_row row, const bench_settings *settings, int32_t threads)
{
    tsr_error error;
    tsr_context *context = NULL;
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.backend = settings->backend;
    params.threads = threads;
    params.error = &error;
    if (tsr_context_create(&params, &context) != TSR_OK)
        errx(1, "%s", error.text);
    bench_prepare(self, row, settings, context, 0);
    bench_require(self, catalog_run(&self->call));
}

void bench_close(bench *self)
{
    catalog_end(&self->call);
    tsr_context_destroy(self->call.context);
}
