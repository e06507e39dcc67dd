/* No operation allocates after its first frame, though that is black and the next is noise. */
#include "board/catalog/call.h"
#include "tests/support/images.h"

#include <string.h>

enum {
    WIDTH = 201,
    HEIGHT = 150
};

typedef enum showing {
    BLACK,
    USUAL,
    NOISE
} showing;

static void blacken(const tsr_image *image)
{
    for (int32_t plane = 0; plane < tsr_format_planes(image->format); plane++)
        for (int32_t y = 0; y < tsr_plane_rows(image->format, plane, image->height); y++)
            memset((char *)image->planes[plane].data + y * image->planes[plane].stride, 0,
                   tsr_plane_row_bytes(image->format, plane, image->width));
}

static void show(catalog_call *call, showing what)
{
    random_state random = {1};
    for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++) {
        const catalog_slot *slot = &call->slots[i];
        if (!call->images[i] || slot->role != CATALOG_IN)
            continue;
        if (what == BLACK)
            blacken(&slot->view);
        else if (what == NOISE)
            image_fill_noise(&slot->view, &random);
        else
            assert_int_equal(catalog_paint(call->picture, slot->content, &slot->view), TSR_OK);
    }
}

/* False for a call that has no frames to take, or is there to make an object. */
static bool check_case(catalog_row row, const catalog_picture *picture)
{
    const catalog_image *first = &row.operation->images[0];
    if (!first->name || first->role != CATALOG_IN || strstr(row.operation->name, "train") ||
        strstr(row.operation->name, "_create"))
        return false;
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.threads = 3;
    catalog_call call = {.picture = picture};
    assert_int_equal(tsr_context_create(&params, &call.context), TSR_OK);
    assert_true(catalog_begin(&call, row));
    assert_int_equal(catalog_allocate(&call), TSR_OK);
    show(&call, BLACK);
    assert_int_equal(catalog_prepare(&call), TSR_OK);
    assert_true(catalog_run(&call) >= TSR_OK);
    for (showing what = USUAL; what <= NOISE; what++) {
        show(&call, what);
        const size_t before = heap_calls();
        assert_true(catalog_run(&call) >= TSR_OK);
        if (heap_calls() != before)
            fail_msg("%s allocates in a later frame", row.entry->name);
    }
    catalog_end(&call);
    tsr_context_destroy(call.context);
    return true;
}

static void no_case_allocates_after_its_first_frame(void **state)
{
    (void)state;
    random_state random = {1};
    catalog_picture picture = {0};
    assert_int_equal(tsr_context_create(NULL, &picture.context), TSR_OK);
    assert_int_equal(tsr_image_allocate(WIDTH, HEIGHT, TSR_RGB, &picture.rgb, NULL), TSR_OK);
    assert_int_equal(tsr_image_allocate(WIDTH, HEIGHT, TSR_GRAY8, &picture.gray, NULL), TSR_OK);
    image_fill_shapes(&picture.gray, &random);
    assert_int_equal(tsr_convert(picture.context, &picture.gray, &picture.rgb), TSR_OK);
    int checked = 0;
    for (catalog_row row = {0}; catalog_next(&row);)
        checked += check_case(row, &picture);
    print_message("%d cases\n", checked);
    assert_true(checked > 100);
    tsr_image_free(&picture.rgb);
    tsr_image_free(&picture.gray);
    tsr_context_destroy(picture.context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_case_allocates_after_its_first_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
