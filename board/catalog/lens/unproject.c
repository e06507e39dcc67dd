#include "board/catalog/lens/shared.h"

static const catalog_params params = {CATALOG_STRUCT(tsr_unproject_params, TSR_UNPROJECT_DEFAULTS)};

const catalog_params catalog_lens_params = {
    CATALOG_STRUCT(catalog_lens_setup, {TSR_LENS_PINHOLE, -0.27f}), .is_setup = true,
    .fields = {
        {CATALOG_FIELD(catalog_lens_setup, model), CATALOG_INT, 0, TSR_LENS_FISHEYE, "of the lens",
         CATALOG_CHOICES("pinhole", "fisheye")},
        {CATALOG_FIELD(catalog_lens_setup, k1), CATALOG_FLOAT, -2, 2, "its first coefficient"}}};

const catalog_field catalog_pixel_fields[] = {
    CATALOG_PLACE_FIELDS(tsr_position, CATALOG_FLOAT, CATALOG_NO_LIMIT), {0}};

tsr_lens catalog_lens(const catalog_call *call, const catalog_lens_setup *setup)
{
    const int32_t width = call->width, height = call->height;
    const double focal_length = 0.8 * (width > height ? width : height);
    return (tsr_lens){width,
                      height,
                      setup->model,
                      focal_length,
                      focal_length,
                      0.49 * (width - 1),
                      0.52 * (height - 1),
                      .distortion = {(double)setup->k1, 0.08, 0.001, -0.002}};
}

tsr_status catalog_prepare_pixels(catalog_call *call)
{
    tsr_position *pixels = call->lists[0].items;
    for (size_t i = 0; i < call->lists[0].capacity; i++)
        pixels[i] = (tsr_position){(float)call->width * (float)(i * 37 % 101) / 101,
                                   (float)call->height * (float)(i * 59 % 103) / 103};
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    const tsr_lens lens = catalog_lens(call, call->params[1]);
    return tsr_unproject(call->context, &lens, catalog_positions(call, 0), call->params[0],
                         call->lists[1].items, call->lists[2].items);
}

const catalog_operation catalog_unproject = {
    .name = "unproject",
    .summary = "The rays that pixels see through a lens",
    .backends = CATALOG_HOST,
    .params = {&params, &catalog_lens_params},
    .lists = {{CATALOG_PIXELS},
              {"rays", .role = CATALOG_OUT, sizeof(tsr_vector3)},
              {CATALOG_VALID}},
    .prepare = catalog_prepare_pixels,
    .run = run,
    .cases = {{"unproject", .settings = ""},
              {"unproject-fisheye", "model=fisheye k1=-0.9 valid=500", "unproject points",
               .is_extra = true}}};
