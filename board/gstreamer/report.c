#include "board/gstreamer/report.h"

void attach_regions(GstBuffer *buffer, const GstStructure *result, const element_kind *kind,
                    const frame_job *job)
{
    const tsr_image *frame = &job->input->image;
    const GValue *list = gst_structure_get_value(result, kind->list);
    for (guint i = 0; i < gst_value_array_get_size(list); i++) {
        const tsr_window box = kind->box_of(job, i);
        const int32_t x0 = CLAMP(box.x0, 0, frame->width - 1);
        const int32_t y0 = CLAMP(box.y0, 0, frame->height - 1);
        const int32_t x1 = CLAMP(box.x1, x0 + 1, frame->width);
        const int32_t y1 = CLAMP(box.y1, y0 + 1, frame->height);
        GstVideoRegionOfInterestMeta *meta = gst_buffer_add_video_region_of_interest_meta(
            buffer, kind->region_type, (guint)x0, (guint)y0, (guint)(x1 - x0), (guint)(y1 - y0));
        const GstStructure *entry = gst_value_get_structure(gst_value_array_get_value(list, i));
        gint64 id = 0;
        meta->id = gst_structure_get_int64(entry, "id", &id) ? (gint)(id & G_MAXINT) : -1;
        GstStructure *fields = gst_structure_copy(entry);
        gst_structure_set_name(fields, kind->name);
        gst_video_region_of_interest_meta_add_param(meta, fields);
    }
}

void post_result(GstBaseTransform *element, GstStructure *result, const GstBuffer *buffer)
{
    const GstClockTime time = buffer->pts;
    GstClockTime running = GST_CLOCK_TIME_NONE, in_stream = GST_CLOCK_TIME_NONE;
    if (element->segment.format == GST_FORMAT_TIME) {
        running = gst_segment_to_running_time(&element->segment, GST_FORMAT_TIME, time);
        in_stream = gst_segment_to_stream_time(&element->segment, GST_FORMAT_TIME, time);
    }
    gst_structure_set(result, "timestamp", G_TYPE_UINT64, time, "duration", G_TYPE_UINT64,
                      buffer->duration, "running-time", G_TYPE_UINT64, running, "stream-time",
                      G_TYPE_UINT64, in_stream, NULL);
    if (GST_CLOCK_TIME_IS_VALID(time))
        gst_structure_set(result, "timestamp_ms", G_TYPE_DOUBLE, (double)time / 1e6, NULL);
    GstMessage *message = gst_message_new_element(GST_OBJECT_CAST(element), result);
    message->timestamp = time;
    gst_element_post_message(GST_ELEMENT_CAST(element), message);
}
