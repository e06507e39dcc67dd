#include "tests/support/call.h"

#include "core/base/format.h"
#include "tests/support/files.h"

#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILLER = 0xA5
};

void call_fault(const char *name, const char *what)
{
    fprintf(stderr, "%s: %s\n", name, what);
    abort();
}

void note(call *at, const void *bytes, size_t count)
{
    at->digest = at->digest * 31 + digest(bytes, count);
}

void choose_size(call *at)
{
    const int32_t shape = choose(at->from, 256);
    const int32_t first = choose(at->from, 65536), second = choose(at->from, 256);
    int32_t along = 1 + (first + 66) % 80, across = 1 + (second + 44) % 50;
    if (shape >= 254)
        along = TSR_MAX_SIDE - first % 3, across = 1;
    else if (shape >= 224)
        along = 1 + first % 1100, across = 1 + second % 8;
    else if (shape >= 160)
        along = 1 + first % 20, across = 1 + second % 9;
    at->width = shape % 2 ? across : along;
    at->height = shape % 2 ? along : across;
}

static loan *add_loan(call *at, size_t bytes)
{
    if (at->loan_count == MOST_LOANS)
        call_fault("add_loan", "too many");
    loan *added = &at->loans[at->loan_count];
    *added = (loan){.bytes = bytes, .owner = at->loan_count++};
    if (bytes)
        added->memory = memset(malloc(bytes), FILLER, bytes);
    return added;
}

void *lend_list(call *at, size_t count, size_t item_bytes)
{
    loan *list = add_loan(at, count * item_bytes);
    list->is_list = true;
    return list->memory;
}

typedef struct row {
    uint8_t *start;
    size_t bytes;
} row;

/* Counts on through all planes; `start` is NULL after the last row. */
static row row_of(const tsr_image *image, int32_t index)
{
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++) {
        const int32_t rows = tsr_plane_rows(image->format, i, image->height);
        if (index < rows)
            return (row){tsr_row(tsr_iterate_plane(image, i), index),
                         tsr_plane_row_bytes(image->format, i, image->width)};
        index -= rows;
    }
    return (row){NULL, 0};
}

/* A view into a larger frame, whose rows are padded and may run upwards. */
static loan *lay_out(call *at, int32_t width, int32_t height, tsr_format format)
{
    const int32_t layout = choose(at->from, 256);
    const int32_t left = layout & 2, top = layout >> 1 & 2, padding = layout >> 3 & 7;
    const bool fits = width + left <= TSR_MAX_SIDE && height + top <= TSR_MAX_SIDE;
    const tsr_window region = {fits * left, fits * top, fits * left + width, fits * top + height};
    tsr_image frame = {region.x1, region.y1, format, (tsr_color_space)(layout >> 6), {{0}}, NULL};
    size_t starts[3] = {0}, bytes = 0;
    for (int32_t i = 0; i < tsr_format_planes(format); i++) {
        const size_t row_bytes = tsr_plane_row_bytes(format, i, frame.width);
        const size_t stride = row_bytes + (size_t)padding * tsr_layout_of(format)->sample_bytes;
        const size_t to_last_row = stride * (size_t)(tsr_plane_rows(format, i, frame.height) - 1);
        frame.planes[i].stride = layout & 1 ? -(ptrdiff_t)stride : (ptrdiff_t)stride;
        starts[i] = bytes + (layout & 1 ? to_last_row : 0);
        bytes += to_last_row + row_bytes;
    }
    loan *added = add_loan(at, bytes);
    for (int32_t i = 0; i < tsr_format_planes(format); i++)
        frame.planes[i].data = added->memory + starts[i];
    tsr_error error;
    if (tsr_image_view(&frame, region, &added->image, &error) != TSR_OK)
        call_fault("tsr_image_view", error.text);
    return added;
}

static uint8_t level_at(picture kind, uint32_t x, uint32_t y, uint32_t cell, uint32_t seed)
{
    static const uint8_t extremes[] = {0, 0xFF, 0x7F, 0x80};
    uint32_t hash = (x / cell * 0x9E3779B1u ^ (y / cell + seed) * 0x85EBCA6Bu) * 0xC2B2AE35u;
    hash = (hash ^ hash >> 15) * 0x27D4EB2Fu >> 24;
    switch (kind) {
    case PICTURE_BINARY:
        return hash < 100 ? 0 : 255;
    case PICTURE_LINES:
        return (y + x * (seed % 8) / 4) % (2 * cell) == 0 || x % (5 * cell) == 9 ? 255 : 0;
    case PICTURE_LABELS:
        return hash % 4 == 3 ? TSR_UNKNOWN : hash % 4;
    case PICTURE_EXTREMES:
        return extremes[hash % 4];
    default:
        return (uint8_t)hash;
    }
}

/* Cells of one byte make noise, and huge ones a flat picture. */
static void paint(call *at, const tsr_image *image, picture usual)
{
    static const uint32_t cells[] = {7, 1, 2, 3, 4, 12, 25, 1 << 20};
    if (at->scroll == 0) {
        at->last_picture = once_in(at->from, 4) ? (picture)choose(at->from, PICTURE_KINDS) : usual;
        at->last_seed = (uint32_t)choose(at->from, 256);
    }
    const picture kind = at->last_picture;
    const uint32_t seed = at->last_seed;
    const uint32_t cell = cells[seed / 32];
    row next;
    for (int32_t y = 0; (next = row_of(image, y)).start; y++)
        for (uint32_t x = 0; x < next.bytes; x++)
            next.start[x] = level_at(kind, x + (uint32_t)at->scroll, (uint32_t)y, cell, seed);
}

/* Keeps a copy, and has the address sanitizer watch what lies between the rows. */
static void seal(loan *sealed)
{
    sealed->before = memcpy(malloc(sealed->bytes), sealed->memory, sealed->bytes);
    ASAN_POISON_MEMORY_REGION(sealed->memory, sealed->bytes);
    row next;
    for (int32_t y = 0; (next = row_of(&sealed->image, y)).start; y++)
        ASAN_UNPOISON_MEMORY_REGION(next.start, next.bytes);
}

static const tsr_image *spoil(call *at, tsr_image *image)
{
    static const int32_t sides[] = {0, -1, TSR_MAX_SIDE + 1, INT32_MAX, INT32_MIN};
    static const int32_t formats[] = {0, TSR_UYVY + 1, 32, 33, -1, INT32_MIN};
    tsr_plane *plane = &image->planes[tsr_format_planes(image->format) - 1];
    switch (choose(at->from, 8)) {
    case 0:
        image->width = sides[choose(at->from, COUNT_OF(sides))];
        return image;
    case 1:
        image->height = sides[choose(at->from, COUNT_OF(sides))];
        return image;
    case 2:
        image->format = (tsr_format)formats[choose(at->from, COUNT_OF(formats))];
        return image;
    case 3:
        plane->data = NULL;
        return image;
    case 4:
        plane->stride = 0;
        return image;
    case 5:
        image->planes[0].stride = once_in(at->from, 2) ? PTRDIFF_MIN : PTRDIFF_MAX;
        return image;
    case 6:
        image->color_space = (tsr_color_space)-1;
        return image;
    default:
        return NULL;
    }
}

/* The very pixels of an earlier image, or those from its second row on. */
static loan *alias(call *at)
{
    const loan *earlier = &at->loans[choose(at->from, at->loan_count)];
    if (earlier->is_list)
        return NULL;
    loan *added = add_loan(at, 0);
    added->owner = earlier->owner;
    added->image = earlier->image;
    const tsr_window lower = {0, 1, earlier->image.width, earlier->image.height};
    if (once_in(at->from, 4))
        tsr_image_view(&earlier->image, lower, &added->image, NULL);
    return added;
}

static const tsr_image *lend(call *at, tsr_format format, picture usual, bool is_output)
{
    enum {
        ALIAS = 240,
        SIZE = 248,
        FORMAT = 250,
        SPOILED = 253
    };
    const int32_t kind = choose(at->from, 256);
    loan *lent = kind >= ALIAS && kind < SIZE && at->loan_count > 0 ? alias(at) : NULL;
    if (!lent) {
        if ((kind >= FORMAT && kind < SPOILED) || tsr_format_planes(format) == 0)
            format = (tsr_format)(TSR_GRAY8 + choose(at->from, TSR_UYVY));
        lent = lay_out(at, kind == SIZE ? at->width / 2 + 1 : at->width,
                       kind == SIZE + 1 ? at->height / 2 + 1 : at->height, format);
        if (!is_output)
            paint(at, &lent->image, usual);
        seal(lent);
    }
    lent->is_output = is_output;
    lent->given = lent->image;
    return kind >= SPOILED ? spoil(at, &lent->given) : &lent->given;
}

const tsr_image *lend_input(call *at, tsr_format format, picture usual)
{
    return lend(at, format, usual, false);
}

const tsr_image *lend_output(call *at, tsr_format format)
{
    return lend(at, format, PICTURE_BLOCKS, true);
}

static void accept_output(call *at, const loan *output, bool is_whole)
{
    const loan *owner = &at->loans[output->owner];
    row next;
    for (int32_t y = 0; (next = row_of(&output->image, y)).start; y++) {
        memcpy(owner->before + (next.start - owner->memory), next.start, next.bytes);
        if (is_whole)
            note(at, next.start, next.bytes);
    }
}

void end_call(call *at, const char *name, tsr_status status)
{
    const bool was_refused = status == TSR_ERROR_INVALID || status == TSR_ERROR_UNSUPPORTED;
    for (int32_t i = 0; i < at->loan_count && !was_refused; i++)
        if (at->loans[i].is_output)
            accept_output(at, &at->loans[i], status >= TSR_OK);
    for (loan *each = at->loans; each < at->loans + at->loan_count; each++) {
        ASAN_UNPOISON_MEMORY_REGION(each->memory, each->bytes);
        if (each->before && memcmp(each->before, each->memory, each->bytes) != 0)
            call_fault(name, was_refused ? "it was refused, but wrote" : "it wrote outside a row");
        free(each->memory);
        free(each->before);
    }
    at->loan_count = 0;
}
