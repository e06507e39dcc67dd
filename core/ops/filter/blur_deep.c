/* The blurs of TSR_GRAY16, in 64-bit integers. */
#include "core/ops/filter/blur_drivers.h"

typedef struct deep_buffers {
    int64_t *line;   /* a source row, or the sums down the columns; with a margin */
    int64_t *totals; /* of the row of results */
} deep_buffers;

static deep_buffers take_buffers(const tsr_deep_blur_job *job, tsr_arena *arena)
{
    deep_buffers buffers;
    buffers.line = tsr_take_with_margin(arena, job->source->width, job->width / 2, sizeof(int64_t));
    buffers.totals = tsr_take(arena, (uint64_t)job->source->width, sizeof(int64_t));
    return buffers;
}

static void clear(const tsr_deep_blur_job *job, int64_t *row)
{
    memset(row, 0, (size_t)job->source->width * sizeof *row);
}

/* Row y may lie beyond the image. */
static void add_row(const tsr_deep_blur_job *job, int32_t y, int32_t weight, int64_t *line)
{
    const int32_t width = job->source->width;
    const int32_t inside = tsr_border_index(y, job->source->height, job->border);
    const uint16_t *row = inside < 0 ? NULL : tsr_row(tsr_iterate(job->source), inside);
    for (int32_t x = 0; x < width; x++)
        line[x] += (int64_t)weight * (row ? row[x] : job->border_value);
}

/* `gain` is the sum of the weights that went into the line. */
static void pad(const tsr_deep_blur_job *job, int64_t *line, int64_t gain)
{
    const int64_t outside = job->border_value * gain;
    tsr_pad_row(line, job->source->width, job->width / 2, sizeof *line, job->border, &outside);
}

static void add_along_line(const tsr_deep_blur_job *job, const deep_buffers *buffers,
                           const int64_t *weights)
{
    const int32_t width = job->source->width;
    for (int32_t i = 0; i < job->width; i++) {
        const int64_t weight = weights[i], *line = buffers->line + i - job->width / 2;
        for (int32_t x = 0; x < width; x++)
            buffers->totals[x] += weight * line[x];
    }
}

static void store_totals(const tsr_deep_blur_job *job, const int64_t *totals, int32_t y)
{
    uint16_t *out = tsr_row(tsr_iterate(job->destination), y);
    const int64_t half = INT64_C(1) << (job->shift - 1);
    for (int32_t x = job->window.x0; x < job->window.x1; x++) {
        const int64_t value = totals[x] < 0 ? 0 : (totals[x] + half) >> job->shift;
        out[x] = (uint16_t)(value < UINT16_MAX ? value : UINT16_MAX);
    }
}

static void matrix_row(const tsr_deep_blur_job *job, const deep_buffers *buffers, int32_t y)
{
    clear(job, buffers->totals);
    for (int32_t i = 0; i < job->height; i++) {
        clear(job, buffers->line);
        add_row(job, y + i - job->height / 2, 1, buffers->line);
        pad(job, buffers->line, 1);
        add_along_line(job, buffers, job->weights + i * job->width);
    }
    store_totals(job, buffers->totals, y);
}

static void gaussian_row(const tsr_deep_blur_job *job, const deep_buffers *buffers, int32_t y)
{
    clear(job, buffers->line);
    for (int32_t i = 0; i < job->height; i++)
        add_row(job, y + i - job->height / 2, (int32_t)job->weights[i], buffers->line);
    pad(job, buffers->line, INT64_C(1) << job->shift / 2);
    clear(job, buffers->totals);
    add_along_line(job, buffers, job->weights);
    store_totals(job, buffers->totals, y);
}

/* Running sums: the line is kept from the row before. */
static void box_row(const tsr_deep_blur_job *job, int64_t *line, int32_t y, bool is_first)
{
    const int32_t radius_x = job->width / 2, radius_y = job->height / 2;
    if (is_first)
        clear(job, line);
    else
        add_row(job, y - radius_y - 1, -1, line);
    for (int32_t i = is_first ? -radius_y : radius_y; i <= radius_y; i++)
        add_row(job, y + i, 1, line);
    pad(job, line, job->height);

    uint16_t *out = tsr_row(tsr_iterate(job->destination), y);
    const uint32_t area = (uint32_t)(job->width * job->height);
    int64_t sum = area / 2;
    for (int32_t i = -radius_x; i < radius_x; i++)
        sum += line[job->window.x0 + i];
    for (int32_t x = job->window.x0; x < job->window.x1; x++) {
        sum += line[x + radius_x];
        out[x] = (uint16_t)((uint32_t)sum / area);
        sum -= line[x - radius_x];
    }
}

static void deep_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_deep_blur_job *job = argument;
    const deep_buffers buffers = take_buffers(job, &stripe->scratch);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        if (job->method == TSR_BLUR_BOX)
            box_row(job, buffers.line, y, y == stripe->window.y0);
        else if (job->method == TSR_BLUR_GAUSSIAN)
            gaussian_row(job, &buffers, y);
        else
            matrix_row(job, &buffers, y);
    }
}

tsr_status tsr_run_deep_blur(tsr_context *context, const tsr_deep_blur_job *job)
{
    const bool is_box = job->method == TSR_BLUR_BOX;
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, job->window, is_box ? job->height / 4 : 0,
                         is_box ? 8 : 2 * (job->width + job->height));
    tsr_arena needed = {0};
    take_buffers(job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, deep_stripe, job);
}
