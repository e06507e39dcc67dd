#include "board/gstreamer/element.h"
#include "board/common/marks.h"
#include "board/gstreamer/guard.h"
#include "board/gstreamer/report.h"
#include "board/gstreamer/results.h"

#include <gst/video/gstvideofilter.h>
#include <string.h>

GST_DEBUG_CATEGORY_STATIC(category);
#define GST_CAT_DEFAULT category

typedef struct element_class {
    GstVideoFilterClass parent;
    const element_kind *kind;
    property_list properties;
} element_class;

typedef struct element {
    GstVideoFilter parent;
    const element_kind *kind;
    const property_list *properties;

    /* Settings under the object's lock: the properties' values, and a copy for the next frame. */
    common_settings *given, *offered;

    /* The streaming thread's. */
    common_settings *trial; /* taken from `offered`, and yet to get through a frame */
    common_settings *proven;
    frame_job job;
    int64_t frames;
    tsr_window last_frame;
    tsr_window last_region; /* empty after a cut */
} element;

static GstBaseTransformClass *parent_class;

/* Settings */

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    (void)spec;
    element *self = (element *)object;
    GST_OBJECT_LOCK(self);
    store_property(self->properties->entries[id - 1], self->given, value);
    GST_OBJECT_UNLOCK(self);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    (void)spec;
    element *self = (element *)object;
    GST_OBJECT_LOCK(self);
    fetch_property(self->properties->entries[id - 1], self->given, value);
    GST_OBJECT_UNLOCK(self);
}

static void offer_settings(element *self)
{
    GST_OBJECT_LOCK(self);
    free_settings(self->properties, self->offered);
    self->offered = copy_settings(self->properties, self->given);
    GST_OBJECT_UNLOCK(self);
}

/* This comes at the end of a g_object_set(), so all of its values reach the same frame. */
static void properties_changed(GObject *object, guint count, GParamSpec **specs)
{
    offer_settings((element *)object);
    G_OBJECT_CLASS(parent_class)->dispatch_properties_changed(object, count, specs);
}

static void replace_settings(element *self, common_settings **place, common_settings *settings)
{
    free_settings(self->properties, *place);
    *place = settings;
}

static void take_offer(element *self)
{
    GST_OBJECT_LOCK(self);
    if (self->offered)
        replace_settings(self, &self->trial, self->offered);
    self->offered = NULL;
    GST_OBJECT_UNLOCK(self);
}

/* Frames */

static bool same_window(tsr_window a, tsr_window b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static void check_settings(void *argument)
{
    element *self = argument;
    prepare_job(&self->job);
    self->kind->check(&self->job);
}

static void work_on_frame(void *argument)
{
    element *self = argument;
    frame_job *job = &self->job;
    const common_settings *settings = job->settings;
    const tsr_image *frame = &job->input->image;
    if (job->is_reconfigured)
        check_settings(self);
    job->region = find_region(job);
    job->is_new_scene = !same_window(self->last_region, job->region);
    job->is_resized = !same_window(self->last_frame, tsr_image_window(frame));
    json_put_integer(job->result, "frame", self->frames);
    json_put_integer(job->result, "width", frame->width);
    json_put_integer(job->result, "height", frame->height);
    if (settings->roi)
        json_put_box(job->result, "roi", job->region);
    json_put_text(job->result, "backend", tsr_backend_name(tsr_context_backend(job->context)));

    const GstClockTime start = gst_util_get_timestamp();
    self->kind->process(job);
    json_put_milliseconds(job->result, "time_ms", (double)(gst_util_get_timestamp() - start) / 1e6);
    self->last_frame = tsr_image_window(frame);
    self->last_region = job->region;
    if (settings->draws_mask)
        self->kind->draw_mask(job, frame);
    if (!settings->draws)
        return;
    paint_with(job->context);
    prepare_canvas(job->input);
    if (settings->roi)
        draw_box(frame, job->region, COLOR_WHITE);
    self->kind->draw(job, frame);
}

/* NULL if the work failed. */
static GstStructure *try_settings(element *self, const common_settings *settings, failure *failed)
{
    frame_job *job = &self->job;
    job->settings = settings;
    job->result = new_result(self->kind->name);
    GstStructure *result =
        run_guarded(work_on_frame, self, failed) ? structure_of(job->result) : NULL;
    free_result(job->result);
    job->result = NULL;
    return result;
}

static void post_failure(element *self, GstMessageType type, GQuark domain, gint code, char *text)
{
    gst_element_message_full(GST_ELEMENT_CAST(self), type, domain, code,
                             g_utf8_make_valid(text, -1), NULL, __FILE__, __func__, __LINE__);
    g_free(text);
}

/* A mistake in tuning should not stop a running camera, so new settings are only on trial. */
static GstStructure *find_result(element *self)
{
    failure of_trial, of_proven;
    self->job.is_reconfigured = self->trial != NULL;
    GstStructure *result = self->trial ? try_settings(self, self->trial, &of_trial) : NULL;
    if (result) {
        replace_settings(self, &self->proven, self->trial);
        self->trial = NULL;
        return result;
    }
    if (self->proven)
        result = try_settings(self, self->proven, &of_proven);
    if (!result)
        post_failure(self, GST_MESSAGE_ERROR, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
                     g_strdup(self->trial ? of_trial.cause : of_proven.cause));
    else if (self->trial)
        post_failure(self, GST_MESSAGE_WARNING, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
                     g_strdup_printf("%s (going on with the former settings)", of_trial.cause));
    replace_settings(self, &self->trial, NULL);
    if (!result)
        offer_settings(self); /* for frames that come after a seek */
    return result;
}

static GstFlowReturn report(element *self, GstStructure *result, GstBuffer *buffer)
{
    if (!result)
        return GST_FLOW_ERROR;
    GST_DEBUG_OBJECT(self, "finished frame %" G_GINT64_FORMAT, self->frames);
    self->frames++;
    if (self->kind->list)
        attach_regions(buffer, result, self->kind, &self->job);
    if (self->proven->posts)
        post_result(&self->parent.element, result, buffer);
    else
        gst_structure_free(result);
    return GST_FLOW_OK;
}

static GstFlowReturn drop_frame(element *self, const char *cause)
{
    post_failure(self, GST_MESSAGE_WARNING, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT,
                 g_strdup_printf("a frame was dropped: %s", cause));
    return GST_BASE_TRANSFORM_FLOW_DROPPED;
}

/* The buffer is writable, for the regions, but its memory may be shared. Only a mapping for writing
 * copies that. */
static GstFlowReturn pass_frame(GstBaseTransform *base, GstBuffer *buffer)
{
    element *self = (element *)base;
    take_offer(self);
    const bool draws = paints(self->trial) || paints(self->proven);
    mapped_frame input;
    const char *fault =
        map_frame(&input, &self->parent.in_info, buffer, draws ? GST_MAP_READWRITE : GST_MAP_READ);
    if (fault)
        return drop_frame(self, fault);
    self->job.input = &input;
    GstStructure *result = find_result(self);
    unmap_frame(&input);
    const GstFlowReturn flow = report(self, result, buffer);
    self->job.input = NULL;
    return flow;
}

static GstFlowReturn make_frame(GstBaseTransform *base, GstBuffer *source, GstBuffer *destination)
{
    element *self = (element *)base;
    take_offer(self);
    mapped_frame input, output;
    const char *fault = map_frame(&input, &self->parent.in_info, source, GST_MAP_READ);
    if (fault)
        return drop_frame(self, fault);
    fault = map_frame(&output, &self->parent.out_info, destination, GST_MAP_WRITE);
    if (fault) {
        unmap_frame(&input);
        return drop_frame(self, fault);
    }
    self->job.input = &input;
    self->job.output = &output.image;
    GstStructure *result = find_result(self);
    self->job.input = NULL;
    self->job.output = NULL;
    unmap_frame(&output);
    unmap_frame(&input);
    return report(self, result, destination);
}

/* The stream */

static gboolean stop(GstBaseTransform *base)
{
    element *self = (element *)base;
    if (self->job.state)
        self->kind->free_state(self->job.state);
    g_free(self->job.state);
    free_job(&self->job);
    self->job = (frame_job){0};
    replace_settings(self, &self->trial, NULL);
    replace_settings(self, &self->proven, NULL);
    return TRUE;
}

static gboolean start(GstBaseTransform *base)
{
    element *self = (element *)base;
    offer_settings(self);
    take_offer(self);
    self->job = (frame_job){.settings = self->trial, .state = g_malloc0(self->kind->state_bytes)};
    self->frames = 0;
    self->last_region = (tsr_window){0};
    failure failed;
    if (run_guarded(check_settings, self, &failed))
        return TRUE;
    stop(base);
    post_failure(self, GST_MESSAGE_ERROR, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
                 g_strdup(failed.cause));
    return FALSE;
}

/* Settings that were refused, such as a mask of another size, may fit the new caps. */
static gboolean set_caps(GstBaseTransform *base, GstCaps *in, GstCaps *out)
{
    element *self = (element *)base;
    if (!parent_class->set_caps(base, in, out))
        return FALSE;
    gst_base_transform_set_in_place(base, !self->kind->makes_frames);
    offer_settings(self);
    return TRUE;
}

static gboolean sink_event(GstBaseTransform *base, GstEvent *event)
{
    element *self = (element *)base;
    failure failed;
    if (event->type == GST_EVENT_FLUSH_STOP || event->type == GST_EVENT_STREAM_START)
        self->last_region = (tsr_window){0};
    if (event->type == GST_EVENT_EOS && self->kind->finish &&
        !run_guarded(self->kind->finish, self->job.state, &failed))
        post_failure(self, GST_MESSAGE_ERROR, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_WRITE,
                     g_strdup(failed.cause));
    return parent_class->sink_event(base, event);
}

/* A sink that can crop would let a decoder send frames that are larger than the caps say. */
static gboolean propose_allocation(GstBaseTransform *base, GstQuery *decided, GstQuery *query)
{
    guint index = 0;
    if (!parent_class->propose_allocation(base, decided, query))
        return FALSE;
    if (gst_query_find_allocation_meta(query, GST_VIDEO_CROP_META_API_TYPE, &index))
        gst_query_remove_nth_allocation_meta(query, index);
    return TRUE;
}

/* Regions do not hold for a new frame. */
static gboolean keeps_meta(GstBaseTransform *base, GstBuffer *to, GstMeta *meta, GstBuffer *from)
{
    return meta->info->api != GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE &&
           parent_class->transform_meta(base, to, meta, from);
}

/* Types */

static void init_element(GTypeInstance *instance, gpointer its_class)
{
    element *self = (element *)instance;
    const element_class *type = its_class;
    self->kind = type->kind;
    self->properties = &type->properties;
    self->given = new_settings(self->properties);
    /* A late display must not cost results. A leaky queue drops frames where that is wanted. */
    gst_base_transform_set_qos_enabled(&self->parent.element, FALSE);
}

static void finalize(GObject *object)
{
    element *self = (element *)object;
    free_settings(self->properties, self->given);
    free_settings(self->properties, self->offered);
    G_OBJECT_CLASS(parent_class)->finalize(object);
}

static void init_base_class(gpointer its_class, gpointer unused)
{
    (void)unused;
    GObjectClass *object = its_class;
    GstBaseTransformClass *transform = its_class;
    parent_class = g_type_class_peek_parent(its_class);
    object->finalize = finalize;
    object->dispatch_properties_changed = properties_changed;
    transform->start = start;
    transform->stop = stop;
    transform->set_caps = set_caps;
    transform->sink_event = sink_event;
    transform->propose_allocation = propose_allocation;
    transform->transform_meta = keeps_meta;
    transform->transform_ip = pass_frame;
    transform->transform = make_frame;
}

GType register_base_class(void)
{
    GST_DEBUG_CATEGORY_INIT(category, "tarsier", 0, "Tarsier's elements");
    return g_type_register_static_simple(GST_TYPE_VIDEO_FILTER, "GstTarsierFilter",
                                         sizeof(element_class), init_base_class, sizeof(element),
                                         init_element, G_TYPE_FLAG_ABSTRACT);
}

static void init_subclass(gpointer its_class, gpointer its_kind)
{
    element_class *type = its_class;
    GObjectClass *object = its_class;
    const element_kind *kind = type->kind = its_kind;
    object->set_property = set_property;
    object->get_property = get_property;
    type->properties =
        (property_list){.defaults = kind->defaults, .settings_bytes = kind->settings_bytes};
    install_properties(object, &type->properties, common_properties);
    for (size_t i = 0; i < COUNT_OF(kind->properties); i++)
        install_properties(object, &type->properties, kind->properties[i]);

    gst_element_class_set_static_metadata(its_class, kind->title,
                                          kind->makes_frames ? "Filter/Effect/Video"
                                                             : "Filter/Analyzer/Video",
                                          kind->summary, "The Tarsier authors");
    GstCaps *caps = supported_caps(!kind->makes_frames, kind->takes_gray16);
    gst_element_class_add_pad_template(
        its_class, gst_pad_template_new("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
    gst_element_class_add_pad_template(
        its_class, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
    gst_caps_unref(caps);
}

bool register_element(GstPlugin *plugin, GType base, const element_kind *kind)
{
    const GTypeInfo info = {.class_size = sizeof(element_class),
                            .class_init = init_subclass,
                            .class_data = kind,
                            .instance_size = sizeof(element)};
    return gst_element_register(plugin, kind->name, GST_RANK_NONE,
                                g_type_register_static(base, kind->type_name, &info, 0));
}
