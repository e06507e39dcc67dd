/* The list of cases, and the life of one. */
#include "tests/bench/measure.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CASES = 512
};

struct bench_block {
    struct bench_block *next;
    size_t size;
    max_align_t bytes[];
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
    struct bench_block *block = calloc(1, sizeof(*block) + bytes);
    if (!block)
        errx(1, "no memory for %zu bytes", bytes);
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

tsr_image bench_image(bench *self, tsr_format format)
{
    int32_t width = self->rgb.width, height = self->rgb.height;
    void *pixels = bench_allocate(self, tsr_image_bytes(width, height, format));
    return tsr_image_wrap(pixels, width, height, 0, format);
}

void bench_require(const bench *self, tsr_status status)
{
    if (status != TSR_OK)
        errx(1, "%s: %s", tsr_status_text(status), tsr_last_error(self->context));
}

void bench_open(bench *self, const bench_case *entry, const bench_settings *settings,
                int32_t threads)
{
    *self = (bench){.argument = entry->argument, .rgb = settings->rgb, .input = settings->gray};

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
