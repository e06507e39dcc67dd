/* What an element can ask for while it works on a frame. All but free_job() may fail(). */
#ifndef TARSIER_GSTREAMER_JOB_H
#define TARSIER_GSTREAMER_JOB_H

#include "board/common/checks.h"
#include "board/common/lens_views.h"
#include "board/gstreamer/frames.h"
#include "board/gstreamer/properties.h"

/* The first member of each element's settings. */
typedef struct common_settings {
    int32_t backend, threads;
    bool posts, draws, draws_mask;
    shared_text *roi, *mask, *lens;
    int32_t lens_camera;
} common_settings;

/* Whether the frame's pixels are changed. NULL settings change none. */
static inline bool paints(const common_settings *settings)
{
    return settings && (settings->draws || settings->draws_mask);
}

#define COMMON_DEFAULTS \
    {                   \
        .posts = true   \
    }

/* Those of every element, and those that some take. */
extern const property common_properties[], search_properties[], mask_properties[],
    lens_properties[];

/* Zeroed when a stream starts. */
typedef struct frame_job {
    const void *settings;
    void *state; /* the element's own, zeroed likewise */
    const mapped_frame *input;
    const tsr_image *output; /* for an element that makes new frames */
    json_object *result;
    tsr_context *context;
    tsr_window region;
    bool is_new_scene;    /* after a seek, or in a new stream or region */
    bool is_resized;      /* the frame is, though its region may not be */
    bool is_reconfigured; /* the settings or the caps may differ from the last frame's */

    int32_t backend, threads; /* that the context was asked for */
    tsr_image gray, rgb, mask;
    tsr_lens lens;
    growing_buffer list;
} frame_job;

/* Sets `context`, checks the common settings and reads their files. It needs no frame. */
void prepare_job(frame_job *job);
tsr_window find_region(const frame_job *job);
void free_job(frame_job *job);

/* The region in full range, as the command's functions of the same names give it. */
tsr_image job_gray(frame_job *job);
tsr_image job_rgb(frame_job *job);
tsr_image job_colors(frame_job *job);

/* NULL without that property. The mask is the region's, and the lens the whole frame's. */
const tsr_image *job_mask(frame_job *job);
const lens_file *job_lens_file(const frame_job *job);
const tsr_lens *job_lens(frame_job *job);

typedef tsr_status list_search(tsr_context *context, const tsr_image *image, const void *params,
                               void *list, size_t capacity, tsr_count *count);

/* Runs a search with room for `most` entries, or for all if that is 0. Gives the list. */
void *job_search(frame_job *job, list_search *search, const tsr_image *image, const void *params,
                 size_t entry_bytes, int32_t most, tsr_count *count);

#endif
