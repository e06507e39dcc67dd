#include "cl/runtime/copy.h"

#include "core/base/format.h"

/* Rows of bytes in a buffer, or without one in host memory. */
typedef struct rows {
    cl_mem buffer;
    uint8_t *host;
    ptrdiff_t offset, stride;
} rows;

static rows rows_from(const tsr_cl_image *image, int32_t index, int32_t x, int32_t y)
{
    const tsr_plane *plane = &image->layout.planes[index];
    const ptrdiff_t skipped = tsr_plane_rows(image->layout.format, index, y) * plane->stride +
                              (ptrdiff_t)tsr_plane_row_bytes(image->layout.format, index, x);
    return (rows){image->buffer, plane->data,
                  (image->buffer ? (ptrdiff_t)plane->offset : 0) + skipped, plane->stride};
}

static void copy_on_device(tsr_cl_call *call, rows from, rows to, tsr_cl_size bytes)
{
    enum {
        ITEM_BYTES = 16
    };
    const tsr_cl_range range = {.items = {tsr_divide_up(bytes.x, ITEM_BYTES), bytes.y},
                                .item_cost = 4 * ITEM_BYTES};
    TSR_CL_LAUNCH(call, tsr_cl_find_kernel(call, "copy", "copy_rows", TSR_CL_NO_OPTIONS), range,
                  TSR_CL_BUFFER(from.buffer), TSR_CL_AS(cl_long2, {from.offset, from.stride}),
                  TSR_CL_BUFFER(to.buffer), TSR_CL_AS(cl_long2, {to.offset, to.stride}),
                  TSR_CL_AS(cl_int2, {bytes.x, bytes.y}));
}

static void copy_rectangle(tsr_cl_call *call, rows host, rows remote, tsr_cl_size bytes,
                           bool is_upload)
{
    const tsr_cl_device *device = call->context->opencl;
    const size_t origin[3] = {(size_t)(remote.offset % remote.stride),
                              (size_t)(remote.offset / remote.stride), 0};
    const size_t zero[3] = {0};
    const size_t region[3] = {(size_t)bytes.x, (size_t)bytes.y, 1};
    if (is_upload)
        tsr_cl_note(call,
                    device->cl.EnqueueWriteBufferRect(device->queue, remote.buffer, CL_TRUE, origin,
                                                      zero, region, (size_t)remote.stride, 0,
                                                      (size_t)host.stride, 0,
                                                      host.host + host.offset, 0, NULL, NULL),
                    "upload an image");
    else
        tsr_cl_note(call,
                    device->cl.EnqueueReadBufferRect(device->queue, remote.buffer, CL_TRUE, origin,
                                                     zero, region, (size_t)remote.stride, 0,
                                                     (size_t)host.stride, 0,
                                                     host.host + host.offset, 0, NULL, NULL),
                    "download an image");
}

/* OpenCL's rectangles have no negative strides, and drivers limit the positive ones. */
static bool is_plain_stride(ptrdiff_t stride)
{
    return stride > 0 && stride < 1 << 24;
}

static void copy_across(tsr_cl_call *call, rows host, rows remote, tsr_cl_size bytes,
                        bool is_upload)
{
    const bool has_gaps = host.stride != bytes.x || remote.stride != bytes.x;
    if (has_gaps && is_plain_stride(host.stride) && is_plain_stride(remote.stride)) {
        copy_rectangle(call, host, remote, bytes, is_upload);
        return;
    }
    const size_t run_bytes = (size_t)bytes.x * (has_gaps ? 1 : (size_t)bytes.y);
    for (int32_t y = 0; y < (has_gaps ? bytes.y : 1); y++) {
        uint8_t *run = host.host + host.offset + y * host.stride;
        const size_t offset = (size_t)(remote.offset + y * remote.stride);
        if (is_upload)
            tsr_cl_write(call, remote.buffer, offset, run, run_bytes);
        else
            tsr_cl_read(call, remote.buffer, offset, run, run_bytes);
    }
}

void tsr_cl_copy(tsr_cl_call *call, const tsr_cl_image *from, const tsr_cl_image *to,
                 tsr_window window)
{
    const tsr_format format = from->layout.format;
    if (tsr_window_is_empty(window))
        return;
    for (int32_t i = 0; i < tsr_format_planes(format) && call->status == TSR_OK; i++) {
        const rows source = rows_from(from, i, window.x0, window.y0);
        const rows target = rows_from(to, i, window.x0, window.y0);
        const tsr_cl_size bytes = {
            (int32_t)tsr_plane_row_bytes(format, i, tsr_window_width(window)),
            tsr_plane_rows(format, i, tsr_window_height(window))};
        if (from->buffer && to->buffer)
            copy_on_device(call, source, target, bytes);
        else if (to->buffer)
            copy_across(call, source, target, bytes, true);
        else
            copy_across(call, target, source, bytes, false);
    }
}
