/* A catalogue for the tests of selftest. Its operation should write zeros, and goes wrong as the
 * environment's FAULT says. The reference, which runs on the picture's context, mostly does not. */
#include "board/catalog/call.h"

#include <stdlib.h>
#include <string.h>

static bool has_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static tsr_status clear(catalog_call *call)
{
    const tsr_image *image = call->images[0];
    const bool is_reference = call->context == call->picture->context;
    if (has_fault("refuses") && !is_reference)
        return TSR_ERROR_UNSUPPORTED;
    if (has_fault("idles") || (has_fault("skips") && !is_reference))
        return TSR_OK;
    for (int32_t y = 0; y < image->height; y++)
        memset(tsr_row(tsr_iterate(image), y), 0, (size_t)image->width);
    return TSR_OK;
}

static tsr_status succeed(catalog_call *call)
{
    (void)call;
    return TSR_OK;
}

static const catalog_operation on_device = {
    .name = "clear",
    .backends = CATALOG_CPU_OPENCL,
    .images = {{"destination", .role = CATALOG_OUT, {TSR_GRAY8}}},
    .run = clear,
    .cases = {{"clear", "", .title = "clear"}}};

/* That this passes says nothing of a device. */
static const catalog_operation on_host = {.name = "succeed",
                                          .backends = CATALOG_HOST,
                                          .run = succeed,
                                          .cases = {{"succeed", "", .title = "succeed"}}};

const catalog_operation *const catalog_operations[] = {&on_device, &on_host, NULL};
