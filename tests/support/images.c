#include "tests/support/images.h"

#include "core/base/format.h"
#include "tests/support/files.h"
#include "tests/support/guarded.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An odd count of samples, so that rows start at every alignment. */
enum {
    PADDING_SAMPLES = 3
};

static size_t sample_bytes(const tsr_image *image)
{
    return tsr_layout_of(image->format)->sample_bytes;
}

static size_t row_bytes(const tsr_image *image, int32_t plane)
{
    return tsr_plane_row_bytes(image->format, plane, image->width);
}

static int32_t row_count(const tsr_image *image, int32_t plane)
{
    return tsr_plane_rows(image->format, plane, image->height);
}

static uint8_t *row_at(const tsr_image *image, int32_t plane, int32_t y)
{
    return (uint8_t *)image->planes[plane].data + y * image->planes[plane].stride;
}

static size_t plane_bytes(const tsr_image *image, int32_t plane)
{
    return (size_t)image->planes[plane].stride * (size_t)(row_count(image, plane) - 1) +
           row_bytes(image, plane);
}

tsr_image image_create(int32_t width, int32_t height, tsr_format format)
{
    tsr_image image = {.width = width, .height = height, .format = format};
    for (int32_t i = 0; i < tsr_format_planes(format); i++) {
        image.planes[i].stride =
            (ptrdiff_t)(row_bytes(&image, i) + PADDING_SAMPLES * sample_bytes(&image));
        const guarded_memory memory = guarded_create(plane_bytes(&image, i));
        memset(memory.start, UNTOUCHED, (size_t)(memory.end - memory.start));
        image.planes[i].data = memory.end - plane_bytes(&image, i);
    }
    return image;
}

static bool is_untouched(const uint8_t *start, const uint8_t *end)
{
    return start == end ||
           (*start == UNTOUCHED && memcmp(start, start + 1, (size_t)(end - start) - 1) == 0);
}

void image_destroy(const tsr_image *image)
{
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++) {
        uint8_t *first = image->planes[i].data;
        const guarded_memory memory = {first - (uintptr_t)first % page,
                                       first + plane_bytes(image, i)};
        assert_true(is_untouched(memory.start, first));
        for (int32_t y = 1; y < row_count(image, i); y++)
            assert_true(
                is_untouched(row_at(image, i, y - 1) + row_bytes(image, i), row_at(image, i, y)));
        guarded_destroy(memory);
    }
}

tsr_image image_flat(int32_t width, int32_t height, tsr_format format, double value)
{
    const tsr_image image = image_create(width, height, format);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            image_set(&image, x, y, value);
    return image;
}

tsr_image image_from(int32_t width, int32_t height, tsr_format format, const double *values)
{
    const tsr_image image = image_create(width, height, format);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            image_set(&image, x, y, *values++);
    return image;
}

void image_fill_noise(const tsr_image *image, random_state *random)
{
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++) {
        const size_t bytes = row_bytes(image, i);
        for (int32_t y = 0; y < row_count(image, i); y++)
            for (size_t x = 0; x < bytes; x++)
                row_at(image, i, y)[x] = (uint8_t)random_bits(random);
    }
}

void image_fill_shapes(const tsr_image *image, random_state *random)
{
    enum {
        PIXELS_PER_SHAPE = 150,
        LONGEST_SIDE = 24,
        NOISE = 3
    };
    for (int32_t y = 0; y < image->height; y++)
        memset(row_at(image, 0, y), 100, (size_t)image->width);
    for (int32_t i = 0; i <= image->width * image->height / PIXELS_PER_SHAPE; i++) {
        const int32_t left = random_between(random, 0, image->width - 1);
        const int32_t top = random_between(random, 0, image->height - 1);
        const int32_t right = left + random_between(random, 1, LONGEST_SIDE);
        const int32_t bottom = top + random_between(random, 1, LONGEST_SIDE);
        const int32_t level = random_between(random, 0, UINT8_MAX - NOISE);
        for (int32_t y = top; y < bottom && y < image->height; y++)
            for (int32_t x = left; x < right && x < image->width; x++)
                row_at(image, 0, y)[x] = (uint8_t)(level + random_between(random, 0, NOISE));
    }
}

uint64_t image_digest(const tsr_image *image)
{
    uint64_t rows = 0;
    for (int32_t y = 0; y < image->height; y++)
        rows = 31 * rows + digest(row_at(image, 0, y), row_bytes(image, 0));
    return rows;
}

double image_get(const tsr_image *image, int32_t x, int32_t y)
{
    const void *row = row_at(image, 0, y);
    switch (image->format) {
    case TSR_GRAY16:
        return ((const uint16_t *)row)[x];
    case TSR_S16:
        return ((const int16_t *)row)[x];
    case TSR_S32:
        return ((const int32_t *)row)[x];
    case TSR_F32:
        return (double)((const float *)row)[x];
    default:
        return ((const uint8_t *)row)[x];
    }
}

void image_set(const tsr_image *image, int32_t x, int32_t y, double value)
{
    void *row = row_at(image, 0, y);
    switch (image->format) {
    case TSR_GRAY16:
        ((uint16_t *)row)[x] = (uint16_t)value;
        break;
    case TSR_S16:
        ((int16_t *)row)[x] = (int16_t)value;
        break;
    case TSR_S32:
        ((int32_t *)row)[x] = (int32_t)value;
        break;
    case TSR_F32:
        ((float *)row)[x] = (float)value;
        break;
    default:
        ((uint8_t *)row)[x] = (uint8_t)value;
    }
}

bool image_is_untouched_at(const tsr_image *image, int32_t x, int32_t y)
{
    const uint8_t *sample = row_at(image, 0, y) + (size_t)x * sample_bytes(image);
    return is_untouched(sample, sample + sample_bytes(image));
}

int32_t naive_border_index(int32_t position, int32_t length, tsr_border border)
{
    if (position >= 0 && position < length)
        return position;
    if (border == TSR_BORDER_CONSTANT)
        return -1;
    if (border == TSR_BORDER_REFLECT && length > 1) {
        const int32_t period = 2 * length - 2;
        const int32_t phase = abs(position) % period;
        return phase < length ? phase : period - phase;
    }
    return position < 0 ? 0 : length - 1;
}

double image_get_bordered(const tsr_image *image, int32_t x, int32_t y, tsr_border border,
                          double border_value)
{
    const int32_t column = naive_border_index(x, image->width, border);
    const int32_t row = naive_border_index(y, image->height, border);
    return column < 0 || row < 0 ? border_value : image_get(image, column, row);
}

bool window_holds(tsr_window window, int32_t x, int32_t y)
{
    return x >= window.x0 && x < window.x1 && y >= window.y0 && y < window.y1;
}

void check_images_equal(const tsr_image *actual, const tsr_image *expected, const char *file,
                        int line)
{
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    assert_int_equal(actual->format, expected->format);
    for (int32_t i = 0; i < tsr_format_planes(actual->format); i++) {
        for (int32_t y = 0; y < row_count(actual, i); y++) {
            const uint8_t *got = row_at(actual, i, y);
            const uint8_t *wanted = row_at(expected, i, y);
            if (memcmp(got, wanted, row_bytes(actual, i)) == 0)
                continue;
            size_t byte = 0;
            while (got[byte] == wanted[byte])
                byte++;
            print_error("%dx%d %s images differ at sample %zu of row %d, plane %d\n", actual->width,
                        actual->height, tsr_format_name(actual->format),
                        byte / sample_bytes(actual), y, i);
            _fail(file, line);
        }
    }
}
