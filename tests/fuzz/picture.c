#include "tests/fuzz/picture.h"

#include <string.h>

static void check_round_trip(const tsr_image *image, const tsr_load_params *params)
{
    char *written = NULL;
    size_t count = 0;
    FILE *stream = open_memstream(&written, &count);
    REQUIRE(tsr_image_write(stream, params->type, image, 1, NULL) == TSR_OK);
    fclose(stream);
    tsr_image again = {0};
    REQUIRE(tsr_image_decode(written, count, params, &again, NULL) == TSR_OK);
    REQUIRE(again.width == image->width && again.height == image->height);
    REQUIRE(again.format == image->format);
    REQUIRE(memcmp(again.planes[0].data, image->planes[0].data,
                   tsr_image_bytes(image->width, image->height, image->format)) == 0);
    tsr_image_free(&again);
    free(written);
}

void read_picture_as(tsr_file_type type, const uint8_t *bytes, size_t count)
{
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.type = type;
    params.unscaled = count % 2;
    tsr_file_details *details = NULL;
    params.details = &details;
    tsr_image image = {0};
    tsr_error error = {""};
    const tsr_status status = tsr_image_decode(bytes, count, &params, &image, &error);
    REQUIRE((details != NULL) == (status == TSR_OK));
    tsr_file_details_free(details);
    params.details = NULL;
    if (status != TSR_OK) {
        REQUIRE(status == TSR_ERROR_FORMAT || status == TSR_ERROR_UNSUPPORTED);
        REQUIRE(error.text[0] && !image.planes[0].data);
        return;
    }
    REQUIRE(tsr_image_bytes(image.width, image.height, image.format) <= 8 * count);
    check_round_trip(&image, &params);
    tsr_image_free(&image);
}
