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

static tsr_status minmax(cli_workload *work, int32_t format)
{
    const tsr_image *const sources[] = {
        [TSR_GRAY8] = &work->gray, [TSR_S16] = &work->s16, [TSR_F32] = &work->f32};
    tsr_extremes *extremes = result_bytes(work, sizeof *extremes);
    size_t *totals = result_bytes(work, 2 * sizeof *totals);
    tsr_point *points = result_bytes(work, sizeof *points * 2 * LIST_CAPACITY);
    tsr_occurrences of_min = {.locations = points, .capacity = LIST_CAPACITY};
    tsr_occurrences of_max = {.locations = points + LIST_CAPACITY, .capacity = LIST_CAPACITY};
    tsr_status status =
        tsr_minmax(work->context, sources[format], NULL, extremes, &of_min, &of_max);
    totals[0] = of_min.total;
    totals[1] = of_max.total;
    return status;
}

static tsr_status box_blur(cli_workload *work, int32_t side)
{
    tsr_box_blur_params params = TSR_BOX_BLUR_DEFAULTS;
    params.width = params.height = side;
    params.border = work->border;
    const tsr_image result = result_image(work, TSR_GRAY8);
    return tsr_box_blur(work->context, &work->gray, &params, &result);
}

static tsr_status gaussian_of(cli_workload *work, const tsr_image *source, int32_t side)
{
    tsr_gaussian_blur_params params = TSR_GAUSSIAN_BLUR_DEFAULTS;
    params.side = side;
    params.border = work->border;
    const tsr_image result = result_image(work, source->format);
    return tsr_gaussian_blur(work->context, source, &params, &result);
}

static tsr_status gaussian_gray(cli_workload *work, int32_t side)
{
    return gaussian_of(work, &work->gray, side);
}

static tsr_status gaussian_rgb(cli_workload *work, int32_t side)
{
    return gaussian_of(work, &work->rgb, side);
}

static tsr_status convolve(cli_workload *work, int32_t unused)
{
    static const float sharpen[] = {-0.1f, -0.3f, 0, -0.4f, 2.5f, -0.2f, 0, -0.6f, 0.1f};
    (void)unused;
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    params.weights = sharpen;
    params.border = work->border;
    const tsr_image result = result_image(work, TSR_GRAY8);
    return tsr_convolve(work->context, &work->gray, &params, &result);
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

static tsr_status fast(cli_workload *work, int32_t threshold)
{
    tsr_fast_params params = TSR_FAST_DEFAULTS;
    params.threshold = threshold;
    tsr_corner *list = result_bytes(work, LIST_CAPACITY * sizeof *list);
    tsr_count count = {0};
    return result_count(
        work, tsr_fast(work->context, &work->gray, &params, list, LIST_CAPACITY, &count), &count);
}

static tsr_status canny(cli_workload *work, int32_t magnitude)
{
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    params.magnitude = (tsr_magnitude)magnitude;
    params.border = work->border;
    const tsr_image result = result_image(work, TSR_GRAY8);
    return tsr_canny(work->context, &work->gray, &params, &result);
}

static tsr_image edges, edges_dx, edges_dy;

static void prepare_edges(cli_workload *work, int32_t variant)
{
    (void)variant;
    reserve_image(&edges, work->gray.width, work->gray.height, TSR_GRAY8);
    reserve_image(&edges_dx, edges.width, edges.height, TSR_S16);
    reserve_image(&edges_dy, edges.width, edges.height, TSR_S16);
    check(work->scalar, tsr_canny(work->scalar, &work->gray, NULL, &edges));
    check(work->scalar, tsr_sobel(work->scalar, &work->gray, NULL, &edges_dx, &edges_dy));
}

static tsr_status hough_lines(cli_workload *work, int32_t guided)
{
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    params.min_votes = 1 + edges.height / 8;
    params.dx = guided ? &edges_dx : NULL;
    params.dy = guided ? &edges_dy : NULL;
    tsr_line *list = result_bytes(work, LIST_CAPACITY * sizeof *list);
    tsr_count count = {0};
    return result_count(
        work, tsr_hough_lines(work->context, &edges, &params, list, LIST_CAPACITY, &count), &count);
}

static tsr_status hough_segments(cli_workload *work, int32_t variant)
{
    (void)variant;
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.min_votes = 1 + edges.height / 8;
    tsr_segment *list = result_bytes(work, LIST_CAPACITY * sizeof *list);
    tsr_count count = {0};
    return result_count(
        work, tsr_hough_segments(work->context, &edges, &params, list, LIST_CAPACITY, &count),
        &count);
}

/* Class i is a patch somewhere along the picture's diagonal. The first is a single pixel and the
 * second three, so that there are regularised and thin classes too. */
static void train_on_patches(cli_workload *work, int32_t classes)
{
    enum {
        PATCH_SIDE = 6
    };
    tsr_sample samples[TSR_MAX_CLASSES * PATCH_SIDE * PATCH_SIDE];
    const int32_t width = work->rgb.width, height = work->rgb.height;
    size_t count = 0;
    for (int32_t label = 0; label < classes; label++)
        for (int32_t i = 0; i < (label < 2 ? 2 * label + 1 : PATCH_SIDE * PATCH_SIDE); i++)
            samples[count++] =
                (tsr_sample){(label * width / classes + i % PATCH_SIDE) % width,
                             (label * height / classes + i / PATCH_SIDE) % height, label};
    tsr_model_destroy(work->model);
    check(work->scalar, tsr_train(work->scalar, &work->rgb, samples, count, NULL, &work->model));
}

static tsr_status classify(cli_workload *work, int32_t classes)
{
    (void)classes;
    const tsr_image labels = result_image(work, TSR_GRAY8);
    return tsr_classify(work->context, &work->rgb, work->model, NULL, &labels);
}

static tsr_status classify_nv12(cli_workload *work, int32_t classes)
{
    (void)classes;
    tsr_classify_params params = TSR_CLASSIFY_DEFAULTS;
    params.reject = 20;
    const tsr_image labels = result_image(work, TSR_RGBA);
    return tsr_classify(work->context, &work->nv12, work->model, &params, &labels);
}

static tsr_status equalize(cli_workload *work, int32_t by_tiles)
{
    const tsr_image result = result_image(work, TSR_GRAY8);
    return by_tiles ? tsr_clahe(work->context, &work->gray, NULL, &result)
                    : tsr_equalize(work->context, &work->gray, &result);
}

static tsr_status resize(cli_workload *work, int32_t method)
{
    const tsr_resize_params params = {sizeof params, (tsr_resize_method)method};
    tsr_image result = result_image(work, TSR_GRAY8);
    result.width -= result.width / 3;
    result.height -= result.height / 3;
    return tsr_resize(work->context, &work->gray, &params, &result);
}

static tsr_status pyramid_level(cli_workload *work, int32_t variant)
{
    (void)variant;
    tsr_pyramid_params params = TSR_PYRAMID_DEFAULTS;
    params.border = work->border;
    tsr_image half = result_image(work, TSR_GRAY8);
    half.width = (half.width + 1) / 2;
    half.height = (half.height + 1) / 2;
    return tsr_pyramid_down(work->context, &work->gray, &params, &half);
}

static tsr_status subpixel_corners(cli_workload *work, int32_t most)
{
    tsr_corner *list = result_bytes(work, (size_t)most * sizeof *list);
    tsr_count count = {0};
    const tsr_status status =
        tsr_corners(work->context, &work->gray, NULL, list, (size_t)most, &count);
    return status == TSR_OK ? tsr_subpixel(work->context, &work->gray, NULL, list, count.stored)
                            : status;
}

static tsr_tracker *tracker;

static void prepare_tracker(cli_workload *work, int32_t most)
{
    tsr_tracker_destroy(tracker);
    check(work->scalar, tsr_tracker_create(work->scalar, most, &tracker));
}

static tsr_status track_two_frames(cli_workload *work, int32_t most)
{
    tsr_track *list = result_bytes(work, (size_t)most * sizeof *list);
    tsr_count count = {0};
    tsr_tracker_reset(tracker);
    tsr_status status =
        tsr_tracker_update(work->context, tracker, &work->gray, NULL, NULL, 0, &count);
    if (status == TSR_OK)
        status = tsr_tracker_update(work->context, tracker, &work->next_gray, NULL, list,
                                    (size_t)most, &count);
    return result_count(work, status, &count);
}

static tsr_status range_of(cli_workload *work, const tsr_image *source, int32_t channels)
{
    const tsr_in_range_params params = {
        sizeof params, (tsr_channels)channels, {40, 30, 20}, {150, 200, 230}, NULL};
    const tsr_image result = result_image(work, TSR_GRAY8);
    return tsr_in_range(work->context, source, &params, &result);
}

static tsr_status range_rgb(cli_workload *work, int32_t channels)
{
    return range_of(work, &work->rgb, channels);
}

static tsr_status range_nv12(cli_workload *work, int32_t channels)
{
    return range_of(work, &work->nv12, channels);
}

/* A small rectangle erodes, and a larger ellipse dilates. */
static tsr_status morphology(cli_workload *work, int32_t side)
{
    tsr_morphology_params params = TSR_MORPHOLOGY_DEFAULTS;
    params.width = params.height = side;
    params.shape = side == 3 ? TSR_SHAPE_RECTANGLE : TSR_SHAPE_ELLIPSE;
    params.border = work->border;
    const tsr_image result = result_image(work, TSR_GRAY8);
    return (side == 3 ? tsr_erode : tsr_dilate)(work->context, &work->gray, &params, &result);
}

static tsr_status components(cli_workload *work, int32_t variant)
{
    (void)variant;
    tsr_blob *list = result_bytes(work, LIST_CAPACITY * sizeof *list);
    tsr_count count = {0};
    return result_count(
        work, tsr_components(work->context, &edges, NULL, list, LIST_CAPACITY, &count, NULL),
        &count);
}

static tsr_status polygon_mask(cli_workload *work, int32_t variant)
{
    (void)variant;
    const tsr_image mask = result_image(work, TSR_GRAY8);
    const tsr_point road[] = {
        {0, mask.height}, {mask.width / 2, mask.height / 3}, {mask.width + 9, mask.height - 5}};
    return tsr_polygon_mask(work->context, road, COUNT_OF(road), NULL, &mask);
}

const cli_operation operations[] = {
    {"rgb to gray", convert_rgb, TSR_GRAY8, NULL},
    {"nv12 to rgb", convert_nv12, TSR_RGB, NULL},
    {"minmax u8 with places", minmax, TSR_GRAY8, NULL},
    {"minmax s16 with places", minmax, TSR_S16, NULL},
    {"minmax f32 with places", minmax, TSR_F32, NULL},
    {"box 3", box_blur, 3, NULL},
    {"box 31", box_blur, 31, NULL},
    {"gaussian 3", gaussian_gray, 3, NULL},
    {"gaussian 7", gaussian_gray, 7, NULL},
    {"gaussian 15", gaussian_gray, 15, NULL},
    {"gaussian 5 rgb", gaussian_rgb, 5, NULL},
    {"kernel 3x3", convolve, 0, NULL},
    {"sobel 3", sobel, 3, NULL},
    {"sobel 5", sobel, 5, NULL},
    {"sobel 7", sobel, 7, NULL},
    {"harris block 3 gradient 3", harris, 3, NULL},
    {"harris block 5 gradient 5", harris, 5, NULL},
    {"harris block 7 gradient 7", harris, 7, NULL},
    {"corners harris", corners, TSR_SCORE_HARRIS, NULL},
    {"corners shi-tomasi", corners, TSR_SCORE_SHI_TOMASI, NULL},
    {"corners fast", fast, 20, NULL},
    {"equalize", equalize, false, NULL},
    {"clahe", equalize, true, NULL},
    {"resize bilinear", resize, TSR_RESIZE_BILINEAR, NULL},
    {"resize area", resize, TSR_RESIZE_AREA, NULL},
    {"canny l1", canny, TSR_MAGNITUDE_L1, NULL},
    {"canny l2", canny, TSR_MAGNITUDE_L2, NULL},
    {"hough lines", hough_lines, false, prepare_edges},
    {"hough lines guided", hough_lines, true, prepare_edges},
    {"hough segments", hough_segments, 0, prepare_edges},
    {"classify 8", classify, 8, train_on_patches},
    {"classify 32", classify, 32, train_on_patches},
    {"classify nv12 to alpha", classify_nv12, 8, train_on_patches},
    {"pyramid level", pyramid_level, 0, NULL},
    {"corners subpixel", subpixel_corners, 300, NULL},
    {"tracker, first two frames", track_two_frames, 300, prepare_tracker},
    {"range rgb", range_rgb, TSR_CHANNELS_RGB, NULL},
    {"range hsv", range_rgb, TSR_CHANNELS_HSV, NULL},
    {"range nv12 as gray", range_nv12, TSR_CHANNELS_GRAY, NULL},
    {"range nv12 as yuv", range_nv12, TSR_CHANNELS_YUV, NULL},
    {"erode rectangle 3", morphology, 3, NULL},
    {"dilate ellipse 9", morphology, 9, NULL},
    {"components", components, 0, prepare_edges},
    {"polygon mask", polygon_mask, 0, NULL},
    {0},
};
