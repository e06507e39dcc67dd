/* The base class. An element is a description, from which it makes a subclass. */
#ifndef TARSIER_GSTREAMER_ELEMENT_H
#define TARSIER_GSTREAMER_ELEMENT_H

#include "board/gstreamer/job.h"

typedef struct element_kind {
    const char *name, *type_name, *title, *summary;
    const property *properties[5]; /* tables, beside common_properties */
    const void *defaults;          /* a struct that starts with common_settings */
    size_t settings_bytes, state_bytes;
    bool makes_frames; /* it writes job->output; the others pass their input on */
    bool takes_gray16;

    /* Fails for what is wrong with the settings whatever the frame. There may be none yet. */
    void (*check)(frame_job *job);
    /* Adds to job->result. If it fails, it may get the same frame again with the former settings,
     * so it changes its state last. */
    void (*process)(frame_job *job);
    void (*draw)(const frame_job *job, const tsr_image *canvas);
    void (*draw_mask)(frame_job *job, const tsr_image *canvas); /* if it has that property */
    /* If there is one, it finishes files at the stream's end. It may fail. */
    void (*finish)(void *state);
    void (*free_state)(void *state);

    /* Each entry of the result's `list` becomes a region of interest, with this box and type. */
    const char *list, *region_type;
    tsr_window (*box_of)(const frame_job *job, size_t index);
} element_kind;

extern const element_kind blobs_element, motion_element, tags_element, track_element,
    undistort_element;

GType register_base_class(void);
bool register_element(GstPlugin *plugin, GType base, const element_kind *kind);

#endif
