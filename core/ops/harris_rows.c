#include "core/ops/harris_rows.h"

#include "core/base/check.h"

/* Exact sums are slid in whole vectors of column pairs, over a slack of zeros. */
enum {
    SLIDE_PAIRS = 8,
    SLACK_COLUMNS = 2 * SLIDE_PAIRS
};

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

static int32_t column_count(const tsr_scoring *scoring)
{
    return tsr_window_width(scoring->window) + scoring->block - 1;
}

static size_t columns_bytes(const tsr_score_rows *rows)
{
    return (rows->scoring->exact_sums ? 6 : 3) * rows->plane * sizeof(int32_t);
}

tsr_score_rows tsr_take_score_rows(tsr_arena *arena, const tsr_kernels *kernels,
                                   const tsr_scoring *scoring)
{
    const tsr_image *input = input_of(scoring);
    tsr_score_rows rows = {.scoring = scoring,
                           .kernels = kernels->harris,
                           .width = input->width,
                           .height = input->height};
    if (scoring->source)
        rows.sobel = tsr_take_sobel_rows(arena, kernels, scoring->source, scoring->gradient,
                                         scoring->border, scoring->border_value);
    const tsr_format format =
        scoring->source ? tsr_gradient_format(scoring->gradient) : scoring->dx->format;
    rows.gradient_bytes = tsr_layout_of(format)->sample_bytes;

    const int32_t padded_width = rows.width + SLACK_COLUMNS;
    const int32_t radius = scoring->block / 2;
    rows.dx = tsr_take_ring(arena, scoring->block + 1, padded_width, radius, rows.gradient_bytes);
    rows.dy = tsr_take_ring(arena, scoring->block + 1, padded_width, radius, rows.gradient_bytes);

    const int32_t columns = tsr_round_up(column_count(scoring), SLACK_COLUMNS);
    rows.plane = (size_t)(scoring->exact_sums ? columns / 2 : columns);
    rows.columns = tsr_take(arena, columns_bytes(&rows), 1);
    return rows;
}

static void clear_gradients(const tsr_score_rows *rows, int32_t y)
{
    const size_t margin = (size_t)(rows->scoring->block / 2) * rows->gradient_bytes;
    const size_t bytes = (size_t)(rows->width + SLACK_COLUMNS) * rows->gradient_bytes + 2 * margin;
    memset((uint8_t *)tsr_row(rows->dx, y) - margin, 0, bytes);
    memset((uint8_t *)tsr_row(rows->dy, y) - margin, 0, bytes);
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

/* Puts row y of the gradients, which may lie in their border, into the rings. */
static void fetch_gradients(const tsr_score_rows *rows, int32_t y)
{
    const tsr_scoring *scoring = rows->scoring;
    const int32_t inside = tsr_border_index(y, rows->height, scoring->border);
    void *dx = tsr_row(rows->dx, y);
    void *dy = tsr_row(rows->dy, y);
    if (inside < 0) {
        clear_gradients(rows, y);
    } else if (scoring->source) {
        tsr_sobel_row(&rows->sobel, inside, 0, dx, dy);
    } else {
        const size_t bytes = (size_t)rows->width * rows->gradient_bytes;
        memcpy(dx, tsr_row(tsr_iterate(scoring->dx), inside), bytes);
        memcpy(dy, tsr_row(tsr_iterate(scoring->dy), inside), bytes);
    }
    if (rows->gradient_bytes == sizeof(int16_t))
        pad_gradients(rows, dx, dy, sizeof(int16_t));
    else
        pad_gradients(rows, dx, dy, sizeof(int32_t));
}

/* Row y of the rings, from the first column that the window's blocks reach. */
static tsr_gradient_row gradient_row(const tsr_score_rows *rows, int32_t y)
{
    const ptrdiff_t skipped =
        (rows->scoring->window.x0 - rows->scoring->block / 2) * (ptrdiff_t)rows->gradient_bytes;
    return (tsr_gradient_row){(uint8_t *)tsr_row(rows->dx, y) + skipped,
                              (uint8_t *)tsr_row(rows->dy, y) + skipped};
}

static void advance(tsr_score_rows *rows)
{
    const int32_t y = rows->entering_y++;
    fetch_gradients(rows, y);
    if (rows->scoring->exact_sums)
        rows->kernels->slide_exact(gradient_row(rows, y),
                                   gradient_row(rows, y - rows->scoring->block), rows->columns,
                                   rows->plane, rows->plane);
}

void tsr_start_score_rows(tsr_score_rows *rows, int32_t y)
{
    /* The sums start from nothing, and the first rows to leave them are the rings' zeros. */
    if (rows->scoring->exact_sums) {
        memset(rows->columns, 0, columns_bytes(rows));
        for (int32_t i = 0; i <= rows->dx.row_mask; i++)
            clear_gradients(rows, i);
    }
    rows->entering_y = y - rows->scoring->block / 2;
    for (int32_t i = 1; i < rows->scoring->block; i++)
        advance(rows);
}

static void sum_floats(const tsr_score_rows *rows)
{
    const int32_t block = rows->scoring->block;
    const size_t count = (size_t)column_count(rows->scoring);
    tsr_gradient_row gradients[TSR_MAX_BLOCK];
    for (int32_t i = 0; i < block; i++)
        gradients[i] = gradient_row(rows, rows->entering_y - block + i);
    if (rows->gradient_bytes == sizeof(int16_t))
        rows->kernels->sum_s16(gradients, block, rows->columns, rows->plane, count);
    else
        rows->kernels->sum_s32(gradients, block, rows->columns, rows->plane, count);
}

void tsr_next_score_row(tsr_score_rows *rows, float *scores)
{
    const tsr_scoring *scoring = rows->scoring;
    const int32_t block = tsr_index_of_size(scoring->block);
    const size_t count = (size_t)tsr_window_width(scoring->window);
    advance(rows);
    if (scoring->exact_sums) {
        rows->kernels->score_exact[block](rows->columns, rows->plane, &scoring->formula, scores,
                                          count);
    } else {
        sum_floats(rows);
        rows->kernels->score_float[block](rows->columns, rows->plane, &scoring->formula, scores,
                                          count);
    }
}
