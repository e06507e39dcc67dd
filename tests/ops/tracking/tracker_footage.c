/* What real cameras do to frames. tests/conformance/tracker.cpp does the same to photos. */
#include "tests/support/waves.h"

#include <math.h>

enum {
    WIDTH = 320,
    HEIGHT = 200,
    MARGIN = 64, /* of the scene around a frame */
    MOST = 80
};

typedef struct shot {
    tsr_point shift, blur; /* the blur is a box that reaches this far to each side */
    double gain;
    int32_t noise; /* the most */
} shot;

static const shot clean = {.gain = 1, .noise = 2};
static const tsr_point scene_size = {WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN};

static tsr_image scene_of_blocks(void)
{
    random_state random = {1};
    const tsr_image scene = image_flat(scene_size.x, scene_size.y, TSR_GRAY8, 128);
    for (int32_t i = 0; i < 900; i++) {
        const int32_t side = 40 - i / 25;
        const int32_t x = random_between(&random, 0, scene.width - side);
        const int32_t y = random_between(&random, 0, scene.height - side);
        image_fill_window(&scene, (tsr_window){x, y, x + side, y + side},
                          random_between(&random, 20, 235));
    }
    return scene;
}

static double blurred_at(const tsr_image *scene, int32_t x, int32_t y, tsr_point reach)
{
    int32_t total = 0;
    for (int32_t j = -reach.y; j <= reach.y; j++) {
        const uint8_t *row = tsr_row(tsr_iterate(scene), y + j);
        for (int32_t i = -reach.x; i <= reach.x; i++)
            total += row[x + i];
    }
    return (double)total / ((2 * reach.x + 1) * (2 * reach.y + 1));
}

static tsr_image take(const tsr_image *scene, shot how, random_state *random)
{
    const tsr_image frame = image_create(WIDTH, HEIGHT, TSR_GRAY8);
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            const double light =
                blurred_at(scene, x + MARGIN - how.shift.x, y + MARGIN - how.shift.y, how.blur);
            image_set(&frame, x, y,
                      round(10 + how.gain * light) + random_between(random, -how.noise, how.noise));
        }
    }
    return frame;
}

static void track(tsr_context *context, const tsr_image frames[2], tsr_track tracks[2][MOST])
{
    tsr_tracker *tracker = NULL;
    assert_ok(context, tsr_tracker_create(context, MOST, &tracker));
    for (size_t i = 0; i < 2; i++) {
        tsr_count count;
        assert_ok(context,
                  tsr_tracker_update(context, tracker, &frames[i], NULL, tracks[i], MOST, &count));
        assert_int_equal(count.stored, MOST);
    }
    tsr_tracker_destroy(tracker);
}

/* Nine in ten of the tracks that stay in view must be followed, and none to a wrong place. */
static void assert_follows(tsr_context *context, tsr_image scene, shot first, shot second,
                           float tolerance)
{
    random_state random = {2};
    const tsr_image frames[2] = {take(&scene, first, &random), take(&scene, second, &random)};
    tsr_track tracks[2][MOST], expected[2][MOST];
    track(context, frames, tracks);
    track(reference_context(), frames, expected);
    assert_memory_equal(tracks, expected, sizeof tracks);
    int32_t in_view = 0, followed = 0;
    for (size_t i = 0; i < MOST; i++) {
        in_view += window_holds(tsr_image_window(frames), (int32_t)tracks[0][i].x + second.shift.x,
                                (int32_t)tracks[0][i].y + second.shift.y);
        const tsr_track *now = &tracks[1][i];
        const float error = hypotf(now->x - now->previous_x - (float)second.shift.x,
                                   now->y - now->previous_y - (float)second.shift.y);
        if (now->age > 0 && error > tolerance)
            fail_msg("the track at %g, %g is %g off", (double)now->x, (double)now->y,
                     (double)error);
        followed += now->age > 0;
    }
    assert_in_range(followed, in_view * 9 / 10, in_view);
    image_destroy(&frames[0]);
    image_destroy(&frames[1]);
    image_destroy(&scene);
}

static void survives_a_shake(void **state)
{
    assert_follows(*state, scene_of_blocks(), clean, (shot){{6, 0}, {6, 0}, 1, 2}, 2);
}

static void survives_a_change_of_focus(void **state)
{
    assert_follows(*state, scene_of_blocks(), (shot){{0, 0}, {3, 3}, 1, 2},
                   (shot){{3, -2}, {0, 0}, 1, 2}, 1);
}

static void survives_the_night(void **state)
{
    assert_follows(*state, scene_of_blocks(), (shot){{0, 0}, {0, 0}, 0.1, 5},
                   (shot){{6, 0}, {0, 0}, 0.1, 5}, 1);
}

static void follows_a_pan_of_60_pixels(void **state)
{
    assert_follows(*state, scene_of_blocks(), clean, (shot){{-60, 4}, {0, 0}, 1, 2}, 1);
}

static void takes_the_nearest_match_on_a_checker(void **state)
{
    for (int32_t side = 5; side <= 7; side++) {
        const tsr_image scene = image_create(scene_size.x, scene_size.y, TSR_GRAY8);
        for (int32_t y = 0; y < scene.height; y++)
            for (int32_t x = 0; x < scene.width; x++)
                image_set(&scene, x, y, (x / side + y / side) % 2 ? 190 : 60);
        assert_follows(*state, scene, (shot){{0, 0}, {1, 1}, 1, 4}, (shot){{2, 1}, {1, 1}, 1, 4},
                       1);
    }
}

/* Otherwise the upper cells would take their half of the tracks, from the noise. */
static void starts_no_track_on_a_noisy_sky_while_corners_are_left(void **state)
{
    const tsr_image scene = scene_of_blocks();
    image_fill_window(&scene, (tsr_window){0, 0, scene.width, scene.height / 2}, 200);
    assert_follows(*state, scene, (shot){{0, 0}, {0, 0}, 0.2, 5}, (shot){{2, 1}, {0, 0}, 0.2, 5},
                   1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survives_a_shake),
        cmocka_unit_test(survives_a_change_of_focus),
        cmocka_unit_test(survives_the_night),
        cmocka_unit_test(follows_a_pan_of_60_pixels),
        cmocka_unit_test(takes_the_nearest_match_on_a_checker),
        cmocka_unit_test(starts_no_track_on_a_noisy_sky_while_corners_are_left),
    };
    return run_on_every_backend(tests);
}
