/* Calls of the operations that give lists. */
#include "tests/support/call_operations.h"

static tsr_status minmax(call *at)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_GRAY16, TSR_S16, TSR_F32};
    tsr_minmax_params params = TSR_MINMAX_DEFAULTS;
    const tsr_image *source = lend_input(at, formats[choose(at->from, 4)], PICTURE_BLOCKS);
    params.mask = lend_mask(at);
    result_list lists[2];
    tsr_occurrences found[2], *wanted[2];
    for (int32_t i = 0; i < 2; i++) {
        lists[i] = lend_results(at, sizeof(tsr_point));
        found[i] = (tsr_occurrences){.locations = lists[i].items, .capacity = lists[i].capacity};
        wanted[i] = once_in(at->from, 4) ? NULL : &found[i];
    }
    tsr_extremes extremes = {0, 0};
    const tsr_status status =
        tsr_minmax(at->context, source, lend_params(at, &params), &extremes, wanted[0], wanted[1]);
    note(at, &extremes, sizeof extremes);
    for (int32_t i = 0; i < 2; i++) {
        lists[i].count = found[i].count;
        note_results(at, &lists[i], status);
        note(at, &found[i].total, sizeof found[i].total);
    }
    return status;
}

static tsr_status corners(call *at)
{
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    VARY_ENUM(params.score, TSR_SCORE_SHI_TOMASI);
    VARY_SIDE(params.block, 3, 7);
    VARY_SIDE(params.gradient, 3, 7);
    VARY_FLOAT(params.k, 0, 1);
    VARY_FLOAT(params.quality, 0, 1);
    VARY_FLOAT(params.threshold, 0, 1e-3f);
    VARY_FLOAT(params.min_distance, 0, 100);
    VARY_BORDER(params);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    params.mask = lend_mask(at);
    result_list list = lend_results(at, sizeof(tsr_corner));
    return note_results(at, &list,
                        tsr_corners(at->context, source, lend_params(at, &params), list.items,
                                    list.capacity, &list.count));
}

static tsr_status fast(call *at)
{
    tsr_fast_params params = TSR_FAST_DEFAULTS;
    VARY_INT(params.threshold, 0, 255);
    VARY_FLOAT(params.min_distance, 0, 100);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    params.mask = lend_mask(at);
    result_list list = lend_results(at, sizeof(tsr_corner));
    return note_results(at, &list,
                        tsr_fast(at->context, source, lend_params(at, &params), list.items,
                                 list.capacity, &list.count));
}

static tsr_status subpixel(call *at)
{
    tsr_subpixel_params params = TSR_SUBPIXEL_DEFAULTS;
    VARY_SIDE(params.window, 3, 63);
    VARY_INT(params.iterations, 1, 100);
    VARY_FLOAT(params.epsilon, 0, 1);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    const size_t count = (size_t)(3 + choose(at->from, 6)) % 6;
    tsr_corner *list = lend_list(at, count, sizeof *list);
    for (size_t i = 0; i < count; i++) {
        list[i].x = choose_place(at, at->width);
        list[i].y = choose_place(at, at->height);
    }
    const tsr_status status =
        tsr_subpixel(at->context, source, lend_params(at, &params), list, count);
    note(at, list, count * sizeof *list);
    return status;
}

static tsr_status components(call *at)
{
    tsr_components_params params = TSR_COMPONENTS_DEFAULTS;
    VARY_INT(params.min_area, 0, 100);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BINARY);
    params.mask = lend_mask(at);
    const tsr_image *labels = once_in(at->from, 2) ? NULL : lend_output(at, TSR_S32);
    result_list list = lend_results(at, sizeof(tsr_blob));
    return note_results(at, &list,
                        tsr_components(at->context, source, lend_params(at, &params), list.items,
                                       list.capacity, &list.count, labels));
}

/* The fields that lines and segments share. Fine steps get a narrow range, to stay quick. */
static tsr_hough_lines_params choose_hough_params(call *at)
{
    enum {
        MOST_ANGLES = 200
    };
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    params.min_votes = choose_int(at->from, 20, 1, 100);
    VARY_FLOAT(params.rho_step, 0.01f, 40);
    params.theta_step =
        choose_float(at->from, 3 * TSR_DEGREE, 0.001f * TSR_DEGREE, 180 * TSR_DEGREE);
    VARY_FLOAT(params.min_theta, -180 * TSR_DEGREE, 180 * TSR_DEGREE);
    float range = choose_float(at->from, 180 * TSR_DEGREE, 0, 180 * TSR_DEGREE);
    if (params.theta_step > 0 && range < 4 && range > MOST_ANGLES * params.theta_step)
        range = MOST_ANGLES * params.theta_step;
    params.max_theta = params.min_theta + range;
    VARY_FLOAT(params.max_deviation, 0, 90 * TSR_DEGREE);
    params.mask = lend_mask(at);
    if (once_in(at->from, 3)) {
        params.dx = lend_input(at, TSR_S16, PICTURE_BLOCKS);
        params.dy = lend_input(at, TSR_S16, PICTURE_EXTREMES);
    }
    return params;
}

static tsr_status hough_lines(call *at)
{
    const tsr_image *edges = lend_input(at, TSR_GRAY8, PICTURE_LINES);
    tsr_hough_lines_params params = choose_hough_params(at);
    VARY_FLOAT(params.min_distance, 0, 100);
    result_list list = lend_results(at, sizeof(tsr_line));
    return note_results(at, &list,
                        tsr_hough_lines(at->context, edges, lend_params(at, &params), list.items,
                                        list.capacity, &list.count));
}

static tsr_status hough_segments(call *at)
{
    const tsr_image *edges = lend_input(at, TSR_GRAY8, PICTURE_LINES);
    const tsr_hough_lines_params shared = choose_hough_params(at);
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.min_votes = shared.min_votes;
    params.rho_step = shared.rho_step;
    params.theta_step = shared.theta_step;
    params.min_theta = shared.min_theta;
    params.max_theta = shared.max_theta;
    params.max_deviation = shared.max_deviation;
    params.mask = shared.mask;
    params.dx = shared.dx;
    params.dy = shared.dy;
    VARY_FLOAT(params.min_distance, 1, 100);
    VARY_FLOAT(params.min_length, 0, 100);
    VARY_FLOAT(params.max_gap, 0, 100);
    result_list list = lend_results(at, sizeof(tsr_segment));
    return note_results(at, &list,
                        tsr_hough_segments(at->context, edges, lend_params(at, &params), list.items,
                                           list.capacity, &list.count));
}

const call_operation list_calls[] = {{"minmax", minmax},
                                     {"corners", corners},
                                     {"fast", fast},
                                     {"subpixel", subpixel},
                                     {"components", components},
                                     {"hough_lines", hough_lines},
                                     {"hough_segments", hough_segments},
                                     {NULL, NULL}};
