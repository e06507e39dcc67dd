/* The chessboard detector, on boards that are rendered through known lenses. */
#include "tests/support/boards.h"
#include "tests/support/images.h"

#include <math.h>

enum {
    WIDTH = 256,
    HEIGHT = 192,
    COLUMNS = 9,
    ROWS = 6,
    CORNERS = COLUMNS * ROWS
};

static const tsr_lens barrel = {WIDTH, HEIGHT, TSR_LENS_PINHOLE, 230, 230,
                                130,   94,     {-0.25, 0.08},    0};
static const tsr_lens fisheye = {WIDTH, HEIGHT, TSR_LENS_FISHEYE, 80, 80, 127, 96, {0.02}, 0};

/* Rendering takes longer than finding, so all back ends share the pictures. */
typedef struct sample {
    tsr_image image;
    tsr_position truth[CORNERS];
} sample;

static sample turned[4], tilted[6], wide[4], poor[4], frontal;

static void render(tsr_context *context, const board_camera *camera, board_scene scene,
                   sample *made)
{
    made->image = image_create(WIDTH, HEIGHT, TSR_GRAY8);
    board_render(context, camera, &scene, &(random_state){5}, &made->image);
    assert_true(board_corners(context, &camera->lens, &scene, 3, made->truth));
}

static void render_samples(tsr_context *context)
{
    random_state random = {16};
    const tsr_vector3 ahead = {0, 0, 15};
    board_camera camera = board_camera_create(context, barrel);
    render(context, &camera, board_at(COLUMNS, ROWS, ahead, 0, 0, 0), &frontal);
    for (size_t i = 0; i < COUNT_OF(turned); i++)
        render(context, &camera, board_at(COLUMNS, ROWS, ahead, 90 * (double)i, 10, 0), &turned[i]);
    for (size_t i = 0; i < COUNT_OF(tilted); i++)
        render(context, &camera, board_in_view(context, &barrel, COLUMNS, ROWS, 55, 0.45, &random),
               &tilted[i]);
    static const float flaws[COUNT_OF(poor)][4] = {
        {30, 220, 2.2f, 2}, {8, 26, 0.7f, 1.5f}, {60, 190, 0.7f, 20}, {220, 30, 0.7f, 2}};
    for (size_t i = 0; i < COUNT_OF(poor); i++) {
        board_scene scene = board_at(COLUMNS, ROWS, ahead, 20, 25, -15);
        scene.black = flaws[i][0], scene.white = flaws[i][1];
        scene.blur = flaws[i][2], scene.noise = flaws[i][3];
        render(context, &camera, scene, &poor[i]);
    }
    board_camera_destroy(&camera);
    camera = board_camera_create(context, fisheye);
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        render(context, &camera, board_in_view(context, &fisheye, COLUMNS, ROWS, 30, 0.5, &random),
               &wide[i]);
    board_camera_destroy(&camera);
}

static size_t find(tsr_context *context, const tsr_image *image, int32_t columns, int32_t rows,
                   tsr_position corners[CORNERS], tsr_chessboard_info *info)
{
    const tsr_chessboard_params params = {sizeof params, columns, rows};
    tsr_count count;
    assert_ok(context, tsr_chessboard(context, image, &params, corners, CORNERS, &count, info));
    return count.stored;
}

/* Corner by corner, so the order must be the board's own; and with the scalar path's bits. */
static void assert_found(tsr_context *context, const sample *seen, bool is_reversed,
                         double most_rms)
{
    tsr_position corners[CORNERS], reference[CORNERS];
    assert_int_equal(find(context, &seen->image, COLUMNS, ROWS, corners, NULL), CORNERS);
    find(reference_context(), &seen->image, COLUMNS, ROWS, reference, NULL);
    assert_memory_equal(corners, reference, sizeof corners);
    double sum = 0;
    for (size_t i = 0; i < CORNERS; i++) {
        const tsr_position truth = seen->truth[is_reversed ? CORNERS - 1 - i : i];
        const double dx = (double)(corners[i].x - truth.x), dy = (double)(corners[i].y - truth.y);
        sum += dx * dx + dy * dy;
    }
    if (!(sqrt(sum / CORNERS) < most_rms))
        fail_msg("the corners are off by %g pixels", sqrt(sum / CORNERS));
}

static void the_same_physical_corner_comes_first_in_all_quarter_turns(void **state)
{
    for (size_t i = 0; i < COUNT_OF(turned); i++)
        assert_found(*state, &turned[i], false, 0.04);
}

static void corners_are_exact_under_tilt_and_through_a_fisheye(void **state)
{
    for (size_t i = 0; i < COUNT_OF(tilted); i++)
        assert_found(*state, &tilted[i], false, 0.04);
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        assert_found(*state, &wide[i], false, 0.06);
}

static void blurred_dark_noisy_and_negative_boards_are_found(void **state)
{
    assert_found(*state, &poor[0], false, 0.1);
    assert_found(*state, &poor[1], false, 0.2);
    assert_found(*state, &poor[2], false, 0.3);
    assert_found(*state, &poor[3], true, 0.05);
    tsr_position corners[CORNERS];
    tsr_chessboard_info info;
    find(*state, &poor[0].image, COLUMNS, ROWS, corners, &info);
    assert_true(info.blur > 1.7f && info.blur < 2.6f);
    find(*state, &frontal.image, COLUMNS, ROWS, corners, &info);
    assert_true(info.blur < 0.7f);
}

/* As on a screen: ties at every corner, and a black of 0. */
static void boards_of_whole_pixels_are_found_at_every_size(void **state)
{
    for (int32_t side = 5; side <= 16; side++) {
        const tsr_image image = image_flat(12 * side, 9 * side, TSR_GRAY8, 255);
        for (int32_t y = side; y < 8 * side; y++)
            for (int32_t x = side; x < 11 * side; x++)
                image_set(&image, x, y, (x / side + y / side) % 2 * 255);
        sample drawn = {.image = image};
        for (int32_t y = 0; y < ROWS; y++)
            for (int32_t x = 0; x < COLUMNS; x++)
                drawn.truth[y * COLUMNS + x] =
                    (tsr_position){(float)((x + 2) * side) - 0.5f, (float)((y + 2) * side) - 0.5f};
        assert_found(*state, &drawn, false, 0.02);
        image_destroy(&image);
    }
}

static void a_board_of_another_size_is_named_but_not_given(void **state)
{
    tsr_position corners[CORNERS];
    tsr_chessboard_info info;
    assert_int_equal(find(*state, &frontal.image, 8, 6, corners, &info), 0);
    assert_true(info.columns == COLUMNS && info.rows == ROWS);
    assert_int_equal(find(*state, &frontal.image, 7, 10, corners, &info), 0);
    assert_true(info.columns == ROWS && info.rows == COLUMNS);
    assert_int_equal(find(*state, &frontal.image, ROWS, COLUMNS, corners, &info), CORNERS);
}

static void a_partly_hidden_board_is_not_found(void **state)
{
    const tsr_image image = image_create(WIDTH, HEIGHT, TSR_GRAY8);
    assert_ok(*state, tsr_convert(*state, &frontal.image, &image));
    const tsr_draw_params filled = {sizeof filled, 1, 0, 1};
    assert_ok(*state, tsr_draw_circle(*state, &image, frontal.truth[2 * COLUMNS - 1], 8,
                                      tsr_color_hex(0x909090), &filled));
    tsr_position corners[CORNERS];
    assert_int_equal(find(*state, &image, COLUMNS, ROWS, corners, NULL), 0);
    assert_int_equal(find(*state, &image, COLUMNS - 1, ROWS, corners, NULL), 0);
    image_destroy(&image);
}

static void other_pictures_hold_no_board_and_need_no_more_memory(void **state)
{
    const tsr_image image = image_flat(WIDTH, HEIGHT, TSR_GRAY8, 90);
    tsr_position corners[CORNERS];
    random_state random = {3};
    assert_int_equal(find(*state, &image, 3, 3, corners, NULL), 0);
    const size_t calls = heap_calls();
    image_fill_noise(&image, &random);
    assert_int_equal(find(*state, &image, 4, 3, corners, NULL), 0);
    image_fill_shapes(&image, &random);
    assert_int_equal(find(*state, &image, 3, 3, corners, NULL), 0);
    assert_int_equal(find(*state, &frontal.image, COLUMNS, ROWS, corners, NULL), CORNERS);
    assert_int_equal(heap_calls(), calls);
    image_destroy(&image);
}

static void a_short_list_gets_the_first_corners(void **state)
{
    tsr_position all[CORNERS], few[3] = {[2] = {-1, -1}};
    tsr_count count;
    find(*state, &frontal.image, COLUMNS, ROWS, all, NULL);
    assert_ok(*state, tsr_chessboard(*state, &frontal.image, NULL, few, 2, &count, NULL));
    assert_true(count.stored == 2 && count.more && few[2].x == -1);
    assert_memory_equal(few, all, 2 * sizeof *few);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_physical_corner_comes_first_in_all_quarter_turns),
        cmocka_unit_test(corners_are_exact_under_tilt_and_through_a_fisheye),
        cmocka_unit_test(blurred_dark_noisy_and_negative_boards_are_found),
        cmocka_unit_test(boards_of_whole_pixels_are_found_at_every_size),
        cmocka_unit_test(a_board_of_another_size_is_named_but_not_given),
        cmocka_unit_test(a_partly_hidden_board_is_not_found),
        cmocka_unit_test(other_pictures_hold_no_board_and_need_no_more_memory),
        cmocka_unit_test(a_short_list_gets_the_first_corners),
    };
    tsr_context *context = one_thread_context();
    render_samples(context);
    tsr_context_destroy(context);
    return run_on_every_backend(tests);
}
