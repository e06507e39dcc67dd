/* How results leave an element: on the buffer, and on the bus. */
#ifndef TARSIER_GSTREAMER_REPORT_H
#define TARSIER_GSTREAMER_REPORT_H

#include "board/gstreamer/element.h"

#include <gst/base/gstbasetransform.h>

/* Adds a GstVideoRegionOfInterestMeta for each entry of the result's list. */
void attach_regions(GstBuffer *buffer, const GstStructure *result, const element_kind *kind,
                    const frame_job *job);

/* Posts the result, which it takes, with the buffer's times. */
void post_result(GstBaseTransform *element, GstStructure *result, const GstBuffer *buffer);

#endif
