/* Properties, and what can happen to a running stream. */
#include "tests/gstreamer/support/rig.h"

#include <string.h>

#define RED "hsv=170:10,120:255,80:255"

static const clip *const video = &clips[YUV];

static void assert_option_is_property(GstElement *element, const char *help)
{
    char *name = g_strndup(help, strcspn(help, " "));
    const GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(element), name);
    if (!spec && strcmp(name, "output-mask") != 0)
        fail_msg("%s lacks %s", GST_OBJECT_NAME(element), name);
    const char *usual = strstr(help, "(default ");
    if (spec && usual) {
        GValue ours = G_VALUE_INIT, theirs = G_VALUE_INIT;
        char *text = g_strndup(usual + 9, strcspn(usual + 9, ")"));
        g_object_get_property(G_OBJECT(element), name, g_value_init(&ours, spec->value_type));
        assert_true(gst_value_deserialize(g_value_init(&theirs, spec->value_type), text));
        if (gst_value_compare(&ours, &theirs) != GST_VALUE_EQUAL)
            fail_msg("%s of %s is not %s", name, GST_OBJECT_NAME(element), text);
        g_value_unset(&ours);
        g_value_unset(&theirs);
        g_free(text);
    }
    g_free(name);
}

/* A command's own options are those before -o. */
static void each_option_is_a_property_with_its_default(void **state)
{
    (void)state;
    static const char *const elements[] = {"tarsiertags", "tarsiermotion", "tarsierblobs",
                                           "tarsiertrack", "tarsierundistort"};
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        rig bench = open_rig(elements[i]);
        const char *help = run_ok("tarsier %s --help | sed '/^  -o, /,$d'", elements[i] + 7);
        char **options = g_strsplit(help, "\n  --", 0);
        assert_true(g_strv_length(options) > 5);
        for (char **option = options + 1; *option; option++)
            assert_option_is_property(bench.element, *option);
        g_strfreev(options);
        close_rig(&bench);
    }
}

static void properties_read_as_they_were_set(void **state)
{
    (void)state;
    rig bench = open_rig("tarsiertags family=16h5 draw=true backend=scalar");
    g_object_set(bench.element, "tag-size", 0.25, NULL);
    char *family = NULL, *lens = NULL;
    double side = 0;
    gint draws = 0, backend = 0;
    g_object_get(bench.element, "family", &family, "lens", &lens, "tag-size", &side, "draw", &draws,
                 "backend", &backend, NULL);
    assert_string_equal(family, "16h5");
    assert_true(!lens && side == 0.25 && draws && backend == TSR_BACKEND_SCALAR);
    g_free(family);
    g_object_set(bench.element, "family", "", NULL);
    g_object_get(bench.element, "family", &family, NULL);
    assert_string_equal(family, "36h11");
    g_free(family);
    close_rig(&bench);
}

static void set_properties(const rig *bench, const char *settings)
{
    char **words = g_strsplit_set(settings, " =", 0);
    for (char **word = words; word[0] && word[1]; word += 2) {
        if (g_utf8_validate(word[1], -1, NULL))
            gst_util_set_object_arg(G_OBJECT(bench->element), word[0], word[1]);
        else
            g_object_set(bench->element, word[0], word[1], NULL);
    }
    g_strfreev(words);
}

static void a_change_holds_from_the_next_frame(void **state)
{
    (void)state;
    static const char *const changes[][2] = {
        {"tarsiertags max=1", "max=2 lens=lens.yaml tag-size=0.3 backend=scalar threads=3"},
        {"tarsierblobs " RED, "hsv=100:130,100:255,80:255 shapes=true " MASKED_ROI},
        {"tarsiermotion min-frames=1", "mask=mask.pgm open=1 " MASKED_ROI},
        {"tarsiertrack max=10", "max=25 fit=affine"},
        {"tarsierundistort lens=lens.yaml", "fov=70"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        char *changed = g_strjoin(" ", changes[i][0], changes[i][1], NULL);
        json_object *lines = run_as_command(changed, "%s", video->parts[0]);
        rig bench = open_rig(changes[i][0]);
        analyze(&bench, video, 3, "NV12");
        set_properties(&bench, changes[i][1]);
        for (size_t k = 0; k < PART_FRAMES; k++) {
            json_object_object_add(json_object_array_get_idx(lines, k), "frame",
                                   json_object_new_int((int)k + 1));
            assert_same_result(analyze(&bench, video, k, "NV12"), lines, k);
        }
        close_rig(&bench);
        json_object_put(lines);
        g_free(changed);
    }
}

static void tuning_and_a_change_of_format_keep_the_tracks(void **state)
{
    (void)state;
    rig bench = open_rig("tarsiertrack max=20");
    analyze(&bench, video, 0, "NV12");
    g_object_set(bench.element, "quality", 0.05, "threads", 3, "draw", TRUE, NULL);
    analyze(&bench, video, 1, "NV12");
    assert_int_equal(integer_in(entry_at(analyze(&bench, &clips[RGB], 2, "RGB"), 0), "age"), 2);
    close_rig(&bench);
}

/* The first clip ends with the size, and the second with the stream or with the element. */
static void events_are_the_commands_clips(void **state)
{
    (void)state;
    static const char element[] = "tarsiermotion min-frames=1 events=event%d.y4m lead-in=0.5";
    json_object *lines = run_as_command(element, "%s %s", video->parts[0], video->parts[1]);
    run_ok("mv event0.y4m first.y4m && mv event1.y4m second.y4m");
    for (int has_end = 0; has_end < 2; has_end++) {
        rig bench = open_rig(element);
        for (size_t k = 0; k < CLIP_FRAMES; k++)
            assert_same_result(analyze(&bench, video, k, "NV12"), lines, k);
        if (has_end)
            gst_harness_push_event(bench.harness, gst_event_new_eos());
        else
            close_rig(&bench);
        run_ok("tail -qn +2 first.y4m second.y4m >frames && "
               "tail -qn +2 event0.y4m event1.y4m | cmp - frames && rm event?.y4m");
        if (has_end)
            close_rig(&bench);
    }
    json_object_put(lines);
}

static void push_deep_frame(rig *bench)
{
    static const uint16_t pixels[] = {30000, 30001, 30001, 29999, 65535, 0, 30001, 30000};
    GstVideoInfo layout;
    gst_video_info_set_format(&layout, GST_VIDEO_FORMAT_GRAY16_LE, 4, 2);
    GstBuffer *buffer = gst_buffer_new_allocate(NULL, sizeof pixels, NULL);
    gst_buffer_fill(buffer, 0, pixels, sizeof pixels);
    push_buffer(bench, layout, buffer);
}

static void deep_frames_take_a_range_in_their_own_units(void **state)
{
    (void)state;
    rig bench = open_rig("tarsierblobs range=30001:40000 roi=1,0,3,2");
    push_deep_frame(&bench);
    assert_int_equal(count_entries(bench.result), 1);
    assert_int_equal(integer_in(entry_at(bench.result, 0), "area"), 3);
    set_properties(&bench, "draw=true");
    push_deep_frame(&bench);
    assert_contains(bench.warning, "drawing needs frames of 8 bits");
    set_properties(&bench, "draw=false range=");
    push_deep_frame(&bench);
    assert_contains(bench.warning, "needs range=LO:HI");
    close_rig(&bench);
}

static void a_seek_starts_afresh(void **state)
{
    (void)state;
    static const char *const elements[] = {"tarsiertrack max=20", "tarsierblobs " RED};
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        rig bench = open_rig(elements[i]);
        analyze(&bench, video, 0, "I420");
        assert_int_equal(integer_in(entry_at(analyze(&bench, video, 1, "I420"), 0), "age"), 1);
        GstSegment segment;
        gst_segment_init(&segment, GST_FORMAT_TIME);
        gst_harness_push_event(bench.harness, gst_event_new_flush_start());
        gst_harness_push_event(bench.harness, gst_event_new_flush_stop(TRUE));
        gst_harness_push_event(bench.harness, gst_event_new_segment(&segment));
        assert_int_equal(integer_in(entry_at(analyze(&bench, video, 2, "I420"), 0), "age"), 0);
        close_rig(&bench);
    }
}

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

static void the_smallest_frames_will_do(void **state)
{
    (void)state;
    static const char *const elements[] = {"tarsiertags draw=true", "tarsiermotion draw=true",
                                           "tarsierblobs draw=true shapes=true",
                                           "tarsiertrack draw=true fit=affine"};
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        rig bench = open_rig(elements[i]);
        for (guint step = 2; step < 16; step++) {
            GstVideoInfo layout;
            gst_video_info_set_format(&layout, GST_VIDEO_FORMAT_I420, step / 2, (step + 2) / 4);
            push_buffer(&bench, layout,
                        gst_buffer_new_wrapped(memset(g_malloc(layout.size), 200, layout.size),
                                               layout.size));
            assert_string_equal(bench.error, "");
            assert_int_equal(integer_in(bench.result, "width"), step / 2);
        }
        close_rig(&bench);
    }
}

/* Either pair is right, and any mixture of them would be refused. */
static gpointer keep_tuning(gpointer element)
{
    for (int i = 0; i < 3000; i++)
        g_object_set(element, "range", i % 2 ? "0:99" : NULL, "hsv",
                     i % 2 ? NULL : "0:9,99:255,0:255", NULL);
    return NULL;
}

static void properties_that_are_set_together_arrive_together(void **state)
{
    (void)state;
    rig bench = open_rig("tarsierblobs max=1 roi=0,0,32,32");
    GThread *tuner = g_thread_new("tuner", keep_tuning, bench.element);
    for (size_t i = 0; i < 40; i++)
        analyze(&bench, video, i % PART_FRAMES, "NV12");
    g_thread_join(tuner);
    close_rig(&bench);
}

static void an_element_can_run_again(void **state)
{
    (void)state;
    rig bench = open_rig("tarsierblobs " RED);
    for (size_t i = 0; i < 2; i++) {
        const GstStructure *result = analyze(&bench, video, i, "I420");
        assert_true(integer_in(result, "frame") == 0 &&
                    integer_in(entry_at(result, 0), "age") == 0);
        gst_harness_teardown(bench.harness);
        bench.harness = gst_harness_new_with_element(bench.element, "sink", "src");
        bench.layout.finfo = NULL;
    }
    close_rig(&bench);
}

static void upstream_may_pad_but_not_crop(void **state)
{
    (void)state;
    rig bench = open_rig("tarsiertags");
    gst_harness_add_propose_allocation_meta(bench.harness, GST_VIDEO_META_API_TYPE, NULL);
    gst_harness_add_propose_allocation_meta(bench.harness, GST_VIDEO_CROP_META_API_TYPE, NULL);
    analyze(&bench, video, 0, "NV12");
    GstCaps *caps = gst_video_info_to_caps(&bench.layout);
    GstQuery *query = gst_query_new_allocation(caps, FALSE);
    assert_true(gst_pad_peer_query(bench.harness->srcpad, query));
    assert_true(gst_query_find_allocation_meta(query, GST_VIDEO_META_API_TYPE, NULL));
    assert_false(gst_query_find_allocation_meta(query, GST_VIDEO_CROP_META_API_TYPE, NULL));
    gst_query_unref(query);
    gst_caps_unref(caps);
    close_rig(&bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_option_is_a_property_with_its_default),
        cmocka_unit_test(properties_read_as_they_were_set),
        cmocka_unit_test(a_change_holds_from_the_next_frame),
        cmocka_unit_test(tuning_and_a_change_of_format_keep_the_tracks),
        cmocka_unit_test(events_are_the_commands_clips),
        cmocka_unit_test(deep_frames_take_a_range_in_their_own_units),
        cmocka_unit_test(a_seek_starts_afresh),
        cmocka_unit_test(a_mistake_keeps_the_element_from_starting),
        cmocka_unit_test(a_mistake_before_the_first_frame_is_an_error),
        cmocka_unit_test(a_mistake_while_playing_is_one_warning_and_changes_nothing),
        cmocka_unit_test(refused_settings_get_another_try),
        cmocka_unit_test(a_file_is_read_each_time_that_its_property_is_set),
        cmocka_unit_test(a_damaged_frame_is_dropped_with_a_warning),
        cmocka_unit_test(the_smallest_frames_will_do),
        cmocka_unit_test(properties_that_are_set_together_arrive_together),
        cmocka_unit_test(an_element_can_run_again),
        cmocka_unit_test(upstream_may_pad_but_not_crop),
    };
    return run_with_plugin(tests);
}
