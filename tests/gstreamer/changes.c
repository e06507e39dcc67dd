/* Properties, and what can happen to a running stream. */
#include "tests/gstreamer/support/rig.h"

#include <string.h>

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
        cmocka_unit_test(a_seek_starts_afresh),
        cmocka_unit_test(the_smallest_frames_will_do),
        cmocka_unit_test(properties_that_are_set_together_arrive_together),
        cmocka_unit_test(an_element_can_run_again),
        cmocka_unit_test(upstream_may_pad_but_not_crop),
    };
    return run_with_plugin(tests);
}
