/* Under GstHarness, each element gives what the command gives. */
#include "tests/gstreamer/support/rig.h"

#include <string.h>

static bool is_packed(const char *format)
{
    return strcmp(format, "YUY2") == 0 || strcmp(format, "UYVY") == 0;
}

static void assert_regions_match(GstBuffer *buffer, const GstStructure *result)
{
    const GType api = GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE;
    gpointer place = NULL;
    guint count = 0;
    for (GstMeta *meta; (meta = gst_buffer_iterate_meta_filtered(buffer, &place, api)); count++) {
        GstVideoRegionOfInterestMeta *region = (GstVideoRegionOfInterestMeta *)meta;
        const GstStructure *entry = entry_at(result, count);
        const GstStructure *fields =
            gst_video_region_of_interest_meta_get_param(region, gst_structure_get_name(result));
        double x = 0, y = 0;
        assert_true(gst_structure_get(entry, "x", G_TYPE_DOUBLE, &x, "y", G_TYPE_DOUBLE, &y, NULL));
        assert_true(x >= region->x && x <= region->x + region->w - 1);
        assert_true(y >= region->y && y <= region->y + region->h - 1);
        assert_true(region->x + region->w <= integer_in(result, "width"));
        assert_true(region->y + region->h <= integer_in(result, "height"));
        const GValue *box = gst_structure_get_value(entry, "box");
        const guint sides[] = {region->x, region->y, region->w, region->h};
        for (guint i = 0; box && i < 4; i++)
            assert_int_equal(g_value_get_int64(gst_value_array_get_value(box, i)), sides[i]);
        assert_int_equal(region->id, integer_in(entry, "id"));
        assert_int_equal(integer_in(fields, "id"), region->id);
        assert_int_equal(gst_structure_n_fields(fields), gst_structure_n_fields(entry));
    }
    assert_int_equal(count, count_entries(result));
}

/* Gives the count of all entries. */
static guint compare_stream(const char *element, const clip *source, const char *format,
                            json_object *lines)
{
    rig bench = open_rig(element);
    guint entries = 0;
    for (size_t i = 0; i < CLIP_FRAMES; i++) {
        const GstStructure *result = analyze(&bench, source, i, format);
        GstClockTime time = 0;
        assert_true(g_str_has_prefix(element, gst_structure_get_name(result)));
        assert_true(gst_structure_get_clock_time(result, "timestamp", &time));
        assert_int_equal(time, GST_SECOND + i * 40 * GST_MSECOND);
        assert_same_result(result, lines, i);
        assert_regions_match(bench.output, result);
        entries += count_entries(result);
    }
    close_rig(&bench);
    return entries;
}

/* On grey, RGB, I420 and NV12; or in every format and colour space. */
static void compare(const char *element, bool in_all_formats)
{
    for (size_t i = 0; i < (in_all_formats ? CLIP_COUNT : YUV + 1); i++) {
        const clip *source = &clips[i];
        json_object *lines = run_as_command(element, "%s %s", source->parts[0], source->parts[1]);
        const size_t most = i == YUV ? 2 : 1;
        for (size_t k = 0; source->formats[k] && (in_all_formats || k < most); k++)
            if (compare_stream(element, source, source->formats[k], lines) == 0)
                fail_msg("%s finds nothing in %s", element, source->name);
        json_object_put(lines);
    }
}

static void tags_are_the_commands(void **state)
{
    (void)state;
    compare("tarsiertags", false);
    compare("tarsiertags family=36h11,16h5 max=1 lens=lens.yaml tag-size=0.1 " MASKED_ROI, false);
}

static void motion_is_the_commands(void **state)
{
    (void)state;
    compare("tarsiermotion min-frames=2", false);
    compare("tarsiermotion min-frames=1 threshold=1.5 min-contrast=6 min-area=5 open=1 close=3 "
            "shapes=true mask=mask.pgm " MASKED_ROI,
            false);
}

static void blobs_are_the_commands(void **state)
{
    (void)state;
    compare("tarsierblobs max=20 line=0,120,321,120", true);
    compare("tarsierblobs hsv=170:10,0:255,80:200 min-area=20", true);
    compare("tarsierblobs range=60:200,60:200,60:200 open=3 close=5 max=3 shapes=true", false);
    compare("tarsierblobs yuv=40:200,100:130,120:160 max=9 mask=mask.pgm " MASKED_ROI, false);
    compare("tarsierblobs model=colors.model class=2 reject=50 max=9", false);
}

static void tracks_are_the_commands(void **state)
{
    (void)state;
    compare("tarsiertrack max=40", false);
    compare("tarsiertrack max=30 grid=3x2 window=11 fit=similarity mask=mask.pgm " MASKED_ROI,
            false);
    compare("tarsiertrack max=30 fit=essential lens=lens.yaml", false);
}

static void compare_pictures(const char *element, const clip *source, const char *format,
                             const tsr_image expected[PART_FRAMES], double tolerance)
{
    rig bench = open_rig(element);
    for (size_t i = 0; i < PART_FRAMES; i++) {
        analyze(&bench, source, i, format);
        const double difference = mean_difference(bench.output, &bench.layout, &expected[i]);
        if (difference > tolerance)
            fail_msg("%s on %s differs by %g in frame %zu", element, format, difference, i);
    }
    close_rig(&bench);
}

static void free_frames(tsr_image *frames, size_t count)
{
    for (size_t i = 0; i < count; i++)
        tsr_image_free(&frames[i]);
}

static void compare_undistorted(const char *element, const clip *source)
{
    tsr_image expected[CLIP_FRAMES];
    const char *output = source->format == TSR_I420 ? "out.y4m" : "out%d.pnm";
    for (size_t part = 0; part < 2; part++) {
        json_object_put(run_as_command(element, "%s -o %s", source->parts[part], output));
        read_frames(output, &expected[part * PART_FRAMES]);
    }
    json_object *lines = run_as_command(element, "%s %s", source->parts[0], source->parts[1]);
    for (const char *const *format = source->formats; *format && !is_packed(*format); format++) {
        rig bench = open_rig(element);
        for (size_t i = 0; i < CLIP_FRAMES; i++) {
            assert_same_result(analyze(&bench, source, i, *format), lines, i);
            assert_true(mean_difference(bench.output, &bench.layout, &expected[i]) == 0);
            assert_int_equal(bench.output->pts, GST_SECOND + i * 40 * GST_MSECOND);
        }
        close_rig(&bench);
    }
    json_object_put(lines);
    free_frames(expected, CLIP_FRAMES);
}

static void undistorted_frames_are_the_commands(void **state)
{
    (void)state;
    for (size_t i = GRAY; i <= YUV; i++)
        compare_undistorted("tarsierundistort lens=lens.yaml keep-matrix=true border-value=99",
                            &clips[i]);
    compare_undistorted("tarsierundistort lens=lens.yaml", &clips[YUV_FULL]);
    compare_undistorted("tarsierundistort lens=lens.yaml fov=90 nearest=true border=replicate",
                        &clips[GRAY]);
}

static void drawing_on_rgb_is_the_commands_overlay(void **state)
{
    (void)state;
    static const char *const elements[] = {
        "tarsiertags lens=lens.yaml tag-size=0.1",
        "tarsiermotion min-frames=2 shapes=true line=160,0,160,241",
        "tarsierblobs max=9 roi=11,7,300,200", "tarsiertrack max=40 fit=homography"};
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        tsr_image expected[PART_FRAMES];
        char drawing[256];
        json_object_put(run_as_command(elements[i], "%s -o seen%%d.ppm", clips[RGB].parts[0]));
        read_frames("seen%d.ppm", expected);
        snprintf(drawing, sizeof drawing, "%s draw=true", elements[i]);
        compare_pictures(drawing, &clips[RGB], "RGB", expected, 0);
        compare_pictures(drawing, &clips[RGB], "BGRx", expected, 0);
        free_frames(expected, PART_FRAMES);
    }
}

static void the_drawn_mask_is_the_commands_in_every_format(void **state)
{
    (void)state;
    tsr_image masks[PART_FRAMES], expected[PART_FRAMES];
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    for (size_t i = GRAY; i <= YUV; i++) {
        json_object_put(run_as_command("tarsiermotion mask=mask.pgm " MASKED_ROI,
                                       "%s --output-mask marks%%d.pgm", clips[i].parts[0]));
        read_frames("marks%d.pgm", masks);
        for (size_t k = 0; k < PART_FRAMES; k++) {
            tsr_image part, whole = image_flat(322, 242, TSR_GRAY8, 0);
            assert_int_equal(tsr_image_view(&whole, (tsr_window){11, 7, 311, 207}, &part, NULL),
                             TSR_OK);
            assert_int_equal(tsr_convert(context, &masks[k], &part), TSR_OK);
            assert_int_equal(tsr_image_allocate(322, 242, clips[i].format, &expected[k], NULL),
                             TSR_OK);
            expected[k].color_space = clips[i].color_space;
            assert_int_equal(tsr_convert(context, &whole, &expected[k]), TSR_OK);
            image_destroy(&whole);
        }
        for (const char *const *format = clips[i].formats; *format; format++)
            compare_pictures("tarsiermotion draw-mask=true mask=mask.pgm " MASKED_ROI, &clips[i],
                             *format, expected, 0);
        free_frames(masks, PART_FRAMES);
        free_frames(expected, PART_FRAMES);
    }
    tsr_context_destroy(context);
}

/* The overlay was drawn in RGB and converted, so it can only be near. */
static void drawing_on_grey_and_yuv_is_near_that_overlay(void **state)
{
    (void)state;
    for (size_t i = GRAY; i <= YUV; i += YUV - GRAY) {
        const char *output = i == GRAY ? "seen%d.pgm" : "seen.y4m";
        tsr_image expected[PART_FRAMES];
        json_object_put(
            run_as_command("tarsiertrack max=40", "%s -o %s", clips[i].parts[0], output));
        read_frames(output, expected);
        GstVideoInfo layout = layout_of(&clips[i], 0, clips[i].formats[0], false);
        GstBuffer *plain = buffer_of(&clips[i], 0, clips[i].formats[0], false);
        const double undrawn = mean_difference(plain, &layout, &expected[0]);
        gst_buffer_unref(plain);
        for (const char *const *format = clips[i].formats; *format; format++)
            compare_pictures("tarsiertrack max=40 draw=true", &clips[i], *format, expected,
                             undrawn / 5);
        free_frames(expected, PART_FRAMES);
    }
}

/* As after a tee, someone else holds the buffer too. */
static void only_drawing_copies_a_shared_frame(void **state)
{
    (void)state;
    rig bench = open_rig("tarsiertags");
    GstVideoInfo layout = layout_of(&clips[YUV], 0, "NV12", false);
    GstBuffer *shared = buffer_of(&clips[YUV], 0, "NV12", true);
    for (int draws = 0; draws < 2; draws++) {
        g_object_set(bench.element, "draw", draws, NULL);
        push_buffer(&bench, layout, gst_buffer_ref(shared));
        assert_int_equal(count_entries(bench.result), 2);
        assert_int_equal(
            gst_buffer_peek_memory(bench.output, 0) != gst_buffer_peek_memory(shared, 0), draws);
        assert_int_equal(mean_difference(bench.output, &layout, clips[YUV].frames) > 0, draws);
        assert_true(mean_difference(shared, &layout, clips[YUV].frames) == 0);
        assert_null(gst_buffer_get_meta(shared, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE));
    }
    gst_buffer_unref(shared);
    close_rig(&bench);
}

static void regions_come_without_messages_and_end_at_undistortion(void **state)
{
    (void)state;
    rig finder = open_rig("tarsiertags post-messages=false");
    rig lens = open_rig("tarsierundistort lens=lens.yaml");
    push_frame(&finder, &clips[GRAY], 0, "GRAY8");
    assert_null(finder.result);
    const GstVideoRegionOfInterestMeta *region =
        gst_buffer_get_video_region_of_interest_meta_id(finder.output, 1);
    assert_non_null(region);
    assert_string_equal(g_quark_to_string(region->roi_type), "tag");
    push_buffer(&lens, finder.layout, gst_buffer_ref(finder.output));
    assert_null(gst_buffer_get_meta(lens.output, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE));
    close_rig(&lens);
    close_rig(&finder);
}

static void crossings_are_counted_each_way(void **state)
{
    (void)state;
    static const size_t places[] = {10, 25, 40, 25, 10, 25, 40};
    GstVideoInfo layout;
    gst_video_info_set_format(&layout, GST_VIDEO_FORMAT_GRAY8, 64, 1);
    rig bench = open_rig("tarsierblobs line=32,-5,32,5");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        uint8_t *row = g_malloc0(layout.size);
        row[places[i]] = 255;
        push_buffer(&bench, layout, gst_buffer_new_wrapped(row, layout.size));
    }
    const GstStructure *counts =
        gst_value_get_structure(gst_structure_get_value(bench.result, "crossings"));
    assert_int_equal(integer_in(counts, "left"), 1);
    assert_int_equal(integer_in(counts, "right"), 2);
    close_rig(&bench);
}

/* More than the first try has room for, and than can have ids. */
static void a_long_list_is_whole(void **state)
{
    (void)state;
    GstVideoInfo layout;
    gst_video_info_set_format(&layout, GST_VIDEO_FORMAT_GRAY8, 128, 130);
    uint8_t *dots = g_malloc0(layout.size);
    for (size_t i = 0; i < layout.size; i += 2)
        dots[i] = i / 128 % 2 ? 0 : 255;
    rig bench = open_rig("tarsierblobs max=0");
    push_buffer(&bench, layout, gst_buffer_new_wrapped(dots, layout.size));
    assert_int_equal(count_entries(bench.result), 64 * 65);
    assert_non_null(gst_buffer_get_video_region_of_interest_meta_id(bench.output, -1));
    assert_false(gst_structure_has_field(bench.result, "timestamp_ms"));
    close_rig(&bench);
}

/* The first clip ends with the size, and the second with the stream or with the element. */
static void events_are_the_commands_clips(void **state)
{
    (void)state;
    const clip *video = &clips[YUV];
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_are_the_commands),
        cmocka_unit_test(motion_is_the_commands),
        cmocka_unit_test(blobs_are_the_commands),
        cmocka_unit_test(tracks_are_the_commands),
        cmocka_unit_test(undistorted_frames_are_the_commands),
        cmocka_unit_test(drawing_on_rgb_is_the_commands_overlay),
        cmocka_unit_test(drawing_on_grey_and_yuv_is_near_that_overlay),
        cmocka_unit_test(the_drawn_mask_is_the_commands_in_every_format),
        cmocka_unit_test(only_drawing_copies_a_shared_frame),
        cmocka_unit_test(regions_come_without_messages_and_end_at_undistortion),
        cmocka_unit_test(crossings_are_counted_each_way),
        cmocka_unit_test(a_long_list_is_whole),
        cmocka_unit_test(events_are_the_commands_clips),
        cmocka_unit_test(deep_frames_take_a_range_in_their_own_units),
    };
    return run_with_plugin(tests);
}
