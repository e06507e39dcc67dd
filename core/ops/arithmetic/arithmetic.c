#include <tarsier/arithmetic.h>

#include "core/backend/device.h"
#include "core/ops/arithmetic/operands.h"

#include <math.h>

#define BYTE_FORMATS (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_RGB_FORMATS)
#define FORMATS (BYTE_FORMATS | TSR_FORMAT_BIT(TSR_GRAY16))

enum {
    PIXEL_COST = 1,
    BLEND_COST = 2,
    LOOK_UP_COST = 3,
    DEEP_BLEND_BITS = 24
};

static tsr_status check_two(tsr_context *context, const tsr_image *a, const tsr_image *b,
                            const tsr_image *destination)
{
    TSR_TRY(tsr_check_operand(context, "a", a, FORMATS, destination));
    TSR_TRY(tsr_check_companion(context, "b", b, TSR_FORMAT_BIT(a->format), a));
    return tsr_check_same_or_disjoint(&context->error, "destination", destination, "b", b);
}

static tsr_status run_operator(tsr_context *context, tsr_operator kind, const tsr_image *a,
                               const tsr_image *b, const tsr_arithmetic_params *params,
                               const tsr_image *destination)
{
    TSR_TRY(tsr_check_arithmetic_params(context, params));
    if (context->device)
        return context->device->combine(context,
                                        &(tsr_combine_job){a, b, destination, .kind = kind});
    const tsr_formula formula = {kind, tsr_layout_of(a->format)->sample_bytes};
    const tsr_pointwise_job job = {
        context->kernels->arithmetic->combine, &formula, {a, b}, destination, PIXEL_COST};
    return tsr_run_pointwise(context, &job);
}

static tsr_status combine(tsr_context *context, tsr_operator kind, const tsr_image *a,
                          const tsr_image *b, const tsr_arithmetic_params *params,
                          const tsr_image *destination)
{
    TSR_TRY(check_two(context, a, b, destination));
    return run_operator(context, kind, a, b, params, destination);
}

tsr_status tsr_absdiff(tsr_context *context, const tsr_image *a, const tsr_image *b,
                       const tsr_arithmetic_params *params, const tsr_image *destination)
{
    return combine(context, TSR_OPERATOR_ABSDIFF, a, b, params, destination);
}

tsr_status tsr_add(tsr_context *context, const tsr_image *a, const tsr_image *b,
                   const tsr_arithmetic_params *params, const tsr_image *destination)
{
    return combine(context, TSR_OPERATOR_ADD, a, b, params, destination);
}

tsr_status tsr_subtract(tsr_context *context, const tsr_image *a, const tsr_image *b,
                        const tsr_arithmetic_params *params, const tsr_image *destination)
{
    return combine(context, TSR_OPERATOR_SUBTRACT, a, b, params, destination);
}

tsr_status tsr_bitwise_and(tsr_context *context, const tsr_image *a, const tsr_image *b,
                           const tsr_arithmetic_params *params, const tsr_image *destination)
{
    return combine(context, TSR_OPERATOR_AND, a, b, params, destination);
}

tsr_status tsr_bitwise_or(tsr_context *context, const tsr_image *a, const tsr_image *b,
                          const tsr_arithmetic_params *params, const tsr_image *destination)
{
    return combine(context, TSR_OPERATOR_OR, a, b, params, destination);
}

tsr_status tsr_bitwise_xor(tsr_context *context, const tsr_image *a, const tsr_image *b,
                           const tsr_arithmetic_params *params, const tsr_image *destination)
{
    return combine(context, TSR_OPERATOR_XOR, a, b, params, destination);
}

tsr_status tsr_bitwise_not(tsr_context *context, const tsr_image *source,
                           const tsr_arithmetic_params *params, const tsr_image *destination)
{
    TSR_TRY(tsr_check_operand(context, "source", source, FORMATS, destination));
    return run_operator(context, TSR_OPERATOR_NOT, source, source, params, destination);
}

/* The nearest count of steps of 2^-bits. */
static float in_steps(float value, int32_t bits)
{
    return rintf(value * (float)(1 << bits));
}

static tsr_byte_blend byte_blend(const tsr_blend_params *params)
{
    return (tsr_byte_blend){{(int16_t)in_steps(params->weight_a, TSR_BLEND_WEIGHT_BITS),
                             (int16_t)in_steps(params->weight_b, TSR_BLEND_WEIGHT_BITS)},
                            (int16_t)in_steps(params->offset + 0.5f, TSR_BLEND_LEVEL_BITS)};
}

static tsr_deep_blend deep_blend(const tsr_blend_params *params)
{
    const float step = 1.0f / (1 << DEEP_BLEND_BITS);
    return (tsr_deep_blend){{in_steps(params->weight_a, DEEP_BLEND_BITS) * step,
                             in_steps(params->weight_b, DEEP_BLEND_BITS) * step},
                            in_steps(params->offset + 0.5f, DEEP_BLEND_BITS) * step};
}

tsr_status tsr_blend(tsr_context *context, const tsr_image *a, const tsr_image *b,
                     const tsr_blend_params *params, const tsr_image *destination)
{
    TSR_TRY(check_two(context, a, b, destination));
    tsr_error *error = &context->error;
    const bool is_deep = a->format == TSR_GRAY16;
    const float most = is_deep ? UINT16_MAX : UINT8_MAX;
    const float heaviest = TSR_MAX_BLEND_WEIGHT;
    tsr_blend_params settings = TSR_BLEND_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_float(error, "weight_a", settings.weight_a, -heaviest, heaviest));
    TSR_TRY(tsr_check_float(error, "weight_b", settings.weight_b, -heaviest, heaviest));
    TSR_TRY(tsr_check_float(error, "offset", settings.offset, -most, most));

    const tsr_arithmetic_kernels *kernels = context->kernels->arithmetic;
    if (is_deep) {
        const tsr_deep_blend blend = deep_blend(&settings);
        if (context->device)
            return context->device->combine(
                context, &(tsr_combine_job){a, b, destination, .deep_blend = &blend});
        return tsr_run_pointwise(
            context,
            &(tsr_pointwise_job){kernels->blend_u16, &blend, {a, b}, destination, BLEND_COST});
    }
    const tsr_byte_blend blend = byte_blend(&settings);
    if (context->device)
        return context->device->combine(
            context, &(tsr_combine_job){a, b, destination, .byte_blend = &blend});
    return tsr_run_pointwise(
        context, &(tsr_pointwise_job){kernels->blend_u8, &blend, {a, b}, destination, BLEND_COST});
}

typedef struct table_job {
    const tsr_equalize_kernels *kernels;
    const uint8_t *table;
} table_job;

static void look_up(const void *const *sources, void *destination, size_t count,
                    const void *constants)
{
    const table_job *job = constants;
    job->kernels->look_up(sources[0], job->table, destination, count);
}

tsr_status tsr_look_up(tsr_context *context, const tsr_image *source, const uint8_t table[256],
                       const tsr_arithmetic_params *params, const tsr_image *destination)
{
    TSR_TRY(tsr_check_operand(context, "source", source, BYTE_FORMATS, destination));
    TSR_TRY(tsr_check_arithmetic_params(context, params));
    TSR_TRY(tsr_check_pointer(&context->error, "table", table));
    if (context->device)
        return context->device->look_up(context, &(tsr_look_up_job){source, destination, table});
    const table_job constants = {context->kernels->equalize, table};
    const tsr_pointwise_job job = {look_up, &constants, {source}, destination, LOOK_UP_COST};
    return tsr_run_pointwise(context, &job);
}
