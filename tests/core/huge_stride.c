/* Rows a gigabyte apart give what packed rows give, or with 32 bits a size error. */
#include "tests/support/images.h"

#include <string.h>
#include <sys/mman.h>

enum {
    WIDTH = 16,
    HEIGHT = 3,
    HUGE_STRIDE = 1 << 30
};

/* Room for any result, all of which is compared. */
typedef union results {
    float scores[WIDTH * HEIGHT];
    int16_t gradients[2][WIDTH * HEIGHT];
    tsr_corner corners[WIDTH];
    tsr_point places[WIDTH * HEIGHT];
    uint8_t bytes[WIDTH * HEIGHT * sizeof(tsr_point)];
} results;

typedef tsr_status (*operation)(tsr_context *context, const tsr_image *source, results *out);

static tsr_image wrap(void *pixels, tsr_format format)
{
    return tsr_image_wrap(pixels, WIDTH, HEIGHT, 0, format);
}

static tsr_status minmax(tsr_context *context, const tsr_image *source, results *out)
{
    tsr_minmax_params params = TSR_MINMAX_DEFAULTS;
    params.mask = source;
    tsr_extremes extremes;
    tsr_occurrences of_max = {.locations = out->places, .capacity = COUNT_OF(out->places)};
    return tsr_minmax(context, source, &params, &extremes, NULL, &of_max);
}

static tsr_status box(tsr_context *context, const tsr_image *source, results *out)
{
    tsr_box_blur_params params = TSR_BOX_BLUR_DEFAULTS;
    params.width = params.height = 5;
    const tsr_image blurred = wrap(out->bytes, TSR_GRAY8);
    return tsr_box_blur(context, source, &params, &blurred);
}

static tsr_status gaussian(tsr_context *context, const tsr_image *source, results *out)
{
    const tsr_image blurred = wrap(out->bytes, TSR_GRAY8);
    return tsr_gaussian_blur(context, source, NULL, &blurred);
}

static tsr_status convolve(tsr_context *context, const tsr_image *source, results *out)
{
    static const float weights[9] = {0.5f, [8] = 0.5f};
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    params.weights = weights;
    const tsr_image blurred = wrap(out->bytes, TSR_GRAY8);
    return tsr_convolve(context, source, &params, &blurred);
}

static tsr_status sobel(tsr_context *context, const tsr_image *source, results *out)
{
    const tsr_image dx = wrap(out->gradients[0], TSR_S16);
    const tsr_image dy = wrap(out->gradients[1], TSR_S16);
    return tsr_sobel(context, source, NULL, &dx, &dy);
}

static tsr_status harris(tsr_context *context, const tsr_image *source, results *out)
{
    const tsr_image scores = wrap(out->scores, TSR_F32);
    return tsr_harris(context, source, NULL, &scores);
}

static tsr_status corners(tsr_context *context, const tsr_image *source, results *out)
{
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    params.border = TSR_BORDER_CONSTANT; /* reflected, three rows hold no peak */
    tsr_count count;
    return tsr_corners(context, source, &params, out->corners, COUNT_OF(out->corners), &count);
}

static tsr_status convert(tsr_context *context, const tsr_image *source, results *out)
{
    const tsr_image rgb = wrap(out->bytes, TSR_RGB);
    return tsr_convert(context, source, &rgb);
}

static const operation operations[] = {minmax, box,    gaussian, convolve,
                                       sobel,  harris, corners,  convert};

static void check_far_rows(tsr_context *context, const tsr_image *packed, uint8_t *first_row,
                           ptrdiff_t stride)
{
    static const results nothing = {.bytes = {0}};
    const tsr_image far = tsr_image_wrap(first_row, WIDTH, HEIGHT, stride, TSR_GRAY8);
    for (int32_t y = 0; y < HEIGHT; y++)
        memcpy(first_row + y * stride, tsr_row(tsr_iterate(packed), y), WIDTH);
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        results expected = nothing;
        results actual = nothing;
        assert_ok(context, operations[i](context, packed, &expected));
        assert_ok(context, operations[i](context, &far, &actual));
        assert_memory_not_equal(expected.bytes, nothing.bytes, sizeof nothing.bytes);
        assert_memory_equal(actual.bytes, expected.bytes, sizeof actual.bytes);
    }
}

static void check_refusals(tsr_context *context, uint8_t *pixels)
{
    const tsr_image far = tsr_image_wrap(pixels, WIDTH, HEIGHT, HUGE_STRIDE, TSR_GRAY8);
    results unused;
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        assert_refused(context, operations[i](context, &far, &unused), "size");
}

static void a_huge_stride_gives_the_right_result_or_a_size_error(void **state)
{
    uint8_t pixels[HEIGHT][WIDTH] = {{[3] = 20}, {[8] = 200}, {[13] = 40}};
    if (sizeof(size_t) == 4) {
        check_refusals(*state, pixels[0]);
        return;
    }
    const size_t last_row = (size_t)HUGE_STRIDE * (HEIGHT - 1);
    uint8_t *memory = mmap(NULL, last_row + WIDTH, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(memory != MAP_FAILED);
    const tsr_image packed = wrap(pixels, TSR_GRAY8);
    check_far_rows(*state, &packed, memory, HUGE_STRIDE);
    check_far_rows(*state, &packed, memory + last_row, -HUGE_STRIDE);
    munmap(memory, last_row + WIDTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_stride_gives_the_right_result_or_a_size_error),
    };
    return run_on_every_backend(tests);
}
