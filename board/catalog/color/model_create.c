#include "board/catalog/color/shared.h"

static void destroy(void *model)
{
    tsr_model_destroy(model);
}

static uint64_t digest(const void *model)
{
    return tsr_model_checksum(model);
}

const catalog_object catalog_model = {"model", destroy, digest};

#define FIELD(name) CATALOG_FIELD(tsr_class, name), CATALOG_DOUBLE
static const catalog_field statistics[] = {
    {FIELD(mean[0]), 0, 255, "red"},
    {FIELD(mean[1]), 0, 255, "green"},
    {FIELD(mean[2]), 0, 255, "blue"},
    {FIELD(covariance[0][0]), 0, 65536, "the variance of red"},
    {FIELD(covariance[1][1]), 0, 65536, "the variance of green"},
    {FIELD(covariance[2][2]), 0, 65536, "the variance of blue"},
    {FIELD(covariance[0][1]), -400, 400, "of red with green"},
    {0}};

static tsr_status prepare(catalog_call *call)
{
    tsr_class *classes = call->lists[0].items;
    for (size_t i = 0; i < call->lists[0].capacity; i++) {
        const double mean = (double)((60 + 70 * i) % 256), shared = 100 * ((double)(i % 9) - 4);
        classes[i] = (tsr_class){{mean, mean, mean},
                                 .covariance = {{400, shared, 0}, {shared, 400, 0}, {0, 0, 400}}};
    }
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    tsr_model *model = NULL;
    const tsr_status status = tsr_model_create(call->context, call->lists[0].items,
                                               (int32_t)call->lists[0].capacity, &model);
    call->made = model;
    return status;
}

const catalog_operation catalog_model_create = {
    .name = "model_create",
    .summary = "A colour model from the statistics of its classes",
    .backends = CATALOG_HOST,
    .lists = {{"classes", .role = CATALOG_IN, sizeof(tsr_class), 2, statistics}},
    .object = &catalog_model,
    .prepare = prepare,
    .run = run,
    .cases = {{"train-statistics", "", .title = "model from statistics"}}};
