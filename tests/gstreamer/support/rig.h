/* One element under GstHarness, with a bus. */
#ifndef TARSIER_TESTS_GSTREAMER_SUPPORT_RIG_H
#define TARSIER_TESTS_GSTREAMER_SUPPORT_RIG_H

#include "tests/gstreamer/support/messages.h"

#include <gst/check/gstharness.h>

/* Runs the tests in a scratch folder with the clips, with no plugin loaded but Tarsier's. */
#define run_with_plugin(tests) cmocka_run_group_tests(tests, load_plugin, unload_plugin)
int load_plugin(void **state);
int unload_plugin(void **state);

typedef struct rig {
    GstElement *element;
    GstHarness *harness;
    GstBus *bus;
    GstVideoInfo layout; /* of the present caps */

    /* What the latest push led to. */
    GstFlowReturn flow;
    GstBuffer *output;
    GstStructure *result;
    char warning[512], error[512];
} rig;

/* Takes an element as gst-launch would. */
rig open_rig(const char *element);

/* Fails unless the element is then freed. */
void close_rig(rig *bench);

/* Takes "name=value" pairs with spaces between. */
void set_properties(const rig *bench, const char *settings);

/* Pushing does this too. */
void read_messages(rig *bench);

/* Sends new caps if the layout has others, and takes the buffer. */
void push_buffer(rig *bench, GstVideoInfo layout, GstBuffer *buffer);

/* Every other frame is padded. */
void push_frame(rig *bench, const clip *source, size_t frame, const char *format);

/* The same, which must give a buffer and a result, and no complaint. */
const GstStructure *analyze(rig *bench, const clip *source, size_t frame, const char *format);

#endif
