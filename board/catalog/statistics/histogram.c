#include "board/catalog/statistics/shared.h"

const catalog_params catalog_statistics_params = {
    CATALOG_STRUCT(tsr_statistics_params, TSR_STATISTICS_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_statistics_params, channel), CATALOG_INT, 0, TSR_STATISTICS_BLUE,
                "what is measured of a colour image",
                CATALOG_CHOICES("gray", "red", "green", "blue")}}};

static tsr_status run(catalog_call *call)
{
    return tsr_histogram(call->context, call->images[0], call->params[0], call->lists[0].items,
                         call->lists[0].capacity);
}

const catalog_operation catalog_histogram = {
    .name = "histogram",
    .summary = "Counts the pixels of each level",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_statistics_params},
    .images = CATALOG_MEASURED_IMAGES,
    .lists = {{"counts", .role = CATALOG_OUT, sizeof(uint32_t), 256}},
    .run = run,
    .cases = {{"histogram-gray", "", "histogram", .instructions = 4.2, .speed_up = 1},
              {"histogram-masked", "mask=gray8", .speed_up = 1},
              {"histogram-gray16", "source=gray16", .is_extra = true}}};
