#include "tests/support/waves.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 160,
    HEIGHT = 96,
    MOST = 24
};

typedef struct track_list {
    tsr_track tracks[MOST];
    size_t count;
} track_list;

static tsr_tracker *create(tsr_context *context)
{
    tsr_tracker *tracker = NULL;
    assert_ok(context, tsr_tracker_create(context, MOST, &tracker));
    return tracker;
}

static track_list update(tsr_context *context, tsr_tracker *tracker, const tsr_image *frame,
                         const tsr_tracker_params *params)
{
    track_list list = {0};
    tsr_count count;
    assert_ok(context,
              tsr_tracker_update(context, tracker, frame, params, list.tracks, MOST, &count));
    assert_false(count.more);
    list.count = count.stored;
    return list;
}

static const tsr_track *find(const track_list *list, uint64_t id)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->tracks[i].id == id)
            return &list->tracks[i];
    return NULL;
}

static void check_new_track(const track_list *list, const tsr_track *track)
{
    assert_true(track->age == 0 && track->previous_x == track->x);
    assert_true(track->x >= 5 && track->x < WIDTH - 5 && track->y >= 5 && track->y < HEIGHT - 5);
    for (const tsr_track *other = list->tracks; other < track; other++)
        assert_true(hypotf(other->x - track->x, other->y - track->y) >= 10);
}

static void ids_last_while_the_picture_moves_and_are_never_reused(void **state)
{
    tsr_tracker *tracker = create(*state), *reference = create(reference_context());
    track_list before = {0};
    uint64_t next_id = 0;
    for (int32_t step = 0; step < 6; step++) {
        const tsr_image frame = image_of_waves(WIDTH, HEIGHT, 5.3 * step, -1.4 * step);
        const track_list now = update(*state, tracker, &frame, NULL);
        const track_list expected = update(reference_context(), reference, &frame, NULL);
        assert_memory_equal(now.tracks, expected.tracks, sizeof now.tracks);
        assert_int_equal(now.count, MOST);
        for (const tsr_track *track = now.tracks; track < now.tracks + MOST; track++) {
            const tsr_track *old = find(&before, track->id);
            if (!old) {
                assert_int_equal(track->id, next_id++);
                check_new_track(&now, track);
                continue;
            }
            assert_true(track->age == old->age + 1 && track->previous_y == old->y);
            assert_true(hypotf(track->x - old->x - 5.3f, track->y - old->y + 1.4f) < 0.1f);
        }
        before = now;
        image_destroy(&frame);
    }
    assert_true(next_id > MOST && before.tracks[MOST / 2].age == 5);
    tsr_tracker_destroy(tracker);
    tsr_tracker_destroy(reference);
}

static void assert_even_over_3x2(const track_list *list)
{
    size_t cells[2][3] = {0};
    for (size_t i = 0; i < list->count; i++)
        cells[(int32_t)list->tracks[i].y * 2 / HEIGHT][(int32_t)list->tracks[i].x * 3 / WIDTH]++;
    for (size_t i = 0; i < 6; i++)
        assert_int_equal(cells[i / 3][i % 3], MOST / 6);
}

static void dim_and_emptied_cells_get_their_share(void **state)
{
    const tsr_image frame = image_of_waves(WIDTH, HEIGHT, 0, 0);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH / 2; x++)
            image_set(&frame, x, y, round(64 + image_get(&frame, x, y) / 2));
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    params.grid_columns = 3;
    params.grid_rows = 2;
    params.threshold = 0;
    tsr_tracker *tracker = create(*state);
    const track_list first = update(*state, tracker, &frame, &params);
    assert_even_over_3x2(&first);

    for (size_t i = 0; i < MOST; i++)
        if (first.tracks[i].y < 0.5f * HEIGHT)
            assert_true(tsr_tracker_drop(tracker, first.tracks[i].id));
    assert_false(tsr_tracker_drop(tracker, MOST));
    params.min_tracks = MOST / 2;
    assert_int_equal(update(*state, tracker, &frame, &params).count, MOST / 2);
    params.min_tracks++;
    const track_list refilled = update(*state, tracker, &frame, &params);
    assert_even_over_3x2(&refilled);
    assert_int_equal(refilled.tracks[MOST / 2].id, MOST);
    tsr_tracker_destroy(tracker);
    image_destroy(&frame);
}

static void a_mask_ends_tracks_and_keeps_new_ones_out(void **state)
{
    const tsr_image frame = image_of_waves(WIDTH, HEIGHT, 0, 0);
    const tsr_image mask = image_flat(WIDTH, HEIGHT, TSR_GRAY8, 1);
    image_fill_window(&mask, (tsr_window){0, 0, 50, HEIGHT}, 0);
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    params.mask = &mask;
    tsr_tracker *tracker = create(*state);
    update(*state, tracker, &frame, NULL);
    const track_list list = update(*state, tracker, &frame, &params);
    assert_true(list.count == MOST && list.tracks[0].age == 1 && list.tracks[MOST - 1].age == 0);
    for (size_t i = 0; i < MOST; i++)
        assert_true(list.tracks[i].x > 49.5f);
    tsr_tracker_destroy(tracker);
    image_destroy(&mask);
    image_destroy(&frame);
}

static void another_size_ends_all_tracks_and_a_reset_the_ids(void **state)
{
    static const tsr_point sizes[] = {{64, 48}, {1, 1}, {65, 6}, {7, 7}, {48, 64}};
    tsr_tracker *tracker = create(*state);
    size_t started = 0;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const tsr_image frame = image_of_waves(sizes[i].x, sizes[i].y, 0, 0);
        const track_list list = update(*state, tracker, &frame, NULL);
        assert_true(list.count == 0 || (list.tracks[0].id == started && list.tracks[0].age == 0));
        started += list.count;
        assert_int_equal(update(*state, tracker, &frame, NULL).count, list.count);
        image_destroy(&frame);
    }
    assert_true(started > 10);
    tsr_tracker_reset(tracker);
    const tsr_image frame = image_of_waves(48, 64, 0, 0);
    tsr_track track;
    tsr_count count;
    assert_ok(*state, tsr_tracker_update(*state, tracker, &frame, NULL, &track, 1, &count));
    assert_true(count.stored == 1 && count.more && track.id == 0 && track.age == 0);
    tsr_tracker_destroy(tracker);
    image_destroy(&frame);
}

static void guesses_lead_tracks_beyond_the_pyramid_for_one_frame(void **state)
{
    const tsr_image first = image_of_waves(WIDTH, HEIGHT, 0, 0);
    const tsr_image second = image_of_waves(WIDTH, HEIGHT, 70.5, 0);
    tsr_flow_params flow = TSR_FLOW_DEFAULTS;
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    flow.levels = 1;
    params.flow = &flow;
    tsr_tracker *tracker = create(*state);
    track_list guesses = update(*state, tracker, &first, &params);
    for (size_t i = 0; i < MOST; i++)
        guesses.tracks[i].x += 70 - (float)(i % 2);
    assert_true(tsr_tracker_drop(tracker, 1));
    assert_ok(*state, tsr_tracker_guess(*state, tracker, guesses.tracks, MOST));
    assert_true(tsr_tracker_drop(tracker, 0));
    const tsr_track bad[] = {{.id = 2}, {.id = 3, .y = NAN}};
    assert_refused(*state, tsr_tracker_guess(*state, tracker, bad, 2), "guesses[1]");

    const track_list moved = update(*state, tracker, &second, &params);
    const track_list still = update(*state, tracker, &second, &params);
    size_t followed = 0;
    for (const tsr_track *guess = guesses.tracks + 2; guess < guesses.tracks + MOST; guess++) {
        if (guess->x > WIDTH - 8)
            continue;
        const tsr_track *track = find(&moved, guess->id);
        assert_true(track && fabsf(track->x - guess->previous_x - 70.5f) < 0.1f);
        followed += find(&still, guess->id) != NULL;
    }
    assert_true(followed >= 8);
    tsr_tracker_destroy(tracker);
    image_destroy(&first);
    image_destroy(&second);
}

static void lends_the_pyramid_of_the_latest_frame(void **state)
{
    tsr_tracker *tracker = create(*state);
    assert_null(tsr_tracker_pyramid(tracker));
    for (int32_t step = 0; step < 2; step++) {
        const tsr_image frame = image_of_waves(WIDTH, HEIGHT, step, 0);
        update(*state, tracker, &frame, NULL);
        assert_images_equal(tsr_pyramid_level(tsr_tracker_pyramid(tracker), 0), &frame);
        image_destroy(&frame);
    }
    tsr_tracker_destroy(tracker);
}

/* The first frame is blank, so it needs the least of everything. */
static void makes_no_heap_call_after_the_first_frame(void **state)
{
    random_state random = {1};
    const tsr_image frame = image_flat(WIDTH, HEIGHT, TSR_GRAY8, 0);
    tsr_tracker *tracker = create(*state);
    assert_int_equal(update(*state, tracker, &frame, NULL).count, 0);
    const size_t calls = heap_calls();
    image_fill_noise(&frame, &random);
    update(*state, tracker, &frame, NULL);
    assert_int_equal(update(*state, tracker, &frame, NULL).tracks[MOST - 1].age, 1);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        image_set(&frame, i % WIDTH, i / WIDTH, 255 * ((i % WIDTH + i / WIDTH) % 2));
    assert_int_equal(update(*state, tracker, &frame, NULL).count, 0);
    assert_int_equal(heap_calls(), calls);
    tsr_tracker_destroy(tracker);
    image_destroy(&frame);
}

static void *allocate_until_zero(void *left, size_t bytes)
{
    return (*(int32_t *)left)-- == 0 ? NULL : malloc(bytes);
}

static void release(void *unused, void *memory)
{
    (void)unused;
    free(memory);
}

static void works_again_after_any_allocation_failed(void **state)
{
    const tsr_image frame = image_of_waves(64, 48, 0, 0);
    int32_t left = -1;
    const tsr_allocator allocator = {allocate_until_zero, release, &left};
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.backend = tsr_context_backend(*state);
    params.threads = 1;
    params.allocator = &allocator;
    tsr_status status = TSR_ERROR_MEMORY;
    for (int32_t failing = 0; status != TSR_OK; failing++) {
        tsr_context *context = NULL;
        assert_int_equal(tsr_context_create(&params, &context), TSR_OK);
        tsr_tracker *tracker = create(context);
        tsr_count count;
        left = failing;
        status = tsr_tracker_update(context, tracker, &frame, NULL, NULL, 0, &count);
        assert_int_equal(status, left < 0 ? TSR_ERROR_MEMORY : TSR_OK);
        left = -1;
        assert_true(update(context, tracker, &frame, NULL).count > 0);
        tsr_context_destroy(context);
        tsr_tracker_destroy(tracker);
    }
    image_destroy(&frame);
}

static void refuses_bad_arguments_by_name_and_keeps_its_tracks(void **state)
{
    tsr_tracker *tracker = NULL;
    assert_refused(*state, tsr_tracker_create(*state, 0, &tracker), "max_tracks is 0");
    tracker = create(*state);
    const tsr_image frame = image_of_waves(64, 48, 0, 0);
    update(*state, tracker, &frame, NULL);
    tsr_count count;
    tsr_flow_params flow = TSR_FLOW_DEFAULTS;
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    flow.levels = 0;
    params.flow = &flow;
    assert_refused(*state, tsr_tracker_update(*state, tracker, &frame, &params, NULL, 0, &count),
                   "levels is 0");
    params.grid_rows = 65;
    assert_refused(*state, tsr_tracker_update(*state, tracker, &frame, &params, NULL, 0, &count),
                   "grid_rows is 65");
    assert_refused(*state, tsr_tracker_update(*state, tracker, NULL, NULL, NULL, 0, &count),
                   "frame is NULL");
    assert_int_equal(update(*state, tracker, &frame, NULL).tracks[0].age, 1);
    tsr_tracker_destroy(tracker);
    image_destroy(&frame);
}

/* The left third moves down, and the rest to the right. */
static tsr_image two_motions(void)
{
    const tsr_image frame = image_of_waves(WIDTH, HEIGHT, 3, 0);
    const tsr_image other = image_of_waves(WIDTH, HEIGHT, -2, 2);
    for (int32_t y = 0; y < HEIGHT; y++)
        memcpy(tsr_row(tsr_iterate(&frame), y), tsr_row(tsr_iterate(&other), y), WIDTH / 3);
    image_destroy(&other);
    return frame;
}

static size_t count_moving_left(const track_list *list)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += list->tracks[i].x < list->tracks[i].previous_x;
    return count;
}

static void a_fit_ends_its_outliers_and_they_are_replaced(void **state)
{
    const tsr_image first = image_of_waves(WIDTH, HEIGHT, 0, 0), second = two_motions();
    tsr_fit_params fit = TSR_FIT_DEFAULTS;
    fit.model = TSR_FIT_SIMILARITY;
    fit.threshold = 0.5f;
    fit.reserve = 0;
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    params.fit = &fit;
    tsr_tracker *tracker = create(*state);
    update(*state, tracker, &first, NULL);
    track_list list = update(*state, tracker, &second, NULL);
    assert_true(count_moving_left(&list) >= 3);
    assert_null(tsr_tracker_motion(tracker));

    tsr_tracker_reset(tracker);
    update(*state, tracker, &first, &params);
    assert_null(tsr_tracker_motion(tracker));
    const size_t calls = heap_calls();
    list = update(*state, tracker, &second, &params);
    assert_int_equal(heap_calls(), calls);
    assert_true(count_moving_left(&list) == 0 && list.count == MOST);
    const tsr_fit_result *motion = tsr_tracker_motion(tracker);
    assert_non_null(motion);
    assert_true(fabs(motion->matrix[2] - 3) < 0.2 && fabs(motion->matrix[5]) < 0.2);
    assert_int_equal(list.tracks[motion->inliers - 1].age, 1);
    for (size_t i = motion->inliers; i < MOST; i++)
        check_new_track(&list, &list.tracks[i]);
    tsr_tracker_reset(tracker);
    assert_null(tsr_tracker_motion(tracker));
    tsr_tracker_destroy(tracker);
    image_destroy(&first);
    image_destroy(&second);
}

static void a_fit_that_is_refused_or_finds_nothing_ends_no_track(void **state)
{
    const tsr_image frame = image_of_waves(WIDTH, HEIGHT, 0, 0);
    tsr_fit_params fit = TSR_FIT_DEFAULTS;
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    params.fit = &fit;
    tsr_tracker *tracker = create(*state);
    update(*state, tracker, &frame, &params);
    for (uint64_t id = 3; id < MOST; id++)
        tsr_tracker_drop(tracker, id);
    tsr_count count;
    fit.model = TSR_FIT_ESSENTIAL;
    assert_refused(*state, tsr_tracker_update(*state, tracker, &frame, &params, NULL, 0, &count),
                   "needs a lens");
    tsr_lens lens = {640, 480, .fx = 500, .fy = 500};
    fit.lens = &lens;
    assert_refused(*state, tsr_tracker_update(*state, tracker, &frame, &params, NULL, 0, &count),
                   "the lens is for 640x480");
    lens.width = lens.height = 0;
    assert_int_equal(update(*state, tracker, &frame, &params).tracks[2].age, 1);
    assert_null(tsr_tracker_motion(tracker));
    tsr_tracker_destroy(tracker);
    image_destroy(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(makes_no_heap_call_after_the_first_frame),
        cmocka_unit_test(ids_last_while_the_picture_moves_and_are_never_reused),
        cmocka_unit_test(dim_and_emptied_cells_get_their_share),
        cmocka_unit_test(a_mask_ends_tracks_and_keeps_new_ones_out),
        cmocka_unit_test(another_size_ends_all_tracks_and_a_reset_the_ids),
        cmocka_unit_test(guesses_lead_tracks_beyond_the_pyramid_for_one_frame),
        cmocka_unit_test(lends_the_pyramid_of_the_latest_frame),
        cmocka_unit_test(a_fit_ends_its_outliers_and_they_are_replaced),
        cmocka_unit_test(a_fit_that_is_refused_or_finds_nothing_ends_no_track),
        cmocka_unit_test(works_again_after_any_allocation_failed),
        cmocka_unit_test(refuses_bad_arguments_by_name_and_keeps_its_tracks),
    };
    return run_on_every_backend(tests);
}
