#include "tests/gstreamer/support/rig.h"

#include <stdlib.h>

int load_plugin(void **state)
{
    enter_scratch_folder(state);
    setenv("GST_REGISTRY_DISABLE", "yes", 1);
    gst_init(NULL, NULL);
    unsetenv("GST_REGISTRY_DISABLE"); /* for gst-launch */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    GError *error = NULL;
    GstPlugin *plugin = gst_plugin_load_file(PLUGIN_PATH, &error);
    if (!plugin)
        fail_msg("%s", error->message);
    gst_object_unref(plugin);
    make_clips();
    return 0;
}

int unload_plugin(void **state)
{
    free_clips();
    return leave_scratch_folder(state);
}

rig open_rig(const char *element)
{
    GError *error = NULL;
    rig bench = {.element = gst_parse_launch(element, &error), .bus = gst_bus_new()};
    if (error)
        fail_msg("%s: %s", element, error->message);
    gst_element_set_bus(gst_object_ref_sink(bench.element), bench.bus);
    bench.harness = gst_harness_new_with_element(bench.element, "sink", "src");
    return bench;
}

static void forget_push(rig *bench)
{
    gst_buffer_replace(&bench->output, NULL);
    if (bench->result)
        gst_structure_free(bench->result);
    bench->result = NULL;
    bench->warning[0] = bench->error[0] = '\0';
}

void close_rig(rig *bench)
{
    forget_push(bench);
    gst_harness_teardown(bench->harness);
    gst_bus_set_flushing(bench->bus, TRUE);
    gst_object_unref(bench->bus);
    assert_int_equal(GST_OBJECT_REFCOUNT_VALUE(bench->element), 1);
    gst_object_unref(bench->element);
}

static void read_message(rig *bench, GstMessage *message)
{
    GError *cause = NULL;
    if (message->type == GST_MESSAGE_ELEMENT) {
        assert_null(bench->result);
        bench->result = gst_structure_copy(gst_message_get_structure(message));
    } else if (message->type == GST_MESSAGE_WARNING) {
        gst_message_parse_warning(message, &cause, NULL);
        g_strlcat(bench->warning, cause->message, sizeof bench->warning);
    } else if (message->type == GST_MESSAGE_ERROR) {
        gst_message_parse_error(message, &cause, NULL);
        g_strlcat(bench->error, cause->message, sizeof bench->error);
    }
    g_clear_error(&cause);
    gst_message_unref(message);
}

void read_messages(rig *bench)
{
    for (GstMessage *message; (message = gst_bus_pop(bench->bus));)
        read_message(bench, message);
}

void push_buffer(rig *bench, GstVideoInfo layout, GstBuffer *buffer)
{
    forget_push(bench);
    if (!bench->layout.finfo || !gst_video_info_is_equal(&layout, &bench->layout))
        gst_harness_set_src_caps(bench->harness, gst_video_info_to_caps(&layout));
    bench->layout = layout;
    bench->flow = gst_harness_push(bench->harness, buffer);
    bench->output = gst_harness_try_pull(bench->harness);
    read_messages(bench);
}

void push_frame(rig *bench, const clip *source, size_t frame, const char *format)
{
    push_buffer(bench, layout_of(source, frame, format, false),
                buffer_of(source, frame, format, frame % 2 != 0));
}

const GstStructure *analyze(rig *bench, const clip *source, size_t frame, const char *format)
{
    push_frame(bench, source, frame, format);
    assert_string_equal(bench->error, "");
    assert_string_equal(bench->warning, "");
    assert_int_equal(bench->flow, GST_FLOW_OK);
    assert_non_null(bench->output);
    assert_non_null(bench->result);
    return bench->result;
}

void set_properties(const rig *bench, const char *settings)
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
