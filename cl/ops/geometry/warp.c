/* The host finds the places of a matrix once, and the device keeps them. A row has all its corners,
 * then its fractions to the right, and then those down. */
#include "cl/ops/geometry/sampling.h"

enum {
    PLACE_BYTES = sizeof(uint32_t) + 2,
    BAND_BYTES = 1 << 20 /* that are sent at once; more than the longest row */
};

typedef struct plane_places {
    const tsr_warp_job *job;
    const tsr_warp_geometry *geometry;
    size_t padded_width;
} plane_places;

static void send_places(tsr_cl_call *call, cl_mem buffer, const void *argument)
{
    const plane_places *plane = argument;
    const size_t width = plane->padded_width, row_bytes = width * PLACE_BYTES;
    const int32_t height = plane->geometry->sizes.height;
    const int32_t band_rows = tsr_min((int32_t)(BAND_BYTES / row_bytes), height);
    uint32_t *band = tsr_cl_host_scratch(call, (size_t)band_rows * row_bytes);
    for (int32_t top = 0; top < height && call->status == TSR_OK; top += band_rows) {
        const size_t rows = (size_t)tsr_min(band_rows, height - top);
        memset(band, 0, rows * row_bytes);
        for (size_t i = 0; i < rows; i++) {
            uint32_t *corners = band + i * row_bytes / sizeof *band;
            uint8_t *right = (uint8_t *)(corners + width);
            plane->job->place_row(call->context, plane->geometry, top + (int32_t)i,
                                  &(tsr_place_row){corners, right, right + width});
        }
        tsr_cl_write(call, buffer, (size_t)top * row_bytes, band, rows * row_bytes);
    }
}

static cl_mem find_places(tsr_cl_call *call, const void *argument, bool is_chroma)
{
    const tsr_warp_job *job = argument;
    const tsr_warp_geometry *geometry = &job->geometries[is_chroma];
    const plane_places plane = {job, geometry,
                                (size_t)tsr_round_up(geometry->sizes.width, TSR_GROUP)};
    const tsr_cl_content content = {geometry, sizeof *geometry,
                                    (uint64_t)plane.padded_width * PLACE_BYTES *
                                        (uint64_t)geometry->sizes.height,
                                    send_places, &plane};
    return tsr_cl_large_table(call, is_chroma ? "chroma warp" : "warp", &content);
}

tsr_status tsr_cl_warp(tsr_context *context, const tsr_warp_job *job)
{
    return tsr_cl_sample(context, &job->sampling, "warp", find_places, job);
}
