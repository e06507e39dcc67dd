/* One run of a command: its common options, and what it can ask for while it processes a frame. */
#ifndef TARSIER_CLI_JOB_H
#define TARSIER_CLI_JOB_H

#include "board/cli/fail.h"

#include <json.h>
#include <tarsier/camera.h>

enum {
    USUAL_FPS = 30 /* for frames that have no pace of their own */
};

typedef struct cli_command cli_command;

typedef struct cli_job {
    const cli_command *command;
    const char *const *inputs;
    int input_count;

    bool json;
    const char *output; /* NULL without -o */
    tsr_context_params context_params;
    tsr_camera_params camera_params;
    int32_t frame_limit; /* 0 for none */
    float timeout_s;     /* 0 for none */
    int32_t repeat;
    tsr_window roi; /* empty for the whole frame */
    tsr_border border;
    int32_t border_value;
    const char *mask_path;
    const char *serve_address; /* NULL without --serve */

    tsr_context *context;     /* the chosen back end */
    tsr_context *cpu_context; /* for converting and drawing; the same, unless that is a GPU */

    tsr_camera *camera; /* NULL between inputs */
    const tsr_camera_mode *mode;
    bool is_last_input;
    bool is_piped; /* the input cannot be opened again */
    const tsr_frame *frame;
    tsr_image image;      /* the frame's pixels, in the colour space that holds for them */
    bool is_imported;     /* the OpenCL device reads them where the camera put them */
    const char *input;    /* the name of where the frame came from */
    uint64_t frame_index; /* from 0, through all inputs */
    tsr_window region;    /* the part to work on; add its x0 and y0 to coordinates found in it */
    bool draws;           /* -o or the live page wants this frame's picture */
    bool saves;           /* -o does */
    bool is_watched;      /* the live page does */
    bool is_repeated;     /* the live page has still pictures processed again */
    bool is_quiet;        /* and only to show them, so nothing is printed */
    json_object *result;  /* where to put the frame's own fields; NULL if nobody wants them */
    char summary[512];    /* the same for people */
    double time_ms;
    bool has_enough; /* a command sets this to end the present input */
} cli_job;

/* Adds the common options of job->command, which are stored into the job. */
void add_common_options(cli_job *job);

/* Adds the options of cameras, which are stored into `params`. */
void add_camera_options(tsr_camera_params *params);

/* Whether it is one of those that the present source never heeds once it is open. */
bool is_idle_camera_option(const cli_job *job, const char *name);

/* What a webcam's JPEGs are decoded to for work in grey: with colour only if that may be shown. */
tsr_format gray_work_format(const cli_job *job);

/* The name of setting `index` of those that were asked for in vain; NULL after the last. */
const char *lacking_control(const tsr_camera_mode *mode, size_t index);

/* Says on standard error which of those options the source of that name could not take. */
void warn_of_lacking_controls(const tsr_camera_mode *mode, const char *name);

/* run_frames() does this too. */
void check_border_options(const cli_job *job);

/* Creates the contexts, unless they are there. run_frames() does it too. */
void open_contexts(cli_job *job);

/* Calls the command's process() for every frame of every input, and prints the results. */
void run_frames(cli_job *job);

/* Closes whatever is open, and drops an unfinished output. */
void close_job(cli_job *job);

/* `while (timed_run(job)) operation;` runs it --repeat times, and keeps the median time. */
bool timed_run(cli_job *job);

/* After a failure in such a loop. */
void abandon_timed_run(void);

/* Sorts the values. */
double median(double *values, size_t count);

/* Adds to the frame's summary for people, such as "212 corners". */
void summarize(cli_job *job, const char *format, ...) PRINTF_LIKE(2);

/* Reports that a stage of this frame runs on the CPU, if the back end is OpenCL. `name` is a
 * literal. */
void note_cpu_stage(const cli_job *job, const char *name);

/* These go around a command's process(), once the job has its frame and region. */
void begin_frame_views(cli_job *job);
void end_frame_views(cli_job *job);

/* The region of the current frame, in 8 bits and full range, with transparency laid over grey.
 * Nothing is copied where the frame already has such pixels, and the views last until the frame's
 * end. On OpenCL they may be device images. */
tsr_image job_gray(cli_job *job);   /* TSR_GRAY8 */
tsr_image job_pixels(cli_job *job); /* TSR_GRAY8 or one of the four RGB formats, as the frame is */
tsr_image job_pixels_with_alpha(cli_job *job); /* the same, but a fourth channel stays */
tsr_image job_colors(cli_job *job);            /* an RGB format, or YUV in its own colour space */
tsr_image job_values(cli_job *job);            /* one channel; a deep frame keeps its own units */

/* Sets host images of the region's 1 or 3 channels in their own units, and gives their count; 0 if
 * the frame has 8 bits. */
size_t job_deep_channels(cli_job *job, tsr_image channels[3]);

/* A copy of the job whose views are all host images. */
cli_job job_on_host(const cli_job *job);

/* The same as TSR_GRAY8 that is 0 just where the frame is black, however faint the rest is. */
tsr_image job_nonzero(cli_job *job);

/* Makes a static `image` one that a stage writes and only later stages read. With OpenCL it stays
 * on the device. */
void reserve_between_stages(cli_job *job, tsr_image *image, int32_t width, int32_t height,
                            tsr_format format);

/* Reads the mask or labels that an option names, within --max-pixels. Free it with
 * tsr_image_free(), and its details too. */
tsr_image job_load_picture(const cli_job *job, const char *path, tsr_file_details **details);

/* The region of --mask, as TSR_GRAY8 with at least one pixel set; NULL without one. */
const tsr_image *job_mask(cli_job *job);

/* A TSR_RGB copy of the whole frame to draw on, with the region marked. */
const tsr_image *job_overlay(cli_job *job);

typedef struct cli_framing {
    tsr_window region;
    tsr_camera_flip flip;
} cli_framing;

/* Whether the frame's region or flip differs from `last`, which then takes them. What earlier
 * frames have taught a command is no longer in its place. */
bool is_reframed(const cli_job *job, cli_framing *last);

/* Room for a list, kept from frame to frame. */
void *job_list(size_t count, size_t entry_bytes);

typedef tsr_status list_search(tsr_context *context, const tsr_image *image, void *list,
                               size_t capacity, tsr_count *count);

/* Runs a search, timed, with room for `most` entries, or for all if that is 0. Gives the list. */
void *job_search(cli_job *job, const tsr_image *image, list_search *search, size_t entry_bytes,
                 int32_t most, tsr_count *count);

/* The type of picture that -o gets; TSR_FILE_Y4M for video. */
tsr_file_type job_output_type(const cli_job *job);

/* Sends the frame's picture to -o and the live page. Only .npy takes a count above 1. */
void job_write(cli_job *job, const tsr_image *images, size_t count);

/* Sends them to -o alone, which must be given. job->draws then stays set only if the live page
 * wants a picture, and job_write() goes only there. */
void job_save(cli_job *job, const tsr_image *images, size_t count);

#endif
