#include "board/catalog/arithmetic/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_bitwise_not(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_bitwise_not = {
    .name = "bitwise_not",
    .summary = "The negative of an image",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_arithmetic_params},
    .images = {CATALOG_OPERAND("source"), {"destination", .role = CATALOG_OUT}},
    .run = run,
    .cases = {{"not-gray", "", "bitwise not", .speed_up = 1}}};
