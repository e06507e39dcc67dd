/* What is read here of the formats that libraries decode: a JPEG's end and orientation, a PNG's
 * chunks, the planes of a webcam's frame, and a TIFF's directory. */
#include "platform/camera/ffmpeg/tiff.h"
#include "platform/camera/mjpeg.h"
#include "tests/fuzz/fuzz.h"

#include <sys/mman.h>
#include <tarsier/io.h>
#include <unistd.h>

static void decode_as_webcam_frame(const uint8_t *bytes, size_t count, const tsr_image *photo)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_I420, TSR_RGB};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        tsr_image frame;
        REQUIRE(tsr_image_allocate(photo->width, photo->height, formats[i], &frame, NULL) ==
                TSR_OK);
        (void)tsr_decode_mjpeg(bytes, count, &frame);
        tsr_image_free(&frame);
    }
}

static void decode_as_file(const uint8_t *bytes, size_t count)
{
    tsr_file_details *details = NULL;
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.max_pixels = 1 << 16;
    params.details = count % 2 ? &details : NULL;
    tsr_image image = {0};
    tsr_error error = {""};
    const tsr_status status = tsr_image_decode(bytes, count, &params, &image, &error);
    if (status != TSR_OK) {
        REQUIRE(status == TSR_ERROR_FORMAT || status == TSR_ERROR_UNSUPPORTED);
        REQUIRE(error.text[0] && !image.planes[0].data && !details);
        return;
    }
    REQUIRE((uint64_t)image.width * (uint64_t)image.height <= params.max_pixels);
    decode_as_webcam_frame(bytes, count, &image);
    tsr_file_details_free(details);
    tsr_image_free(&image);
}

static void inspect_as_tiff(const uint8_t *bytes, size_t count)
{
    const int file = memfd_create("tiff", 0);
    REQUIRE(write(file, bytes, count) == (ssize_t)count);
    const int32_t *turn = tiff_inspect(file).display_matrix;
    REQUIRE(!turn || abs(turn[0] * turn[4] - turn[1] * turn[3]) == 1);
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    if (count > 0 && (bytes[0] == 'I' || bytes[0] == 'M'))
        inspect_as_tiff(bytes, count);
    else if (count > 0 && (bytes[0] == 0xff || bytes[0] == 0x89))
        decode_as_file(bytes, count);
    return 0;
}
