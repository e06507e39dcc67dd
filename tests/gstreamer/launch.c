/* The elements as gst-launch runs them. */
#include "tests/gstreamer/support/rig.h"

#include <string.h>

#define LAUNCH \
    "GST_TRACERS=leaks GST_DEBUG=GST_TRACER:7 GST_DEBUG_NO_COLOR=1 timeout 120 gst-launch-1.0 "

static void assert_no_leaks(const char *log)
{
    assert_contains(log, "object-alive.class"); /* the tracer ran */
    assert_null(strstr(log, ":: object-alive"));
}

/* Writes a part of the clip, and adds a branch that plays it. The second is padded. */
static void add_part(GString *line, const clip *source, size_t part, const char *format)
{
    GString *bytes = g_string_new("");
    for (size_t i = 0; i < PART_FRAMES; i++) {
        GstBuffer *buffer = buffer_of(source, part * PART_FRAMES + i, format, part == 1);
        const gsize start = bytes->len, size = gst_buffer_get_size(buffer);
        gst_buffer_extract(buffer, 0, g_string_set_size(bytes, start + size)->str + start, size);
        gst_buffer_unref(buffer);
    }
    const char *path = part == 0 ? "first.raw" : "second.raw";
    write_file(path, bytes->str, bytes->len);
    g_string_free(bytes, TRUE);

    const GstVideoInfo layout = layout_of(source, part * PART_FRAMES, format, part == 1);
    const guint planes = layout.finfo->n_planes;
    g_string_append_printf(
        line, " filesrc location=%s ! rawvideoparse format=%d width=%d height=%d frame-size=%zu",
        path, layout.finfo->format, layout.width, layout.height, layout.size);
    for (guint i = 0; i < planes; i++)
        g_string_append_printf(line, "%s%d", i ? "," : " plane-strides='<", layout.stride[i]);
    for (guint i = 0; i < planes; i++)
        g_string_append_printf(line, "%s%zu", i ? "," : ">' plane-offsets='<", layout.offset[i]);
    g_string_append_printf(line, ">' colorimetry=%s ! parts.", source->colorimetry);
}

/* Compares what -m prints of one element. */
static void assert_printed(const char *printed, const char *element, json_object *lines)
{
    char *start = g_strdup_printf("(element): %.*s,", (int)strcspn(element, " "), element);
    size_t count = 0;
    while ((printed = strstr(printed, start))) {
        printed += strlen("(element): ");
        char *text = g_strndup(printed, strcspn(printed, "\n"));
        GstStructure *result = gst_structure_from_string(text, NULL);
        assert_non_null(result);
        assert_same_result(result, lines, count++);
        gst_structure_free(result);
        g_free(text);
    }
    assert_int_equal(count, CLIP_FRAMES);
    g_free(start);
}

/* The file ends with the frames of the second part. */
static void assert_written_frames(const char *element, const clip *source, const char *format)
{
    const char *output = source->format == TSR_I420 ? "out.y4m" : "out%d.pnm";
    json_object_put(run_as_command(element, "%s -o %s", source->parts[1], output));
    tsr_image expected[PART_FRAMES];
    read_frames(output, expected);
    GstVideoInfo layout = layout_of(source, PART_FRAMES, format, false);
    size_t size = 0;
    char *bytes = read_file("straight.raw", &size);
    GstBuffer *written = gst_buffer_new_wrapped(bytes, size);
    for (size_t i = PART_FRAMES; i-- > 0; size -= layout.size) {
        GstBuffer *frame = gst_buffer_copy_region(written, GST_BUFFER_COPY_MEMORY,
                                                  size - layout.size, layout.size);
        assert_true(mean_difference(frame, &layout, &expected[i]) == 0);
        gst_buffer_unref(frame);
        tsr_image_free(&expected[i]);
    }
    gst_buffer_unref(written);
}

static void compare_chain(const clip *source, const char *format)
{
    static const char *const elements[] = {
        "tarsiertags lens=lens.yaml tag-size=0.1", "tarsiermotion min-frames=2",
        "tarsierblobs range=0:99,0:99,0:255 max=5 shapes=true", "tarsiertrack max=30 fit=affine",
        "tarsierundistort lens=lens.yaml"};
    GString *line = g_string_new(LAUNCH "-m concat name=parts");
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        g_string_append_printf(line, " ! %s", elements[i]);
    g_string_append(line, " ! filesink location=straight.raw");
    add_part(line, source, 0, format);
    add_part(line, source, 1, format);
    char *printed = g_strdup(run_ok("%s 2>&1", line->str));
    assert_no_leaks(printed);
    assert_null(strstr(printed, "WARNING"));
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        json_object *lines =
            run_as_command(elements[i], "%s %s", source->parts[0], source->parts[1]);
        assert_printed(printed, elements[i], lines);
        json_object_put(lines);
    }
    assert_written_frames(elements[COUNT_OF(elements) - 1], source, format);
    g_free(printed);
    g_string_free(line, TRUE);
}

static void a_chain_of_all_gives_the_commands_results_and_leaks_nothing(void **state)
{
    (void)state;
    compare_chain(&clips[GRAY], "GRAY8");
    compare_chain(&clips[RGB], "RGB");
    compare_chain(&clips[YUV], "NV12");
    compare_chain(&clips[YUV], "I420");
}

static void a_mistake_stops_the_pipeline_with_its_cause(void **state)
{
    (void)state;
    const shell_result *result = finish_line(
        start_line(LAUNCH "videotestsrc num-buffers=9 ! tarsiertags family=36h12 ! fakesink"));
    assert_int_not_equal(result->status, 0);
    assert_contains(result->err, "family has '36h12'");
    assert_contains(result->out, "Freeing pipeline");
    assert_no_leaks(result->err);
}

static void only_the_description_is_exported(void **state)
{
    (void)state;
    assert_string_equal(
        run_ok("nm -D --defined-only \"$GST_PLUGIN_PATH/libgsttarsier.so\" | sed -n 's/.* T //p'"),
        "gst_plugin_tarsier_get_desc\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_all_gives_the_commands_results_and_leaks_nothing),
        cmocka_unit_test(a_mistake_stops_the_pipeline_with_its_cause),
        cmocka_unit_test(only_the_description_is_exported),
    };
    return run_with_plugin(tests);
}
