/* The host sends its notes on the places of a matrix, and the device spells them out and keeps
 * them. Four rows have all their corners, column by column, and then likewise their fractions: four
 * to the right and four down. */
#include "cl/ops/geometry/sampling.h"

enum {
    PLACE_BYTES = sizeof(uint32_t) + 2,
    PLACE_COST = 1500, /* if it takes doubles */
    ROW_LANES = 64,
    BAND_ROWS = 4096,
    BAND_WORDS = 1 << 18 /* after which no further row joins a band */
};

/* What is sent at once. The notes of a row end where those of the next start. */
typedef struct band {
    tsr_affine_run run;
    uint32_t starts[BAND_ROWS + 1];
    uint32_t notes[];
} band;

_Static_assert(sizeof(tsr_affine_run) == 136 && sizeof(tsr_perspective_segment) == 20,
               "warp.cl mirrors these");

typedef struct plane_places {
    const tsr_warp_job *job;
    const tsr_warp_geometry *geometry;
} plane_places;

/* Gives the count of rows. */
static int32_t fill_band(band *next, const plane_places *plane, int32_t top)
{
    const int32_t most_rows = tsr_min(plane->geometry->sizes.height - top, BAND_ROWS);
    int32_t rows = 0;
    for (; rows < most_rows && next->starts[rows] < BAND_WORDS; rows++) {
        const uint32_t *end =
            plane->job->note_row(plane->geometry, top + rows, next->notes + next->starts[rows]);
        next->starts[rows + 1] = (uint32_t)(end - next->notes);
    }
    return rows;
}

static void send_places(tsr_cl_call *call, cl_mem places, const void *argument)
{
    const plane_places *plane = argument;
    const tsr_warp_geometry *geometry = plane->geometry;
    const int32_t width = geometry->sizes.width;
    const size_t most_bytes =
        sizeof(band) + (BAND_WORDS + tsr_most_note_words(width)) * sizeof(uint32_t);
    tsr_cl_kernel *kernel =
        tsr_cl_find_kernel(call, "warp", "spell_out", "-DBAND_ROWS=%d", BAND_ROWS);
    cl_mem sent = tsr_cl_scratch(call, most_bytes);
    band *next = tsr_cl_host_scratch(call, most_bytes);
    if (!next)
        return;
    memset(next, 0, sizeof *next);
    next->run = plane->job->affine_run(geometry);
    for (int32_t top = 0; top < geometry->sizes.height && call->status == TSR_OK;) {
        const int32_t rows = fill_band(next, plane, top);
        const tsr_cl_range range = {.items = {ROW_LANES, rows},
                                    .item_cost = PLACE_COST * tsr_divide_up(width, ROW_LANES)};
        tsr_cl_write(call, sent, 0, next, sizeof *next + next->starts[rows] * sizeof(uint32_t));
        TSR_CL_LAUNCH(
            call, kernel, range, TSR_CL_BUFFER(sent), TSR_CL_AS(cl_int4, {width, top, rows}),
            TSR_CL_AS(cl_int4, {geometry->sizes.source_width, geometry->sizes.source_height,
                                geometry->interpolation == TSR_INTERPOLATE_NEAREST}),
            TSR_CL_BUFFER(places));
        tsr_cl_flush(call);
        top += rows;
    }
}

static cl_mem find_places(tsr_cl_call *call, const void *argument, bool is_chroma)
{
    const tsr_warp_job *job = argument;
    const tsr_warp_geometry *geometry = &job->geometries[is_chroma];
    const plane_places plane = {job, geometry};
    const tsr_cl_content content = {geometry, sizeof *geometry,
                                    (uint64_t)tsr_round_up(geometry->sizes.width, TSR_GROUP) *
                                        PLACE_BYTES *
                                        (uint64_t)tsr_round_up(geometry->sizes.height, 4),
                                    send_places, &plane};
    return tsr_cl_large_table(call, is_chroma ? "chroma warp" : "warp", &content);
}

tsr_status tsr_cl_warp(tsr_context *context, const tsr_warp_job *job)
{
    return tsr_cl_sample(context, &job->sampling, "warp", (tsr_cl_size){1, 8}, find_places, job);
}
