#include "board/catalog/statistics/shared.h"

static const catalog_field percent[] = {
    {"percents", 0, CATALOG_DOUBLE, 0, 100, .help = "the share of the pixels"}, {0}};

static tsr_status prepare(catalog_call *call)
{
    double *percents = call->lists[0].items;
    const size_t count = call->lists[0].capacity;
    for (size_t i = 0; i < count; i++)
        percents[i] = 100 * (double)(i + 1) / (double)(count + 1);
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_percentiles(call->context, call->images[0], call->params[0], call->lists[0].items,
                           call->lists[0].capacity, call->lists[1].items);
}

const catalog_operation catalog_percentiles = {
    .name = "percentiles",
    .summary = "The levels below which given shares of the pixels lie",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_statistics_params},
    .images = CATALOG_MEASURED_IMAGES,
    .lists = {{"percents", .role = CATALOG_IN, sizeof(double), 3, percent},
              {"levels", .role = CATALOG_OUT, sizeof(double)}},
    .prepare = prepare,
    .run = run,
    .cases = {{"percentiles-gray16", "source=gray16", .title = "percentiles gray16"}}};
