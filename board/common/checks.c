#include "board/common/checks.h"

#include <stdlib.h>

static void check_status(tsr_status status, const char *cause)
{
    if (status == TSR_ERROR_INVALID)
        fail_usage("%s", cause);
    if (status < TSR_OK)
        fail("%s", cause);
}

void check(const tsr_context *context, tsr_status status)
{
    check_status(status, tsr_last_error(context));
}

void check_error(tsr_status status, const tsr_error *error)
{
    check_status(status, error->text);
}

void *check_memory(void *memory)
{
    if (!memory)
        fail("out of memory");
    return memory;
}

void reserve_image(tsr_image *image, int32_t width, int32_t height, tsr_format format)
{
    if (image->width == width && image->height == height && image->format == format)
        return;
    tsr_error error;
    tsr_image_free(image);
    check_error(tsr_image_allocate(width, height, format, image, &error), &error);
}

void *reserve_buffer(growing_buffer *buffer, size_t count, size_t entry_bytes)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count ? count : 1, entry_bytes, &bytes))
        fail("out of memory for a list of %zu entries", count);
    if (bytes > buffer->bytes) {
        free(buffer->memory);
        *buffer = (growing_buffer){0}; /* for the host to free, should this fail */
        *buffer = (growing_buffer){check_memory(malloc(bytes)), bytes};
    }
    return buffer->memory;
}
