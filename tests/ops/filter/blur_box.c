#include "tests/support/blurs.h"

#include <string.h>

/* Every way that a side can end within a vector, on images of several of a GPU's runs each way. */
static void takes_boxes_of_many_shapes(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_RGB, TSR_BGRA};
    random_state random = {10};
    for (int32_t i = 0; i < 3 * 18; i++) {
        const int32_t width = i / 3 * 2 + 1;
        const int32_t height = 2 * random_between(&random, 0, width <= 7 ? 4 : 12) + 1;
        const blur filter = random_blur(&random, BOX, width, height);
        check_blur_on_noise(*state, &filter, &random, random_between(&random, 33, 50), 26,
                            formats[i % 3]);
    }
}

/* Whole rows flip between black and white, which changes the sums as much as is possible. */
static void wide_boxes_survive_the_largest_changes(void **state)
{
    random_state random = {5};
    const tsr_image stripes = image_flat(290, 6, TSR_GRAY8, 0);
    for (int32_t y = 0; y < stripes.height; y += 2)
        memset(tsr_row(tsr_iterate(&stripes), y), 255, 290);
    for (int32_t width = 127; width <= TSR_MAX_BOX_SIDE; width += width == 127 ? 2 : 126) {
        const blur filter = random_blur(&random, BOX, width, 3);
        check_blur(*state, &filter, &stripes);
        check_blur_on_noise(*state, &filter, &random, 290, 4, TSR_RGB);
    }
    image_destroy(&stripes);
}

/* The small squares divide by multiplying. Here the box that starts at column x has the sum x. */
static void small_boxes_round_every_sum(void **state)
{
    for (int32_t side = 3; side <= 7; side += 2) {
        const tsr_image ramp = image_flat(side * side * 255 + side, side, TSR_GRAY8, 0);
        for (int32_t y = 0; y < side; y++) {
            uint8_t *row = tsr_row(tsr_iterate(&ramp), y);
            for (int32_t x = 0; x < ramp.width; x++)
                row[x] = (uint8_t)((x / side + y) / side);
        }
        check_blur(*state, &(blur){BOX, .width = side, .height = side}, &ramp);
        image_destroy(&ramp);
    }
}

static void flat_images_stay_flat(void **state)
{
    for (int32_t level = 0; level < 256; level++) {
        check_stays_flat(*state, &(blur){BOX, .width = 7, .height = 7}, 33, level);
        check_stays_flat(*state, &(blur){BOX, .width = 31, .height = 31}, 33, level);
    }
    check_stays_flat(*state, &(blur){BOX, .width = 255, .height = 255}, 33, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_boxes_of_many_shapes),
        cmocka_unit_test(wide_boxes_survive_the_largest_changes),
        cmocka_unit_test(small_boxes_round_every_sum),
        cmocka_unit_test(flat_images_stay_flat),
    };
    return run_on_every_backend(tests);
}
