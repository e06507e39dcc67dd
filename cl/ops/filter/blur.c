/* Small boxes and the fixed Gaussians take one pass. Other filters go through a padded copy of the
 * source and the results of a pass along its rows, a band at a time to keep the scratch small. */
#include "cl/runtime/call.h"

#include <string.h>

enum {
    SMALL_SHIFT = 20,
    ITEM_SAMPLES = 8,
    VECTOR_SAMPLES = 16,
    /* Items at the end of a row read a vector that is not all theirs, and a word beyond. */
    SPARE_SAMPLES = VECTOR_SAMPLES + 4,
    BAND_BYTES = 40 << 20
};

/* Some rows of the result, and what they are made from. */
typedef struct band {
    const tsr_blur_job *job;
    tsr_cl_image source, destination;
    tsr_cl_image padded, values; /* with the kernel's height - 1 more rows */
    cl_mem weights;
} band;

/* RESULT_ARGUMENTS of blur_padded.cl. */
#define RESULT_OF(part)                                              \
    TSR_CL_IMAGE((part)->destination), TSR_CL_IMAGE((part)->source), \
        TSR_CL_INT((part)->job->keep_alpha)

static bool is_small(const tsr_blur_job *job)
{
    return job->method == TSR_BLUR_FIXED_GAUSSIAN ||
           (job->method == TSR_BLUR_BOX &&
            tsr_max(job->width, job->height) <= TSR_MAX_SMALL_BLUR_SIDE);
}

/* By distance from the centre. */
static cl_int4 small_weights(const tsr_blur_job *job, int32_t side, int32_t scale)
{
    const int32_t radius = side / 2;
    const bool is_box = job->method == TSR_BLUR_BOX;
    cl_int4 weights = {{0}};
    for (int32_t d = 0; d <= radius; d++)
        weights.s[d] = scale * (is_box ? 1 : tsr_fixed_gaussian_weights[radius - 1][radius + d]);
    return weights;
}

/* The scale is exact for a Gaussian. For a box it is rounded up, which adds less than
 * 256 * area / 2^SMALL_SHIFT to the quotient, and that is less than 1 / area. */
static void blur_small(tsr_cl_call *call, const band *whole)
{
    const tsr_blur_job *job = whole->job;
    const int32_t radius = tsr_max(tsr_max(job->width, job->height) / 2, 1);
    const int32_t total = job->method == TSR_BLUR_BOX ? job->width * job->height : 1 << 4 * radius;
    const int32_t scale = tsr_divide_up(1 << SMALL_SHIFT, total);
    const cl_int4 across = small_weights(job, job->width, scale);
    const cl_int4 down = small_weights(job, job->height, 1);
    const int32_t columns = job->channels == 1 ? 8 : 4;
    tsr_cl_kernel *kernel = tsr_cl_find_kernel(call, "blur_small", "blur_small",
                                               "-DRADIUS=%d -DCHANNELS=%d -DCOLUMNS=%d -DSHIFT=%d",
                                               radius, job->channels, columns, SMALL_SHIFT);
    TSR_CL_LAUNCH(call, kernel, tsr_cl_tiles(job->source, columns, 1, 20 * radius * job->channels),
                  TSR_CL_IMAGE(whole->source), TSR_CL_IMAGE(whole->destination),
                  TSR_CL_BORDER(job->border, job->border_value), TSR_CL_VALUE(across),
                  TSR_CL_VALUE(down), TSR_CL_INT(total / 2 * scale), TSR_CL_INT(job->keep_alpha));
}

static tsr_cl_kernel *find_pass(tsr_cl_call *call, const char *name)
{
    return tsr_cl_find_kernel(call, "blur", name, "-DLIST_LENGTH=%d", TSR_MAX_CONVOLVE_SIDE);
}

/* For items that each make a tile of the band's samples. */
static tsr_cl_range result_tiles(const band *part, int32_t tile_rows, int32_t sample_cost)
{
    const tsr_image samples = {.width = part->destination.layout.width * part->job->channels,
                               .height = part->destination.layout.height};
    return tsr_cl_tiles(&samples, ITEM_SAMPLES, tile_rows, sample_cost);
}

static void pad(tsr_cl_call *call, const band *part, const tsr_cl_image *source, int32_t top)
{
    const tsr_blur_job *job = part->job;
    const tsr_cl_size origin = {-(job->width / 2), top - job->height / 2};
    TSR_CL_LAUNCH(call, find_pass(call, "pad"),
                  tsr_cl_tiles(&part->padded.layout, VECTOR_SAMPLES, 1, 10), TSR_CL_IMAGE(*source),
                  TSR_CL_IMAGE(part->padded), TSR_CL_BORDER(job->border, job->border_value),
                  TSR_CL_SIZE(origin), TSR_CL_INT(job->channels));
}

/* Runs are a fixed share of the box, so that starting them costs a pixel the same at every size. */
static void blur_box(tsr_cl_call *call, const band *part)
{
    const tsr_blur_job *job = part->job;
    const int32_t step = job->channels == 3 ? 3 * VECTOR_SAMPLES : VECTOR_SAMPLES;
    const int32_t samples = tsr_round_up(tsr_divide_up(job->width * job->channels, 4), step);
    const int32_t rows = tsr_max(job->height / 2, 8);
    const cl_int4 divisor = {{job->divisor.bias, job->divisor.multiplier, job->divisor.shift}};
    TSR_CL_LAUNCH(call, find_pass(call, "box_rows"),
                  tsr_cl_tiles(&part->values.layout, samples, 1, 20), TSR_CL_IMAGE(part->padded),
                  TSR_CL_IMAGE(part->values), TSR_CL_INT(job->width), TSR_CL_INT(job->channels),
                  TSR_CL_INT(samples));
    TSR_CL_LAUNCH(call, find_pass(call, "box_columns"), result_tiles(part, rows, 20),
                  RESULT_OF(part), TSR_CL_IMAGE(part->values), TSR_CL_INT(job->height),
                  TSR_CL_VALUE(divisor), TSR_CL_INT(rows));
}

static void blur_twice(tsr_cl_call *call, const band *part, const char *rows, const char *columns)
{
    const tsr_blur_job *job = part->job;
    TSR_CL_LAUNCH(call, find_pass(call, rows),
                  tsr_cl_tiles(&part->values.layout, ITEM_SAMPLES, 1, 6 * job->width),
                  TSR_CL_IMAGE(part->padded), TSR_CL_IMAGE(part->values), TSR_CL_INT(job->width),
                  TSR_CL_INT(job->channels), TSR_CL_BUFFER(part->weights));
    TSR_CL_LAUNCH(call, find_pass(call, columns), result_tiles(part, 1, 6 * job->height),
                  RESULT_OF(part), TSR_CL_IMAGE(part->values), TSR_CL_INT(job->height),
                  TSR_CL_BUFFER(part->weights));
}

static void blur_matrix(tsr_cl_call *call, const band *part)
{
    const tsr_blur_job *job = part->job;
    const tsr_cl_size sides = {job->width, job->height};
    TSR_CL_LAUNCH(call, find_pass(call, "matrix"), result_tiles(part, 1, 6 * sides.x * sides.y),
                  RESULT_OF(part), TSR_CL_IMAGE(part->padded), TSR_CL_SIZE(sides),
                  TSR_CL_INT(job->channels), TSR_CL_BUFFER(part->weights));
}

/* The job leaves the weights that it does not use unset. Here they are zero, so that the same
 * filter finds its table again. */
static cl_mem send_weights(tsr_cl_call *call, const tsr_blur_job *job)
{
    const size_t width = (size_t)job->width, height = (size_t)job->height;
    float weights[TSR_COUNT_OF(job->weights)] = {0};
    if (job->method == TSR_BLUR_GAUSSIAN) {
        memcpy(weights, job->gaussian, (width / 2 + 1) * sizeof *job->gaussian);
    } else if (job->method == TSR_BLUR_SEPARABLE) {
        memcpy(weights, job->weights_x, width * sizeof *weights);
        memcpy(weights + TSR_MAX_CONVOLVE_SIDE, job->weights_y, height * sizeof *weights);
    } else {
        memcpy(weights, job->weights, width * height * sizeof *weights);
    }
    return tsr_cl_recent_table(call, "blur_weights", weights, sizeof weights, sizeof weights);
}

static tsr_cl_image rows_of(tsr_cl_image image, int32_t top, int32_t count)
{
    image.layout.planes[0].offset += (size_t)top * (size_t)image.layout.planes[0].stride;
    image.layout.height = count;
    return image;
}

/* Takes the scratch of `whole`, and gives the rows of a band. */
static int32_t take_scratch(tsr_cl_call *call, band *whole)
{
    const tsr_blur_job *job = whole->job;
    const int32_t samples = job->source->width * job->channels;
    const int32_t padded_samples = samples + (job->width - 1) * job->channels + SPARE_SAMPLES;
    const tsr_format format = job->method == TSR_BLUR_SEPARABLE ? TSR_F32 : TSR_GRAY16;
    const int32_t affordable = BAND_BYTES / (int32_t)tsr_plane_row_bytes(format, 0, padded_samples);
    const int32_t rows = tsr_min(tsr_max(affordable, job->height), job->source->height);
    const int32_t scratch_rows = rows + job->height - 1;
    whole->padded = tsr_cl_scratch_image(call, padded_samples, scratch_rows, TSR_GRAY8);
    if (job->method != TSR_BLUR_MATRIX)
        whole->values = tsr_cl_scratch_image(call, samples, scratch_rows, format);
    return rows;
}

static void blur_in_bands(tsr_cl_call *call, band *whole)
{
    const tsr_blur_job *job = whole->job;
    const int32_t band_rows = take_scratch(call, whole);
    cl_mem weights = job->method == TSR_BLUR_BOX ? NULL : send_weights(call, job);
    for (int32_t top = 0; top < job->source->height; top += band_rows) {
        const int32_t rows = tsr_min(band_rows, job->source->height - top);
        const band part = {job,
                           rows_of(whole->source, top, rows),
                           rows_of(whole->destination, top, rows),
                           rows_of(whole->padded, 0, rows + job->height - 1),
                           rows_of(whole->values, 0, rows + job->height - 1),
                           weights};
        pad(call, &part, &whole->source, top);
        if (job->method == TSR_BLUR_BOX)
            blur_box(call, &part);
        else if (job->method == TSR_BLUR_GAUSSIAN)
            blur_twice(call, &part, "gaussian_rows", "gaussian_columns");
        else if (job->method == TSR_BLUR_SEPARABLE)
            blur_twice(call, &part, "separable_rows", "separable_columns");
        else
            blur_matrix(call, &part);
    }
}

tsr_status tsr_cl_blur(tsr_context *context, const tsr_blur_job *job)
{
    if (tsr_window_is_empty(job->window))
        return TSR_OK;
    tsr_cl_call call = tsr_cl_begin(context);
    band whole = {.job = job};
    whole.source = tsr_cl_input(&call, job->source);
    whole.destination = tsr_cl_output(&call, job->destination, job->window);
    if (is_small(job))
        blur_small(&call, &whole);
    else
        blur_in_bands(&call, &whole);
    return tsr_cl_end(&call);
}
