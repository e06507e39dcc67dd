#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_tag_pose_params, TSR_TAG_POSE_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_tag_pose_params, side), CATALOG_DOUBLE, 1e-6, 1e6,
                "of the black square", CATALOG_USUAL(0.01, 1)}}};

typedef struct view {
    tsr_lens_model model;
} view;

static const catalog_params setup = {
    CATALOG_STRUCT(view, {TSR_LENS_PINHOLE}), .is_setup = true,
    .fields = {{CATALOG_FIELD(view, model), CATALOG_INT, 0, TSR_LENS_FISHEYE, "of the lens",
                CATALOG_CHOICES("pinhole", "fisheye")}}};

#define CORNER(member)                                                       \
    {                                                                        \
        CATALOG_FIELD(tsr_tag, member), CATALOG_FLOAT, -1e4, 1e4, "a corner" \
    }
static const catalog_field corners[] = {
    CORNER(corners[0].x), CORNER(corners[1].y), CORNER(corners[2].x), CORNER(corners[3].y), {0}};

static void shape(catalog_call *call)
{
    call->lists[0].capacity = call->lists[1].capacity = 1;
}

static tsr_status prepare(catalog_call *call)
{
    if (call->lists[0].items)
        *(tsr_tag *)call->lists[0].items =
            (tsr_tag){.corners = {{400.5f, 101.25f}, {468, 112.5f}, {459.75f, 190}, {391, 171.5f}}};
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    const view *wish = call->params[1];
    const tsr_lens lens = {640, 480,   wish->model, 400,
                           400, 319.5, 239.5,       .distortion = {-0.1, 0.02}};
    return tsr_tag_pose(call->context, &lens, call->lists[0].items, call->params[0],
                        call->lists[1].items);
}

const catalog_operation catalog_tag_pose = {
    .name = "tag_pose",
    .summary = "Both poses of a tag",
    .backends = CATALOG_HOST,
    .params = {&params, &setup},
    .lists = {{"tag", .role = CATALOG_IN, sizeof(tsr_tag), 1, corners},
              {"result", .role = CATALOG_OUT, sizeof(tsr_tag_pose_result), 1}},
    .shape = shape,
    .prepare = prepare,
    .run = run,
    .cases = {{"tag-pose", "", .title = "tag pose"},
              {"tag-pose-fisheye", "model=fisheye", "tag pose fisheye", .is_extra = true}}};
