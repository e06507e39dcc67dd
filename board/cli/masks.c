/* Pictures of which only black and not black count: masks, and edge images. */
#include "board/common/masks.h"
#include "board/cli/command.h"
#include "board/cli/levels.h"
#include "board/common/formats.h"

tsr_image job_load_picture(const cli_job *job, const char *path, tsr_file_details **details)
{
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.max_pixels = job->camera_params.max_pixels;
    params.unscaled = true;
    params.details = details;
    tsr_image file;
    tsr_error error;
    check_error(tsr_image_load(path, &params, &file, &error), &error);
    return file;
}

tsr_image job_nonzero(cli_job *job)
{
    static tsr_image marks;
    const picture frame = {&job->image, job->frame->details, frame_has_true_alpha(job)};
    if (tsr_format_is_yuv(job->image.format) || (job->image.format == TSR_GRAY8 && !frame.details))
        return job_gray(job);
    mark_all_but_black(&frame, &marks);
    return crop(&marks, job->region);
}

static void load_mask(const cli_job *job, tsr_image *mask)
{
    tsr_file_details *details = NULL;
    tsr_image file = job_load_picture(job, job->mask_path, &details);
    mark_all_but_black(&(picture){&file, details, true}, mask);
    tsr_image_free(&file);
    tsr_file_details_free(details);
}

const tsr_image *job_mask(cli_job *job)
{
    static tsr_image mask;
    static tsr_image view;
    const tsr_image *image = &job->image;
    if (!job->mask_path)
        return NULL;
    if (mask.width == 0)
        load_mask(job, &mask);
    view = mask_of_region(&mask, job->mask_path, image, job->input, job->region);
    return &view;
}
