/* Calls of the operations that give images. Each choice is a statement of its own, since C leaves
 * the order of arguments open. */
#include "tests/support/call_operations.h"

#include "tests/support/test.h"

#include <string.h>

static void note_region(call *at, tsr_window region)
{
    note(at, &region, sizeof region);
}

static tsr_status convert(call *at)
{
    const tsr_format format = choose_color_format(at, TSR_NV12, TSR_UYVY);
    const tsr_image *source = lend_input(at, format, PICTURE_BLOCKS);
    const tsr_format wanted =
        once_in(at->from, 8) ? format : choose_color_format(at, TSR_RGB, TSR_BGRA);
    return tsr_convert(at->context, source, lend_output(at, wanted));
}

/* Two images of one format with 1, 3 or 4 channels. */
static void lend_pair(call *at, const tsr_image *pair[2])
{
    const tsr_format format = choose_color_format(at, TSR_GRAY8, TSR_BGRA);
    pair[0] = lend_input(at, format, PICTURE_BLOCKS);
    pair[1] = lend_output(at, format);
}

static tsr_status box_blur(call *at)
{
    tsr_box_blur_params params = TSR_BOX_BLUR_DEFAULTS;
    VARY_SIDE(params.width, 1, TSR_MAX_BOX_SIDE);
    params.height = params.width;
    VARY_SIDE(params.height, 1, TSR_MAX_BOX_SIDE);
    VARY_BORDER(params);
    VARY_INT(params.keep_alpha, 0, 1);
    const tsr_image *pair[2];
    lend_pair(at, pair);
    note_region(at, tsr_box_blur_valid_region(pair[0], &params));
    return tsr_box_blur(at->context, pair[0], lend_params(at, &params), pair[1]);
}

static tsr_status gaussian_blur(call *at)
{
    tsr_gaussian_blur_params params = TSR_GAUSSIAN_BLUR_DEFAULTS;
    if (once_in(at->from, 2))
        VARY_SIDE(params.side, 1, TSR_MAX_GAUSSIAN_SIDE);
    VARY_FLOAT(params.sigma, 0, 10.5f);
    VARY_BORDER(params);
    VARY_INT(params.keep_alpha, 0, 1);
    const tsr_image *pair[2];
    lend_pair(at, pair);
    note_region(at, tsr_gaussian_blur_valid_region(pair[0], &params));
    return tsr_gaussian_blur(at->context, pair[0], lend_params(at, &params), pair[1]);
}

static size_t valid_side(int32_t side)
{
    return side >= 1 && side <= TSR_MAX_CONVOLVE_SIDE ? (size_t)side : 1;
}

static const float *lend_weights(call *at, size_t count)
{
    float *weights = lend_list(at, count, sizeof *weights);
    random_state random = {(uint64_t)choose(at->from, 256)};
    const float most = choose_float(at->from, 2, 0, 2000) / (float)count;
    const float least = once_in(at->from, 2) ? -most : 0;
    const bool is_symmetric = once_in(at->from, 2);
    for (size_t i = 0; i < count; i++)
        weights[i] = is_symmetric && 2 * i >= count ? weights[count - 1 - i]
                                                    : random_float(&random, least, most);
    float *odd_one = &weights[choose(at->from, (int32_t)count)];
    VARY_FLOAT(*odd_one, -4, 4);
    return weights;
}

static tsr_status convolve(call *at)
{
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    VARY_INT(params.width, 1, TSR_MAX_CONVOLVE_SIDE);
    VARY_INT(params.height, 1, TSR_MAX_CONVOLVE_SIDE);
    VARY_BORDER(params);
    VARY_INT(params.keep_alpha, 0, 1);
    const bool is_separable = once_in(at->from, 2);
    if (is_separable == once_in(at->from, 32))
        params.weights = lend_weights(at, valid_side(params.width) * valid_side(params.height));
    if (is_separable != once_in(at->from, 32))
        params.weights_x = lend_weights(at, valid_side(params.width));
    if (is_separable)
        params.weights_y = lend_weights(at, valid_side(params.height));
    const tsr_image *pair[2];
    lend_pair(at, pair);
    note_region(at, tsr_convolve_valid_region(pair[0], &params));
    return tsr_convolve(at->context, pair[0], lend_params(at, &params), pair[1]);
}

static tsr_status sobel(call *at)
{
    tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
    VARY_SIDE(params.gradient, 3, 7);
    VARY_BORDER(params);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    const tsr_image *dx = lend_output(at, params.gradient == 7 ? TSR_S32 : TSR_S16);
    const tsr_image *dy = lend_output(at, params.gradient == 7 ? TSR_S32 : TSR_S16);
    note_region(at, tsr_sobel_valid_region(source, &params));
    return tsr_sobel(at->context, source, lend_params(at, &params), dx, dy);
}

static tsr_harris_params choose_harris_params(call *at)
{
    tsr_harris_params params = TSR_HARRIS_DEFAULTS;
    VARY_SIDE(params.block, 3, 7);
    VARY_SIDE(params.gradient, 3, 7);
    VARY_FLOAT(params.k, 0, 1);
    VARY_FLOAT(params.scale, 1e-24f, 1e20f);
    VARY_FLOAT(params.threshold, 0, 1e-3f);
    VARY_BORDER(params);
    return params;
}

static tsr_status harris(call *at)
{
    tsr_harris_params params = choose_harris_params(at);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    const tsr_image *scores = lend_output(at, TSR_F32);
    note_region(at, tsr_harris_valid_region(source, &params));
    return tsr_harris(at->context, source, lend_params(at, &params), scores);
}

static tsr_status harris_from_gradients(call *at)
{
    tsr_harris_params params = choose_harris_params(at);
    const tsr_format format = once_in(at->from, 2) ? TSR_S32 : TSR_S16;
    const tsr_image *dx = lend_input(at, format, PICTURE_BLOCKS);
    const tsr_image *dy = lend_input(at, format, PICTURE_EXTREMES);
    const tsr_image *scores = lend_output(at, TSR_F32);
    note_region(at, tsr_harris_from_gradients_valid_region(dx, &params));
    return tsr_harris_from_gradients(at->context, dx, dy, lend_params(at, &params), scores);
}

static tsr_status canny(call *at)
{
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    VARY_FLOAT(params.low, 0, 1600);
    VARY_FLOAT(params.high, 0, 1600);
    VARY_ENUM(params.magnitude, TSR_MAGNITUDE_L2);
    VARY_BORDER(params);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    const tsr_image *edges = lend_output(at, TSR_GRAY8);
    return tsr_canny(at->context, source, lend_params(at, &params), edges);
}

static tsr_status equalize(call *at)
{
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    return tsr_equalize(at->context, source, lend_output(at, TSR_GRAY8));
}

static tsr_status clahe(call *at)
{
    tsr_clahe_params params = TSR_CLAHE_DEFAULTS;
    VARY_FLOAT(params.clip_limit, 0, 300);
    VARY_INT(params.grid_columns, 1, TSR_MAX_CLAHE_TILES);
    VARY_INT(params.grid_rows, 1, params.grid_columns > 16 ? 16 : TSR_MAX_CLAHE_TILES);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    const tsr_image *destination = lend_output(at, TSR_GRAY8);
    return tsr_clahe(at->context, source, lend_params(at, &params), destination);
}

static tsr_status morphology(call *at)
{
    tsr_morphology_params params = TSR_MORPHOLOGY_DEFAULTS;
    VARY_SIDE(params.width, 1, TSR_MAX_MORPHOLOGY_SIDE);
    VARY_SIDE(params.height, 1, TSR_MAX_MORPHOLOGY_SIDE);
    VARY_ENUM(params.shape, TSR_SHAPE_ELLIPSE);
    VARY_BORDER(params);
    const bool dilates = once_in(at->from, 2);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    const tsr_image *destination = lend_output(at, TSR_GRAY8);
    note_region(at, tsr_morphology_valid_region(source, &params));
    return (dilates ? tsr_dilate : tsr_erode)(at->context, source, lend_params(at, &params),
                                              destination);
}

static tsr_status polygon_mask(call *at)
{
    tsr_polygon_mask_params params = TSR_POLYGON_MASK_DEFAULTS;
    VARY_INT(params.inside, TSR_KEEP_PIXELS, 255);
    VARY_INT(params.outside, TSR_KEEP_PIXELS, 255);
    const int32_t count = (5 + choose(at->from, 12)) % 12;
    const int32_t reach = once_in(at->from, 4) ? TSR_MAX_VERTEX_COORDINATE : 80;
    tsr_point *vertices = lend_list(at, (size_t)count, sizeof *vertices);
    for (int32_t i = 0; i < count; i++) {
        vertices[i].x = choose_int(at->from, i * 29 % 70, -reach, reach);
        vertices[i].y = choose_int(at->from, i * 17 % 50, -reach, reach);
    }
    const tsr_image *destination = lend_output(at, TSR_GRAY8);
    return tsr_polygon_mask(at->context, vertices, (size_t)count, lend_params(at, &params),
                            destination);
}

static tsr_status pyramid_down(call *at)
{
    tsr_pyramid_params params = TSR_PYRAMID_DEFAULTS;
    VARY_BORDER(params);
    const tsr_image *source = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    at->width = (at->width + 1) / 2;
    at->height = (at->height + 1) / 2;
    const tsr_image *destination = lend_output(at, TSR_GRAY8);
    return tsr_pyramid_down(at->context, source, lend_params(at, &params), destination);
}

static tsr_status in_range(call *at)
{
    tsr_in_range_params params = TSR_IN_RANGE_DEFAULTS;
    VARY_ENUM(params.channels, TSR_CHANNELS_HSV);
    for (int32_t i = 0; i < 3; i++) {
        const bool is_hue = i == 0 && params.channels == TSR_CHANNELS_HSV;
        VARY_INT(params.low[i], 0, is_hue ? TSR_MAX_HUE : 140);
        params.high[i] = choose_int(at->from, 170, is_hue ? 0 : 120, is_hue ? TSR_MAX_HUE : 255);
    }
    const tsr_format format = choose_color_format(at, TSR_RGB, TSR_UYVY);
    const tsr_image *source = lend_input(at, format, PICTURE_BLOCKS);
    params.mask = lend_mask(at);
    const tsr_image *destination = lend_output(at, TSR_GRAY8);
    return tsr_in_range(at->context, source, lend_params(at, &params), destination);
}

static tsr_status resize(call *at)
{
    tsr_resize_params params = TSR_RESIZE_DEFAULTS;
    VARY_ENUM(params.method, TSR_RESIZE_AREA);
    const tsr_format format = choose_color_format(at, TSR_GRAY8, TSR_BGRA);
    const tsr_image *source = lend_input(at, format, PICTURE_BLOCKS);
    const int32_t divisor = (3 + choose(at->from, 8)) % 8;
    if (divisor >= 1 && divisor <= 4) {
        at->width = (at->width + divisor - 1) / divisor;
        at->height = (at->height + divisor - 1) / divisor;
    } else {
        choose_size(at);
    }
    const tsr_image *destination = lend_output(at, format);
    return tsr_resize(at->context, source, lend_params(at, &params), destination);
}

typedef struct row_visits {
    uint8_t *counts;
    int32_t height;
} row_visits;

static void visit_rows(void *user, tsr_window stripe, int32_t worker)
{
    (void)worker;
    const row_visits *visits = user;
    for (int32_t y = stripe.y0 > 0 ? stripe.y0 : 0; y < stripe.y1 && y < visits->height; y++)
        visits->counts[y]++;
}

/* What a user's own kernel calls. */
static tsr_status for_each_stripe(call *at)
{
    tsr_image luma = {0};
    const tsr_format format = choose_color_format(at, TSR_NV12, TSR_UYVY);
    tsr_image_luma(lend_input(at, format, PICTURE_BLOCKS), &luma, NULL);
    const int32_t margin_x = choose_int(at->from, 1, -9, 9);
    const int32_t margin_y = choose_int(at->from, 1, -9, 9);
    const tsr_window window = tsr_window_shrink(tsr_image_window(&luma), margin_x, margin_y);
    const int32_t index = choose_int(at->from, 0, 0, 9);
    note_region(at, tsr_window_stripe(window, index, choose_int(at->from, 2, 1, 9)));

    row_visits visits = {lend_list(at, (size_t)at->height, 1), at->height};
    memset(visits.counts, 0, (size_t)visits.height);
    const tsr_status status = tsr_for_each_stripe(at->context, window, visit_rows, &visits);
    note(at, visits.counts, (size_t)visits.height);
    return status;
}

const call_operation image_calls[] = {{"convert", convert},
                                      {"box_blur", box_blur},
                                      {"gaussian_blur", gaussian_blur},
                                      {"convolve", convolve},
                                      {"sobel", sobel},
                                      {"harris", harris},
                                      {"harris_from_gradients", harris_from_gradients},
                                      {"canny", canny},
                                      {"equalize", equalize},
                                      {"clahe", clahe},
                                      {"morphology", morphology},
                                      {"polygon_mask", polygon_mask},
                                      {"pyramid_down", pyramid_down},
                                      {"in_range", in_range},
                                      {"resize", resize},
                                      {"for_each_stripe", for_each_stripe},
                                      {NULL, NULL}};
