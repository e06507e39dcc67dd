/* What the entries of the arithmetic have in common. */
#ifndef TARSIER_CATALOG_ARITHMETIC_SHARED_H
#define TARSIER_CATALOG_ARITHMETIC_SHARED_H

#include "board/catalog/call.h"

extern const catalog_params catalog_arithmetic_params;

// clang-format off
#define CATALOG_OPERAND(name) \
    {name, .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16, CATALOG_RGB_FORMATS}}

#define CATALOG_TWO_OPERANDS                                                                \
    {CATALOG_OPERAND("a"), {"b", .role = CATALOG_IN, .content = CATALOG_NEXT_FRAME},        \
     {"destination", .role = CATALOG_OUT}}

/* The whole entry of a function like tsr_add(). What follows the summary are its cases. */
#define CATALOG_OPERATOR(function, text, ...)                                               \
    static tsr_status run(catalog_call *call)                                               \
    {                                                                                       \
        return tsr_##function(call->context, call->images[0], call->images[1],              \
                              call->params[0], call->images[2]);                            \
    }                                                                                       \
    const catalog_operation catalog_##function = {                                          \
        .name = #function, .summary = text, .backends = CATALOG_CPU_OPENCL,                        \
        .params = {&catalog_arithmetic_params}, .images = CATALOG_TWO_OPERANDS, .run = run, \
        .cases = {__VA_ARGS__}}
// clang-format on

#endif
