#include "tests/support/images.h"

#include <math.h>

static tsr_image random_image(int32_t width, int32_t height, random_state *random)
{
    const tsr_image image = image_create(width, height, TSR_GRAY8);
    (width % 2 ? image_fill_shapes : image_fill_noise)(&image, random);
    return image;
}

static void count_levels(const tsr_image *image, tsr_window area, int32_t *histogram)
{
    for (int32_t y = area.y0; y < area.y1; y++)
        for (int32_t x = area.x0; x < area.x1; x++)
            histogram[(int32_t)image_get_bordered(image, x, y, TSR_BORDER_REFLECT, 0)]++;
}

static double count_up_to(const int32_t *histogram, int32_t level)
{
    int32_t sum = 0;
    for (int32_t i = 0; i <= level; i++)
        sum += histogram[i];
    return sum;
}

static void check_ranks(const tsr_image *source, const tsr_image *result)
{
    int32_t histogram[256] = {0};
    count_levels(source, tsr_image_window(source), histogram);
    double darkest = 0;
    for (int32_t level = 0; darkest == 0; level++)
        darkest = histogram[level];
    const int32_t total = source->width * source->height;
    for (int32_t i = 0; i < total; i++) {
        const double level = image_get(source, i % source->width, i / source->width);
        const double expected =
            darkest == total
                ? level
                : 255 * (count_up_to(histogram, (int32_t)level) - darkest) / (total - darkest);
        assert_true(fabs(image_get(result, i % source->width, i / source->width) - expected) <
                    0.5001);
    }
}

static void equalising_gives_each_level_its_rank_also_in_place(void **state)
{
    random_state random = {1};
    for (int32_t width = 1; width <= 65; width++) {
        const tsr_image source = random_image(width, 1 + width % 9 / 2, &random);
        const tsr_image result = image_create(width, source.height, TSR_GRAY8);
        assert_ok(*state, tsr_equalize(*state, &source, &result));
        check_ranks(&source, &result);
        assert_ok(reference_context(), tsr_equalize(reference_context(), &source, &source));
        assert_images_equal(&source, &result);
        image_destroy(&result);
        image_destroy(&source);
    }
}

/* Cuts each level down to the limit, and deals what was cut off out again. */
static void naive_clip(int32_t *histogram, int32_t limit)
{
    int32_t excess = 0;
    for (int32_t level = 0; level < 256; level++)
        for (; histogram[level] > limit; histogram[level]--)
            excess++;
    for (int32_t level = 0; level < 256; level++)
        histogram[level] += excess / 256;
    const int32_t step = excess % 256 ? 256 / (excess % 256) : 0;
    for (int32_t dealt = 0; dealt < excess % 256; dealt++)
        histogram[dealt * step]++;
}

enum {
    MOST_TILES = 4
};

static void check_clahe(const tsr_image *source, const tsr_clahe_params *params,
                        const tsr_image *result)
{
    const int32_t extra =
        source->width % params->grid_columns + source->height % params->grid_rows > 0;
    const int32_t width = source->width / params->grid_columns + extra;
    const int32_t height = source->height / params->grid_rows + extra;
    const int32_t tiles = params->grid_columns * params->grid_rows;
    int32_t histograms[MOST_TILES * MOST_TILES][256] = {{0}};
    for (int32_t tile = 0; tile < tiles; tile++) {
        const int32_t x = tile % params->grid_columns * width;
        const int32_t y = tile / params->grid_columns * height;
        count_levels(source, (tsr_window){x, y, x + width, y + height}, histograms[tile]);
        if (params->clip_limit > 0)
            naive_clip(histograms[tile],
                       (int32_t)fmax((double)params->clip_limit * width * height / 256, 1));
    }
    for (int32_t i = 0; i < source->width * source->height; i++) {
        const int32_t x = i % source->width;
        const int32_t y = i / source->width;
        const double across = fmin(fmax((double)x / width - 0.5, 0), params->grid_columns - 1);
        const double down = fmin(fmax((double)y / height - 0.5, 0), params->grid_rows - 1);
        double expected = 0;
        for (int32_t tile = 0; tile < tiles; tile++) {
            const int32_t row = tile / params->grid_columns;
            const double share = fmax(1 - fabs(across - tile % params->grid_columns), 0) *
                                 fmax(1 - fabs(down - row), 0);
            if (share > 0)
                expected += share * 255 / (width * height) *
                            count_up_to(histograms[tile], (int32_t)image_get(source, x, y));
        }
        /* The tables are rounded, and then their blend. */
        assert_true(fabs(image_get(result, x, y) - expected) < 1.03);
    }
}

static void clahe_blends_the_clipped_ranks_of_the_nearest_tiles_also_in_place(void **state)
{
    random_state random = {2};
    for (int32_t width = 1; width <= 65; width++) {
        const tsr_image source = random_image(width, random_between(&random, 1, 16), &random);
        const tsr_image result = image_create(width, source.height, TSR_GRAY8);
        tsr_clahe_params params = TSR_CLAHE_DEFAULTS;
        params.clip_limit = (float)(width % 3 * 5);
        params.grid_columns = random_between(&random, 1, MOST_TILES);
        params.grid_rows = random_between(&random, 1, MOST_TILES);
        assert_ok(*state, tsr_clahe(*state, &source, &params, &result));
        if (tsr_context_backend(*state) == TSR_BACKEND_SCALAR)
            check_clahe(&source, &params, &result);
        assert_ok(reference_context(), tsr_clahe(reference_context(), &source, &params, &source));
        assert_images_equal(&source, &result);
        image_destroy(&result);
        image_destroy(&source);
    }
}

/* The formulas leave room for rounding, and no command takes these through tests/cross. */
static void both_give_the_same_bits_on_every_machine(void **state)
{
    static const tsr_clahe_params variants[] = {TSR_CLAHE_DEFAULTS,
                                                {sizeof(tsr_clahe_params), 2.5f, 3, 5}};
    random_state random = {4};
    uint64_t all = 0;
    for (int32_t width = 200; width <= 201; width++) {
        const tsr_image source = random_image(width, 96, &random);
        const tsr_image result = image_create(width, source.height, TSR_GRAY8);
        assert_ok(*state, tsr_equalize(*state, &source, &result));
        all = 31 * all + image_digest(&result);
        for (size_t i = 0; i < COUNT_OF(variants); i++) {
            assert_ok(*state, tsr_clahe(*state, &source, &variants[i], &result));
            all = 31 * all + image_digest(&result);
        }
        image_destroy(&result);
        image_destroy(&source);
    }
    assert_int_equal(all, UINT64_C(0x083631f77f72669f));
}

static void both_refuse_bad_arguments_and_allocate_only_once(void **state)
{
    tsr_context *context = *state;
    const tsr_image image = image_flat(40, 30, TSR_GRAY8, 9);
    tsr_image halves[2];
    assert_int_equal(tsr_image_view(&image, (tsr_window){0, 0, 40, 20}, &halves[0], NULL), TSR_OK);
    assert_int_equal(tsr_image_view(&image, (tsr_window){0, 10, 40, 30}, &halves[1], NULL), TSR_OK);
    assert_refused(context, tsr_equalize(context, &halves[0], &halves[1]), "overlaps");
    assert_refused(context, tsr_clahe(context, &image, NULL, &halves[1]), "size 40x20");
    const tsr_clahe_params no_tiles = {sizeof no_tiles, 2, 0, 8};
    const tsr_clahe_params no_limit = {sizeof no_limit, NAN, 8, 8};
    assert_refused(context, tsr_clahe(context, &image, &no_tiles, &image), "grid_columns is 0");
    assert_refused(context, tsr_clahe(context, &image, &no_limit, &image), "clip_limit");

    random_state random = {3};
    size_t calls = 0;
    for (int32_t frame = 0; frame < 2; frame++) {
        calls = heap_calls();
        assert_ok(context, tsr_equalize(context, &image, &image));
        assert_ok(context, tsr_clahe(context, &image, NULL, &image));
        image_fill_noise(&image, &random);
    }
    assert_int_equal(heap_calls(), calls);
    image_destroy(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equalising_gives_each_level_its_rank_also_in_place),
        cmocka_unit_test(clahe_blends_the_clipped_ranks_of_the_nearest_tiles_also_in_place),
        cmocka_unit_test(both_give_the_same_bits_on_every_machine),
        cmocka_unit_test(both_refuse_bad_arguments_and_allocate_only_once),
    };
    return run_on_every_backend(tests);
}
