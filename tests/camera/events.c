/* The recorder of events. */
#include "tests/camera/frames.h"

#include <math.h>
#include <string.h>
#include <tarsier/events.h>

static tsr_error error;

static tsr_event_recorder *create(const char *pattern, float lead_in_s, float lead_out_s,
                                  double fps)
{
    const tsr_event_recorder_params params = {sizeof params, lead_in_s, lead_out_s, fps};
    tsr_event_recorder *recorder = NULL;
    if (tsr_event_recorder_create(pattern, &params, &recorder, &error) != TSR_OK)
        fail_msg("%s", error.text);
    return recorder;
}

/* A frame for each letter, whose level is its place. 'M' has motion, and 'W' is also wider. */
static void play(tsr_event_recorder *recorder, const char *script, int64_t step_ms)
{
    for (int32_t i = 0; script[i]; i++) {
        uint8_t pixels[4];
        memset(pixels, i, sizeof pixels);
        const tsr_image frame = {script[i] == 'W' ? 4 : 2, 1, TSR_GRAY8,
                                 .planes = {{pixels, 4, 0}}};
        assert_int_equal(tsr_event_recorder_update(recorder, &frame, script[i] != '.',
                                                   i * step_ms * 1000000, &error),
                         TSR_OK);
    }
}

static void assert_clip_holds(const char *path, int32_t first, int32_t last)
{
    tsr_camera *camera = open_source(path, NULL);
    const tsr_frame *frame = NULL;
    for (int32_t level = first; level <= last; level++) {
        frame = take_frame(camera);
        assert_int_equal(*(const uint8_t *)frame->image.planes[0].data, level);
        tsr_camera_release(camera, frame);
    }
    assert_int_equal(tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, &error), TSR_END);
    tsr_camera_close(camera);
}

/* With times at the stated rate, without times, and at ten times the stated rate. */
static void each_spell_gets_its_lead_in_and_lead_out(void **state)
{
    (void)state;
    static const int64_t cases[][2] = {{10, 100}, {10, 0}, {1, 100}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_event_recorder *recorder = create("a%d.y4m", 0.3f, 0.2f, (double)cases[i][0]);
        play(recorder, ".......M..M....M", cases[i][1]);
        assert_string_equal(tsr_event_recorder_clip(recorder), "a1.y4m");
        tsr_event_recorder_destroy(recorder);
        assert_clip_holds("a0.y4m", 4, 12);
        assert_clip_holds("a1.y4m", 13, 15);
        assert_true(remove("a0.y4m") == 0 && remove("a1.y4m") == 0);
    }
}

static void another_size_starts_another_clip(void **state)
{
    (void)state;
    tsr_event_recorder *recorder = create("b%d.y4m", 1, 1, 0);
    play(recorder, ".MWW", 100);
    assert_int_equal(tsr_event_recorder_finish(recorder, NULL), TSR_OK);
    assert_null(tsr_event_recorder_clip(recorder));
    assert_clip_holds("b0.y4m", 0, 1);
    assert_clip_holds("b1.y4m", 2, 3);
    tsr_event_recorder_destroy(recorder);
}

static void two_recorders_can_share_a_pattern(void **state)
{
    (void)state;
    write_literal("c0.y4m", "older");
    tsr_event_recorder *first = create("c%d.y4m", 0, 1, 0), *second = create("c%d.y4m", 0, 1, 0);
    play(first, "MM", 100);
    play(second, ".MMM", 100);
    tsr_event_recorder_destroy(first);
    tsr_event_recorder_destroy(second);
    assert_file_holds("c0.y4m", "older");
    assert_clip_holds("c1.y4m", 0, 1);
    assert_clip_holds("c2.y4m", 1, 3);
}

static void mistakes_are_refused_before_any_motion(void **state)
{
    (void)state;
    static const struct {
        const char *pattern;
        float lead_in_s, lead_out_s;
        double fps;
        const char *cause;
    } cases[] = {{"d.y4m", 1, 1, 0, "numbered videos"}, {"d%d.png", 1, 1, 0, "numbered videos"},
                 {NULL, 1, 1, 0, "pattern is NULL"},    {"d%d.y4m", -1, 1, 0, "lead_in_s is -1"},
                 {"d%d.y4m", 1, NAN, 0, "lead_out_s"},  {"d%d.y4m", 1, 1, -1, "fps is -1"}};
    tsr_event_recorder *recorder = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tsr_event_recorder_params params = {sizeof params, cases[i].lead_in_s,
                                                  cases[i].lead_out_s, cases[i].fps};
        assert_error(tsr_event_recorder_create(cases[i].pattern, &params, &recorder, &error),
                     TSR_ERROR_INVALID, error, cases[i].cause);
    }
    assert_error(tsr_event_recorder_create("absent/%d.y4m", NULL, &recorder, &error), TSR_ERROR_IO,
                 error, "absent/0.y4m");
    assert_int_equal(tsr_event_recorder_adjust(recorder, NULL, NULL), TSR_ERROR_INVALID);
    assert_int_equal(tsr_event_recorder_finish(recorder, NULL), TSR_ERROR_INVALID);

    float pixel = 0;
    const tsr_image frames[] = {{0},
                                {1, 1, TSR_F32, .planes = {{&pixel, 4, 0}}},
                                {1, 1, TSR_GRAY8, .planes = {{&pixel, 4, 0}}}};
    static const char *const causes[] = {"no valid", "cannot hold f32", "in memory"};
    recorder = create("d%d.y4m", 60, 1, 2000);
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        assert_error(tsr_event_recorder_update(recorder, &frames[i], false, 0, &error),
                     TSR_ERROR_INVALID, error, causes[i]);
    assert_int_equal(tsr_event_recorder_update(recorder, NULL, false, 0, NULL), TSR_ERROR_INVALID);
    tsr_event_recorder_destroy(recorder);
    assert_int_equal(count_files("d*"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spell_gets_its_lead_in_and_lead_out),
        cmocka_unit_test(another_size_starts_another_clip),
        cmocka_unit_test(two_recorders_can_share_a_pattern),
        cmocka_unit_test(mistakes_are_refused_before_any_motion),
    };
    return run_in_scratch_folder(tests);
}
