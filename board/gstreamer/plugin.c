#include "board/gstreamer/element.h"

static gboolean register_elements(GstPlugin *plugin)
{
    const element_kind *const kinds[] = {&blobs_element, &motion_element, &tags_element,
                                         &track_element, &undistort_element};
    const GType base = register_base_class();
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (!register_element(plugin, base, kinds[i]))
            return FALSE;
    return TRUE;
}

/* GST_PLUGIN_DEFINE would claim the headers' version, and an older GStreamer would refuse the
 * plugin. Nothing here is newer than 1.14, which is JetPack 4's. */
GST_PLUGIN_EXPORT const GstPluginDesc *gst_plugin_tarsier_get_desc(void);

const GstPluginDesc *gst_plugin_tarsier_get_desc(void)
{
    static const GstPluginDesc description = {
        .major_version = 1,
        .minor_version = 14,
        .name = "tarsier",
        .description = "Tags, motion, blobs, tracking and undistortion",
        .plugin_init = register_elements,
        .version = TSR_VERSION_TEXT,
        .license = "MIT/X11",
        .source = "tarsier",
        .package = "Tarsier",
        .origin = "Unknown package origin",
    };
    return &description;
}
