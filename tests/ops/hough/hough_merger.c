/* The merger bounds the work of a search: no candidate is grown again from the seeds along it. */
#include "core/backend/hough/hough_trim.h"
#include "tests/support/strokes.h"

#include <stdlib.h>

enum {
    SIDE = 128,
    ROOM = 8
};

typedef struct fixture {
    tsr_image edges;
    tsr_segments_job job;
    tsr_hough_angle angles[180];
    tsr_segment segments[ROOM];
    uint8_t bits[SIDE][SIDE / 8];
    tsr_arena arena;
    tsr_merger merger;
} fixture;

static void start(fixture *f, float max_degrees, int64_t min_length)
{
    *f = (fixture){.edges = {.width = SIDE, .height = SIDE}};
    f->job.hough = (tsr_hough_job){.edges = &f->edges, .params = TSR_HOUGH_LINES_DEFAULTS};
    f->job.segments = f->segments;
    f->job.capacity = ROOM;
    f->job.listed_square_length = min_length * min_length;
    f->job.hough.params.min_distance = 3;
    f->job.hough.params.max_theta = max_degrees * TSR_DEGREE;
    assert_int_equal(tsr_plan_hough(NULL, &f->job.hough), TSR_OK);
    tsr_tabulate_angles(&f->job.hough, f->angles);
    tsr_take_merger(&f->arena, &f->job);
    f->arena = (tsr_arena){.memory = malloc(f->arena.used)};
    f->merger = tsr_take_merger(&f->arena, &f->job);
    tsr_start_merging(&f->merger, f->angles,
                      (tsr_edge_bits){f->bits[0], SIDE, SIDE, 2, SIDE / 8, SIDE});
}

static size_t finish(fixture *f)
{
    const size_t stored = tsr_finish_merging(&f->merger).stored;
    free(f->arena.memory);
    return stored;
}

static void offer_row(fixture *f, int32_t y, int32_t last, int32_t width)
{
    for (int32_t x = 0; x <= last; x++)
        f->bits[y][x / 8] |= (uint8_t)(1 << x % 8);
    const tsr_candidate candidate = {.start = (int64_t)y * TSR_POSITION_ONE,
                                     .width = width * TSR_POSITION_ONE,
                                     .last = last,
                                     .segment = {0, y, last, y, (uint32_t)last + 1}};
    tsr_offer_candidate(&f->merger, &candidate);
}

static bool covers_level_seed(const fixture *f, int32_t x, int32_t y)
{
    const tsr_walk_angle level = {.slope = 0};
    return tsr_seed_is_covered(&f->merger, &level, x / TSR_BLOCK_STEPS,
                               (int64_t)y * TSR_POSITION_ONE);
}

static void a_dropped_copy_covers_the_seeds_on_its_own_pixels_and_no_more(void **state)
{
    (void)state;
    fixture f;
    start(&f, 180, 60);
    offer_row(&f, 20, 104, 1);
    assert_false(covers_level_seed(&f, 112, 22));
    offer_row(&f, 22, 116, 1);
    assert_true(covers_level_seed(&f, 112, 22));
    assert_false(covers_level_seed(&f, 112, 23));
    assert_int_equal(finish(&f), 1);
}

static void the_part_of_a_copy_that_sticks_out_is_listed(void **state)
{
    (void)state;
    fixture f;
    start(&f, 180, 30);
    offer_row(&f, 20, 80, 1);
    offer_row(&f, 22, 120, 1);
    assert_int_equal(finish(&f), 2);
    assert_memory_equal(&f.segments[1], (&(tsr_segment){80, 22, 120, 22, 41}), sizeof(tsr_segment));
}

static void so_does_a_candidate_outside_the_range_of_angles(void **state)
{
    (void)state;
    fixture f;
    start(&f, 80, 0);
    offer_row(&f, 20, 120, 1);
    assert_true(covers_level_seed(&f, 64, 20));
    assert_false(covers_level_seed(&f, 64, 21));
    assert_int_equal(finish(&f), 0);
}

static void a_thick_candidate_covers_its_whole_width(void **state)
{
    (void)state;
    fixture f;
    start(&f, 180, 0);
    offer_row(&f, 20, 120, 9);
    assert_true(covers_level_seed(&f, 64, 16));
    assert_true(covers_level_seed(&f, 64, 24));
    assert_false(covers_level_seed(&f, 64, 25));
    assert_int_equal(finish(&f), 1);
}

static void a_solid_candidate_that_falls_short_covers_seeds_but_hides_no_longer_one(void **state)
{
    (void)state;
    fixture f;
    start(&f, 180, 110);
    offer_row(&f, 20, 40, 9);
    assert_true(covers_level_seed(&f, 32, 24));
    offer_row(&f, 60, 40, 1);
    assert_false(covers_level_seed(&f, 32, 60));
    offer_row(&f, 60, 100, 1);
    assert_true(covers_level_seed(&f, 32, 60));
    assert_false(covers_level_seed(&f, 112, 60));
    offer_row(&f, 60, 120, 1);
    assert_true(covers_level_seed(&f, 112, 61));
    assert_int_equal(finish(&f), 1);
}

static int32_t pixels_within(const tsr_edge_bits *edges, const tsr_candidate *line, int32_t a,
                             int32_t distance)
{
    const int32_t below = (int32_t)(tsr_candidate_position(line, a) >> 16);
    int32_t count = 0;
    for (int32_t b = below - distance + 1; b <= below + distance; b++)
        count += tsr_is_edge(edges, line->steep, a, b);
    return count;
}

static void assert_reads_as_single_pixels(const tsr_edge_bits *edges, const tsr_candidate *line)
{
    int32_t near = 0, hits = 0, first = line->last, last = line->last;
    for (int32_t a = line->first; a <= line->last; a++) {
        near += pixels_within(edges, line, a, 3);
        if (pixels_within(edges, line, a, 2) > 0) {
            first = hits++ ? first : a;
            last = a;
        }
    }
    assert_int_equal(tsr_count_pixels_near(edges, line, line->first, line->last), near);
    const tsr_candidate trimmed = tsr_trim_candidate(edges, line, line->first, line->last);
    assert_int_equal(trimmed.segment.votes, hits);
    assert_int_equal(trimmed.first, first);
    assert_int_equal(trimmed.last, last);
}

static void lines_read_the_right_pixels_in_rows_and_tiles_and_past_the_borders(void **state)
{
    (void)state;
    random_state random = {1};
    uint8_t bytes[4 * 24];
    const tsr_edge_bits layouts[] = {{bytes, 32, 21, 2, 4, 32}, {bytes, 32, 21, 16, 2, 32}};
    for (int32_t trial = 0; trial < 2000; trial++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(random_between(&random, 0, 1) ? random_bits(&random) : 0);
        tsr_candidate line = {.steep = trial / 2 % 2};
        line.start = random_between(&random, -8 * TSR_POSITION_ONE, 40 * TSR_POSITION_ONE);
        line.slope = random_between(&random, -TSR_MAX_SLOPE, TSR_MAX_SLOPE);
        line.first = random_between(&random, -10, 30);
        line.last = line.first + random_between(&random, 0, 40);
        assert_reads_as_single_pixels(&layouts[trial % 2], &line);
    }
}

static void the_default_steps_fit_the_largest_image(void **state)
{
    (void)state;
    const tsr_image edges = {.width = TSR_MAX_SIDE, .height = TSR_MAX_SIDE};
    tsr_hough_job job = {.edges = &edges, .params = TSR_HOUGH_LINES_DEFAULTS};
    assert_int_equal(tsr_plan_hough(NULL, &job), TSR_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_copy_covers_the_seeds_on_its_own_pixels_and_no_more),
        cmocka_unit_test(the_part_of_a_copy_that_sticks_out_is_listed),
        cmocka_unit_test(so_does_a_candidate_outside_the_range_of_angles),
        cmocka_unit_test(a_thick_candidate_covers_its_whole_width),
        cmocka_unit_test(a_solid_candidate_that_falls_short_covers_seeds_but_hides_no_longer_one),
        cmocka_unit_test(lines_read_the_right_pixels_in_rows_and_tiles_and_past_the_borders),
        cmocka_unit_test(the_default_steps_fit_the_largest_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
