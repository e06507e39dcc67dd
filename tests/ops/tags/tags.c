#include "tests/support/images.h"
#include "tests/support/tag_scenes.h"

#include <math.h>
#include <string.h>

enum {
    ROOM = 600
};

static tsr_tag tags[ROOM];

static tsr_tags_params params_for(int32_t families)
{
    tsr_tags_params params = TSR_TAGS_DEFAULTS;
    params.families = families;
    return params;
}

static size_t find(tsr_context *context, const tsr_image *image, tsr_tags_params params)
{
    tsr_count count;
    assert_ok(context, tsr_tags(context, image, &params, tags, ROOM, &count));
    assert_false(count.more);
    return count.stored;
}

static size_t find_36h11(tsr_context *context, const tsr_image *image)
{
    return find(context, image, (tsr_tags_params)TSR_TAGS_DEFAULTS);
}

static void assert_at(tsr_position point, double x, double y, double tolerance)
{
    if (!(hypot((double)point.x - x, (double)point.y - y) <= tolerance))
        fail_msg("(%g, %g) is not (%g, %g)", (double)point.x, (double)point.y, x, y);
}

static void fill(const tsr_image *image, tsr_window window, uint8_t level)
{
    for (int32_t y = window.y0; y < window.y1; y++)
        memset((uint8_t *)tsr_row(tsr_iterate(image), y) + window.x0, level,
               (size_t)tsr_window_width(window));
}

/* Its black square covers the pixels 20 to 99. */
static tsr_image plain_tag(int32_t id)
{
    const tsr_image image = image_flat(120, 120, TSR_GRAY8, 255);
    draw_plain_tag(&image, TSR_TAG_36H11, id, 20, 20, 10);
    return image;
}

static void corners_lie_between_the_pixels(void **state)
{
    const tsr_image image = plain_tag(586);
    assert_int_equal(find_36h11(*state, &image), 1);
    assert_true(tags->family == TSR_TAG_36H11 && tags->id == 586 && tags->hamming == 0);
    assert_at(tags->corners[0], 19.5, 19.5, 0.001);
    assert_at(tags->corners[1], 99.5, 19.5, 0.001);
    assert_at(tags->corners[2], 99.5, 99.5, 0.001);
    assert_at(tags->corners[3], 19.5, 99.5, 0.001);
    assert_at((tsr_position){tags->x, tags->y}, 59.5, 59.5, 0.001);
    assert_float_equal(tags->margin, 127.5f, 0.01f);
    image_destroy(&image);
}

static void the_first_corner_turns_with_the_tag(void **state)
{
    for (tsr_tag_family family = 0; family < TSR_TAG_FAMILY_COUNT; family++) {
        const int32_t id = tsr_tag_id_count(family) - 1;
        tsr_image image = image_flat(41, 41, TSR_GRAY8, 255);
        draw_plain_tag(&image, family, id, 5, 9, 3);
        tsr_position first = {4.5f, 8.5f};
        for (int32_t turns = 0; turns < 4; turns++) {
            assert_int_equal(find(*state, &image, params_for(TSR_ALL_TAG_FAMILIES)), 1);
            assert_true(tags->family == family && tags->id == id);
            assert_at(tags->corners[0], (double)first.x, (double)first.y, 0.01);
            const tsr_image turned = image_create(41, 41, TSR_GRAY8);
            for (int32_t i = 0; i < 41 * 41; i++)
                image_set(&turned, 40 - i / 41, i % 41, image_get(&image, i % 41, i / 41));
            first = (tsr_position){40 - first.y, first.x};
            image_destroy(&image);
            image = turned;
        }
        image_destroy(&image);
    }
}

/* From a pixel for each cell, to a tag whose margin the frame has all but cut off. */
static void any_size_and_a_tight_frame_will_do(void **state)
{
    static const int32_t cells_and_margins[][2] = {{1, 1}, {2, 2}, {10, 1}, {37, 3}, {25, 70}};
    for (size_t i = 0; i < COUNT_OF(cells_and_margins); i++) {
        const int32_t cell = cells_and_margins[i][0], margin = cells_and_margins[i][1];
        const int32_t end = 8 * cell + margin;
        const tsr_image image = image_flat(end + margin, end + margin, TSR_GRAY8, 255);
        draw_plain_tag(&image, TSR_TAG_36H11, 5, margin, margin, cell);
        assert_int_equal(find_36h11(*state, &image), 1);
        assert_at(tags->corners[0], margin - 0.5, margin - 0.5, 0.01);
        assert_at(tags->corners[2], end - 0.5, end - 0.5, 0.01);
        image_destroy(&image);
    }
}

static void the_widest_and_the_smallest_images_work(void **state)
{
    const tsr_image wide = image_flat(TSR_MAX_SIDE, 20, TSR_GRAY8, 255);
    draw_plain_tag(&wide, TSR_TAG_36H11, 9, TSR_MAX_SIDE - 17, 2, 2);
    assert_int_equal(find_36h11(*state, &wide), 1);
    assert_at(tags->corners[2], TSR_MAX_SIDE - 1.5, 17.5, 0.02);
    image_destroy(&wide);
    random_state random = {3};
    for (int32_t side = 1; side < 36; side++) {
        const tsr_image image = image_create(side, 1 + side * 7 % 36, TSR_GRAY8);
        image_fill_noise(&image, &random);
        assert_int_equal(find(*state, &image, params_for(TSR_ALL_TAG_FAMILIES)), 0);
        image_destroy(&image);
    }
}

static void wrong_bits_are_corrected_up_to_the_limit(void **state)
{
    const tsr_image image = plain_tag(33);
    tsr_tags_params params = TSR_TAGS_DEFAULTS;
    for (int32_t wrong = 1; wrong <= 3; wrong++) {
        const int32_t at = 20 + 20 * wrong;
        fill(&image, (tsr_window){at, at, at + 10, at + 10},
             (uint8_t)(255 - image_get(&image, at, at)));
        params.max_hamming = wrong - 1;
        assert_int_equal(find(*state, &image, params), 0);
        params.max_hamming = wrong;
        assert_int_equal(find(*state, &image, params), 1);
        assert_true(tags->id == 33 && tags->hamming == wrong);
    }
    image_destroy(&image);
}

static void the_parameters_leave_tags_out(void **state)
{
    const tsr_image image = plain_tag(50);
    for (int32_t i = 0; i < 120 * 120; i++)
        image_set(&image, i % 120, i / 120, image_get(&image, i % 120, i / 120) > 0 ? 106 : 100);
    tsr_tags_params params = TSR_TAGS_DEFAULTS;
    params.max_id = 50;
    params.min_contrast = 6;
    assert_int_equal(find(*state, &image, params), 1);
    params.min_contrast = 7;
    assert_int_equal(find(*state, &image, params), 0);
    params.min_contrast = 6;
    params.max_id = 49;
    assert_int_equal(find(*state, &image, params), 0);
    const int32_t others = TSR_ALL_TAG_FAMILIES - TSR_TAG_FAMILY_BIT(TSR_TAG_36H11);
    assert_int_equal(find(*state, &image, params_for(others)), 0);
    image_destroy(&image);
}

/* As for OpenCV's DICT_4X4_50 and DICT_4X4_100. The shadow's edge runs through the tag. */
static void fewer_ids_let_a_shaded_tag_pass(void **state)
{
    const tsr_image image = image_flat(80, 80, TSR_GRAY8, 255);
    draw_plain_tag(&image, TSR_TAG_ARUCO_4X4, 23, 16, 16, 8);
    for (int32_t y = 0; y < 80; y++)
        for (int32_t x = 0; x < 80; x++)
            image_set(&image, x, y, (20 + image_get(&image, x, y) * 3 / 4) / (x < 44 ? 1 : 3));
    tsr_tags_params params = params_for(TSR_TAG_FAMILY_BIT(TSR_TAG_ARUCO_4X4));
    for (params.max_id = 49; params.max_id <= 99; params.max_id += 50) {
        assert_int_equal(find(*state, &image, params), 1);
        assert_int_equal(tags->id, 23);
    }
    image_destroy(&image);
}

/* Squares without a wanted code are given up, but only in their own place and frame. */
static void strangers_hide_no_tag(void **state)
{
    const tsr_image image = image_flat(218, 56, TSR_GRAY8, 255);
    for (int32_t turn = 0; turn < 3; turn++) {
        for (int32_t id = 0; id < 36; id++)
            draw_plain_tag(&image, id % 3 == turn ? TSR_TAG_36H11 : TSR_TAG_ARUCO_6X6, id,
                           2 + id % 12 * 18, 2 + id / 12 * 18, 2);
        assert_int_equal(find_36h11(*state, &image), 12);
        for (size_t i = 0; i < 12; i++)
            assert_int_equal(tags[i].id % 3, turn);
    }
    image_destroy(&image);
}

/* Two tags have one id, and the smallest lies in a black cell of the largest. */
static void the_largest_come_first(void **state)
{
    const tsr_image image = image_flat(300, 270, TSR_GRAY8, 90);
    draw_plain_tag(&image, TSR_TAG_36H11, 7, 266, 10, 3);
    draw_plain_tag(&image, TSR_TAG_36H11, 7, 26, 26, 26);
    draw_plain_tag(&image, TSR_TAG_36H11, 8, 31, 31, 1);
    assert_int_equal(find_36h11(*state, &image), 3);
    assert_true(tags[0].id == 7 && tags[1].id == 7 && tags[2].id == 8 && tags[1].x > 266);
    tsr_count count;
    assert_ok(*state, tsr_tags(*state, &image, NULL, tags + 3, 2, &count));
    assert_true(count.stored == 2 && count.more);
    assert_memory_equal(tags + 3, tags, 2 * sizeof *tags);
    assert_ok(*state, tsr_tags(*state, &image, NULL, NULL, 0, &count));
    assert_true(count.stored == 0 && count.more);
    image_destroy(&image);
}

/* As on a ChArUco board or a grid of tags. */
static void squares_may_touch_the_corners(void **state)
{
    const tsr_image image = plain_tag(12);
    for (int32_t i = 0; i < 4; i++) {
        const int32_t x = i % 2 ? 99 : 0, y = i / 2 ? 99 : 0;
        fill(&image, (tsr_window){x, y, x + 21, y + 21}, 0);
    }
    assert_int_equal(find_36h11(*state, &image), 1);
    assert_at(tags->corners[0], 19.5, 19.5, 0.05);
    image_destroy(&image);
}

static void a_crowd_needs_no_more_memory_than_a_blank_frame(void **state)
{
    const tsr_image image = image_flat(218, 182, TSR_GRAY8, 255);
    assert_int_equal(find_36h11(*state, &image), 0);
    for (int32_t id = 0; id < 120; id++)
        draw_plain_tag(&image, TSR_TAG_36H11, id, 2 + id % 12 * 18, 2 + id / 12 * 18, 2);
    const size_t before = heap_calls();
    assert_int_equal(find_36h11(*state, &image), 120);
    assert_int_equal(heap_calls(), before);
    for (const tsr_tag *tag = tags; tag < tags + 120; tag++) {
        const int32_t column = tag->id % 12, row = tag->id / 12;
        assert_at(tag->corners[0], 1.5 + column * 18, 1.5 + row * 18, 0.01);
    }
    image_destroy(&image);
}

static void clutter_holds_no_tag(void **state)
{
    const tsr_image image = image_create(203, 151, TSR_GRAY8);
    random_state random = {5};
    image_fill_shapes(&image, &random);
    assert_int_equal(find(*state, &image, params_for(TSR_ALL_TAG_FAMILIES)), 0);
    for (int32_t block = 1; block <= 3; block++) {
        for (int32_t y = 0; y + block <= image.height; y += block)
            for (int32_t x = 0; x + block <= image.width; x += block)
                fill(&image, (tsr_window){x, y, x + block, y + block},
                     (uint8_t)random_bits(&random));
        assert_int_equal(find(*state, &image, params_for(TSR_ALL_TAG_FAMILIES)), 0);
    }
    image_destroy(&image);
}

/* The mean distance of the corners, after checking that the tag is one of the true ones. */
static double error_of(const tsr_tag *tag, const tsr_tag *truth, size_t count)
{
    double least = HUGE_VAL;
    for (const tsr_tag *real = truth; real < truth + count; real++) {
        double sum = 0;
        for (size_t i = 0; i < 4; i++)
            sum += hypot((double)(tag->corners[i].x - real->corners[i].x),
                         (double)(tag->corners[i].y - real->corners[i].y));
        if (real->id == tag->id && real->family == tag->family)
            least = fmin(least, sum / 4);
    }
    assert_true(least < 3);
    return least;
}

/* The scenes are drawn once, and serve every back end. tests/conformance has many more. */
static void hard_scenes_give_close_corners_and_the_same_bits(void **state)
{
    static uint8_t pixels[16][240 * 320];
    static tsr_tag truth[16][MOST_SCENE_TAGS];
    static size_t counts[16];
    size_t drawn = 0, close = 0;
    for (size_t k = 0; tag_scene_kinds[k].name; k++) {
        const tsr_tag_family family = (tsr_tag_family)(k % TSR_TAG_FAMILY_COUNT);
        const tsr_tags_params params = params_for(TSR_TAG_FAMILY_BIT(family));
        const tsr_image image = tsr_image_wrap(pixels[k], 320, 240, 0, TSR_GRAY8);
        if (counts[k] == 0) {
            memset(pixels[k], 70, sizeof pixels[k]);
            counts[k] =
                draw_tag_scene(&image, &tag_scene_kinds[k], family, &(random_state){k}, truth[k]);
        }
        tsr_tag expected[MOST_SCENE_TAGS];
        tsr_count count;
        assert_ok(reference_context(), tsr_tags(reference_context(), &image, &params, expected,
                                                MOST_SCENE_TAGS, &count));
        assert_int_equal(find(*state, &image, params), count.stored);
        assert_memory_equal(tags, expected, count.stored * sizeof *tags);
        drawn += counts[k];
        for (size_t i = 0; i < count.stored; i++)
            close += error_of(&tags[i], truth[k], counts[k]) < 0.5;
    }
    assert_true(close >= drawn * 3 / 4);
}

/* Blur merges the edge of a grey margin with that of the lighter ground, which pulls it outwards.
 */
static void a_blurred_tag_on_lighter_ground_keeps_its_size(void **state)
{
    const tag_scene_kind kind = {"",     {60, 60},   {0, 30},    {3.5f, 3.5f},
                                 {0, 0}, {100, 100}, .margin = 1};
    const tsr_image image = image_flat(330, 110, TSR_GRAY8, 190);
    tsr_tag truth[MOST_SCENE_TAGS];
    assert_int_equal(draw_tag_scene(&image, &kind, TSR_TAG_36H11, &(random_state){1}, truth), 3);
    assert_int_equal(find_36h11(*state, &image), 3);
    for (size_t i = 0; i < 3; i++)
        assert_true(error_of(&tags[i], truth, 3) < 0.4);
    image_destroy(&image);
}

static void wrong_arguments_are_named(void **state)
{
    const tsr_image color = image_create(8, 8, TSR_RGB), gray = plain_tag(0);
    const tsr_tags_params none = params_for(0);
    tsr_count count;
    assert_refused(*state, tsr_tags(*state, &gray, &none, tags, 1, &count), "families");
    assert_refused(*state, tsr_tags(*state, &color, NULL, tags, 1, &count), "source");
    assert_refused(*state, tsr_tags(*state, &gray, NULL, NULL, 1, &count), "tags");
    assert_refused(*state, tsr_tags(*state, &gray, NULL, tags, 1, NULL), "count");
    image_destroy(&color);
    image_destroy(&gray);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corners_lie_between_the_pixels),
        cmocka_unit_test(the_first_corner_turns_with_the_tag),
        cmocka_unit_test(any_size_and_a_tight_frame_will_do),
        cmocka_unit_test(the_widest_and_the_smallest_images_work),
        cmocka_unit_test(wrong_bits_are_corrected_up_to_the_limit),
        cmocka_unit_test(the_parameters_leave_tags_out),
        cmocka_unit_test(fewer_ids_let_a_shaded_tag_pass),
        cmocka_unit_test(strangers_hide_no_tag),
        cmocka_unit_test(the_largest_come_first),
        cmocka_unit_test(squares_may_touch_the_corners),
        cmocka_unit_test(a_crowd_needs_no_more_memory_than_a_blank_frame),
        cmocka_unit_test(clutter_holds_no_tag),
        cmocka_unit_test(hard_scenes_give_close_corners_and_the_same_bits),
        cmocka_unit_test(a_blurred_tag_on_lighter_ground_keeps_its_size),
        cmocka_unit_test(wrong_arguments_are_named)};
    return run_on_every_backend(tests);
}
