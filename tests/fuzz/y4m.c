/* Y4M video. Every frame must be what the header granted, and lie in readable memory. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/files.h"

#include <sys/mman.h>
#include <tarsier/camera.h>
#include <unistd.h>

static void put_on_standard_input(const uint8_t *bytes, size_t count)
{
    const int file = memfd_create("video", 0);
    REQUIRE(pwrite(file, bytes, count, 0) == (ssize_t)count);
    REQUIRE(dup2(file, STDIN_FILENO) == STDIN_FILENO);
    if (file != STDIN_FILENO)
        close(file);
}

/* Gives the count of bytes. */
static size_t read_pixels(const tsr_image *image)
{
    size_t total = 0;
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++) {
        const size_t row_bytes = tsr_plane_row_bytes(image->format, i, image->width);
        for (int32_t y = 0; y < tsr_plane_rows(image->format, i, image->height); y++) {
            digest(tsr_row(tsr_iterate_plane(image, i), y), row_bytes);
            total += row_bytes;
        }
    }
    return total;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    put_on_standard_input(bytes, count);
    tsr_error error = {""};
    tsr_camera *camera = NULL;
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.max_pixels = 1 << 22;
    tsr_status status = tsr_camera_open("-", &params, &camera, &error);
    size_t delivered = 0;
    for (uint64_t sequence = 0; status == TSR_OK; sequence++) {
        const tsr_frame *frame = NULL;
        status = tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, &error);
        if (status != TSR_OK)
            break;
        const tsr_camera_mode *mode = tsr_camera_granted(camera);
        REQUIRE(frame->image.width == mode->width && frame->image.height == mode->height);
        REQUIRE(frame->sequence == sequence && frame->timestamp_ns >= 0);
        const size_t frame_bytes = read_pixels(&frame->image);
        delivered += mode->is_still ? 0 : frame_bytes; /* a picture can be compressed */
        tsr_camera_release(camera, frame);
    }
    REQUIRE(delivered <= 2 * count);
    REQUIRE(status == TSR_END ||
            ((status == TSR_ERROR_FORMAT || status == TSR_ERROR_UNSUPPORTED) && error.text[0]));
    tsr_camera_close(camera);
    return 0;
}
