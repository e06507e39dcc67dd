#include "core/ops/features/harris_rows.h"

#include "core/base/check.h"

tsr_status tsr_check_scoring(tsr_error *error, const tsr_scoring *scoring)
{
    TSR_TRY(tsr_check_3_5_or_7(error, "block", scoring->block));
    TSR_TRY(tsr_check_3_5_or_7(error, "gradient", scoring->gradient));
    const float k = scoring->formula.k;
    if (k != 0 && !(k >= 1e-6f && k <= 1))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "k is %g; it must be 0, or 1e-06 to 1",
                        (double)k);
    return tsr_check_border(error, scoring->border, scoring->border_value);
}

/* Before a stripe's first row, exact sums score whole rows, and float sums only fetch gradients. */
int32_t tsr_scoring_halo(const tsr_scoring *scoring)
{
    return scoring->exact_sums ? scoring->block - 1 : scoring->block / 2;
}

int32_t tsr_scoring_radius(const tsr_scoring *scoring)
{
    return scoring->block / 2 + (scoring->source ? scoring->gradient / 2 : 0);
}

int32_t tsr_scoring_cost(const tsr_scoring *scoring)
{
    return scoring->exact_sums ? 8 + scoring->block : 8 + 4 * scoring->block;
}

static const tsr_image *input_of(const tsr_scoring *scoring)
{
    return scoring->source ? scoring->source : scoring->dx;
}

void tsr_complete_scoring(tsr_scoring *scoring, float scale)
{
    const bool shi_tomasi = scoring->formula.shi_tomasi;
    if (scale == TSR_HARRIS_SCALE_AUTO) {
        const double norm = (double)((scoring->block * UINT8_MAX) << (scoring->gradient - 1));
        scale = (float)(shi_tomasi ? 0.5 / (norm * norm) : 1 / (norm * norm * norm * norm));
    }
    scoring->exact_sums = scoring->source && scoring->gradient == 3;
    const float unit = scoring->exact_sums ? 1 : TSR_FLOAT_SUM_UNIT;
    scoring->formula.scale = scale / (shi_tomasi ? unit : unit * unit);

    const int32_t radius = tsr_scoring_radius(scoring);
    scoring->window = tsr_written_window(input_of(scoring), scoring->border, radius, radius);
}

static size_t score_count(const tsr_scoring *scoring)
{
    return (size_t)tsr_window_width(scoring->window);
}

static void take_totals(tsr_arena *arena, tsr_score_rows *rows)
{
    const size_t count = score_count(rows->scoring);
    const size_t totals = (size_t)rows->scoring->block * tsr_totals_in_row(count);
    rows->totals = tsr_take(arena, totals, sizeof(uint32_t));
    rows->totals_end = rows->totals ? rows->totals + totals : NULL;
    rows->spare_scores = tsr_take(arena, count, sizeof(float));
}

tsr_score_rows tsr_take_score_rows(tsr_arena *arena, const tsr_kernels *kernels,
                                   const tsr_scoring *scoring)
{
    const tsr_image *input = input_of(scoring);
    tsr_score_rows rows = {
        .scoring = scoring, .kernels = kernels, .width = input->width, .height = input->height};
    if (scoring->source)
        rows.sobel = tsr_take_sobel_rows(arena, kernels, scoring->source, scoring->gradient,
                                         scoring->border, scoring->border_value);
    const tsr_format format =
        scoring->source ? tsr_gradient_format(scoring->gradient) : scoring->dx->format;
    rows.gradient_bytes = tsr_layout_of(format)->sample_bytes;

    const int32_t plane =
        tsr_round_up(rows.width + scoring->block - 1, TSR_SCRATCH_ALIGNMENT / sizeof(int16_t));
    rows.plane = (size_t)plane;
    rows.gradients = tsr_take_ring(arena, scoring->exact_sums ? 1 : scoring->block + 1,
                                   plane + rows.width, scoring->block / 2, rows.gradient_bytes);
    if (scoring->exact_sums)
        take_totals(arena, &rows);
    else
        rows.columns = tsr_take(arena, 6 * rows.plane, sizeof(float));
    return rows;
}

TSR_INLINE void pad_gradients(const tsr_score_rows *rows, void *dx, void *dy, size_t gradient_bytes)
{
    static const int32_t zero = 0;
    const int32_t width = rows->width;
    const int32_t radius = rows->scoring->block / 2;
    const tsr_border border = rows->scoring->border;
    tsr_pad_row(dx, width, radius, gradient_bytes, border, &zero);
    tsr_pad_row(dy, width, radius, gradient_bytes, border, &zero);
}

/* Puts the next row of the gradients, which may lie in their border, into the ring. */
TSR_INLINE void fetch_gradients(tsr_score_rows *rows, size_t gradient_bytes)
{
    const tsr_scoring *scoring = rows->scoring;
    const int32_t y = rows->entering_y++;
    const int32_t inside = tsr_border_index(y, rows->height, scoring->border);
    const size_t bytes = (size_t)rows->width * gradient_bytes;
    uint8_t *dx = tsr_row(rows->gradients, y);
    uint8_t *dy = dx + rows->plane * gradient_bytes;
    if (inside < 0) {
        memset(dx, 0, bytes);
        memset(dy, 0, bytes);
    } else if (scoring->source) {
        tsr_sobel_row(&rows->sobel, inside, 0, dx, dy);
    } else {
        memcpy(dx, tsr_row(tsr_iterate(scoring->dx), inside), bytes);
        memcpy(dy, tsr_row(tsr_iterate(scoring->dy), inside), bytes);
    }
    pad_gradients(rows, dx, dy, gradient_bytes);
}

/* Row y of the ring, from the first column that the window's blocks reach. */
static const void *gradient_row(const tsr_score_rows *rows, int32_t y)
{
    const ptrdiff_t skipped = rows->scoring->window.x0 - rows->scoring->block / 2;
    return (uint8_t *)tsr_row(rows->gradients, y) + skipped * (ptrdiff_t)rows->gradient_bytes;
}

static void next_exact_row(tsr_score_rows *rows, float *scores)
{
    const tsr_scoring *scoring = rows->scoring;
    const size_t count = score_count(scoring);
    fetch_gradients(rows, sizeof(int16_t));

    const uint32_t *previous = rows->newest_totals;
    rows->newest_totals += tsr_totals_in_row(count);
    if (rows->newest_totals == rows->totals_end)
        rows->newest_totals = rows->totals;
    const int16_t *dx = gradient_row(rows, 0);
    const tsr_exact_row row = {dx, dx + rows->plane, previous, rows->newest_totals};
    rows->kernels->harris->score[tsr_index_of_size(scoring->block)](&row, &scoring->formula, scores,
                                                                    count);
}

static void fetch_for_floats(tsr_score_rows *rows, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (rows->gradient_bytes == sizeof(int16_t))
            fetch_gradients(rows, sizeof(int16_t));
        else
            fetch_gradients(rows, sizeof(int32_t));
    }
}

static void sum_two_rows(tsr_score_rows *rows)
{
    const tsr_harris_float_kernels *kernels = rows->kernels->harris_float;
    const int32_t block = rows->scoring->block;
    const void *gradients[TSR_MAX_BLOCK + 1];
    fetch_for_floats(rows, 2);
    for (int32_t i = 0; i <= block; i++)
        gradients[i] = gradient_row(rows, rows->entering_y - 1 - block + i);
    const tsr_sum_columns *sum =
        rows->gradient_bytes == sizeof(int16_t) ? kernels->sum_s16 : kernels->sum_s32;
    sum[tsr_index_of_size(block)](gradients, rows->columns, rows->plane,
                                  score_count(rows->scoring) + (size_t)block - 1);
}

static void next_float_row(tsr_score_rows *rows, float *scores)
{
    const tsr_scoring *scoring = rows->scoring;
    if (!rows->lower_row_waits)
        sum_two_rows(rows);
    rows->kernels->harris_float->score[tsr_index_of_size(scoring->block)](
        rows->columns + (rows->lower_row_waits ? 3 * rows->plane : 0), rows->plane,
        &scoring->formula, scores, score_count(scoring));
    rows->lower_row_waits = !rows->lower_row_waits;
}

void tsr_start_score_rows(tsr_score_rows *rows, int32_t y)
{
    const int32_t block = rows->scoring->block;
    rows->entering_y = y - block / 2;
    if (rows->scoring->exact_sums) {
        memset(rows->totals, 0, (size_t)(rows->totals_end - rows->totals) * sizeof(uint32_t));
        rows->newest_totals = rows->totals;
        for (int32_t i = 1; i < block; i++)
            next_exact_row(rows, rows->spare_scores);
    } else {
        rows->lower_row_waits = false;
        fetch_for_floats(rows, block - 1);
    }
}

void tsr_next_score_row(tsr_score_rows *rows, float *scores)
{
    if (rows->scoring->exact_sums)
        next_exact_row(rows, scores);
    else
        next_float_row(rows, scores);
}
