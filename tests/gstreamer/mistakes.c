/* Wrong settings, lost files and damaged frames. */
#include "tests/gstreamer/support/rig.h"

#include <string.h>

static const clip *const video = &clips[YUV];

static const struct {
    const char *element, *settings, *cause; /* the element works without those settings */
    bool needs_a_frame;
} mistakes[] = {
    {"tarsiertags", "family=36h12", "family has '36h12'", false},
    {"tarsiertags", "lens=lens.yaml", "lens needs tag-size", false},
    {"tarsiertags", "tag-size=0.1", "tag-size needs lens", false},
    {"tarsiertags", "lens=lens.yaml tag-size=1e-9", "1e-6 to 1e6", false},
    {"tarsiertags", "lens=absent\xff.yaml tag-size=0.1", "absent", false},
    {"tarsiertags", "lens-camera=1", "lens-camera needs lens", false},
    {"tarsiertags", "roi=1,2,3", "X,Y,W,H", false},
    {"tarsiertags", "roi=300,0,30,30", "outside the video, which is 322x242", true},
    {"tarsierblobs max=5", "hsv=%s%n", "hsv is '%s%n'", false},
    {"tarsierblobs max=5", "range=9:3", "must rise", false},
    {"tarsierblobs max=5", "range=0:256", "0 to 255", true},
    {"tarsierblobs max=5", "range=0:65536", "to 65535", false},
    {"tarsierblobs max=5", "range=0:9 " RED, "only one of", false},
    {"tarsierblobs max=5", "open=4", "open is 4; it must be odd", false},
    {"tarsierblobs max=5", "class=1", "class needs model", false},
    {"tarsierblobs max=5", "model=colors.model", "model needs class", false},
    {"tarsierblobs max=5", "model=colors.model class=4", "the classes 0 to 3", false},
    {"tarsierblobs max=5", "model=lens.yaml class=0", "lens.yaml", false},
    {"tarsiermotion min-frames=1", "mask=mask.pgm", "is 300x200, but the video is 322x242", true},
    {"tarsiermotion min-frames=1", "mask=lens.yaml " MASKED_ROI, "lens.yaml", false},
    {"tarsiermotion min-frames=1", "close=2", "close is 2", false},
    {"tarsiermotion min-frames=1", "events=clip.y4m", "numbered videos", false},
    {"tarsiermotion min-frames=1", "events=absent/%d.y4m", "absent/0.y4m", false},
    {"tarsiermotion min-frames=1", "line=1,2,3", "X0,Y0,X1,Y1", false},
    {"tarsierblobs max=5", "line=400,0,400,9", "line lies outside the video", true},
    {"tarsiertrack max=20", "window=8", "window", false},
    {"tarsiertrack max=20", "window=8 max=30 " MASKED_ROI, "window", false},
    {"tarsiertrack max=20", "grid=8", "CxR", false},
    {"tarsiertrack max=20", "grid=99x1", "grid", false},
    {"tarsiertrack max=20", "fit=essential", "needs lens", false},
    {"tarsiertrack max=20", "fit-threshold=2", "needs fit", false},
    {"tarsierundistort lens=lens.yaml", "lens=", "needs lens", true},
    {"tarsierundistort lens=lens.yaml", "lens=mask.pgm", "mask.pgm", false},
    {"tarsierundistort lens=lens.yaml", "lens-camera=1", "lens.yaml", false},
    {"tarsierundistort lens=lens.yaml", "fov=0.5", "1 to 175", false},
    {"tarsierundistort lens=lens.yaml", "fov=60 keep-matrix=true", "cannot be used together",
     false},
    {"tarsierundistort lens=lens.yaml", "border=replicate border-value=9", "border=constant",
     false},
};

static void a_mistake_keeps_the_element_from_starting(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        rig bench = open_rig(mistakes[i].element);
        gst_element_set_state(bench.element, GST_STATE_READY);
        set_properties(&bench, mistakes[i].settings);
        const GstStateChangeReturn change = gst_element_set_state(bench.element, GST_STATE_PAUSED);
        read_messages(&bench);
        assert_int_equal(change == GST_STATE_CHANGE_FAILURE, !mistakes[i].needs_a_frame);
        assert_contains(bench.error, mistakes[i].needs_a_frame ? "" : mistakes[i].cause);
        close_rig(&bench);
    }
}

static void a_mistake_before_the_first_frame_is_an_error(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        rig bench = open_rig(mistakes[i].element);
        set_properties(&bench, mistakes[i].settings);
        for (size_t k = 0; k < 2; k++) {
            push_frame(&bench, video, k, "NV12");
            assert_int_equal(bench.flow, GST_FLOW_ERROR);
            assert_contains(bench.error, mistakes[i].cause);
            assert_true(g_utf8_validate(bench.error, -1, NULL) && !bench.output && !bench.result);
        }
        close_rig(&bench);
    }
}

static void a_mistake_while_playing_is_one_warning_and_changes_nothing(void **state)
{
    (void)state;
    json_object *lines = NULL;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        if (i == 0 || strcmp(mistakes[i].element, mistakes[i - 1].element) != 0) {
            json_object_put(lines);
            lines = run_as_command(mistakes[i].element, "%s", video->parts[0]);
        }
        rig bench = open_rig(mistakes[i].element);
        analyze(&bench, video, 0, "NV12");
        set_properties(&bench, mistakes[i].settings);
        push_frame(&bench, video, 1, "NV12");
        assert_int_equal(bench.flow, GST_FLOW_OK);
        assert_contains(bench.warning, mistakes[i].cause);
        assert_same_result(bench.result, lines, 1);
        assert_same_result(analyze(&bench, video, 2, "NV12"), lines, 2);
        close_rig(&bench);
    }
    json_object_put(lines);
}

static void refused_settings_get_another_try(void **state)
{
    (void)state;
    rig bench = open_rig("tarsiertags");
    analyze(&bench, video, 0, "I420");
    set_properties(&bench, "lens=lens.yaml");
    push_frame(&bench, video, 1, "I420");
    assert_contains(bench.warning, "needs tag-size");
    set_properties(&bench, "tag-size=0.1");
    assert_true(gst_structure_has_field(entry_at(analyze(&bench, video, 2, "I420"), 0), "pose"));

    set_properties(&bench, "roi=0,0,400,300");
    push_frame(&bench, video, 3, "I420");
    assert_contains(bench.warning, "outside");
    assert_true(gst_structure_has_field(analyze(&bench, video, PART_FRAMES, "I420"), "roi"));
    push_frame(&bench, video, 0, "I420");
    assert_contains(bench.error, "outside");
    close_rig(&bench);
}

static void a_file_is_read_each_time_that_its_property_is_set(void **state)
{
    (void)state;
    run_ok("cp lens.yaml fleeting.yaml");
    rig bench = open_rig("tarsierundistort lens=fleeting.yaml");
    analyze(&bench, video, 0, "I420");
    run_ok("rm fleeting.yaml");
    set_properties(&bench, "fov=60");
    analyze(&bench, video, 1, "I420");
    set_properties(&bench, "lens=fleeting.yaml");
    push_frame(&bench, video, 2, "I420");
    assert_contains(bench.warning, "fleeting.yaml");
    close_rig(&bench);
}

static GstBuffer *damaged_frame(int damage)
{
    GstBuffer *buffer = buffer_of(video, 0, "NV12", damage > 0);
    GstVideoMeta *meta = gst_buffer_get_video_meta(buffer);
    if (damage == 0)
        gst_buffer_set_size(buffer, 1000);
    else if (damage == 1)
        meta->height--;
    else if (damage == 2)
        meta->stride[0] = 100;
    else if (damage == 3)
        meta->stride[1] *= -4;
    else if (damage == 4)
        meta->offset[1] = gst_buffer_get_size(buffer);
    else
        meta->offset[1] = gst_buffer_get_size(buffer) - 1000;
    return buffer;
}

static void a_damaged_frame_is_dropped_with_a_warning(void **state)
{
    (void)state;
    static const char *const elements[] = {"tarsiertags draw=true",
                                           "tarsierundistort lens=lens.yaml"};
    static const char *const causes[] = {"fewer bytes", "contradicts", "do not fit",
                                         "do not fit",  "be mapped",   "do not fit"};
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        rig bench = open_rig(elements[i]);
        for (int damage = 0; damage < (int)COUNT_OF(causes); damage++) {
            push_buffer(&bench, layout_of(video, 0, "NV12", false), damaged_frame(damage));
            assert_contains(bench.warning, causes[damage]);
            assert_true(bench.flow == GST_FLOW_OK && !bench.output && !bench.result);
        }
        analyze(&bench, video, 0, "NV12");
        close_rig(&bench);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_keeps_the_element_from_starting),
        cmocka_unit_test(a_mistake_before_the_first_frame_is_an_error),
        cmocka_unit_test(a_mistake_while_playing_is_one_warning_and_changes_nothing),
        cmocka_unit_test(refused_settings_get_another_try),
        cmocka_unit_test(a_file_is_read_each_time_that_its_property_is_set),
        cmocka_unit_test(a_damaged_frame_is_dropped_with_a_warning),
    };
    return run_with_plugin(tests);
}
