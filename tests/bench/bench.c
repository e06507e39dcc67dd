/* The life of a case. */
#include "tests/bench/measure.h"

#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static void save_bytes(const char *folder, const char *name, const void *bytes, size_t size)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        err(1, "%s", path);
}

void bench_save_results(const bench *self, const char *folder)
{
    char own[PATH_MAX];
    snprintf(own, sizeof own, "%s/%s", folder, self->name);
    if (access(own, F_OK) != 0)
        return;
    const catalog_items *list = &self->call.lists[0];
    const tsr_image *output = &self->outputs[0];
    save_bytes(own, "count", &list->count.stored, sizeof list->count.stored);
    if (list->items)
        save_bytes(own, "list", list->items,
                   list->capacity * self->call.operation->lists[0].item_bytes);
    if (output->width > 0)
        save_bytes(own, "output", output->planes[0].data,
                   tsr_image_bytes(output->width, output->height, output->format));
}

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
