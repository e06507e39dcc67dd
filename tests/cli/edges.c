/* canny, lines and segments. */
#include "tests/cli/support/shell.h"
#include "tests/support/strokes.h"

static void save_three_rows(void)
{
    const tsr_image edges = image_flat(64, 64, TSR_GRAY8, 0);
    draw_stroke(&edges, 2, 10, 41, 10);
    draw_stroke(&edges, 2, 30, 61, 30);
    draw_stroke(&edges, 2, 50, 51, 50);
    save_picture("rows.png", edges);
}

static void canny_writes_the_library_s_edges(void **state)
{
    (void)state;
    random_state random = {1};
    const tsr_image noise = image_create(50, 40, TSR_GRAY8);
    const tsr_image expected = image_create(50, 40, TSR_GRAY8);
    image_fill_noise(&noise, &random);
    tsr_canny_params params = TSR_CANNY_DEFAULTS;
    params.low = 200;
    params.high = 500;
    params.magnitude = TSR_MAGNITUDE_L2;
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    assert_ok(context, tsr_canny(context, &noise, &params, &expected));
    tsr_context_destroy(context);
    save_picture("noise.png", noise);
    assert_contains(run_ok("tarsier canny noise.png --low 200 --high 500 --l2 -o edges.png"),
                    "edge pixels");
    tsr_image edges = load_picture("edges.png");
    assert_images_equal(&edges, &expected);
    tsr_image_free(&edges);
    image_destroy(&expected);
}

static void lines_come_in_degrees_and_in_the_frame_s_coordinates(void **state)
{
    (void)state;
    save_three_rows();
    run_json("tarsier lines rows.png --edges --votes 35 --max 2 --theta-range 80:100 --json");
    assert_json("/0/lines",
                "[{\"rho\":30,\"theta\":90,\"votes\":60},{\"rho\":50,\"theta\":90,\"votes\":50}]");
    assert_json("/0/truncated", "true");
    run_json("tarsier lines rows.png --edges --votes 45 --roi 1,41,60,20 --theta 2 --json");
    assert_json("/0/lines", "[{\"rho\":50,\"theta\":90,\"votes\":50}]");
    assert_json("/0/truncated", "false");
    assert_contains(run_ok("tarsier lines rows.png --votes 55 --guided --min-distance 4"),
                    "1 line,");
}

static void an_edge_is_whatever_is_not_black(void **state)
{
    (void)state;
    static const tsr_format formats[] = {TSR_GRAY16, TSR_S16, TSR_F32, TSR_RGB};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const bool colored = formats[i] == TSR_RGB;
        const char *path = colored ? "faint.png" : "faint.npy";
        const tsr_image edges = image_create(32, 8, formats[i]);
        const int32_t channels = colored ? 3 : 1;
        for (int32_t y = 0; y < edges.height; y++)
            for (int32_t x = 0; x < channels * edges.width; x++)
                image_set(&edges, x, y, y == 3 && x % channels == channels - 1);
        save_picture(path, edges);
        run_json("tarsier segments %s --edges --roi 0,1,32,7 --json", path);
        assert_json("/0/segments", "[{\"x0\":0,\"y0\":3,\"x1\":31,\"y1\":3,\"votes\":32}]");
    }
    /* In video of limited range, black is 16. */
    run_json("printf 'YUV4MPEG2 W2 H2 F25:1 C420\\nFRAME\\n\\20\\353\\20\\353\\200\\200' |"
             "tarsier lines - --edges --votes 1 --theta-range 90:90 --json");
    assert_json("/0/lines/0/votes", "1");
}

static void max_0_has_no_limit(void **state)
{
    (void)state;
    random_state random = {2};
    const tsr_image edges = image_flat(300, 300, TSR_GRAY8, 0);
    scatter_points(&edges, 0.01f, &random);
    save_picture("points.png", edges);
    const char *command =
        "tarsier lines points.png --edges --votes 1 --rho 0.2 --theta 0.5 --min-distance 0";
    assert_contains(run_ok("%s --max 66000", command), "66000 lines (more exist");
    assert_contains(run_ok("%s --max 0", command), " lines, the best");
}

static void segments_have_ends_and_are_drawn(void **state)
{
    (void)state;
    save_three_rows();
    run_json("tarsier segments rows.png --edges --min-length 45 --roi 1,5,63,59 --json -o out.png");
    assert_json("/0/segments/0", "{\"x0\":2,\"y0\":30,\"x1\":61,\"y1\":30,\"votes\":60}");
    assert_json("/0/segments/1/x1", "51");
    assert_json("/0/segments/2", "absent");
    tsr_image overlay = load_picture("out.png");
    assert_true(image_get(&overlay, 3 * 20, 30) > image_get(&overlay, 3 * 20 + 1, 30) + 100);
    tsr_image_free(&overlay);
    /* Canny finds both sides of each row, which merge. */
    assert_contains(run_ok("tarsier segments rows.png"), "3 segments");
    assert_contains(run_ok("tarsier segments rows.png --theta-range -20:20"), "0 segments");
    const tsr_image mask = image_flat(64, 64, TSR_GRAY8, 0);
    image_set(&mask, 0, 0, 255);
    save_picture("mask.png", mask);
    assert_contains(run_ok("tarsier segments rows.png --mask mask.png"), "0 segments");
}

static void bad_options_are_named(void **state)
{
    (void)state;
    save_three_rows();
    assert_line_fails("tarsier lines rows.png --votes 0", 2, "--votes is 0");
    assert_line_fails("tarsier lines rows.png --rho 0", 2, "--rho is 0");
    assert_line_fails("tarsier lines rows.png --theta nan", 2, "--theta is 'nan'");
    assert_line_fails("tarsier lines rows.png --theta-range 100:80", 2, "--theta-range");
    assert_line_fails("tarsier segments rows.png --edges --guided", 2, "cannot be used together");
    assert_line_fails("tarsier segments rows.png --max-gap -1", 2, "is -1");
    assert_line_fails("tarsier segments rows.png --min-distance 0", 2, "--min-distance is 0");
    assert_line_fails("tarsier canny rows.png --low -1", 2, "low is -1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(canny_writes_the_library_s_edges),
        cmocka_unit_test(lines_come_in_degrees_and_in_the_frame_s_coordinates),
        cmocka_unit_test(an_edge_is_whatever_is_not_black),
        cmocka_unit_test(max_0_has_no_limit),
        cmocka_unit_test(segments_have_ends_and_are_drawn),
        cmocka_unit_test(bad_options_are_named),
    };
    return run_in_scratch_folder(tests);
}
