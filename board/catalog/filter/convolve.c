#include "board/catalog/filter/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_convolve_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_convolve_params, TSR_CONVOLVE_DEFAULTS),
    .fields = {{FIELD(width), CATALOG_INT, 1, TSR_MAX_CONVOLVE_SIDE, "the kernel's width"},
               {FIELD(height), CATALOG_INT, 1, TSR_MAX_CONVOLVE_SIDE, "the kernel's height"},
               CATALOG_BLUR_FIELDS(tsr_convolve_params)}};

typedef struct ramp {
    float gain;
    int32_t is_signed, is_symmetric;
} ramp;

static const catalog_params setup = {
    CATALOG_STRUCT(ramp, {1, false, false}), .is_setup = true,
    .fields = {{CATALOG_FIELD(ramp, gain), CATALOG_FLOAT, 0, 2000, "the sum of the weights",
                CATALOG_USUAL(0, 4)},
               {CATALOG_FIELD(ramp, is_signed), CATALOG_INT, 0, 1, "make every third negative"},
               {CATALOG_FIELD(ramp, is_symmetric), CATALOG_INT, 0, 1, "mirror the first half"}}};

static const catalog_field weight[] = {{"weight", 0, CATALOG_FLOAT, -4, 4, .help = "a factor"},
                                       {0}};

static size_t length_of(int32_t side)
{
    return side >= 1 && side <= TSR_MAX_CONVOLVE_SIDE ? (size_t)side : 1;
}

static void shape(catalog_call *call)
{
    const tsr_convolve_params *given = call->params[0];
    call->lists[1].capacity = length_of(given->width);
    call->lists[2].capacity = length_of(given->height);
    call->lists[0].capacity = call->lists[1].capacity * call->lists[2].capacity;
}

static tsr_status prepare(catalog_call *call)
{
    const ramp *kind = call->params[1];
    for (const catalog_items *list = call->lists; list < call->lists + 3; list++) {
        float *weights = list->items;
        const size_t count = weights ? list->capacity : 0;
        for (size_t i = 0; i < count; i++) {
            const size_t step = kind->is_symmetric && 2 * i >= count ? count - 1 - i : i;
            const float gain = kind->is_signed && step % 3 == 1 ? -kind->gain : kind->gain;
            weights[i] = gain * (float)(2 * step + 1) / (float)(count * count);
        }
    }
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_convolve(call->context, call->images[0], call->params[0], call->images[1]);
}

static tsr_window valid_region(const catalog_call *call)
{
    return tsr_convolve_valid_region(call->images[0], call->params[0]);
}

const catalog_operation catalog_convolve = {
    .name = "convolve",
    .summary = "The weighted sum around each pixel",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params, &setup},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16, CATALOG_RGB_FORMATS}},
               {"destination", .role = CATALOG_OUT}},
    .lists = {{FIELD(weights), CATALOG_IN, sizeof(float), 9, weight, .is_optional = true},
              {FIELD(weights_x), CATALOG_IN, sizeof(float), 3, weight, .is_optional = true},
              {FIELD(weights_y), CATALOG_IN, sizeof(float), 3, weight, .is_optional = true}},
    .shape = shape,
    .prepare = prepare,
    .run = run,
    .valid_region = valid_region,
    .cases = {
        {"convolve-matrix-signed-3", "weights=9 gain=4 is_signed=1 border=replicate", "kernel 3x3",
         .is_extra = true},
        {"convolve-matrix-3", .settings = "weights=9 border=replicate"},
        {"convolve-matrix-gray16-3", "weights=9 source=gray16 border=replicate",
         .title = "kernel 3x3 gray16"},
        {"convolve-matrix-9", .settings = "width=9 height=9 weights=81 border=replicate"},
        /* The weights are 1 3 5 3 1, over 16. */
        {"convolve-separable-whole-5",
         "width=5 height=5 weights_x=5 weights_y=5 gain=1.5625 is_symmetric=1 border=replicate",
         .title = "kernel separable whole 5", .instructions = 4.5},
        {"convolve-separable-7", "width=7 height=7 weights_x=7 weights_y=7 border=replicate",
         .title = "kernel separable 7"}}};
