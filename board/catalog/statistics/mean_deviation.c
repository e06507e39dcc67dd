#include "board/catalog/statistics/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_mean_deviation(call->context, call->images[0], call->params[0],
                              call->lists[0].items);
}

const catalog_operation catalog_mean_deviation = {
    .name = "mean_deviation",
    .summary = "The mean level and its standard deviation",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_statistics_params},
    .images = CATALOG_MEASURED_IMAGES,
    .lists = {{"distribution", .role = CATALOG_OUT, sizeof(tsr_distribution), 1}},
    .run = run,
    .cases = {
        {"mean-gray", "", "mean and deviation", .speed_up = 1},
        {"mean-masked-gray16", "source=gray16 mask=gray8", "mean gray16 masked", .speed_up = 1}}};
