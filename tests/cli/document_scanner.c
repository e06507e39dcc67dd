#include "tests/cli/support/shell.h"

#include <math.h>
#include <stdlib.h>

typedef struct lighting {
    double ground, shadow; /* the ground's level, and the light on the page's lowest third */
    int32_t noise;
    bool is_cluttered; /* the page has a crease, a white cup touches it, and a pen lies across */
} lighting;

/* A page from 0 to 1 each way, with a black square at its top left and lines of print below. */
static double level_on_page(double u, double v, lighting light)
{
    if (light.is_cluttered && u > 0.8 && u < 1.3 && fabs(v - 0.35) < 0.015)
        return 20;
    if (light.is_cluttered && (hypot(u - 0.6, v + 0.05) < 0.16 && v < 0))
        return 240;
    if (light.is_cluttered && u > 0 && u < 1 && fabs(v - 0.55) < 0.008)
        return 60;
    if (u < 0 || u > 1 || v < 0 || v > 1)
        return light.ground;
    const bool is_square = u > 0.1 && u < 0.3 && v > 0.1 && v < 0.3;
    const bool is_print = u > 0.1 && u < 0.9 && v > 0.4 && v < 0.9 && fmod(v, 0.1) < 0.03;
    return (is_square || is_print ? 30 : 220 - 40 * u) * (v > 0.65 ? light.shadow : 1);
}

/* Each row of `m` takes a pixel to u w, v w and w. A bright coin lies beside the page. */
static void save_photo(const double m[9], lighting light)
{
    random_state random = {1};
    const tsr_image photo = image_create(320, 240, TSR_GRAY8);
    for (int32_t y = 0; y < 240; y++) {
        for (int32_t x = 0; x < 320; x++) {
            const double w = m[6] * x + m[7] * y + m[8];
            const double level = level_on_page((m[0] * x + m[1] * y + m[2]) / w,
                                               (m[3] * x + m[4] * y + m[5]) / w, light);
            image_set(&photo, x, y,
                      (hypot(x - 300, y - 20) < 12 ? 230 : round(level)) +
                          random_between(&random, -light.noise, light.noise));
        }
    }
    save_picture("photo.png", photo);
}

static void a_tilted_page_comes_out_upright_in_any_light(void **state)
{
    (void)state;
    static const tsr_point unit[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const tsr_point pages[][4] = {{{100, 30}, {220, 40}, {260, 215}, {50, 200}},
                                         {{40, 80}, {190, 10}, {270, 150}, {110, 230}},
                                         {{120, 10}, {250, 70}, {170, 225}, {30, 150}}};
    static const lighting lights[] = {
        {70, 1, 20, false}, {150, 1, 5, false}, {50, 0.45, 5, false}, {90, 0.8, 8, true}};
    for (size_t k = 0; k < COUNT_OF(pages) * COUNT_OF(lights); k++) {
        const size_t n = k % COUNT_OF(pages);
        double matrix[9];
        assert_int_equal(
            tsr_homography_from_quad(TSR_POINTS(pages[n], 4), TSR_POINTS(unit, 4), matrix, NULL),
            TSR_OK);
        save_photo(matrix, lights[k / COUNT_OF(pages)]);
        const char *text = run_ok("document_scanner photo.png page.png");
        for (size_t i = 0; i < 8; i++) {
            char *end = NULL;
            assert_true(labs(strtol(text, &end, 10) -
                             (i % 2 ? pages[n][i / 2].y : pages[n][i / 2].x)) <= 3);
            text = end + 1;
        }
        tsr_image page = load_picture("page.png");
        assert_true(image_get(&page, page.width / 5, page.height / 5) < 60);
        assert_true(image_get(&page, page.width * 4 / 5, page.height / 5) > 150);
        tsr_image_free(&page);
    }
}

static void the_command_finds_the_same_page(void **state)
{
    (void)state;
    save_photo((const double[]){0.006, 0.001, -0.6, -0.001, 0.006, -0.1, 0, 0, 1},
               (lighting){70, 1, 5, true});
    run_ok("tarsier warp photo.png --quad $(document_scanner photo.png page.png) -o given.png");
    assert_contains(run_ok("tarsier warp photo.png --quad auto -o found.png"), "from --quad ");
    run_ok("cmp given.png found.png");
    run_json("tarsier warp photo.png --quad auto --roi 40,10,270,230 --to 21x30 --json");
    assert_in_range(strtol(json_at("/0/quad/0"), NULL, 10), 92, 98);
    assert_in_range(strtol(json_at("/0/quad/1"), NULL, 10), 29, 35);
    assert_true(strtod(json_at("/0/score"), NULL) > 0.8);
    assert_json("/0/output_height", "30");
    save_picture("dark.png", image_flat(1, 1, TSR_GRAY8, 0));
    assert_line_fails("tarsier warp photo.png dark.png --quad auto", 1, "dark.png: no page");
}

static void each_numbered_picture_has_a_page_of_its_own(void **state)
{
    (void)state;
    save_photo((const double[]){0.006, 0.001, -0.6, -0.001, 0.006, -0.1, 0, 0, 1},
               (lighting){70, 1, 5, false});
    run_ok("cp photo.png scan0.png && tarsier convert photo.png --flip h -o scan1.png");
    run_ok("tarsier warp scan%%d.png --quad auto --to 21x30 -o page%%d.png");
    run_ok("tarsier warp scan1.png --quad auto --to 21x30 -o alone.png && cmp alone.png page1.png");
}

static void without_a_page_it_says_so(void **state)
{
    (void)state;
    save_picture("dark.png", image_flat(64, 48, TSR_GRAY8, 0));
    assert_line_fails("document_scanner dark.png out.png", 1, "no page");
    const tsr_image plate = image_create(100, 100, TSR_GRAY8);
    for (int32_t y = 0; y < 100; y++)
        for (int32_t x = 0; x < 100; x++)
            image_set(&plate, x, y, hypot(x - 50, y - 50) < 40 ? 200 : 20);
    save_picture("plate.png", plate);
    assert_line_fails("document_scanner plate.png out.png", 1, "four corners");
    assert_line_fails("document_scanner absent.png out.png", 1, "absent.png");
    assert_int_equal(count_files("out.png"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tilted_page_comes_out_upright_in_any_light),
        cmocka_unit_test(the_command_finds_the_same_page),
        cmocka_unit_test(each_numbered_picture_has_a_page_of_its_own),
        cmocka_unit_test(without_a_page_it_says_so),
    };
    return run_in_scratch_folder(tests);
}
