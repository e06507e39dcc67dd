#include "board/gstreamer/job.h"
#include "board/common/formats.h"
#include "board/common/masks.h"
#include "board/common/numbers.h"

#include <stdlib.h>

static const GEnumValue backends[] = {
    {TSR_BACKEND_AUTO, "The best CPU path", "auto"},
    {TSR_BACKEND_SCALAR, "Plain C", "scalar"},
    {TSR_BACKEND_NEON, "The vector kernels", "neon"},
    {0},
};

const property common_properties[] = {
    {"backend", "The code that runs; all give the same results",
     FIELD(CHOICE, common_settings, backend), .choices = backends},
    {"threads", "0 means one for each core", FIELD(INTEGER, common_settings, threads),
     .most = TSR_MAX_THREADS},
    {"post-messages", "Post each frame's results on the bus", FIELD(FLAG, common_settings, posts)},
    {0},
};

const property search_properties[] = {
    {"draw", "Draw the results on the frame", FIELD(FLAG, common_settings, draws)},
    {"roi", "X,Y,W,H: the part to work on; coordinates stay the frame's",
     FIELD(TEXT, common_settings, roi)},
    {0},
};

const property mask_properties[] = {
    {"mask", "A picture file that is black where to ignore", FIELD(TEXT, common_settings, mask)},
    {0},
};

const property lens_properties[] = {
    {"lens", "The camera's calibration: a YAML file of ROS, OpenCV or Kalibr",
     FIELD(TEXT, common_settings, lens)},
    {"lens-camera", "Which camera of a stereo file", FIELD(INTEGER, common_settings, lens_camera),
     .most = 255},
    {0},
};

static void open_context(frame_job *job, const common_settings *settings)
{
    if (job->context && job->backend == settings->backend && job->threads == settings->threads)
        return;
    tsr_error error;
    const tsr_context_params params = {sizeof params, (tsr_backend)settings->backend,
                                       settings->threads, .error = &error};
    tsr_context_destroy(job->context);
    check_error(tsr_context_create(&params, &job->context), &error);
    job->backend = settings->backend;
    job->threads = settings->threads;
}

static tsr_window parse_roi(const shared_text *roi)
{
    tsr_window region;
    if (!parse_window(roi->text, &region))
        fail_usage("roi is '%s'; it must be X,Y,W,H", roi->text);
    return region;
}

tsr_window find_region(const frame_job *job)
{
    const shared_text *roi = ((const common_settings *)job->settings)->roi;
    const tsr_image *frame = &job->input->image;
    if (!roi)
        return tsr_image_window(frame);
    const tsr_window region = parse_roi(roi);
    if (region.x1 > frame->width || region.y1 > frame->height)
        fail_usage("roi %s reaches outside the video, which is %dx%d", roi->text, frame->width,
                   frame->height);
    return region;
}

void free_job(frame_job *job)
{
    tsr_context_destroy(job->context);
    tsr_image_free(&job->gray);
    tsr_image_free(&job->rgb);
    free(job->list.memory);
}

/* Whole frames are converted and then cropped, since a region may start between chroma samples. */
static tsr_image converted_region(frame_job *job, const tsr_image *frame, tsr_format format)
{
    tsr_image *result = format == TSR_GRAY8 ? &job->gray : &job->rgb;
    reserve_image(result, frame->width, frame->height, format);
    check(job->context, tsr_convert(job->context, frame, result));
    return crop(result, job->region);
}

tsr_image job_gray(frame_job *job)
{
    tsr_image frame = job->input->image, luma;
    if (job->input->is_limited_gray) {
        /* Only YUV has a range, and grey is made from its first plane alone. */
        frame.format = TSR_I420;
        frame.planes[1] = frame.planes[2] = frame.planes[0];
    }
    const bool is_limited = tsr_format_is_yuv(frame.format) && !is_full_range(frame.color_space);
    if (!is_limited && tsr_image_luma(&frame, &luma, NULL) == TSR_OK)
        return crop(&luma, job->region);
    return converted_region(job, &frame, TSR_GRAY8);
}

tsr_image job_rgb(frame_job *job)
{
    if (!job->input->is_limited_gray)
        return converted_region(job, &job->input->image, TSR_RGB);
    job_gray(job);
    return converted_region(job, &job->gray, TSR_RGB);
}

tsr_image job_colors(frame_job *job)
{
    const tsr_image *frame = &job->input->image;
    tsr_image view;
    if (frame->format != TSR_GRAY8 && tsr_image_view(frame, job->region, &view, NULL) == TSR_OK)
        return view;
    return job_rgb(job);
}

typedef struct mask_file {
    tsr_image picture, marks;
    tsr_file_details *details;
} mask_file;

static void unload_mask(void *loaded)
{
    mask_file *file = loaded;
    tsr_image_free(&file->picture);
    tsr_image_free(&file->marks);
    tsr_file_details_free(file->details);
    g_free(file);
}

static const tsr_image *load_mask(shared_text *path)
{
    if (!path->loaded) {
        path->loaded = g_new0(mask_file, 1);
        path->unload = unload_mask;
    }
    mask_file *file = path->loaded;
    if (!file->details) {
        tsr_load_params params = TSR_LOAD_DEFAULTS;
        params.unscaled = true;
        params.details = &file->details;
        tsr_error error;
        check_error(tsr_image_load(path->text, &params, &file->picture, &error), &error);
    }
    if (file->marks.width == 0)
        mark_all_but_black(&(picture){&file->picture, file->details, true}, &file->marks);
    return &file->marks;
}

const tsr_image *job_mask(frame_job *job)
{
    shared_text *path = ((const common_settings *)job->settings)->mask;
    if (!path)
        return NULL;
    job->mask =
        mask_of_region(load_mask(path), path->text, &job->input->image, "the video", job->region);
    return &job->mask;
}

typedef struct loaded_lens {
    lens_file file;
    int32_t camera;
} loaded_lens;

const lens_file *job_lens_file(const frame_job *job)
{
    const common_settings *settings = job->settings;
    shared_text *path = settings->lens;
    if (!path && settings->lens_camera > 0)
        fail_usage("lens-camera needs lens");
    if (!path)
        return NULL;
    loaded_lens *loaded = path->loaded;
    if (loaded && loaded->camera == settings->lens_camera)
        return &loaded->file;
    const tsr_lens_load_params params = {sizeof params, settings->lens_camera};
    lens_file file = {.path = path->text};
    tsr_error error;
    check_error(tsr_lens_load(path->text, &params, &file.lens, &file.details, &error), &error);
    path->loaded = loaded = g_realloc(loaded, sizeof *loaded);
    path->unload = g_free;
    *loaded = (loaded_lens){file, settings->lens_camera};
    return &loaded->file;
}

const tsr_lens *job_lens(frame_job *job)
{
    const lens_file *file = job_lens_file(job);
    if (!file)
        return NULL;
    job->lens = lens_of_frame(file, &job->input->image, "the video");
    return &job->lens;
}

void prepare_job(frame_job *job)
{
    const common_settings *settings = job->settings;
    open_context(job, settings);
    if (settings->roi)
        parse_roi(settings->roi);
    if (settings->mask)
        load_mask(settings->mask);
    job_lens_file(job);
}

/* The room is kept, so that later frames need only one try. */
void *job_search(frame_job *job, list_search *search, const tsr_image *image, const void *params,
                 size_t entry_bytes, int32_t most, tsr_count *count)
{
    const size_t wanted = most > 0 ? (size_t)most : SIZE_MAX;
    for (size_t room = MAX(job->list.bytes / entry_bytes, 1024);; room *= 8) {
        const size_t capacity = MIN(room, wanted);
        void *list = reserve_buffer(&job->list, capacity, entry_bytes);
        check(job->context, search(job->context, image, params, list, capacity, count));
        if (!count->more || capacity == wanted)
            return list;
    }
}
