#include "tests/support/naive_scores.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROOM = 2000
};

typedef struct corner_list {
    tsr_corner corners[ROOM];
    tsr_count count;
} corner_list;

static void find(tsr_context *context, const tsr_image *source, const tsr_corners_params *params,
                 size_t capacity, corner_list *list)
{
    assert_ok(context, tsr_corners(context, source, params, list->corners, capacity, &list->count));
}

static void assert_lists_equal(const corner_list *actual, const corner_list *expected)
{
    assert_int_equal(actual->count.stored, expected->count.stored);
    assert_int_equal(actual->count.more, expected->count.more);
    assert_memory_equal(actual->corners, expected->corners,
                        expected->count.stored * sizeof(tsr_corner));
}

static int by_score_then_row_then_column(const void *left, const void *right)
{
    const tsr_corner *a = left;
    const tsr_corner *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (int)(a->y != b->y ? a->y - b->y : a->x - b->x);
}

static tsr_corner corner_at(const tsr_image *scores, int32_t x, int32_t y)
{
    return (tsr_corner){(float)x, (float)y, (float)image_get(scores, x, y)};
}

static bool leads_its_neighbours(const tsr_image *scores, int32_t x, int32_t y)
{
    const tsr_corner middle = corner_at(scores, x, y);
    for (int32_t i = 0; i < 9; i++) {
        const tsr_corner neighbour = corner_at(scores, x - 1 + i % 3, y - 1 + i / 3);
        if (by_score_then_row_then_column(&middle, &neighbour) > 0)
            return false;
    }
    return true;
}

static bool is_allowed(const tsr_corners_params *params, int32_t x, int32_t y)
{
    return !params->mask || image_get(params->mask, x, y) != 0;
}

static size_t naive_candidates(const tsr_image *scores, tsr_window window,
                               const tsr_corners_params *params, tsr_corner *candidates)
{
    float best = 0;
    for (int32_t y = window.y0; y < window.y1; y++)
        for (int32_t x = window.x0; x < window.x1; x++)
            if (is_allowed(params, x, y))
                best = fmaxf(best, corner_at(scores, x, y).score);
    const float threshold = fmaxf(params->threshold, params->quality * best);

    size_t count = 0;
    for (int32_t y = window.y0 + 1; y < window.y1 - 1; y++)
        for (int32_t x = window.x0 + 1; x < window.x1 - 1; x++)
            if (is_allowed(params, x, y) && corner_at(scores, x, y).score > threshold &&
                leads_its_neighbours(scores, x, y))
                candidates[count++] = corner_at(scores, x, y);
    qsort(candidates, count, sizeof *candidates, by_score_then_row_then_column);
    return count;
}

static void naive_selection(corner_list *list, size_t candidate_count, double min_distance,
                            size_t capacity)
{
    size_t kept = 0;
    for (size_t i = 0; i < candidate_count; i++) {
        const tsr_corner candidate = list->corners[i];
        bool is_clear = true;
        for (size_t j = 0; j < kept && is_clear; j++) {
            const double dx = (double)(candidate.x - list->corners[j].x);
            const double dy = (double)(candidate.y - list->corners[j].y);
            is_clear = dx * dx + dy * dy >= min_distance * min_distance;
        }
        if (is_clear)
            list->corners[kept++] = candidate;
    }
    list->count = (tsr_count){kept < capacity ? kept : capacity, kept > capacity};
}

/* From a whole frame of Harris scores, which have a suite of their own. Returns the list's length.
 */
static size_t check_against_whole_frame(tsr_context *context, const tsr_image *source,
                                        const tsr_corners_params *params, size_t capacity)
{
    tsr_harris_params harris = TSR_HARRIS_DEFAULTS;
    harris.block = params->block;
    harris.gradient = params->gradient;
    harris.k = params->k;
    harris.border = params->border;
    harris.border_value = params->border_value;
    const tsr_image scores = image_create(source->width, source->height, TSR_F32);
    assert_ok(reference_context(), tsr_harris(reference_context(), source, &harris, &scores));
    const tsr_window window = params->border == TSR_BORDER_UNDEFINED
                                  ? tsr_harris_valid_region(source, &harris)
                                  : tsr_image_window(source);
    corner_list expected;
    naive_selection(&expected, naive_candidates(&scores, window, params, expected.corners),
                    (double)params->min_distance, capacity);
    corner_list actual;
    find(context, source, params, capacity, &actual);
    assert_lists_equal(&actual, &expected);
    image_destroy(&scores);
    return actual.count.stored;
}

static tsr_corners_params random_params(random_state *random)
{
    static const float distances[] = {0, 2.5f, 3, 5, 9.5f, 1e30f};
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    params.block = 3 + 2 * random_between(random, 0, 2);
    params.gradient = 3 + 2 * random_between(random, 0, 2);
    params.k = random_float(random, 0.01f, 0.1f);
    params.quality = random_bits(random) % 3 ? random_float(random, 0, 0.1f) : 0;
    params.threshold = random_bits(random) % 3 ? 0 : 1e-5f;
    params.min_distance = distances[random_bits(random) % COUNT_OF(distances)];
    params.border = (tsr_border)random_between(random, 0, 3);
    params.border_value = random_between(random, 0, 255);
    return params;
}

static void equal_a_search_of_the_whole_score_image(void **state)
{
    random_state random = {1};
    size_t total = 0;
    for (int32_t width = 1; width <= 80; width++) {
        const int32_t height = random_between(&random, 1, 48);
        const tsr_image source = image_create(width, height, TSR_GRAY8);
        const tsr_image mask = image_create(width, height, TSR_GRAY8);
        (width % 3 ? image_fill_shapes : image_fill_noise)(&source, &random);
        for (int32_t i = 0; i < width * height; i++)
            image_set(&mask, i % width, i / width, random_between(&random, 0, 2) * 100);
        tsr_corners_params params = random_params(&random);
        params.mask = width % 4 == 1 ? &mask : NULL;
        total += check_against_whole_frame(*state, &source, &params, width % 5 ? ROOM : 3);
        image_destroy(&mask);
        image_destroy(&source);
    }
    assert_true(total > 200);
}

static void fill_checkerboard(const tsr_image *image, int32_t side)
{
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x++)
            image_set(image, x, y, (x / side + y / side) % 2 * 255);
}

/* Checkerboards give plateaus and equal scores everywhere, across the joins of stripes too. */
static void ties_go_by_row_then_column(void **state)
{
    const tsr_image source = image_create(70, 50, TSR_GRAY8);
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    params.min_distance = 0;
    for (int32_t side = 2; side <= 5; side++) {
        fill_checkerboard(&source, side);
        assert_true(check_against_whole_frame(*state, &source, &params, ROOM) > 0);
    }
    image_destroy(&source);
}

static void the_best_two_of_four_equal_dots_are_the_upper_ones(void **state)
{
    const tsr_image source = image_flat(32, 32, TSR_GRAY8, 0);
    for (int32_t i = 0; i < 4; i++)
        image_set(&source, i % 2 ? 22 : 8, i / 2 ? 22 : 8, 255);
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    for (int32_t score = TSR_SCORE_HARRIS; score <= TSR_SCORE_SHI_TOMASI; score++) {
        params.score = (tsr_corner_score)score;
        corner_list list;
        find(*state, &source, &params, 2, &list);
        assert_true(list.count.stored == 2 && list.count.more);
        assert_true(list.corners[0].x == 8 && list.corners[0].y == 8);
        assert_true(list.corners[1].x == 22 && list.corners[1].y == 8);
        find(*state, &source, &params, 4, &list);
        assert_true(list.count.stored == 4 && !list.count.more);
        assert_ok(*state, tsr_corners(*state, &source, &params, NULL, 0, &list.count));
        assert_true(list.count.stored == 0 && list.count.more);
    }
    image_destroy(&source);
}

static void check_eigenvalues(const tsr_image *source, const tsr_corners_params *params,
                              const corner_list *list)
{
    tsr_image dx;
    tsr_image dy;
    naive_gradients(source, params->gradient, params->border, params->border_value, &dx, &dy);
    const double scale = pow(naive_gradient_norm(params->gradient, params->block), -2);
    for (size_t i = 0; i < list->count.stored; i++) {
        const tsr_corner corner = list->corners[i];
        const naive_tensor t = naive_tensor_at(&dx, &dy, (int32_t)corner.x, (int32_t)corner.y,
                                               params->block, params->border);
        const double smaller = (t.a + t.b) / 2 - hypot((t.a - t.b) / 2, t.c);
        assert_true(fabs((double)corner.score / scale - smaller) <= 5e-7 * (t.a + t.b));
    }
    image_destroy(&dx);
    image_destroy(&dy);
}

static void shi_tomasi_scores_are_the_smaller_eigenvalue(void **state)
{
    random_state random = {2};
    const tsr_image source = image_create(53, 30, TSR_GRAY8);
    for (int32_t number = 0; number < 9; number++) {
        image_fill_shapes(&source, &random);
        tsr_corners_params params = random_params(&random);
        params.score = TSR_SCORE_SHI_TOMASI;
        params.block = 3 + 2 * (number % 3);
        params.gradient = 3 + 2 * (number / 3);
        corner_list actual;
        corner_list reference;
        find(*state, &source, &params, ROOM, &actual);
        find(reference_context(), &source, &params, ROOM, &reference);
        assert_lists_equal(&actual, &reference);
        assert_true(actual.count.stored > 0);
        check_eigenvalues(&source, &params, &actual);
    }
    image_destroy(&source);
}

static void flat_ground_and_straight_edges_have_no_corners(void **state)
{
    const tsr_image source = image_flat(40, 40, TSR_GRAY8, 30);
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    for (int32_t trial = 0; trial < 4; trial++) {
        params.score = (tsr_corner_score)(trial % 2);
        for (int32_t i = 0; trial == 2 && i < 40 * 17; i++)
            image_set(&source, i % 17, i / 17, 211);
        corner_list list;
        find(*state, &source, &params, ROOM, &list);
        assert_true(list.count.stored == 0 && !list.count.more);
    }
    image_destroy(&source);
}

static void reach_the_last_column_and_row_of_the_largest_sizes(void **state)
{
    for (int32_t tall = 0; tall < 2; tall++) {
        const tsr_image source =
            image_flat(tall ? 5 : TSR_MAX_SIDE, tall ? TSR_MAX_SIDE : 5, TSR_GRAY8, 0);
        image_set(&source, source.width - 3, source.height - 3, 255);
        tsr_corners_params params = TSR_CORNERS_DEFAULTS;
        params.border = TSR_BORDER_REPLICATE;
        corner_list list;
        find(*state, &source, &params, ROOM, &list);
        assert_int_equal(list.count.stored, 1);
        assert_int_equal(list.corners[0].x, source.width - 3);
        assert_int_equal(list.corners[0].y, source.height - 3);
        image_destroy(&source);
    }
}

static void refuse_bad_arguments_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 1);
    const tsr_image mask = image_flat(8, 7, TSR_GRAY8, 1);
    const char *const words[] = {"score is 9",           "quality is 2",  "threshold is -1",
                                 "min_distance is nan",  "gradient is 1", "border is 4",
                                 "mask has the size 8x7"};
    tsr_corners_params params[COUNT_OF(words)];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        params[i] = (tsr_corners_params)TSR_CORNERS_DEFAULTS;
    params[0].score = (tsr_corner_score)9;
    params[1].quality = 2;
    params[2].threshold = -1;
    params[3].min_distance = NAN;
    params[4].gradient = 1;
    params[5].border = (tsr_border)4;
    params[6].mask = &mask;

    tsr_count count = {77, false};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_refused(context, tsr_corners(context, &source, &params[i], NULL, 0, &count),
                       words[i]);
    assert_refused(context, tsr_corners(context, &source, NULL, NULL, 1, &count),
                   "corners is NULL");
    assert_refused(context, tsr_corners(context, &source, NULL, NULL, 0, NULL), "count is NULL");
    assert_int_equal(count.stored, 77);
    image_destroy(&mask);
    image_destroy(&source);
}

static void make_no_heap_call_after_the_first_frame_whatever_the_content(void **state)
{
    random_state random = {3};
    const tsr_image source = image_flat(160, 120, TSR_GRAY8, 0);
    corner_list list;
    find(*state, &source, NULL, ROOM, &list);
    const size_t calls = heap_calls();
    image_fill_noise(&source, &random);
    find(*state, &source, NULL, ROOM, &list);
    fill_checkerboard(&source, 3);
    find(*state, &source, NULL, ROOM, &list);
    assert_int_equal(heap_calls(), calls);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_a_search_of_the_whole_score_image),
        cmocka_unit_test(ties_go_by_row_then_column),
        cmocka_unit_test(the_best_two_of_four_equal_dots_are_the_upper_ones),
        cmocka_unit_test(shi_tomasi_scores_are_the_smaller_eigenvalue),
        cmocka_unit_test(flat_ground_and_straight_edges_have_no_corners),
        cmocka_unit_test(reach_the_last_column_and_row_of_the_largest_sizes),
        cmocka_unit_test(refuse_bad_arguments_by_name),
        cmocka_unit_test(make_no_heap_call_after_the_first_frame_whatever_the_content),
    };
    return run_on_every_backend(tests);
}
