/* The blurs of TSR_GRAY16. */
#include "core/ops/filter/blur_drivers.h"

typedef struct deep_job {
    const tsr_blur_deep_kernels *kernels;
    const tsr_deep_blur_job *blur;
    tsr_deep_taps taps;       /* of a Gaussian */
    tsr_deep_divisor divisor; /* of a box */
} deep_job;

typedef struct deep_buffers {
    uint16_t *constant_row;
    void *lines[2];      /* of sums, with a margin */
    tsr_iterator padded; /* for a matrix: a ring of source rows with their borders */
} deep_buffers;

static deep_buffers take_buffers(const tsr_deep_blur_job *blur, tsr_arena *arena)
{
    const int32_t width = blur->source->width, radius = blur->width / 2;
    deep_buffers buffers = {.constant_row = tsr_take(arena, (uint64_t)width, sizeof(uint16_t))};
    for (size_t i = 0; i < 2; i++)
        buffers.lines[i] = tsr_take_with_margin(arena, width, radius + 1, sizeof(uint32_t));
    if (blur->method == TSR_BLUR_MATRIX)
        buffers.padded = tsr_take_ring(arena, blur->height, width, radius, sizeof(uint16_t));
    return buffers;
}

static tsr_bordered_rows bordered_source(const tsr_deep_blur_job *blur, const deep_buffers *buffers)
{
    for (int32_t x = 0; blur->border == TSR_BORDER_CONSTANT && x < blur->source->width; x++)
        buffers->constant_row[x] = (uint16_t)blur->border_value;
    return (tsr_bordered_rows){tsr_iterate(blur->source), blur->source->height, blur->border,
                               buffers->constant_row};
}

static void pad_sums(const tsr_deep_blur_job *blur, uint32_t *sums, uint32_t outside)
{
    tsr_pad_row(sums, blur->source->width, blur->width / 2, sizeof *sums, blur->border, &outside);
}

static uint16_t *result_row(const tsr_deep_blur_job *blur, int32_t y)
{
    return (uint16_t *)tsr_row(tsr_iterate(blur->destination), y) + blur->window.x0;
}

static void gaussian_stripe(const void *argument, tsr_stripe *stripe)
{
    const deep_job *job = argument;
    const tsr_deep_blur_job *blur = job->blur;
    const deep_buffers buffers = take_buffers(blur, &stripe->scratch);
    const tsr_bordered_rows source = bordered_source(blur, &buffers);
    const tsr_deep_sums sums = {buffers.lines[0], buffers.lines[1]};
    const tsr_deep_sums written = {sums.low + blur->window.x0, sums.high + blur->window.x0};
    const uint64_t outside = (uint64_t)blur->border_value << job->taps.bits;
    const int32_t radius = job->taps.radius;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        const uint16_t *rows[TSR_MAX_GAUSSIAN_SIDE];
        for (int32_t i = 0; i < blur->height; i++)
            rows[i] = tsr_bordered_row(&source, y + i - radius);
        job->kernels->weigh_rows(&job->taps, rows + radius, sums, (size_t)blur->source->width);
        if (job->taps.bits == TSR_DEEP_NARROW_BITS) {
            pad_sums(blur, sums.low, (uint32_t)outside);
        } else {
            pad_sums(blur, sums.low, (uint32_t)(outside % (1 << TSR_DEEP_LOW_BITS)));
            pad_sums(blur, sums.high, (uint32_t)(outside >> TSR_DEEP_LOW_BITS));
        }
        job->kernels->weigh_columns(&job->taps, written, result_row(blur, y),
                                    (size_t)tsr_window_width(blur->window));
    }
}

/* The sums of the box around row y. `zeros` is scratch of a row's length. */
static void start_box(const deep_job *job, const tsr_bordered_rows *source, int32_t y,
                      uint32_t *sums, uint16_t *zeros)
{
    const size_t width = (size_t)job->blur->source->width;
    const int32_t radius = job->blur->height / 2;
    memset(sums, 0, width * sizeof *sums);
    memset(zeros, 0, width * sizeof *zeros);
    for (int32_t i = -radius; i <= radius; i++)
        job->kernels->slide(tsr_bordered_row(source, y + i), zeros, sums, width);
}

static void box_stripe(const void *argument, tsr_stripe *stripe)
{
    const deep_job *job = argument;
    const tsr_deep_blur_job *blur = job->blur;
    const deep_buffers buffers = take_buffers(blur, &stripe->scratch);
    const tsr_bordered_rows source = bordered_source(blur, &buffers);
    const int32_t radius_x = blur->width / 2, radius_y = blur->height / 2;
    const size_t count = (size_t)tsr_window_width(blur->window), side = (size_t)blur->width;
    uint32_t *sums = buffers.lines[0], *totals = (uint32_t *)buffers.lines[1] - radius_x - 1;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        if (y == stripe->window.y0)
            start_box(job, &source, y, sums, buffers.lines[1]);
        else
            job->kernels->slide(tsr_bordered_row(&source, y + radius_y),
                                tsr_bordered_row(&source, y - radius_y - 1), sums,
                                (size_t)blur->source->width);
        pad_sums(blur, sums, (uint32_t)(blur->border_value * blur->height));
        totals[0] = 0;
        job->kernels->accumulate(sums + blur->window.x0 - radius_x, totals + 1, count + side - 1);
        job->kernels->divide(&job->divisor, totals, side, result_row(blur, y), count);
    }
}

static void copy_with_border(const tsr_deep_blur_job *blur, const uint16_t *row, uint16_t *copy)
{
    const uint16_t outside = (uint16_t)blur->border_value;
    memcpy(copy, row, (size_t)blur->source->width * sizeof *row);
    tsr_pad_row(copy, blur->source->width, blur->width / 2, sizeof *row, blur->border, &outside);
}

/* Row y of the ring is the top one that row y of the result reads. */
static void matrix_stripe(const void *argument, tsr_stripe *stripe)
{
    const deep_job *job = argument;
    const tsr_deep_blur_job *blur = job->blur;
    const deep_buffers buffers = take_buffers(blur, &stripe->scratch);
    const tsr_bordered_rows source = bordered_source(blur, &buffers);
    const tsr_deep_matrix matrix = {blur->weights, blur->width, blur->height, blur->shift};
    const int32_t left = blur->window.x0 - blur->width / 2;
    for (int32_t y = stripe->window.y0, next = y; y < stripe->window.y1; y++) {
        for (; next < y + blur->height; next++)
            copy_with_border(blur, tsr_bordered_row(&source, next - blur->height / 2),
                             tsr_row(buffers.padded, next));
        const uint16_t *rows[TSR_MAX_CONVOLVE_SIDE];
        for (int32_t i = 0; i < blur->height; i++)
            rows[i] = (const uint16_t *)tsr_row(buffers.padded, y + i) + left;
        job->kernels->convolve(&matrix, rows, result_row(blur, y),
                               (size_t)tsr_window_width(blur->window));
    }
}

/* Weights that lose nothing by it, as those of sides 3, 5 and 7, become narrow. */
static tsr_deep_taps taps_of(const tsr_deep_blur_job *blur)
{
    tsr_deep_taps taps = {.radius = blur->width / 2, .bits = blur->shift / 2};
    int32_t spare_bits = taps.bits - TSR_DEEP_NARROW_BITS;
    for (int32_t i = 0; i < blur->width; i++)
        if (blur->weights[i] % (1 << spare_bits) != 0)
            spare_bits = 0;
    taps.bits -= spare_bits;
    for (int32_t d = 0; d <= taps.radius; d++)
        taps.weights[d] = (uint32_t)(blur->weights[taps.radius + d] >> spare_bits);
    return taps;
}

/* A reciprocal of 32 bits is exact for all sums if it is rounded to the nearer side, and where
 * that is down, the sum raised by one. */
static tsr_deep_divisor divisor_of(uint32_t area)
{
    const int32_t bits = 31 - __builtin_clz(area);
    const uint64_t unit = UINT64_C(1) << (32 + bits);
    const uint64_t lower = (unit - 1) / area;
    const bool rounds_down = unit - lower * area <= 1u << bits;
    return (tsr_deep_divisor){area / 2 + rounds_down, (uint32_t)lower + !rounds_down, 32 + bits};
}

tsr_status tsr_run_deep_blur(tsr_context *context, const tsr_deep_blur_job *job)
{
    deep_job planned = {.kernels = context->kernels->blur_deep, .blur = job};
    tsr_arena needed = {0};
    take_buffers(job, &needed);
    if (job->method == TSR_BLUR_BOX) {
        planned.divisor = divisor_of((uint32_t)(job->width * job->height));
        const tsr_stripe_plan plan = tsr_plan_stripes(context, job->window, job->height / 8, 4);
        return tsr_run_stripes(context, &plan, needed.used, box_stripe, &planned);
    }
    const bool is_gaussian = job->method == TSR_BLUR_GAUSSIAN;
    if (is_gaussian)
        planned.taps = taps_of(job);
    const tsr_stripe_plan plan = tsr_plan_stripes(
        context, job->window, 0, (is_gaussian ? 1 : 2) * (job->width + job->height));
    return tsr_run_stripes(context, &plan, needed.used,
                           is_gaussian ? gaussian_stripe : matrix_stripe, &planned);
}
