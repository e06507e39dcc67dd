#include "board/cli/workload.h"

#include <string.h>
#include <tarsier/camera.h>

static uint8_t random_byte(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return (uint8_t)(*state >> 24);
}

/* Noise keeps the scene's flat areas from hiding faults and flattering times. */
static void take_picture(catalog_picture *picture, tsr_camera *scene)
{
    tsr_error error;
    const tsr_frame *frame = NULL;
    check_error(tsr_camera_acquire(scene, TSR_WAIT_FOREVER, &frame, &error), &error);
    const tsr_image *image = &frame->image;
    reserve_image(&picture->rgb, image->width, image->height, TSR_RGB);
    reserve_image(&picture->gray, image->width, image->height, TSR_GRAY8);
    uint32_t random = 1;
    for (int32_t y = 0; y < image->height; y++) {
        const uint8_t *in = tsr_row(tsr_iterate(image), y);
        uint8_t *out = tsr_row(tsr_iterate(&picture->rgb), y);
        for (int32_t i = 0; i < 3 * image->width; i++)
            out[i] = (uint8_t)((in[i] * 15 + random_byte(&random)) / 16);
    }
    tsr_camera_release(scene, frame);
    check(picture->context, tsr_convert(picture->context, &picture->rgb, &picture->gray));
}

void create_workload(cli_workload *work, int32_t width, int32_t height, const char *border)
{
    tsr_error error;
    *work = (cli_workload){.picture.is_noisy = true, .border = border};
    tsr_context_params context_params = TSR_CONTEXT_DEFAULTS;
    context_params.backend = TSR_BACKEND_SCALAR;
    context_params.threads = 1;
    context_params.error = &error;
    check_error(tsr_context_create(&context_params, &work->picture.context), &error);

    tsr_camera_params camera_params = TSR_CAMERA_DEFAULTS;
    camera_params.width = width;
    camera_params.height = height;
    tsr_camera *scene = NULL;
    check_error(tsr_camera_open("scene", &camera_params, &scene, &error), &error);
    take_picture(&work->picture, scene);
    tsr_camera_close(scene);
}

void destroy_workload(cli_workload *work)
{
    tsr_image_free(&work->picture.rgb);
    tsr_image_free(&work->picture.gray);
    tsr_context_destroy(work->picture.context);
}

bool next_titled_row(catalog_row *row, const char *text)
{
    while (catalog_next(row))
        if (row->entry->title && (!text || strcasestr(row->entry->title, text)))
            return true;
    return false;
}

tsr_status open_call(catalog_call *call, catalog_row row, const cli_workload *work)
{
    call->picture = &work->picture;
    catalog_begin(call, row);
    catalog_set(call, work->border);
    const tsr_status status = catalog_allocate(call);
    if (status != TSR_OK)
        fail("could not make the images for %s: %s", row.entry->title, tsr_status_text(status));
    return catalog_prepare(call);
}
