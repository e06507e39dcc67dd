/* The list of cases, and the life of one. */
#include "tests/bench/measure.h"

#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_CASES = 512,
    ALIGNMENT = 64 /* as of the outputs that OpenCV allocates for itself */
};

struct bench_block {
    struct bench_block *next;
    size_t size;
    _Alignas(ALIGNMENT) uint8_t bytes[];
};

static const bench_case *registered[MAX_CASES];
static size_t registered_count;

void bench_register(const bench_case *cases, size_t count)
{
    if (count > MAX_CASES - registered_count)
        errx(1, "there are more than %d cases", MAX_CASES);
    for (size_t i = 0; i < count; i++)
        registered[registered_count++] = &cases[i];
}

const bench_case *bench_case_at(size_t index)
{
    return index < registered_count ? registered[index] : NULL;
}

void *bench_allocate(bench *self, size_t bytes)
{
    void *memory = NULL;
    if (posix_memalign(&memory, ALIGNMENT, sizeof(struct bench_block) + bytes) != 0)
        errx(1, "no memory for %zu bytes", bytes);
    struct bench_block *block = memory;
    memset(block->bytes, 0, bytes);
    block->size = bytes;
    block->next = self->blocks;
    self->blocks = block;
    return block->bytes;
}

uint8_t *bench_snapshot(const bench *self, size_t *bytes)
{
    *bytes = 0;
    for (const struct bench_block *block = self->blocks; block; block = block->next)
        *bytes += block->size;
    uint8_t *snapshot = malloc(*bytes + 1);
    if (!snapshot)
        errx(1, "no memory for %zu bytes", *bytes);
    uint8_t *next = snapshot;
    for (const struct bench_block *block = self->blocks; block; block = block->next)
        next = mempcpy(next, block->bytes, block->size);
    return snapshot;
}

void bench_restore(bench *self, const uint8_t *snapshot)
{
    for (struct bench_block *block = self->blocks; block; block = block->next) {
        memcpy(block->bytes, snapshot, block->size);
        snapshot += block->size;
    }
}

static void save_bytes(const char *folder, const char *name, const void *bytes, size_t size)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        err(1, "%s", path);
}

void bench_save_results(const bench *self, const bench_case *entry, const char *folder)
{
    char own[PATH_MAX];
    snprintf(own, sizeof own, "%s/%s", folder, entry->name);
    if (access(own, F_OK) != 0)
        return;
    save_bytes(own, "count", &self->count.stored, sizeof self->count.stored);
    for (const struct bench_block *block = self->blocks; block; block = block->next) {
        if (block->bytes == self->outputs[0].planes[0].data)
            save_bytes(own, "output", block->bytes, block->size);
        if (block->bytes == self->list)
            save_bytes(own, "list", block->bytes, block->size);
        if (block->bytes == self->state)
            save_bytes(own, "state", block->bytes, block->size);
    }
}

tsr_image bench_image(bench *self, tsr_format format)
{
    const int32_t width = self->margin + self->rgb.width, height = self->rgb.height;
    void *pixels = bench_allocate(self, tsr_image_bytes(width, height, format));
    const tsr_image whole = tsr_image_wrap(pixels, width, height, 0, format);
    tsr_image view;
    bench_require(
        self, tsr_image_view(&whole, (tsr_window){self->margin, 0, width, height}, &view, NULL));
    return view;
}

void bench_require(const bench *self, tsr_status status)
{
    if (status != TSR_OK)
        errx(1, "%s: %s", tsr_status_text(status), tsr_last_error(self->context));
}

void bench_open(bench *self, const bench_case *entry, const bench_settings *settings,
                int32_t threads)
{
    *self = (bench){.argument = entry->argument,
                    .margin = settings->margin,
                    .rgb = settings->rgb,
                    .input = settings->gray};

    tsr_error error;
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.backend = settings->backend;
    params.threads = threads;
    params.error = &error;
    if (tsr_context_create(&params, &self->context) != TSR_OK)
        errx(1, "%s", error.text);

    entry->set_up(self);
    bench_require(self, entry->run(self));
}

void bench_close(bench *self, const bench_case *entry)
{
    if (entry->tear_down)
        entry->tear_down(self);
    tsr_context_destroy(self->context);
    while (self->blocks) {
        struct bench_block *block = self->blocks;
        self->blocks = block->next;
        free(block);
    }
}
