/* The rows of selftest and bench. To add an operation, add a function and its rows. */
#include "board/cli/workload.h"

enum {
    LIST_CAPACITY = 1000
};

static tsr_status convert_rgb(cli_workload *work, int32_t format)
{
    const tsr_image result = result_image(work, (tsr_format)format);
    return tsr_convert(work->context, &work->rgb, &result);
}

static tsr_status convert_nv12(cli_workload *work, int32_t format)
{
    const tsr_image result = result_image(work, (tsr_format)format);
    return tsr_convert(work->context, &work->nv12, &result);
}

static tsr_status sobel(cli_workload *work, int32_t gradient)
{
    tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
    params.gradient = gradient;
    params.border = work->border;
    const tsr_image dx = result_image(work, gradient == 7 ? TSR_S32 : TSR_S16);
    const tsr_image dy = result_image(work, dx.format);
    return tsr_sobel(work->context, &work->gray, &params, &dx, &dy);
}

static tsr_status harris(cli_workload *work, int32_t side)
{
    tsr_harris_params params = TSR_HARRIS_DEFAULTS;
    params.block = params.gradient = side;
    params.border = work->border;
    const tsr_image scores = result_image(work, TSR_F32);
    return tsr_harris(work->context, &work->gray, &params, &scores);
}

static tsr_status corners(cli_workload *work, int32_t score)
{
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    params.score = (tsr_corner_score)score;
    params.border = work->border;
    tsr_corner *list = result_bytes(work, LIST_CAPACITY * sizeof *list);
    tsr_count count = {0};
    return result_count(
        work, tsr_corners(work->context, &work->gray, &params, list, LIST_CAPACITY, &count),
        &count);
}

const cli_operation operations[] = {
    {"rgb to gray", convert_rgb, TSR_GRAY8, NULL},
    {"nv12 to rgb", convert_nv12, TSR_RGB, NULL},
    {"sobel 3", sobel, 3, NULL},
    {"sobel 5", sobel, 5, NULL},
    {"sobel 7", sobel, 7, NULL},
    {"harris block 3 gradient 3", harris, 3, NULL},
    {"harris block 5 gradient 5", harris, 5, NULL},
    {"harris block 7 gradient 7", harris, 7, NULL},
    {"corners harris", corners, TSR_SCORE_HARRIS, NULL},
    {"corners shi-tomasi", corners, TSR_SCORE_SHI_TOMASI, NULL},
    {0},
};
