#include "tests/support/images.h"

#include <string.h>

static tsr_image oriented(tsr_context *context, const tsr_image *source, int32_t orientation)
{
    const bool exchanges = orientation >= TSR_TRANSPOSE;
    const tsr_orient_params params = {sizeof params, (tsr_orientation)orientation};
    const tsr_image result =
        image_create(exchanges ? source->height : source->width,
                     exchanges ? source->width : source->height, source->format);
    assert_ok(context, tsr_orient(context, source, &params, &result));
    return result;
}

/* Where the item (x, y) of a grid goes. */
static tsr_point moved(int32_t x, int32_t y, int32_t width, int32_t height, int32_t orientation)
{
    const int32_t u = width - 1 - x, v = height - 1 - y;
    const tsr_point places[] = {
        [TSR_UPRIGHT] = {x, y},    [TSR_FLIP_H] = {u, y},    [TSR_FLIP_V] = {x, v},
        [TSR_ROTATE_180] = {u, v}, [TSR_TRANSPOSE] = {y, x}, [TSR_ROTATE_90] = {v, x},
        [TSR_ROTATE_270] = {y, u}, [TSR_TRANSVERSE] = {v, u}};
    return places[orientation];
}

/* Items of `bytes` lie `step` apart, from `offset` on. */
typedef struct grid {
    int32_t plane, width, height;
    ptrdiff_t offset, step;
    size_t bytes;
} grid;

static const uint8_t *item(const tsr_image *image, grid items, tsr_point at)
{
    const tsr_plane plane = image->planes[items.plane];
    return (const uint8_t *)plane.data + at.y * plane.stride + at.x * items.step + items.offset;
}

static void check_grid(const tsr_image *source, const tsr_image *result, grid items,
                       int32_t orientation)
{
    for (int32_t y = 0; y < items.height; y++)
        for (int32_t x = 0; x < items.width; x++)
            if (memcmp(item(result, items, moved(x, y, items.width, items.height, orientation)),
                       item(source, items, (tsr_point){x, y}), items.bytes) != 0)
                fail_msg("%s of %dx%d, orientation %d: (%d, %d) of plane %d is lost",
                         tsr_format_name(source->format), source->width, source->height,
                         orientation, x, y, items.plane);
}

static void check(tsr_context *context, const tsr_image *source, int32_t orientation)
{
    const tsr_image result = oriented(context, source, orientation);
    const tsr_format format = source->format;
    const int32_t width = source->width, height = source->height;
    if (format == TSR_YUYV || format == TSR_UYVY) {
        const ptrdiff_t luma = format == TSR_UYVY;
        check_grid(source, &result, (grid){0, width, height, luma, 2, 1}, orientation);
        for (ptrdiff_t chroma = 1 - luma; chroma < 4; chroma += 2)
            check_grid(source, &result, (grid){0, (width + 1) / 2, height, chroma, 4, 1},
                       orientation);
    } else {
        for (int32_t p = 0; p < tsr_format_planes(format); p++) {
            const size_t bytes = tsr_plane_row_bytes(format, p, 1);
            const grid items = {p,
                                p ? (width + 1) / 2 : width,
                                p ? (height + 1) / 2 : height,
                                0,
                                (ptrdiff_t)bytes,
                                bytes};
            check_grid(source, &result, items, orientation);
        }
    }
    image_destroy(&result);
}

static void every_sample_of_every_format_reaches_its_place(void **state)
{
    static const tsr_point sizes[] = {{1, 1}, {2, 19}, {37, 34}, {83, 67}};
    random_state random = {1};
    for (tsr_format format = TSR_GRAY8; tsr_format_planes(format) > 0; format++) {
        const bool is_packed = format == TSR_YUYV || format == TSR_UYVY;
        const bool is_usual = format == TSR_GRAY8 || format == TSR_RGB || format == TSR_NV12;
        for (size_t i = 0; i < COUNT_OF(sizes) - !is_usual; i++) {
            const tsr_image source = image_create(sizes[i].x, sizes[i].y, format);
            image_fill_noise(&source, &random);
            for (int32_t way = 0; way <= (is_packed ? TSR_ROTATE_180 : TSR_TRANSVERSE); way++)
                check(*state, &source, way);
            image_destroy(&source);
        }
    }
}

static void a_quarter_turn_is_clockwise(void **state)
{
    const tsr_image source = image_from(3, 2, TSR_GRAY8, (const double[]){1, 2, 3, 4, 5, 6});
    const tsr_image expected = image_from(2, 3, TSR_GRAY8, (const double[]){4, 1, 5, 2, 6, 3});
    const tsr_image result = oriented(*state, &source, TSR_ROTATE_90);
    assert_images_equal(&result, &expected);
    image_destroy(&result);
    image_destroy(&expected);
    image_destroy(&source);
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_orient_params turn = {sizeof turn, TSR_ROTATE_90};
    const tsr_orient_params unknown = {sizeof unknown, (tsr_orientation)8};
    const tsr_image source = image_create(6, 4, TSR_NV12), packed = image_create(4, 4, TSR_YUYV);
    tsr_image result = image_create(6, 4, TSR_NV12);
    assert_refused(*state, tsr_orient(*state, &source, &unknown, &result), "orientation is 8");
    assert_refused(*state, tsr_orient(*state, &source, &turn, &result), "it must be 4x6");
    assert_refused(*state, tsr_orient(*state, &source, NULL, &source), "overlaps");
    assert_refused(*state, tsr_orient(*state, &source, NULL, &packed), "it must be nv12");
    assert_refused(*state, tsr_orient(*state, &packed, &turn, &packed), "can only be flipped");
    result.color_space = TSR_BT709_FULL;
    assert_refused(*state, tsr_orient(*state, &source, NULL, &result), "color_space");
    assert_true(image_is_untouched_at(&result, 0, 0));
    image_destroy(&result);
    image_destroy(&packed);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_of_every_format_reaches_its_place),
        cmocka_unit_test(a_quarter_turn_is_clockwise),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
