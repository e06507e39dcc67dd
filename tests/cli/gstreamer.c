/* Video from GStreamer and to it. */
#include "tests/cli/support/video.h"

#define LAUNCH "gst-launch-1.0 -q "

static const int32_t sizes[][2] = {{64, 48}, {66, 50}, {65, 49}, {68, 48}, {1280, 720}};

static void its_y4m_has_the_right_colours_at_any_size(void **state)
{
    (void)state;
    static const char *const formats[] = {"I420", "Y42B", "Y444"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        save_quarters("q.png", sizes[i][0], sizes[i][1]);
        for (size_t k = 0; k < COUNT_OF(formats); k++) {
            run_ok(LAUNCH
                   "filesrc location=q.png ! pngdec ! imagefreeze num-buffers=2 ! videoconvert ! "
                   "video/x-raw,format=%s ! y4menc ! fdsink | " COPY "- -o 'read%%d.ppm'",
                   formats[k]);
            assert_quarters("read1.ppm", sizes[i][0], sizes[i][1], "0123", formats[k]);
        }
    }
}

/* By way of 16 bits, since its quick conversion to 8 is off by up to 5 levels. */
static void it_shows_our_y4m_in_the_right_colours(void **state)
{
    (void)state;
    for (int32_t height = 576; height <= 720; height += 144) {
        save_quarters("q.png", 64, height);
        run_ok(COPY "q.png -o a.y4m && " LAUNCH "filesrc location=a.y4m ! y4mdec ! videoconvert ! "
                    "video/x-raw,format=ARGB64 ! videoconvert dither=none ! video/x-raw,format=RGB "
                    "! pngenc ! filesink location=shown.png");
        assert_quarters("shown.png", 64, height, "0123", "y4mdec");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_y4m_has_the_right_colours_at_any_size),
        cmocka_unit_test(it_shows_our_y4m_in_the_right_colours),
    };
    /* NOLINTNEXTLINE(cert-env33-c): the line is fixed */
    if (system("gst-inspect-1.0 --exists y4menc && gst-inspect-1.0 --exists y4mdec") != 0)
        return skip_suite("GStreamer's tools, or its good and bad plugins, are missing");
    return run_in_scratch_folder(tests);
}
