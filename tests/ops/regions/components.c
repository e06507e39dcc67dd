#include "tests/support/images.h"

#include <math.h>

enum {
    ROOM = 600,
    MOST_PIXELS = 130 * 16
};

/* Takes the blob at `seed` out of `left` by flooding, and lists its pixels. */
static size_t flood(const tsr_image *left, tsr_point seed, tsr_point *pixels)
{
    size_t count = 1;
    pixels[0] = seed;
    image_set(left, seed.x, seed.y, 0);
    for (size_t i = 0; i < count; i++) {
        for (int32_t around = 0; around < 9; around++) {
            const tsr_point next = {pixels[i].x - 1 + around % 3, pixels[i].y - 1 + around / 3};
            if (image_get_bordered(left, next.x, next.y, TSR_BORDER_CONSTANT, 0) == 0)
                continue;
            image_set(left, next.x, next.y, 0);
            pixels[count++] = next;
        }
    }
    return count;
}

static void assert_near(double actual, double expected)
{
    if (!(fabs(actual - expected) <= 1e-10 * (1 + fabs(expected))))
        fail_msg("%.12g is not %.12g", actual, expected);
}

static void check_measures(const tsr_blob *blob, const tsr_point *pixels, size_t count)
{
    double dx = 0, dy = 0, xx = 0, xy = 0, yy = 0;
    unsigned sides_touched = 0;
    for (size_t i = 0; i < count; i++) {
        const tsr_point p = pixels[i];
        dx += p.x - blob->x;
        dy += p.y - blob->y;
        xx += (p.x - blob->x) * (p.x - blob->x);
        xy += (p.x - blob->x) * (p.y - blob->y);
        yy += (p.y - blob->y) * (p.y - blob->y);
        assert_true(window_holds(blob->box, p.x, p.y));
        sides_touched |= (p.x == blob->box.x0 ? 1u : 0) | (p.x + 1 == blob->box.x1 ? 2u : 0) |
                         (p.y + 1 == blob->box.y1 ? 4u : 0);
    }
    assert_int_equal(blob->area, count);
    assert_int_equal(sides_touched, 7);
    assert_true(blob->first_x == pixels[0].x && blob->box.y0 == pixels[0].y);
    assert_near(dx / blob->area, 0);
    assert_near(dy / blob->area, 0);
    assert_near(blob->xx, xx / blob->area);
    assert_near(blob->xy, xy / blob->area);
    assert_near(blob->yy, yy / blob->area);
}

/* Uses up `left`, the masked source. */
static void check_against_flooding(const tsr_image *left, size_t min_area, const tsr_blob *blobs,
                                   size_t count, const tsr_image *labels)
{
    static tsr_point pixels[MOST_PIXELS];
    size_t found = 0, labelled = 0, expected_labelled = 0;
    for (int32_t i = 0; i < left->width * left->height; i++) {
        const tsr_point seed = {i % left->width, i / left->width};
        const size_t label = (size_t)image_get(labels, seed.x, seed.y);
        labelled += label > 0;
        const size_t area = image_get(left, seed.x, seed.y) != 0 ? flood(left, seed, pixels) : 0;
        if (area == 0 || area < min_area)
            continue;
        assert_in_range(label, 1, count);
        for (size_t j = 0; j < area; j++)
            assert_int_equal((size_t)image_get(labels, pixels[j].x, pixels[j].y), label);
        check_measures(&blobs[label - 1], pixels, area);
        found++;
        expected_labelled += area;
    }
    assert_int_equal(found, count);
    assert_int_equal(labelled, expected_labelled);
}

static double rank_of(const tsr_blob *blob)
{
    return -1e6 * blob->area + 1e3 * blob->box.y0 + blob->first_x;
}

static void equals_flooding_at_every_width_and_density(void **state)
{
    static tsr_blob blobs[2][ROOM];
    random_state random = {1};
    for (int32_t width = 1; width <= 130; width += width < 66 || width > 125 ? 1 : 10) {
        const int32_t height = random_between(&random, 1, 16);
        const int32_t percent = random_between(&random, 10, 80);
        const tsr_image source = image_create(width, height, TSR_GRAY8);
        const tsr_image mask = image_create(width, height, TSR_GRAY8);
        const tsr_image left = image_create(width, height, TSR_GRAY8);
        const tsr_image labels = image_create(width, height, TSR_S32);
        const tsr_components_params params = {sizeof params, width % 5, width % 3 ? NULL : &mask};
        for (int32_t i = 0; i < width * height; i++) {
            const int32_t value = random_between(&random, 0, 99) < percent ? 1 + i % 255 : 0;
            const int32_t kept = random_between(&random, 0, 4);
            image_set(&source, i % width, i / width, value);
            image_set(&mask, i % width, i / width, kept);
            image_set(&left, i % width, i / width, kept || !params.mask ? value : 0);
        }
        tsr_count count, few;
        assert_ok(*state,
                  tsr_components(*state, &source, &params, blobs[0], ROOM, &count, &labels));
        assert_false(count.more);
        check_against_flooding(&left, (size_t)params.min_area, blobs[0], count.stored, &labels);
        for (size_t i = 1; i < count.stored; i++)
            assert_true(rank_of(&blobs[0][i - 1]) < rank_of(&blobs[0][i]));

        tsr_context *scalar = reference_context();
        assert_ok(scalar, tsr_components(scalar, &source, &params, blobs[1], 20, &few, NULL));
        assert_int_equal(few.more, count.stored > 20);
        assert_int_equal(few.stored, few.more ? 20 : count.stored);
        assert_memory_equal(blobs[0], blobs[1], few.stored * sizeof(tsr_blob));
        image_destroy(&labels);
        image_destroy(&left);
        image_destroy(&mask);
        image_destroy(&source);
    }
}

/* A checkerboard has the most runs, and is one blob. Its even rows alone have the most blobs. */
static void single_pixels_neither_overflow_nor_allocate(void **state)
{
    enum {
        SIDE = 515,
        DOTS = 258 * 258 /* more than 16 bits can number */
    };
    static tsr_blob blobs[DOTS];
    const tsr_image source = image_flat(SIDE, SIDE, TSR_GRAY8, 0);
    const tsr_image labels = image_create(SIDE, SIDE, TSR_S32);
    tsr_count count;
    assert_ok(*state, tsr_components(*state, &source, NULL, NULL, 0, &count, NULL));
    assert_true(count.stored == 0 && !count.more);
    const size_t calls = heap_calls();

    for (int32_t i = 0; i < DOTS; i++)
        image_set(&source, i % 258 * 2, i / 258 * 2, 255);
    assert_ok(*state, tsr_components(*state, &source, NULL, blobs, DOTS, &count, &labels));
    assert_true(count.stored == DOTS && !count.more);
    assert_true(blobs[DOTS - 1].x == SIDE - 1 && image_get(&labels, SIDE - 1, SIDE - 1) == DOTS);

    for (int32_t i = 0; i < 257 * 257; i++)
        image_set(&source, i % 257 * 2 + 1, i / 257 * 2 + 1, 255);
    assert_ok(*state, tsr_components(*state, &source, NULL, blobs, DOTS, &count, NULL));
    assert_true(count.stored == 1 && blobs[0].area == (SIDE * SIDE + 1) / 2);
    assert_true(blobs[0].x == 257 && blobs[0].y == 257 && blobs[0].xy == 0);
    assert_int_equal(heap_calls(), calls);
    image_destroy(&labels);
    image_destroy(&source);
}

static void moments_hold_along_the_longest_sides(void **state)
{
    for (int32_t tall = 0; tall < 2; tall++) {
        const tsr_image source =
            image_flat(tall ? 2 : TSR_MAX_SIDE, tall ? TSR_MAX_SIDE : 2, TSR_GRAY8, 1);
        for (int32_t i = 0; i < 2; i++)
            image_set(&source, tall ? i : 65532, tall ? 65532 : i, 0);
        tsr_blob blobs[2];
        tsr_count count;
        assert_ok(*state, tsr_components(*state, &source, NULL, blobs, 2, &count, NULL));
        assert_true(count.stored == 2 && blobs[0].area == 2 * 65532 && blobs[0].xy == 0);
        assert_near(tall ? blobs[0].yy : blobs[0].xx, (65532.0 * 65532 - 1) / 12);
        assert_true((tall ? blobs[1].y : blobs[1].x) == 65533.5);
        assert_true(blobs[1].xx == 0.25 && blobs[1].yy == 0.25 && blobs[1].xy == 0);
        image_destroy(&source);
    }
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 0);
    const tsr_components_params params = {sizeof params, -1, NULL};
    tsr_count count;
    assert_refused(*state, tsr_components(*state, &source, &params, NULL, 0, &count, NULL),
                   "min_area is -1");
    assert_refused(*state, tsr_components(*state, &source, NULL, NULL, 1, &count, NULL),
                   "blobs is NULL");
    assert_refused(*state, tsr_components(*state, &source, NULL, NULL, 0, &count, &source),
                   "labels has the format gray8");
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_flooding_at_every_width_and_density),
        cmocka_unit_test(single_pixels_neither_overflow_nor_allocate),
        cmocka_unit_test(moments_hold_along_the_longest_sides),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
