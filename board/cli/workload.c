#include "board/cli/workload.h"

#include <stdlib.h>
#include <string.h>
#include <tarsier/camera.h>

void *result_bytes(cli_workload *work, size_t count)
{
    cli_results *results = work->results;
    if (results->used == MOST_RESULTS)
        fail("an operation has more than %d results", MOST_RESULTS);
    int index = results->used++;
    if (results->buffers[index].count != count) {
        free(results->buffers[index].bytes);
        results->buffers[index].bytes = check_memory(calloc(count, 1));
        results->buffers[index].count = count;
    }
    return results->buffers[index].bytes;
}

tsr_image result_image(cli_workload *work, tsr_format format)
{
    int32_t width = work->gray.width;
    int32_t height = work->gray.height;
    void *pixels = result_bytes(work, tsr_image_bytes(width, height, format));
    return tsr_image_wrap(pixels, width, height, 0, format);
}

tsr_status result_count(cli_workload *work, tsr_status status, const tsr_count *count)
{
    size_t *fields = result_bytes(work, 2 * sizeof *fields); /* the struct itself has padding */
    fields[0] = count->stored;
    fields[1] = count->more;
    return status;
}

bool results_equal(const cli_results *a, const cli_results *b)
{
    bool equal = a->used == b->used;
    for (int i = 0; equal && i < a->used; i++)
        equal = a->buffers[i].count == b->buffers[i].count &&
                memcmp(a->buffers[i].bytes, b->buffers[i].bytes, a->buffers[i].count) == 0;
    return equal;
}

void free_results(cli_results *results)
{
    for (int i = 0; i < MOST_RESULTS; i++)
        free(results->buffers[i].bytes);
    *results = (cli_results){0};
}

static uint8_t random_byte(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return (uint8_t)(*state >> 24);
}

/* Noise keeps the scene's flat areas from hiding faults and flattering times. */
static void take_picture(cli_workload *work, tsr_camera *scene, uint32_t *random, tsr_image *gray)
{
    tsr_error error;
    const tsr_frame *frame = NULL;
    check_error(tsr_camera_acquire(scene, TSR_WAIT_FOREVER, &frame, &error), &error);
    const tsr_image *image = &frame->image;
    reserve_image(&work->rgb, image->width, image->height, TSR_RGB);
    reserve_image(gray, image->width, image->height, TSR_GRAY8);
    for (int32_t y = 0; y < image->height; y++) {
        const uint8_t *in = tsr_row(tsr_iterate(image), y);
        uint8_t *out = tsr_row(tsr_iterate(&work->rgb), y);
        for (int32_t i = 0; i < 3 * image->width; i++)
            out[i] = (uint8_t)((in[i] * 15 + random_byte(random)) / 16);
    }
    tsr_camera_release(scene, frame);
    check(work->scalar, tsr_convert(work->scalar, &work->rgb, gray));
}

static void derive_formats(cli_workload *work, uint32_t *random)
{
    int32_t width = work->gray.width;
    int32_t height = work->gray.height;
    reserve_image(&work->nv12, width, height, TSR_NV12);
    reserve_image(&work->s16, width, height, TSR_S16);
    reserve_image(&work->f32, width, height, TSR_F32);
    const uint8_t *gray = work->gray.planes[0].data;
    uint8_t *nv12 = work->nv12.planes[0].data;
    int16_t *s16 = work->s16.planes[0].data;
    float *f32 = work->f32.planes[0].data;
    size_t pixels = (size_t)width * (size_t)height;
    for (size_t i = 0; i < pixels; i++) {
        nv12[i] = gray[i];
        s16[i] = (int16_t)((gray[i] - 128) * 256 + random_byte(random));
        f32[i] = (float)s16[i] / 64;
    }
    size_t nv12_bytes = tsr_image_bytes(width, height, TSR_NV12);
    for (size_t i = pixels; i < nv12_bytes; i++)
        nv12[i] = random_byte(random);
}

void create_workload(cli_workload *work, int32_t width, int32_t height, tsr_border border)
{
    tsr_error error;
    *work = (cli_workload){.border = border};
    tsr_context_params context_params = TSR_CONTEXT_DEFAULTS;
    context_params.backend = TSR_BACKEND_SCALAR;
    context_params.threads = 1;
    context_params.error = &error;
    check_error(tsr_context_create(&context_params, &work->scalar), &error);

    tsr_camera_params camera_params = TSR_CAMERA_DEFAULTS;
    camera_params.width = width;
    camera_params.height = height;
    tsr_camera *scene = NULL;
    check_error(tsr_camera_open("scene", &camera_params, &scene, &error), &error);
    uint32_t random = 1;
    take_picture(work, scene, &random, &work->gray);
    take_picture(work, scene, &random, &work->next_gray);
    tsr_camera_close(scene);
    derive_formats(work, &random);
}

void destroy_workload(cli_workload *work)
{
    tsr_image *const images[] = {&work->gray, &work->rgb, &work->nv12,
                                 &work->s16,  &work->f32, &work->next_gray};
    for (size_t i = 0; i < COUNT_OF(images); i++)
        tsr_image_free(images[i]);
    tsr_model_destroy(work->model);
    tsr_context_destroy(work->scalar);
}

void prepare_operation(const cli_operation *operation, cli_workload *work)
{
    if (operation->prepare)
        operation->prepare(work, operation->variant);
}

tsr_status run_operation(const cli_operation *operation, cli_workload *work, tsr_context *context,
                         cli_results *results)
{
    work->context = context;
    work->results = results;
    results->used = 0;
    return operation->run(work, operation->variant);
}
