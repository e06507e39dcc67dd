#include "tests/support/images.h"

enum {
    WIDTH = 83,
    HEIGHT = 61
};

typedef struct rig {
    tsr_context *context;
    tsr_motion_detector *detector;
    tsr_motion_params params;
    tsr_image frame, mask;
    random_state random;
} rig;

/* What the camera sees. */
typedef struct view {
    bool is_flat;
    tsr_window thing; /* of level 230 */
    int32_t percent;  /* more light */
    int32_t offset, noise, bend;
    tsr_point shift;
} view;

static const tsr_window square = {30, 20, 50, 40};

static rig rig_create(tsr_context *context)
{
    rig made = {context,
                NULL,
                TSR_MOTION_DEFAULTS,
                image_create(WIDTH, HEIGHT, TSR_GRAY8),
                image_create(WIDTH, HEIGHT, TSR_GRAY8),
                {1}};
    assert_ok(context, tsr_motion_detector_create(context, &made.detector));
    return made;
}

static void rig_destroy(const rig *used)
{
    tsr_motion_detector_destroy(used->detector);
    image_destroy(&used->frame);
    image_destroy(&used->mask);
}

/* Tiles of 30 to 149. */
static int32_t ground_at(int32_t x, int32_t y)
{
    const uint32_t tile = (uint32_t)((x + 70) / 7 * 31 + (y + 70) / 5);
    return 30 + (int32_t)((tile * tile * 2654435761u >> 16) % 120);
}

static void paint(rig *on, view seen)
{
    for (int32_t y = 0; y < HEIGHT; y++) {
        uint8_t *row = tsr_row(tsr_iterate(&on->frame), y);
        for (int32_t x = 0; x < WIDTH; x++) {
            int32_t level = seen.is_flat ? 90 : ground_at(x - seen.shift.x, y - seen.shift.y);
            level = window_holds(seen.thing, x, y) ? 230 : level;
            level = level * (100 + seen.percent) / 100 + seen.offset;
            level += seen.bend * level * (255 - level) / 255;
            level += seen.noise ? random_between(&on->random, -seen.noise, seen.noise) : 0;
            row[x] = (uint8_t)(level < 0 ? 0 : level > 255 ? 255 : level);
        }
    }
}

static void show(rig *on, view seen)
{
    paint(on, seen);
    assert_ok(on->context, tsr_motion_detector_update(on->context, on->detector, &on->frame,
                                                      &on->params, &on->mask));
}

/* The pixels in which the mask is not that of the window. */
static int32_t count_wrong(const rig *on, tsr_window expected)
{
    int32_t wrong = 0;
    for (int32_t y = 0; y < HEIGHT; y++) {
        const uint8_t *row = tsr_row(tsr_iterate(&on->mask), y);
        for (int32_t x = 0; x < WIDTH; x++)
            wrong += row[x] != (window_holds(expected, x, y) ? 255 : 0);
    }
    return wrong;
}

static void assert_background(const rig *on, const tsr_image *expected)
{
    const tsr_image *background = tsr_motion_detector_background(on->detector);
    const tsr_image copy = image_create(WIDTH, HEIGHT, TSR_GRAY8);
    assert_ok(on->context, tsr_convert(on->context, background, &copy));
    assert_images_equal(&copy, expected);
    image_destroy(&copy);
}

#define assert_mask(on, window) assert_int_equal(count_wrong(on, window), 0)
#define assert_empty(on) assert_mask(on, (tsr_window){0})

static void the_first_mask_is_empty_and_at_rate_0_a_square_stays(void **state)
{
    rig on = rig_create(*state);
    on.params.rate = 0;
    assert_null(tsr_motion_detector_background(on.detector));
    show(&on, (view){0});
    assert_empty(&on);
    const size_t calls = heap_calls();
    for (int32_t frame = 0; frame < 100; frame++) {
        show(&on, (view){.thing = square});
        assert_mask(&on, square);
    }
    assert_int_equal(heap_calls(), calls);
    paint(&on, (view){0});
    assert_background(&on, &on.frame);
    tsr_motion_detector_reset(on.detector);
    show(&on, (view){.thing = square});
    assert_empty(&on);
    rig_destroy(&on);
}

static void what_stops_is_forgotten_at_the_rate_and_its_ghost_sooner(void **state)
{
    rig on = rig_create(*state);
    on.params.rate = 0.04f;
    show(&on, (view){.is_flat = true});
    for (int32_t frame = 1; frame <= 26; frame++) {
        show(&on, (view){true, square, .noise = 3});
        assert_mask(&on, frame <= 25 ? square : (tsr_window){0});
    }
    for (int32_t frame = 0; frame < 8; frame++)
        show(&on, (view){.is_flat = true});
    assert_empty(&on);
    rig_destroy(&on);
}

static void what_was_in_the_first_frame_leaves_no_ghost(void **state)
{
    rig on = rig_create(*state);
    show(&on, (view){.thing = square});
    for (int32_t frame = 0; frame < 10; frame++)
        show(&on, (view){.noise = 2});
    assert_empty(&on);
    rig_destroy(&on);
}

/* It is the only texture, so it could be taken for a sway of the camera. */
static void a_lone_thing_on_flat_ground_moves(void **state)
{
    rig on = rig_create(*state);
    tsr_window thing = {0};
    for (int32_t x = 2; x < 60; x += 2) {
        thing = (tsr_window){x, 20, x + 14, 40};
        show(&on, (view){.is_flat = true, thing});
    }
    assert_mask(&on, thing);
    rig_destroy(&on);
}

static void noise_and_slow_light_raise_no_alarm(void **state)
{
    rig on = rig_create(*state);
    for (int32_t frame = 0; frame < 40; frame++) {
        show(&on, (view){.percent = -frame / 2, .offset = frame / 3, .noise = 20});
        assert_empty(&on);
    }
    show(&on, (view){.thing = square, .percent = -20, .offset = 13, .noise = 20});
    assert_in_range(count_wrong(&on, square), 0, 20);
    rig_destroy(&on);
}

static void a_thing_is_seen_through_jumps_of_the_exposure(void **state)
{
    static const view jumps[] = {{.percent = 30},
                                 {.percent = -60},
                                 {.offset = 40},
                                 {.percent = -30, .offset = 50},
                                 {.offset = -20}};
    rig on = rig_create(*state);
    for (size_t i = 0; i < 2 * COUNT_OF(jumps); i++) {
        view seen = jumps[i / 2];
        seen.is_flat = i % 2;
        tsr_motion_detector_reset(on.detector);
        show(&on, (view){.is_flat = seen.is_flat});
        seen.thing = square;
        show(&on, seen);
        const int32_t missed = count_wrong(&on, square); /* a jump makes faint parts doubtful */
        assert_in_range(missed, 0, 10);
        assert_int_equal(count_wrong(&on, (tsr_window){0}), 20 * 20 - missed);
    }
    rig_destroy(&on);
}

static void clipped_highlights_come_back_without_an_alarm(void **state)
{
    rig on = rig_create(*state);
    show(&on, (view){.percent = 150});
    show(&on, (view){0});
    assert_empty(&on);
    rig_destroy(&on);
}

static void a_jump_along_a_tone_curve_raises_no_alarm(void **state)
{
    rig on = rig_create(*state);
    show(&on, (view){.thing = square});
    for (int32_t frame = 0; frame < 30; frame++) {
        show(&on, (view){.thing = square, .bend = 1});
        assert_empty(&on);
    }
    rig_destroy(&on);
}

static void a_covered_lens_is_motion(void **state)
{
    rig on = rig_create(*state);
    show(&on, (view){0});
    show(&on, (view){0});
    show(&on, (view){.is_flat = true, .offset = 120});
    assert_mask(&on, tsr_image_window(&on.mask));
    rig_destroy(&on);
}

static void a_blank_start_gives_way_to_the_scene(void **state)
{
    static const int32_t levels[] = {0, 16, 200, 255};
    rig on = rig_create(*state);
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        tsr_motion_detector_reset(on.detector);
        for (int32_t frame = 0; frame < 3; frame++)
            show(&on, (view){.percent = -100, .offset = levels[i]});
        show(&on, (view){0});
        assert_empty(&on);
        show(&on, (view){.thing = square});
        assert_mask(&on, square);
    }
    rig_destroy(&on);
}

static void a_thing_on_black_ground_moves(void **state)
{
    const tsr_window large = {15, 10, 65, 50};
    rig on = rig_create(*state);
    show(&on, (view){true, .offset = -90});
    show(&on, (view){true, large, .offset = -90});
    assert_mask(&on, large);
    rig_destroy(&on);
}

static void a_sway_is_followed_unless_that_is_off(void **state)
{
    static const tsr_point shifts[] = {{0, 0}, {2, 0}, {3, -2}, {0, -1}, {-3, 2}, {-1, 0}};
    rig on = rig_create(*state);
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        show(&on, (view){.shift = shifts[i]});
        assert_empty(&on);
    }
    show(&on, (view){.thing = square, .shift = {1, 1}});
    assert_mask(&on, square);
    on.params.max_sway = 0;
    show(&on, (view){.shift = {3, 1}});
    assert_true(count_wrong(&on, (tsr_window){0}) > 200);
    rig_destroy(&on);
}

static void the_mask_hides_motion(void **state)
{
    rig on = rig_create(*state);
    const tsr_image left = image_flat(WIDTH, HEIGHT, TSR_GRAY8, 0);
    for (int32_t i = 0; i < 40 * HEIGHT; i++)
        image_set(&left, i % 40, i / 40, 1);
    on.params.mask = &left;
    show(&on, (view){0});
    show(&on, (view){.thing = square});
    assert_mask(&on, ((tsr_window){30, 20, 40, 40}));
    image_destroy(&left);
    rig_destroy(&on);
}

static void every_path_gives_the_scalar_bits(void **state)
{
    rig on = rig_create(*state), reference = rig_create(reference_context());
    on.params.rate = reference.params.rate = 0.1f;
    for (int32_t i = 0; i < 24; i++) {
        const view seen = {false,         {i / 12 * 9, 9, 30, 50 - i / 5}, i / 7 * 25, 0, 12, 0,
                           {i % 3, i / 9}};
        show(&on, seen);
        show(&reference, seen);
        assert_images_equal(&on.mask, &reference.mask);
        assert_background(&on, tsr_motion_detector_background(reference.detector));
    }
    rig_destroy(&reference);
    rig_destroy(&on);
}

/* Things come, stay and leave, at the edges too, while the light and the camera jump. */
static void random_scenes_give_the_scalar_bits(void **state)
{
    rig on = rig_create(*state), reference = rig_create(reference_context());
    random_state random = {7};
    view seen = {0};
    for (int32_t i = 0; i < 150; i++) {
        if (i % 15 == 0) {
            const int32_t x = random_between(&random, -20, 70), y = random_between(&random, -9, 40);
            seen.thing = (tsr_window){x, y, x + random_between(&random, 3, 40), y + 25};
            seen.noise = random_between(&random, 0, 9);
            on.params.max_sway = reference.params.max_sway =
                random_between(&random, 0, TSR_MAX_SWAY);
        } else if (i % 20 == 7) {
            seen.percent = random_between(&random, -50, 120);
            seen.bend = random_between(&random, 0, 1);
        } else if (i % 20 == 12) {
            seen.shift =
                (tsr_point){random_between(&random, -3, 3), random_between(&random, -3, 3)};
        }
        show(&on, seen);
        show(&reference, seen);
        assert_images_equal(&on.mask, &reference.mask);
        assert_background(&on, tsr_motion_detector_background(reference.detector));
    }
    rig_destroy(&reference);
    rig_destroy(&on);
}

static void another_size_starts_anew_down_to_one_pixel(void **state)
{
    rig on = rig_create(*state);
    for (int32_t side = 1; side < 20; side += 6) {
        const tsr_image mask = image_create(side, 1 + side / 2, TSR_GRAY8);
        for (int32_t level = 0; level <= 255; level += 255) {
            const tsr_image frame = image_flat(side, mask.height, TSR_GRAY8, level);
            assert_ok(on.context,
                      tsr_motion_detector_update(on.context, on.detector, &frame, NULL, &mask));
            assert_images_equal(&mask, &frame);
            image_destroy(&frame);
        }
        image_destroy(&mask);
    }
    assert_refused(on.context,
                   tsr_motion_detector_update(on.context, on.detector, &on.frame, NULL, &on.frame),
                   "overlaps");
    assert_int_equal(tsr_motion_detector_background(on.detector)->width, 19);
    rig_destroy(&on);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_mask_is_empty_and_at_rate_0_a_square_stays),
        cmocka_unit_test(what_stops_is_forgotten_at_the_rate_and_its_ghost_sooner),
        cmocka_unit_test(what_was_in_the_first_frame_leaves_no_ghost),
        cmocka_unit_test(a_lone_thing_on_flat_ground_moves),
        cmocka_unit_test(noise_and_slow_light_raise_no_alarm),
        cmocka_unit_test(a_thing_is_seen_through_jumps_of_the_exposure),
        cmocka_unit_test(clipped_highlights_come_back_without_an_alarm),
        cmocka_unit_test(a_jump_along_a_tone_curve_raises_no_alarm),
        cmocka_unit_test(a_covered_lens_is_motion),
        cmocka_unit_test(a_blank_start_gives_way_to_the_scene),
        cmocka_unit_test(a_thing_on_black_ground_moves),
        cmocka_unit_test(a_sway_is_followed_unless_that_is_off),
        cmocka_unit_test(the_mask_hides_motion),
        cmocka_unit_test(every_path_gives_the_scalar_bits),
        cmocka_unit_test(random_scenes_give_the_scalar_bits),
        cmocka_unit_test(another_size_starts_anew_down_to_one_pixel),
    };
    return run_on_every_backend(tests);
}
