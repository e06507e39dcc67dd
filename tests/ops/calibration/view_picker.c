/* The choice of views from a stream of corners. */
#include "tests/support/boards.h"

#include <math.h>

enum {
    COLUMNS = 7,
    ROWS = 4,
    CORNERS = COLUMNS * ROWS,
    ALL_CELLS = (1 << TSR_PICKER_GRID * TSR_PICKER_GRID) - 1
};

static const tsr_lens lens = {640, 480, TSR_LENS_PINHOLE, 600, 600, 325, 236, {-0.15}, 0};
static const tsr_vector3 ahead = {0, 0, 14};

static tsr_context *context;
static tsr_view_picker *picker;
static tsr_picker_progress progress;
static random_state noise;
static int64_t now_ns;

static void restart(float max_speed)
{
    const tsr_view_picker_params params = {sizeof params, COLUMNS, ROWS, lens.model, max_speed};
    tsr_view_picker_destroy(picker);
    assert_ok(context, tsr_view_picker_create(context, lens.width, lens.height, &params, &picker));
    progress = (tsr_picker_progress){0};
    noise = (random_state){1};
}

/* Corners are given only for a board that is in view, as the detector does. */
static tsr_view_verdict show(board_scene scene, float blur)
{
    tsr_position corners[CORNERS];
    const size_t count = board_corners(context, &lens, &scene, 3, corners) ? CORNERS : 0;
    for (size_t i = 0; i < count; i++) {
        corners[i].x += 0.05f * board_noise(&noise);
        corners[i].y += 0.05f * board_noise(&noise);
    }
    now_ns += 33000000;
    assert_ok(context, tsr_view_picker_update(context, picker, TSR_POINTS(corners, count), blur,
                                              now_ns, &progress));
    return progress.verdict;
}

static board_scene facing(double x, double y)
{
    return board_at(COLUMNS, ROWS, (tsr_vector3){x, y, ahead.z}, 0, 0, 0);
}

static void cells_and_tilts_are_ticked_off(void **state)
{
    (void)state;
    restart(0);
    assert_int_equal(show(facing(50, 0), 0), TSR_VIEW_NO_BOARD);
    assert_true(progress.missing_cells == ALL_CELLS && progress.missing_tilts == 15);
    assert_int_equal(show(facing(-4, -3.5), 1), TSR_VIEW_KEPT);
    assert_true(progress.place == 0 && progress.missing_tilts == 15);
    assert_int_equal(progress.missing_cells, ALL_CELLS - 7 - (7 << TSR_PICKER_GRID));
    for (int32_t side = 0; side < 4; side++) {
        /* A turn about x takes the bottom away, and one about y the left. */
        const double angle = side == 0 || side == 3 ? 30 : -30;
        restart(0);
        show(board_at(COLUMNS, ROWS, ahead, 70 * side, side < 2 ? 0 : angle, side < 2 ? angle : 0),
             1);
        assert_int_equal(progress.missing_tilts, 15 - (1 << side));
    }
}

static void a_board_that_rests_is_one_view_at_its_sharpest(void **state)
{
    (void)state;
    restart(0);
    show(facing(0, 0), 3);
    assert_int_equal(show(facing(0, 0), 1), TSR_VIEW_KEPT);
    const size_t calls = heap_calls();
    tsr_position corners[CORNERS];
    const tsr_position *kept = tsr_view_picker_corners(picker).first;
    for (size_t i = 0; i < CORNERS; i++)
        corners[i] = kept[CORNERS - 1 - i];
    for (int32_t frame = 0; frame < 1000; frame++)
        assert_ok(context, tsr_view_picker_update(context, picker, TSR_POINTS(corners, CORNERS), 1,
                                                  now_ns, &progress));
    assert_true(progress.verdict == TSR_VIEW_NOT_NEEDED && progress.views == 1 &&
                !progress.is_done);
    assert_int_equal(heap_calls(), calls);
}

static void blurred_frames_wait_until_none_is_sharper(void **state)
{
    (void)state;
    restart(0);
    show(facing(0, 0), 0.8f);
    int32_t frames = 0;
    while (show(facing(3, 2), 2.5f) == TSR_VIEW_BLURRED)
        frames++;
    assert_in_range(frames, 30, 90);
    assert_int_equal(progress.views, 2);
}

static void a_moving_board_waits_until_it_is_still(void **state)
{
    (void)state;
    restart(0.1f);
    for (int32_t frame = 0; frame < 10; frame++)
        assert_int_equal(show(facing(0.2 * frame, 0), 1), TSR_VIEW_MOVING);
    assert_int_equal(show(facing(1.81, 0), 1), TSR_VIEW_KEPT);
}

/* Gives the frames until it is done. Only boards left of `most_x` are shown. */
static int32_t wave_board(double most_tilt, float most_x, int32_t most_frames)
{
    random_state random = {7};
    int32_t frames = 0;
    while (frames < most_frames && !progress.is_done) {
        const board_scene scene =
            board_in_view(context, &lens, COLUMNS, ROWS, most_tilt, 0.4, &random);
        tsr_position corners[CORNERS];
        board_corners(context, &lens, &scene, 0, corners);
        bool is_shown = true;
        for (size_t i = 0; i < CORNERS; i++)
            is_shown &= corners[i].x < most_x;
        if (is_shown)
            show(scene, 1);
        frames += is_shown;
    }
    return frames;
}

static void it_ends_when_the_views_determine_the_lens(void **state)
{
    (void)state;
    restart(0);
    assert_true(wave_board(45, INFINITY, 400) < 400);
    assert_true(progress.views >= 12 && !progress.missing_cells);
    const tsr_calibrate_params params = {sizeof params, COLUMNS, ROWS, lens.model, 1};
    tsr_calibration result;
    assert_ok(context, tsr_calibrate(context, tsr_view_picker_corners(picker), lens.width,
                                     lens.height, &params, &result, NULL));
    assert_true(fabs(result.lens.fx / lens.fx - 1) < 0.003);
    assert_int_equal(show(facing(0, 0), 0.1f), TSR_VIEW_NOT_NEEDED);
}

static void cells_out_of_reach_delay_the_end_but_do_not_prevent_it(void **state)
{
    (void)state;
    restart(0);
    assert_in_range(wave_board(45, 500, 2000), 450, 1999);
    assert_true(progress.missing_cells >> (TSR_PICKER_GRID - 1) & 1);
}

static void it_goes_on_asking_for_tilts(void **state)
{
    (void)state;
    restart(0);
    for (int32_t frame = 0; frame < 700; frame++)
        show(facing(frame % 9 - 4, frame % 8 - 3.5), 1);
    assert_true(!progress.is_done && progress.missing_tilts == 15 && progress.missing_cells == 0);
    assert_true(wave_board(45, INFINITY, 100) < 100);
}

static void wrong_arguments_are_named(void **state)
{
    (void)state;
    const tsr_position corners[CORNERS] = {{0}};
    tsr_view_picker *none = picker;
    assert_refused(context, tsr_view_picker_create(context, 640, 0, NULL, &none), "height");
    assert_null(none);
    restart(0);
    assert_refused(context,
                   tsr_view_picker_update(context, picker, TSR_POINTS(corners, 5), 1, 0, &progress),
                   "the board has 28");
    assert_refused(
        context,
        tsr_view_picker_update(context, picker, TSR_POINTS(corners, CORNERS), NAN, 0, &progress),
        "blur");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_and_tilts_are_ticked_off),
        cmocka_unit_test(a_board_that_rests_is_one_view_at_its_sharpest),
        cmocka_unit_test(blurred_frames_wait_until_none_is_sharper),
        cmocka_unit_test(a_moving_board_waits_until_it_is_still),
        cmocka_unit_test(it_ends_when_the_views_determine_the_lens),
        cmocka_unit_test(cells_out_of_reach_delay_the_end_but_do_not_prevent_it),
        cmocka_unit_test(it_goes_on_asking_for_tilts),
        cmocka_unit_test(wrong_arguments_are_named),
    };
    context = one_thread_context();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tsr_view_picker_destroy(picker);
    tsr_context_destroy(context);
    return failures;
}
