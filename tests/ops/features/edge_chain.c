/* Canny, lines and segments on content that strains a parallel back end, against scalar. */
#include "tests/support/strokes.h"

enum {
    ROOM = 60000
};

static void assert_same_edges(tsr_context *context, const tsr_image *source,
                              const tsr_canny_params *params, const tsr_image *edges)
{
    const tsr_image expected = image_create(source->width, source->height, TSR_GRAY8);
    assert_ok(reference_context(), tsr_canny(reference_context(), source, params, &expected));
    assert_ok(context, tsr_canny(context, source, params, edges));
    assert_images_equal(edges, &expected);
    image_destroy(&expected);
}

static size_t assert_same_lines(tsr_context *context, const tsr_image *edges,
                                const tsr_hough_lines_params *params)
{
    static tsr_line lists[2][ROOM];
    tsr_context *contexts[2] = {reference_context(), context};
    tsr_count counts[2];
    for (size_t i = 0; i < 2; i++)
        assert_ok(contexts[i],
                  tsr_hough_lines(contexts[i], edges, params, lists[i], ROOM, &counts[i]));
    assert_int_equal(counts[1].stored, counts[0].stored);
    assert_memory_equal(lists[1], lists[0], counts[0].stored * sizeof(tsr_line));
    return counts[0].stored;
}

static size_t assert_same_segments(tsr_context *context, const tsr_image *edges,
                                   const tsr_hough_segments_params *params)
{
    static tsr_segment lists[2][ROOM];
    tsr_context *contexts[2] = {reference_context(), context};
    tsr_count counts[2];
    for (size_t i = 0; i < 2; i++)
        assert_ok(contexts[i],
                  tsr_hough_segments(contexts[i], edges, params, lists[i], ROOM, &counts[i]));
    assert_int_equal(counts[1].stored, counts[0].stored);
    assert_memory_equal(lists[1], lists[0], counts[0].stored * sizeof(tsr_segment));
    return counts[0].stored;
}

static int32_t count_points(const tsr_image *edges)
{
    int32_t count = 0;
    for (int32_t i = 0; i < edges->width * edges->height; i++)
        count += image_get(edges, i % edges->width, i / edges->width) != 0;
    return count;
}

/* A faint band that winds to and fro from the top to the bottom. */
static void draw_meander(const tsr_image *source)
{
    for (int32_t y = 4; y < source->height - 4; y++) {
        const int32_t turn = (y - 4) / 10;
        const bool crosses = (y - 4) % 10 < 5;
        const int32_t left = crosses || turn % 2 ? 4 : source->width - 10;
        const int32_t right = crosses || turn % 2 == 0 ? source->width - 4 : 10;
        for (int32_t x = left; x < right; x++)
            image_set(source, x, y, 20);
    }
}

static void one_bright_spot_lights_a_whole_meander(void **state)
{
    const tsr_image source = image_flat(141, 103, TSR_GRAY8, 0);
    const tsr_image edges = image_create(141, 103, TSR_GRAY8);
    draw_meander(&source);
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    params.low = 10;
    params.high = 125;
    assert_same_edges(*state, &source, &params, &edges);
    assert_int_equal(count_points(&edges), 0);
    for (int32_t y = 4; y < 103; y += 94) {
        image_set(&source, 70, y, 60);
        assert_same_edges(*state, &source, &params, &edges);
        assert_true(count_points(&edges) > 1000);
        image_set(&source, 70, y, 20);
    }
    image_destroy(&edges);
    image_destroy(&source);
}

static void rare_strong_ridges_spread_through_noise(void **state)
{
    random_state random = {1};
    const tsr_image source = image_create(131, 77, TSR_GRAY8);
    const tsr_image edges = image_create(131, 77, TSR_GRAY8);
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    for (int32_t i = 0; i < 4; i++) {
        image_fill_noise(&source, &random);
        params.low = (float)(100 * i);
        params.high = (float)(1200 - 100 * i);
        assert_same_edges(*state, &source, &params, &edges);
        assert_true(count_points(&edges) > 0);
    }
    image_destroy(&edges);
    image_destroy(&source);
}

/* The steps give rows of which two, one and none fit into a work-group's memory. */
static void dense_points_vote_in_rows_of_any_length(void **state)
{
    static const float rho_steps[] = {1, 0.04f, 0.02f, 0.01f};
    random_state random = {2};
    const tsr_image edges = image_create(120, 50, TSR_GRAY8);
    const tsr_image dx = image_create(120, 50, TSR_S16);
    const tsr_image dy = image_create(120, 50, TSR_S16);
    image_fill_noise(&edges, &random);
    image_fill_noise(&dx, &random);
    image_fill_noise(&dy, &random);
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    params.min_votes = 1;
    params.min_distance = 0;
    params.theta_step = 36 * TSR_DEGREE;
    for (size_t i = 0; i < 2 * COUNT_OF(rho_steps); i++) {
        params.rho_step = rho_steps[i / 2];
        params.dx = i % 2 ? &dx : NULL;
        params.dy = i % 2 ? &dy : NULL;
        assert_true(assert_same_lines(*state, &edges, &params) > 0);
    }
    image_destroy(&dy);
    image_destroy(&dx);
    image_destroy(&edges);
}

/* From one side to the other, with dashes and gaps of many lengths and the odd step aside. */
static void draw_ragged_line(const tsr_image *edges, bool steep, random_state *random)
{
    const int32_t length = steep ? edges->height : edges->width;
    const int32_t breadth = steep ? edges->width : edges->height;
    const int32_t from = random_between(random, 1, breadth - 2);
    const int32_t to = random_between(random, 1, breadth - 2);
    for (int32_t a = 0; a < length; a += random_between(random, 0, 7)) {
        const int32_t aside = random_between(random, -3, 3) / 3;
        for (int32_t dash = random_between(random, 1, 40); dash > 0 && a < length; dash--, a++) {
            const int32_t b = from + (to - from) * a / length + aside;
            image_set(edges, steep ? b : a, steep ? a : b, 255);
        }
    }
}

static void long_ragged_lines_grow_alike(void **state)
{
    random_state random = {3};
    for (int32_t i = 0; i < 4; i++) {
        const bool steep = i % 2;
        const tsr_image edges = image_flat(steep ? 21 : 700, steep ? 700 : 21, TSR_GRAY8, 0);
        draw_ragged_line(&edges, steep, &random);
        draw_ragged_line(&edges, steep, &random);
        scatter_points(&edges, 0.02f * (float)i, &random);
        tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
        params.min_votes = 110;
        params.max_gap = (float)(4 << 2 * i);
        assert_true(assert_same_segments(*state, &edges, &params) > 0);
        image_destroy(&edges);
    }
}

static void more_walks_than_one_batch_merge_in_order(void **state)
{
    random_state random = {4};
    const tsr_image edges = image_flat(90, 70, TSR_GRAY8, 0);
    scatter_points(&edges, 0.03f, &random);
    for (int32_t i = 0; i < 4; i++)
        draw_stroke(&edges, 10 * i, 0, 89 - 25 * i, 69);
    tsr_hough_lines_params voting = TSR_HOUGH_LINES_DEFAULTS;
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.min_votes = voting.min_votes = 1;
    voting.min_distance = 0;
    params.min_length = 5;
    assert_true(assert_same_lines(*state, &edges, &voting) > 2048);
    assert_true(assert_same_segments(*state, &edges, &params) >= 4);
    image_destroy(&edges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_bright_spot_lights_a_whole_meander),
        cmocka_unit_test(rare_strong_ridges_spread_through_noise),
        cmocka_unit_test(dense_points_vote_in_rows_of_any_length),
        cmocka_unit_test(long_ragged_lines_grow_alike),
        cmocka_unit_test(more_walks_than_one_batch_merge_in_order),
    };
    return run_on_every_backend(tests);
}
