/* Each edge that crosses a row flips one bit; a running XOR then gives the inside, with no list of
 * crossings to sort. */
#include <tarsier/polygon.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/stripes.h"
#include "core/ops/regions/runs.h"

#include <string.h>

typedef struct polygon_job {
    const tsr_point *vertices;
    size_t vertex_count;
    tsr_polygon_mask_params params;
    const tsr_image *destination;
} polygon_job;

typedef struct row_buffers {
    uint64_t *flips, *inside;
    tsr_run *runs;
    int32_t width;
} row_buffers;

static row_buffers take_buffers(int32_t width, tsr_arena *arena)
{
    row_buffers row = {.width = width};
    row.flips = tsr_take(arena, tsr_run_words(width), sizeof *row.flips);
    row.inside = tsr_take(arena, tsr_run_words(width), sizeof *row.inside);
    row.runs = tsr_take(arena, tsr_most_runs(width), sizeof *row.runs);
    return row;
}

static uint64_t bit_of(int32_t x)
{
    return UINT64_C(1) << x % TSR_WORD_BITS;
}

static void add_outline(const row_buffers *row, int32_t first, int32_t last)
{
    for (int32_t x = tsr_max(first, 0); x <= tsr_min(last, row->width - 1); x++)
        row->inside[x / TSR_WORD_BITS] |= bit_of(x);
}

static void add_edge(const row_buffers *row, tsr_point top, tsr_point bottom, int32_t y)
{
    if (y < top.y || y > bottom.y)
        return;
    if (top.y == bottom.y) {
        add_outline(row, tsr_min(top.x, bottom.x), tsr_max(top.x, bottom.x));
        return;
    }
    const int64_t dividend = (int64_t)(bottom.x - top.x) * (y - top.y);
    const int64_t rest = dividend % (bottom.y - top.y);
    /* The first pixel on the edge or to its right. */
    const int32_t x = top.x + (int32_t)(dividend / (bottom.y - top.y)) + (rest > 0);
    if (rest == 0)
        add_outline(row, x, x);
    /* A vertex belongs to the edges below it, so that the outline crosses there just once. */
    if (y < bottom.y) {
        const int32_t flipped = tsr_clamp(x, 0, row->width);
        row->flips[flipped / TSR_WORD_BITS] ^= bit_of(flipped);
    }
}

/* The count of crossings is even and none lies past the width, so the bits from there are clear. */
static uint32_t find_inside(const polygon_job *job, const row_buffers *row, int32_t y)
{
    const size_t words = tsr_run_words(row->width);
    memset(row->flips, 0, words * sizeof *row->flips);
    memset(row->inside, 0, words * sizeof *row->inside);
    tsr_point from = job->vertices[job->vertex_count - 1];
    for (size_t i = 0; i < job->vertex_count; i++) {
        const tsr_point to = job->vertices[i];
        add_edge(row, from.y < to.y ? from : to, from.y < to.y ? to : from, y);
        from = to;
    }
    uint64_t carried = 0;
    for (size_t i = 0; i < words; i++) {
        uint64_t parity = row->flips[i] ^ carried;
        TSR_UNROLL
        for (int shift = 1; shift < TSR_WORD_BITS; shift *= 2)
            parity ^= parity << shift;
        row->inside[i] |= parity;
        carried = parity >> (TSR_WORD_BITS - 1);
    }
    return tsr_find_runs(row->inside, row->width, row->runs);
}

static void paint(uint8_t *pixels, int32_t start, int32_t end, int32_t value)
{
    if (value != TSR_KEEP_PIXELS)
        memset(pixels + start, value, (size_t)(end - start));
}

static void polygon_stripe(const void *argument, tsr_stripe *stripe)
{
    const polygon_job *job = argument;
    const row_buffers row = take_buffers(job->destination->width, &stripe->scratch);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        uint8_t *pixels = tsr_row(tsr_iterate(job->destination), y);
        const uint32_t run_count = find_inside(job, &row, y);
        int32_t painted = 0;
        for (uint32_t i = 0; i < run_count; i++) {
            paint(pixels, painted, row.runs[i].start, job->params.outside);
            painted = row.runs[i].end;
            paint(pixels, row.runs[i].start, painted, job->params.inside);
        }
        paint(pixels, painted, row.width, job->params.outside);
    }
}

static tsr_status check_vertices(tsr_error *error, const tsr_point *vertices, size_t count)
{
    const int32_t most = TSR_MAX_VERTEX_COORDINATE;
    TSR_TRY(tsr_check_pointer(error, "vertices", vertices));
    if (count < 3)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "vertex_count is %zu; it must be 3 or more",
                        count);
    for (size_t i = 0; i < count; i++) {
        const tsr_point vertex = vertices[i];
        if (tsr_min(vertex.x, vertex.y) < -most || tsr_max(vertex.x, vertex.y) > most)
            return TSR_FAIL(error, TSR_ERROR_INVALID,
                            "vertex %zu is (%d, %d); x and y must be %d to %d", i, vertex.x,
                            vertex.y, -most, most);
    }
    return TSR_OK;
}

tsr_status tsr_polygon_mask(tsr_context *context, const tsr_point *vertices, size_t vertex_count,
                            const tsr_polygon_mask_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    polygon_job job = {vertices, vertex_count, TSR_POLYGON_MASK_DEFAULTS, destination};
    TSR_TRY(tsr_require_cpu(context, "the polygon mask"));
    TSR_TRY(tsr_read_params(error, params, &job.params, sizeof job.params));
    TSR_TRY(tsr_check_int(error, "inside", job.params.inside, TSR_KEEP_PIXELS, UINT8_MAX));
    TSR_TRY(tsr_check_int(error, "outside", job.params.outside, TSR_KEEP_PIXELS, UINT8_MAX));
    TSR_TRY(check_vertices(error, vertices, vertex_count));
    TSR_TRY(tsr_check_image(context, "destination", destination, TSR_FORMAT_BIT(TSR_GRAY8)));

    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(destination), 0, 1);
    tsr_arena needed = {0};
    take_buffers(destination->width, &needed);
    return tsr_run_stripes(context, &plan, needed.used, polygon_stripe, &job);
}
