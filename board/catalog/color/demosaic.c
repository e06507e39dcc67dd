#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_demosaic_params, TSR_DEMOSAIC_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_demosaic_params, order), CATALOG_INT, 0, TSR_BAYER_BGGR,
                "the colours of the top left 2x2 pixels",
                CATALOG_CHOICES("rggb", "grbg", "gbrg", "bggr")}}};

static tsr_status run(catalog_call *call)
{
    return tsr_demosaic(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_demosaic = {
    .name = "demosaic",
    .summary = "Colour or grey from a Bayer mosaic",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}},
               {"destination", .role = CATALOG_OUT, {CATALOG_RGB_FORMATS, TSR_GRAY8}}},
    .run = run,
    .cases = {{"demosaic-rgb", "", "bayer to rgb", .instructions = 1.8, .speed_up = 1},
              {"demosaic-gray", "destination=gray8", .speed_up = 1}}};
