#include "tests/support/images.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WIDTH = 140,
    MOST_HEIGHT = 24,
    MOST_CONTOURS = MOST_WIDTH * MOST_HEIGHT / 2,
    MOST_POINTS = 2 * MOST_WIDTH * MOST_HEIGHT
};

typedef struct outlines {
    tsr_contour contours[MOST_CONTOURS];
    tsr_point points[MOST_POINTS];
    tsr_count count, point_count;
} outlines;

static outlines found, expected;

static void find(tsr_context *context, const tsr_image *image, const tsr_contours_params *params)
{
    assert_ok(context,
              tsr_contours(context, image, params, found.contours, MOST_CONTOURS, &found.count,
                           found.points, 2 * (size_t)image->width * (size_t)image->height,
                           &found.point_count));
    assert_false(found.count.more || found.point_count.more);
}

/* Border following by Suzuki and Abe, pixel by pixel, in a frame of zeros. Contour i marks its
 * pixels with i + 2, negated if it passes to their right. */
static int32_t marks[MOST_HEIGHT + 2][MOST_WIDTH + 2];
static const tsr_point around[8] = {{1, 0},  {1, -1}, {0, -1}, {-1, -1},
                                    {-1, 0}, {-1, 1}, {0, 1},  {1, 1}};

static int32_t *mark_beside(tsr_point place, int way)
{
    return &marks[place.y + around[way % 8].y][place.x + around[way % 8].x];
}

static void follow_border(tsr_point start, bool is_hole, int32_t number, bool takes_all)
{
    int back = is_hole ? 8 : 12;
    for (int i = 0; i < 8 && !*mark_beside(start, back); i++)
        back--;
    const bool is_alone = !*mark_beside(start, back);
    const int first_back = back %= 8;
    tsr_point place = start;
    do {
        int way = back + 1;
        while (way < back + 8 && !*mark_beside(place, way))
            way++;
        int32_t *mark = &marks[place.y][place.x];
        *mark = way > 8 || is_alone ? -number : *mark == 1 ? number : *mark;
        if (takes_all || way != back + 4)
            expected.points[expected.point_count.stored++] = (tsr_point){place.x - 1, place.y - 1};
        place = (tsr_point){place.x + around[way % 8].x, place.y + around[way % 8].y};
        back = (way + 4) % 8;
    } while (!is_alone && (place.x != start.x || place.y != start.y || back != first_back));
}

static void add_border(tsr_point start, bool is_hole, int32_t last, bool takes_all)
{
    tsr_contour *all = expected.contours;
    const int32_t parent = last < 0 || all[last].depth % 2 != is_hole ? last : all[last].parent;
    const size_t index = expected.count.stored++, first = expected.point_count.stored;
    follow_border(start, is_hole, (int32_t)index + 2, takes_all);
    all[index] = (tsr_contour){(uint32_t)first, (uint32_t)(expected.point_count.stored - first),
                               parent, .depth = parent < 0 ? 0 : all[parent].depth + 1};
}

static void follow_borders(const tsr_image *image, bool takes_all)
{
    memset(marks, 0, sizeof marks);
    expected.count = expected.point_count = (tsr_count){0};
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            marks[y + 1][x + 1] = image_get(image, x, y) != 0;
    for (int32_t y = 1; y <= image->height; y++) {
        int32_t last = -1;
        for (int32_t x = 1; x <= image->width; x++) {
            const int32_t *mark = &marks[y][x];
            if (*mark == 1 && mark[-1] == 0)
                add_border((tsr_point){x, y}, false, last, takes_all);
            else if (*mark >= 1 && mark[1] == 0)
                add_border((tsr_point){x, y}, true, *mark > 1 ? *mark - 2 : last, takes_all);
            if (abs(*mark) > 1)
                last = abs(*mark) - 2;
        }
    }
}

static bool is_same(const tsr_contour *ours, const tsr_contour *naive)
{
    return ours->count == naive->count && ours->depth == naive->depth &&
           memcmp(found.points + ours->first, expected.points + naive->first,
                  ours->count * sizeof(tsr_point)) == 0;
}

static void compare_with_border_following(void)
{
    assert_int_equal(found.count.stored, expected.count.stored);
    assert_int_equal(found.point_count.stored, expected.point_count.stored);
    for (size_t i = 0; i < expected.count.stored; i++) {
        const tsr_contour *naive = &expected.contours[i], *ours = found.contours;
        while (!is_same(ours, naive))
            assert_true(++ours < found.contours + found.count.stored);
        if (naive->parent < 0)
            assert_int_equal(ours->parent, -1);
        else
            assert_true(is_same(&found.contours[ours->parent], &expected.contours[naive->parent]));
        assert_true(ours == found.contours || ours[-1].area >= ours->area);
    }
}

/* Blocks of `grain` pixels, of which `percent` are set. */
static tsr_image random_blocks(random_state *random, int32_t width, int32_t height, int32_t grain,
                               int32_t percent)
{
    const tsr_image image = image_create(width, height, TSR_GRAY8);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            image_set(&image, x, y,
                      (x % grain || y % grain) && random_between(random, 0, 19) > 0
                          ? image_get(&image, x - x % grain, y - y % grain)
                          : (random_between(random, 0, 99) < percent) * (1 + x));
    return image;
}

static void points_and_nesting_are_those_of_border_following(void **state)
{
    random_state random = {1};
    for (int32_t trial = 0; trial < 120; trial++) {
        const int32_t width = trial < 8 ? 1 + trial / 2 : random_between(&random, 1, MOST_WIDTH);
        const tsr_image image =
            random_blocks(&random, width, random_between(&random, 1, MOST_HEIGHT), 1 + trial % 3,
                          random_between(&random, 10, 95));
        tsr_contours_params params = TSR_CONTOURS_DEFAULTS;
        params.approximation = trial % 2 ? TSR_CONTOURS_ALL_POINTS : TSR_CONTOURS_SIMPLE;
        find(*state, &image, &params);
        follow_borders(&image, trial % 2);
        compare_with_border_following();
        image_destroy(&image);
    }
}

static void an_image_that_is_all_set_gives_its_corners(void **state)
{
    const tsr_image image = image_flat(6, 4, TSR_GRAY8, 255);
    const tsr_point corners[] = {{0, 0}, {0, 3}, {5, 3}, {5, 0}};
    const tsr_contour contour = {0, 4, -1, 0, 24, {0, 0, 6, 4}};
    find(*state, &image, NULL);
    assert_int_equal(found.count.stored, 1);
    assert_memory_equal(found.contours, &contour, sizeof contour);
    assert_memory_equal(found.points, corners, sizeof corners);
    image_destroy(&image);
}

/* Square rings of 11, 7 and 3 pixels a side, one within the other. */
static tsr_image rings(void)
{
    const tsr_image image = image_create(11, 11, TSR_GRAY8);
    for (int32_t y = 0; y < 11; y++)
        for (int32_t x = 0; x < 11; x++)
            image_set(&image, x, y, (abs(x - 5) > abs(y - 5) ? abs(x - 5) : abs(y - 5)) % 2);
    return image;
}

static void areas_include_what_lies_within_and_choose_the_contours(void **state)
{
    const tsr_image image = rings();
    tsr_contours_params params = TSR_CONTOURS_DEFAULTS;
    find(*state, &image, &params);
    assert_int_equal(found.count.stored, 6);
    for (int32_t i = 0; i < 6; i++) {
        assert_int_equal(found.contours[i].area, (11 - 2 * i) * (11 - 2 * i));
        assert_int_equal(found.contours[i].parent, i - 1);
        assert_int_equal(found.contours[i].box.x1, 11 - i / 2 * 2);
    }
    params.min_area = 25;
    find(*state, &image, &params);
    assert_int_equal(found.count.stored, 4);
    params.retrieval = TSR_CONTOURS_EXTERNAL;
    find(*state, &image, &params);
    assert_int_equal(found.count.stored, 1);
    image_destroy(&image);
}

static void a_mask_clears_pixels(void **state)
{
    const tsr_image image = image_flat(11, 11, TSR_GRAY8, 9), mask = rings();
    tsr_contours_params params = TSR_CONTOURS_DEFAULTS;
    params.mask = &mask;
    find(*state, &image, &params);
    follow_borders(&mask, false);
    compare_with_border_following();
    image_destroy(&mask);
    image_destroy(&image);
}

static void short_lists_hold_the_largest_contours_whole(void **state)
{
    tsr_context *context = *state;
    const tsr_image image = rings();
    tsr_contour contours[6];
    tsr_point points[13] = {[12] = {77, 77}};
    tsr_count count, point_count;
    assert_ok(context,
              tsr_contours(context, &image, NULL, contours, 1, &count, points, 13, &point_count));
    assert_true(count.stored == 1 && count.more && point_count.stored == 4 && !point_count.more);
    assert_ok(context,
              tsr_contours(context, &image, NULL, contours, 6, &count, points, 13, &point_count));
    assert_true(count.stored == 2 && count.more && point_count.stored == 12 && point_count.more);
    assert_int_equal(points[12].x, 77);
    assert_ok(context,
              tsr_contours(context, &image, NULL, contours, 6, &count, NULL, 0, &point_count));
    assert_true(count.stored == 0 && count.more && point_count.more);
    assert_refused(context,
                   tsr_contours(context, &image, NULL, contours, 6, &count, NULL, 9, &point_count),
                   "points");
    image_destroy(&image);
}

static void the_most_contours_allocate_nothing_after_an_empty_frame(void **state)
{
    const tsr_image image = image_flat(MOST_WIDTH, MOST_HEIGHT, TSR_GRAY8, 0);
    find(*state, &image, NULL);
    assert_int_equal(found.count.stored, 0);
    for (int32_t y = 0; y < MOST_HEIGHT; y++)
        for (int32_t x = 0; x < MOST_WIDTH; x++)
            image_set(&image, x, y, (x + y) % 2);
    const size_t calls = heap_calls();
    find(*state, &image, NULL);
    assert_int_equal(heap_calls(), calls);
    assert_int_equal(found.count.stored, 1 + (MOST_WIDTH - 2) * (MOST_HEIGHT - 2) / 2);
    image_destroy(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_and_nesting_are_those_of_border_following),
        cmocka_unit_test(an_image_that_is_all_set_gives_its_corners),
        cmocka_unit_test(areas_include_what_lies_within_and_choose_the_contours),
        cmocka_unit_test(a_mask_clears_pixels),
        cmocka_unit_test(short_lists_hold_the_largest_contours_whole),
        cmocka_unit_test(the_most_contours_allocate_nothing_after_an_empty_frame),
    };
    return run_on_every_backend(tests);
}
