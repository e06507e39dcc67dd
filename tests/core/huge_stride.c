/* For each image of each operation, rows a gigabyte apart give what packed rows give, or with 32
 * bits a size error. */
#include "board/catalog/call.h"
#include "tests/support/images.h"

#include <string.h>
#include <sys/mman.h>

enum {
    WIDTH = 60,
    HEIGHT = 16,
    HUGE_STRIDE = 1 << 30,
    PLANE_GAP = 1024 /* the planes lie side by side */
};

static uint8_t *memory;

/* A bright box and disc on a faint texture, in which every operation finds something. */
static catalog_picture draw_picture(tsr_context *context)
{
    const catalog_picture picture = {image_create(WIDTH, HEIGHT, TSR_RGB),
                                     image_create(WIDTH, HEIGHT, TSR_GRAY8), context, true};
    random_state random = {1};
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t i = 0; i < 3 * WIDTH; i++) {
            const int32_t x = i / 3, dx = x - 52, dy = y - 8;
            const bool is_bright = (y >= 6 && y < 11 && x >= 6 && x < 42) || dx * dx + dy * dy < 30;
            image_set(&picture.rgb, i, y, (is_bright ? 200 : 40) + random_between(&random, 0, 15));
        }
    }
    assert_ok(context, tsr_convert(context, &picture.rgb, &picture.gray));
    return picture;
}

static tsr_image far_view(const tsr_image *packed, ptrdiff_t stride)
{
    tsr_image far = *packed;
    for (int32_t i = 0; i < tsr_format_planes(far.format); i++) {
        const ptrdiff_t top = stride > 0 ? 0 : 1 - tsr_plane_rows(far.format, i, far.height);
        far.planes[i].data = memory + i * PLANE_GAP + top * stride;
        far.planes[i].stride = stride;
    }
    return far;
}

static void copy_rows(const tsr_image *from, const tsr_image *to)
{
    for (int32_t i = 0; i < tsr_format_planes(from->format); i++)
        for (int32_t y = 0; y < tsr_plane_rows(from->format, i, from->height); y++)
            memcpy(tsr_row(tsr_iterate_plane(to, i), y), tsr_row(tsr_iterate_plane(from, i), y),
                   tsr_plane_row_bytes(from->format, i, from->width));
}

/* Gives the case every image that it can take. It gets the objects of `lender`, if there is one. */
static void open_call(catalog_call *call, catalog_row row, catalog_call *lender)
{
    catalog_begin(call, row);
    for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++)
        if (row.operation->images[i].is_optional)
            call->images[i] = &call->slots[i].view;
    assert_ok(call->context, catalog_allocate(call));
    if (lender)
        memcpy(call->objects, lender->objects, sizeof call->objects);
}

static tsr_status prepare_and_run(catalog_call *call)
{
    const tsr_status status = catalog_prepare(call);
    return status == TSR_OK ? catalog_run(call) : status;
}

/* The outputs start with another filler than those of `packed`, so all of them must be written. */
static void check_image(catalog_row row, catalog_call *packed, uint64_t expected, size_t index,
                        ptrdiff_t stride)
{
    catalog_call call = {packed->context, packed->picture, .filler = (uint8_t)~packed->filler};
    open_call(&call, row, packed);
    tsr_image *view = &call.slots[index].view;
    if (sizeof(size_t) == 4) {
        view->planes[0].stride = stride;
        assert_refused(call.context, prepare_and_run(&call), "size");
    } else {
        const tsr_image near = *view;
        *view = far_view(&near, stride);
        copy_rows(&near, view);
        assert_ok(call.context, prepare_and_run(&call));
        if (catalog_digest(&call) != expected)
            fail_msg("%s differs with a huge stride in %s", row.entry->name,
                     row.operation->images[index].name);
    }
    memset(call.objects, 0, sizeof call.objects);
    catalog_end(&call);
}

static void check_case(catalog_row row, const catalog_picture *picture)
{
    catalog_call packed = {picture->context, picture, .filler = UNTOUCHED};
    open_call(&packed, row, NULL);
    assert_ok(packed.context, prepare_and_run(&packed));
    const uint64_t expected = catalog_digest(&packed);
    for (size_t i = 0; i < CATALOG_MOST_LISTS; i++) {
        const catalog_items *list = &packed.lists[i];
        if (list->is_used && row.operation->lists[i].role == CATALOG_FOUND && !list->count.stored)
            fail_msg("%s finds nothing to compare", row.entry->name);
    }
    for (size_t i = 0; i < CATALOG_MOST_IMAGES && packed.images[i]; i++) {
        check_image(row, &packed, expected, i, HUGE_STRIDE);
        check_image(row, &packed, expected, i, -HUGE_STRIDE);
    }
    catalog_end(&packed);
}

static void a_huge_stride_gives_the_right_result_or_a_size_error(void **state)
{
    const catalog_picture picture = draw_picture(*state);
    for (catalog_row row = {0}; catalog_next(&row);)
        if (row.entry->title && row.operation->images[0].name)
            check_case(row, &picture);
    image_destroy(&picture.rgb);
    image_destroy(&picture.gray);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_stride_gives_the_right_result_or_a_size_error),
    };
    if (sizeof(size_t) > 4) /* a turned image is WIDTH high */
        memory = mmap(NULL, (size_t)HUGE_STRIDE * (WIDTH - 1) + 3 * PLANE_GAP,
                      PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? skip_suite("the address space is too small")
                                : run_on_every_backend(tests);
}
