/* Uses libtarsier alone: counts the corners of a square. */
#include <stdio.h>
#include <string.h>
#include <tarsier/tarsier.h>

int main(void)
{
    static uint8_t pixels[64][64];
    for (int y = 16; y < 48; y++)
        memset(&pixels[y][16], 255, 32);
    const tsr_image image = tsr_image_wrap(pixels, 64, 64, 64, TSR_GRAY8);

    tsr_context *context = NULL;
    tsr_corner corners[10];
    tsr_count count = {0};
    tsr_status status = tsr_context_create(NULL, &context);
    if (status == TSR_OK)
        status = tsr_corners(context, &image, NULL, corners, 10, &count);
    tsr_context_destroy(context);
    printf("%zu corners\n", count.stored);
    return status != TSR_OK;
}
