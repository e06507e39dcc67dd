#include "board/catalog/call.h"

static tsr_status run(catalog_call *call)
{
    const tsr_position page[] = {{31.5f, 12}, {270, 40.25f}, {301, 222}, {4, 199}};
    const tsr_point frame[] = {
        {0, 0}, {call->width, 0}, {call->width, call->height}, {0, call->height}};
    return tsr_homography_from_quad(TSR_POINTS(page, 4), TSR_POINTS(frame, 4), call->lists[0].items,
                                    NULL);
}

const catalog_operation catalog_homography_from_quad = {
    .name = "homography_from_quad",
    .summary = "The homography that takes four points to four others",
    .backends = CATALOG_HOST,
    .lists = {{"homography", .role = CATALOG_OUT, sizeof(double[9]), 1}},
    .run = run,
    .cases = {{"homography-quad", "", .title = "homography of four points"}}};
