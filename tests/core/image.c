#include "core/base/check.h"
#include "tests/support/images.h"

#include <string.h>

static uint8_t pixels[4096];

static ptrdiff_t start_of(const tsr_image *image, int32_t plane)
{
    return (uint8_t *)image->planes[plane].data - pixels;
}

static void packed_planes_of_odd_sizes_round_up(void **state)
{
    (void)state;
    const tsr_image i420 = tsr_image_wrap(pixels, 5, 3, 0, TSR_I420);
    assert_true(start_of(&i420, 1) == 15 && start_of(&i420, 2) == 21);
    assert_true(i420.planes[1].stride == 3 && i420.planes[2].stride == 3);
    const tsr_image nv12 = tsr_image_wrap(pixels, 5, 3, 0, TSR_NV12);
    assert_true(start_of(&nv12, 1) == 15 && nv12.planes[1].stride == 6);
    const tsr_image padded = tsr_image_wrap(pixels, 5, 3, 16, TSR_NV12);
    assert_true(start_of(&padded, 1) == 48 && padded.planes[1].stride == 16);

    assert_int_equal(tsr_image_bytes(5, 3, TSR_I420), 27);
    assert_int_equal(tsr_image_bytes(5, 3, TSR_NV21), 27);
    assert_int_equal(tsr_image_bytes(5, 3, TSR_YUYV), 36);
    assert_int_equal(tsr_image_bytes(5, 3, TSR_BGR), 45);
    assert_int_equal(tsr_image_bytes(0, 3, TSR_BGR), 0);
    assert_int_equal(tsr_image_bytes(5, 3, (tsr_format)99), 0);
    assert_int_equal(tsr_image_bytes(TSR_MAX_SIDE, TSR_MAX_SIDE, TSR_F32),
                     sizeof(size_t) == 4 ? 0 : UINT64_C(4) * TSR_MAX_SIDE * TSR_MAX_SIDE);
}

static void views_move_every_plane(void **state)
{
    (void)state;
    const tsr_image whole = tsr_image_wrap(pixels, 10, 8, 0, TSR_I420);
    tsr_image view;
    assert_int_equal(tsr_image_view(&whole, (tsr_window){4, 2, 9, 5}, &view, NULL), TSR_OK);
    assert_true(view.width == 5 && view.height == 3);
    assert_true(start_of(&view, 0) == 24 && start_of(&view, 1) == 87 && start_of(&view, 2) == 107);

    tsr_image luma;
    assert_int_equal(tsr_image_luma(&view, &luma, NULL), TSR_OK);
    assert_true(luma.format == TSR_GRAY8 && start_of(&luma, 0) == 24);
    const tsr_image packed = tsr_image_wrap(pixels, 10, 8, 0, TSR_YUYV);
    tsr_error cause;
    assert_int_equal(tsr_image_luma(&packed, &luma, &cause), TSR_ERROR_INVALID);
    assert_string_equal(cause.text, "yuyv has no plane of 8-bit luma");
    assert_int_equal(tsr_image_view(&packed, (tsr_window){2, 1, 5, 2}, &view, NULL), TSR_OK);
    assert_int_equal(start_of(&view, 0), 24);
}

static void assert_view_refused(tsr_image image, tsr_window region, const char *words)
{
    tsr_error error = {""};
    tsr_image view;
    assert_int_equal(tsr_image_view(&image, region, &view, &error), TSR_ERROR_INVALID);
    if (!strstr(error.text, words))
        fail_msg("\"%s\" lacks \"%s\"", error.text, words);
}

static void bad_images_and_regions_are_refused_by_name(void **state)
{
    (void)state;
    const tsr_window corner = {0, 0, 1, 1};
    assert_view_refused(tsr_image_wrap(NULL, 4, 4, 0, TSR_GRAY8), corner, "no pixels");
    assert_view_refused(tsr_image_wrap(pixels, 0, 4, 0, TSR_GRAY8), corner, "size 0x4");
    assert_view_refused(tsr_image_wrap(pixels, 4, 65536, 0, TSR_GRAY8), corner, "size 4x65536");
    assert_view_refused(tsr_image_wrap(pixels, 4, 4, 11, TSR_RGB), corner, "stride of 11");
    assert_view_refused(tsr_image_wrap(pixels, 4, 4, 9, TSR_S16), corner, "misaligned");
    assert_view_refused(tsr_image_wrap(pixels, 4, 4, 0, (tsr_format)40), corner, "format unknown");
    assert_view_refused(tsr_image_wrap(pixels, 4, 4, PTRDIFF_MAX / 2, TSR_GRAY8), corner,
                        "too large");
    assert_view_refused(tsr_image_wrap(pixels, 4, 4, PTRDIFF_MIN, TSR_GRAY8), corner, "too large");

    tsr_image nv12 = tsr_image_wrap(pixels, 8, 8, 0, TSR_NV12);
    assert_view_refused(nv12, (tsr_window){2, 2, 2, 4}, "empty");
    assert_view_refused(nv12, (tsr_window){2, 2, 9, 4}, "leaves the 8x8 image");
    assert_view_refused(nv12, (tsr_window){2, 1, 4, 4}, "chroma");
    nv12.color_space = (tsr_color_space)4;
    assert_view_refused(nv12, corner, "color_space");
}

static tsr_window random_window(random_state *random, int32_t side)
{
    const int32_t x = random_between(random, 0, side - 1);
    const int32_t y = random_between(random, 0, side - 1);
    return (tsr_window){x, y, random_between(random, x + 1, side),
                        random_between(random, y + 1, side)};
}

static void views_of_one_frame_overlap_only_if_they_share_a_pixel(void **state)
{
    (void)state;
    enum {
        SIDE = 8,
        STRIDE = 3 * SIDE
    };
    random_state random = {1};
    for (int32_t trial = 0; trial < 2000; trial++) {
        const tsr_image frame =
            trial % 2 ? tsr_image_wrap(pixels, SIDE, SIDE, STRIDE, TSR_RGB)
                      : tsr_image_wrap(pixels + STRIDE * (SIDE - 1), SIDE, SIDE, -STRIDE, TSR_RGB);
        const tsr_window a = random_window(&random, SIDE);
        const tsr_window b = random_window(&random, SIDE);
        tsr_image views[2];
        assert_int_equal(tsr_image_view(&frame, a, &views[0], NULL), TSR_OK);
        assert_int_equal(tsr_image_view(&frame, b, &views[1], NULL), TSR_OK);
        const bool shared = a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1;
        assert_int_equal(tsr_check_disjoint(NULL, "a", &views[0], "b", &views[1]) != TSR_OK,
                         shared);
    }
}

static void stripes_cover_a_window_and_rings_wrap(void **state)
{
    (void)state;
    const tsr_window window = {2, 3, 9, 20};
    for (int32_t count = 1; count <= 20; count++) {
        int32_t y = window.y0;
        for (int32_t i = 0; i < count; i++) {
            const tsr_window stripe = tsr_window_stripe(window, i, count);
            assert_true(stripe.x0 == 2 && stripe.x1 == 9 && stripe.y0 == y);
            assert_in_range(tsr_window_height(stripe), 17 / count, 17 / count + 1);
            y = stripe.y1;
        }
        assert_int_equal(y, window.y1);
    }
    assert_true(tsr_window_is_empty(tsr_window_stripe(window, 0, 0)));
    assert_int_equal(tsr_window_width(tsr_window_shrink(window, 3, 0)), 1);
    assert_int_equal(tsr_window_width(tsr_window_shrink(window, 4, 0)), 0);
    assert_int_equal(tsr_window_width(tsr_window_shrink(window, INT32_MAX, 0)), 0);
    assert_int_equal(tsr_window_shrink(window, 0, INT32_MIN).y1, INT32_MAX);

    const tsr_iterator ring = tsr_iterate_ring(pixels, 10, 4);
    assert_ptr_equal(tsr_row(ring, -1), pixels + 30);
    assert_ptr_equal(tsr_row(ring, 6), pixels + 20);
}

static void assert_valid_regions(const tsr_image *image, bool are_empty)
{
    const tsr_window regions[] = {tsr_box_blur_valid_region(image, NULL),
                                  tsr_gaussian_blur_valid_region(image, NULL),
                                  tsr_convolve_valid_region(image, NULL),
                                  tsr_sobel_valid_region(image, NULL),
                                  tsr_harris_valid_region(image, NULL),
                                  tsr_harris_from_gradients_valid_region(image, NULL),
                                  tsr_morphology_valid_region(image, NULL)};
    for (size_t i = 0; i < COUNT_OF(regions); i++)
        assert_int_equal(tsr_window_is_empty(regions[i]), are_empty);
}

static void only_a_valid_size_has_valid_regions(void **state)
{
    (void)state;
    const int32_t sides[] = {INT32_MIN, -1, 0, TSR_MAX_SIDE + 1, INT32_MAX};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        assert_valid_regions(&(tsr_image){.width = sides[i], .height = 20}, true);
        assert_valid_regions(&(tsr_image){.width = 20, .height = sides[i]}, true);
    }
    assert_valid_regions(NULL, true);
    assert_valid_regions(&(tsr_image){.width = TSR_MAX_SIDE, .height = TSR_MAX_SIDE}, false);
}

static void each_format_is_of_one_kind(void **state)
{
    (void)state;
    for (tsr_format format = 0; format < 40; format++) {
        const char *name = tsr_format_name(format);
        const bool is_rgb = strstr("rgba bgra", name) != NULL;
        assert_int_equal(tsr_format_is_rgb(format), is_rgb);
        assert_int_equal(tsr_format_has_alpha(format), is_rgb && strlen(name) == 4);
        assert_int_equal(tsr_format_is_yuv(format), !!strstr("nv12 nv21 i420 yuyv uyvy", name));
        assert_int_equal(tsr_format_has_one_channel(format),
                         !!strstr("gray8 gray16 s16 s32 f32", name));
    }
}

static void images_can_own_their_pixels_or_view_const_ones(void **state)
{
    (void)state;
    tsr_image image;
    assert_int_equal(tsr_image_allocate(3, 3, TSR_I420, &image, NULL), TSR_OK);
    static const uint8_t zeros[17];
    const tsr_image view = tsr_image_wrap_const(zeros, 3, 3, 0, TSR_I420);
    assert_ptr_equal(view.planes[2].data, zeros + 13);
    assert_images_equal(&image, &view);
    tsr_image_free(&image);
    assert_null(image.planes[0].data);
    assert_int_equal(tsr_image_allocate(0, 3, TSR_RGB, &image, NULL), TSR_ERROR_INVALID);
    assert_non_null(strstr(tsr_error_text(), "the size is 0x3"));
    assert_int_equal(tsr_image_allocate(3, 3, 0, &image, NULL), TSR_ERROR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_planes_of_odd_sizes_round_up),
        cmocka_unit_test(each_format_is_of_one_kind),
        cmocka_unit_test(images_can_own_their_pixels_or_view_const_ones),
        cmocka_unit_test(views_move_every_plane),
        cmocka_unit_test(bad_images_and_regions_are_refused_by_name),
        cmocka_unit_test(views_of_one_frame_overlap_only_if_they_share_a_pixel),
        cmocka_unit_test(stripes_cover_a_window_and_rings_wrap),
        cmocka_unit_test(only_a_valid_size_has_valid_regions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
