#include "tests/support/images.h"

#include <math.h>

enum {
    ROOM = 1000
};

/* Walks the circle twice and counts the pixels in a row that differ enough. */
static bool passes(const tsr_image *source, int32_t x, int32_t y, int32_t threshold)
{
    static const int32_t circle[16][2] = {{0, 3},  {1, 3},  {2, 2},  {3, 1},   {3, 0},   {3, -1},
                                          {2, -2}, {1, -3}, {0, -3}, {-1, -3}, {-2, -2}, {-3, -1},
                                          {-3, 0}, {-3, 1}, {-2, 2}, {-1, 3}};
    const double middle = image_get(source, x, y);
    int32_t brighter = 0;
    int32_t darker = 0;
    for (int32_t i = 0; i < 32 && brighter < 9 && darker < 9; i++) {
        const double pixel = image_get(source, x + circle[i % 16][0], y + circle[i % 16][1]);
        brighter = pixel > middle + threshold ? brighter + 1 : 0;
        darker = pixel < middle - threshold ? darker + 1 : 0;
    }
    return brighter == 9 || darker == 9;
}

static tsr_image naive_scores(const tsr_image *source, int32_t threshold)
{
    const tsr_image scores = image_flat(source->width, source->height, TSR_GRAY8, 0);
    for (int32_t y = 3; y < source->height - 3; y++)
        for (int32_t x = 3; x < source->width - 3; x++)
            for (int32_t level = threshold; passes(source, x, y, level); level++)
                image_set(&scores, x, y, level);
    return scores;
}

static bool is_corner(const tsr_image *scores, const tsr_image *mask, int32_t x, int32_t y)
{
    int32_t not_below = 0;
    for (int32_t i = 0; i < 9; i++)
        not_below += image_get_bordered(scores, x - 1 + i % 3, y - 1 + i / 3, TSR_BORDER_CONSTANT,
                                        0) >= image_get(scores, x, y);
    return not_below == 1 && (!mask || image_get(mask, x, y) != 0);
}

static void check_against_definition(const tsr_image *source, const tsr_fast_params *params,
                                     const tsr_corner *corners, size_t count)
{
    const tsr_image scores = naive_scores(source, params->threshold);
    size_t expected = 0;
    for (int32_t i = 0; i < source->width * source->height; i++)
        expected += is_corner(&scores, params->mask, i % source->width, i / source->width);
    assert_int_equal(count, expected);
    double previous_rank = -(double)INFINITY;
    for (size_t i = 0; i < count; i++) {
        const int32_t x = (int32_t)corners[i].x;
        const int32_t y = (int32_t)corners[i].y;
        assert_true(is_corner(&scores, params->mask, x, y));
        assert_true((double)corners[i].score == image_get(&scores, x, y));
        const double rank = -1e6 * image_get(&scores, x, y) + 1e3 * y + x;
        assert_true(rank > previous_rank);
        previous_rank = rank;
    }
    image_destroy(&scores);
}

static size_t check(tsr_context *context, const tsr_image *source, const tsr_fast_params *params)
{
    tsr_corner corners[2][ROOM];
    tsr_count counts[2];
    tsr_context *contexts[2] = {context, reference_context()};
    for (size_t i = 0; i < 2; i++)
        assert_ok(contexts[i], tsr_fast(contexts[i], source, params, corners[i], ROOM, &counts[i]));
    assert_false(counts[0].more);
    assert_int_equal(counts[0].stored, counts[1].stored);
    assert_memory_equal(corners[0], corners[1], counts[0].stored * sizeof(tsr_corner));
    if (tsr_context_backend(context) == TSR_BACKEND_SCALAR)
        check_against_definition(source, params, corners[0], counts[0].stored);
    return counts[0].stored;
}

static void equals_the_definition_at_every_width(void **state)
{
    random_state random = {1};
    size_t total = 0;
    for (int32_t width = 1; width <= 65; width++) {
        const int32_t height = random_between(&random, 5, 24);
        const tsr_image source = image_create(width, height, TSR_GRAY8);
        const tsr_image mask = image_create(width, height, TSR_GRAY8);
        (width % 2 ? image_fill_shapes : image_fill_noise)(&source, &random);
        for (int32_t i = 0; i < width * height; i++)
            image_set(&mask, i % width, i / width, random_between(&random, 0, 2));
        tsr_fast_params params = TSR_FAST_DEFAULTS;
        params.threshold = width % 5 ? random_between(&random, 1, 60) : 0;
        params.mask = width % 3 ? NULL : &mask;
        total += check(*state, &source, &params);
        image_destroy(&mask);
        image_destroy(&source);
    }
    assert_true(total > 500);
}

static void keeps_the_strongest_and_their_distance(void **state)
{
    const tsr_image source = image_flat(40, 20, TSR_GRAY8, 0);
    image_set(&source, 10, 10, 100);
    image_set(&source, 16, 10, 255);
    image_set(&source, 30, 10, 50);
    tsr_fast_params params = TSR_FAST_DEFAULTS;
    tsr_corner corners[2];
    tsr_count count;
    assert_ok(*state, tsr_fast(*state, &source, &params, corners, 2, &count));
    assert_true(count.stored == 2 && count.more);
    assert_true(corners[0].x == 16 && corners[0].score == 254 && corners[1].x == 10);
    params.min_distance = 6.5f;
    assert_ok(*state, tsr_fast(*state, &source, &params, corners, 2, &count));
    assert_true(count.stored == 2 && !count.more && corners[1].x == 30);
    image_destroy(&source);
}

/* Up to a distance of 2 the list is made in another way, since no two peaks can be nearer. */
static void a_short_list_is_the_start_of_the_whole(void **state)
{
    static const float distances[] = {0, 2, 2.1f};
    random_state random = {2};
    const tsr_image source = image_create(50, 24, TSR_GRAY8);
    image_fill_noise(&source, &random);
    tsr_fast_params params = TSR_FAST_DEFAULTS;
    size_t totals[COUNT_OF(distances)];
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        tsr_corner whole[ROOM], part[ROOM];
        tsr_count count;
        params.min_distance = distances[i];
        assert_ok(*state, tsr_fast(*state, &source, &params, whole, ROOM, &count));
        totals[i] = count.stored;
        for (size_t room = 0; room <= totals[i]; room++) {
            assert_ok(*state, tsr_fast(*state, &source, &params, room ? part : NULL, room, &count));
            assert_true(count.stored == room && count.more == (room < totals[i]));
            assert_memory_equal(part, whole, room * sizeof *part);
        }
    }
    assert_true(totals[0] == totals[1] && totals[1] > totals[2]);
    image_destroy(&source);
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 0);
    tsr_fast_params params = TSR_FAST_DEFAULTS;
    tsr_count count;
    params.min_distance = NAN;
    assert_refused(*state, tsr_fast(*state, &source, &params, NULL, 0, &count), "min_distance");
    params.threshold = 256;
    assert_refused(*state, tsr_fast(*state, &source, &params, NULL, 0, &count), "threshold is 256");
    assert_refused(*state, tsr_fast(*state, NULL, NULL, NULL, 0, &count), "source is NULL");
    image_destroy(&source);
}

static void makes_no_heap_call_after_the_first_frame(void **state)
{
    random_state random = {2};
    const tsr_image source = image_flat(160, 120, TSR_GRAY8, 0);
    tsr_corner corners[ROOM];
    tsr_count count;
    assert_ok(*state, tsr_fast(*state, &source, NULL, corners, ROOM, &count));
    const size_t calls = heap_calls();
    image_fill_noise(&source, &random);
    assert_ok(*state, tsr_fast(*state, &source, NULL, corners, ROOM, &count));
    assert_true(count.more);
    assert_int_equal(heap_calls(), calls);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_definition_at_every_width),
        cmocka_unit_test(keeps_the_strongest_and_their_distance),
        cmocka_unit_test(a_short_list_is_the_start_of_the_whole),
        cmocka_unit_test(refuses_bad_arguments_by_name),
        cmocka_unit_test(makes_no_heap_call_after_the_first_frame),
    };
    return run_on_every_backend(tests);
}
