#include "cl/runtime/call.h"

enum {
    TILE_ROWS = 4
};

/* With 32 bits of fraction, rounded up. */
static uint64_t quotient(uint64_t dividend, uint32_t divisor)
{
    return (dividend / divisor << 32) + ((dividend % divisor << 32) + divisor - 1) / divisor;
}

/* The whole part of start + i * step is how far the centre of pixel i lies from the source's edge,
 * rounded to `bits` fractional bits, or with none the pixel under it. Over a side the roundings add
 * up to less than 1 / to, so that is exact, and the kernel needs no division. */
static cl_ulong2 centres(int32_t from, int32_t to, int32_t bits)
{
    const uint64_t step = (uint64_t)from << bits;
    const uint64_t start = step / 2 + (bits > 0 ? (uint64_t)to / 2 : 0);
    return (cl_ulong2){{quotient(start, (uint32_t)to), quotient(step, (uint32_t)to)}};
}

static void interpolate(tsr_cl_call *call, const tsr_cl_image *from, const tsr_cl_image *to,
                        bool is_nearest)
{
    const tsr_image *in = &from->layout, *out = &to->layout;
    const cl_ulong2 across = centres(in->width, out->width, is_nearest ? 0 : TSR_COLUMN_BITS);
    const cl_ulong2 down = centres(in->height, out->height, is_nearest ? 0 : TSR_ROW_BITS);
    TSR_CL_LAUNCH(call, tsr_cl_find_kernel(call, "resize", "interpolate", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(out, 4, TILE_ROWS, 60), TSR_CL_IMAGE(*from), TSR_CL_IMAGE(*to),
                  TSR_CL_INT(tsr_cl_pixel_bytes(from)), TSR_CL_INT(is_nearest),
                  TSR_CL_VALUE(across), TSR_CL_VALUE(down), TSR_CL_INT(TILE_ROWS));
}

/* The two sizes, the total weight, and whether the method is the area's. */
static cl_int4 axis_of(int32_t from, int32_t to, bool is_area)
{
    return (cl_int4){{from, to, is_area ? from : tsr_min(2 * to, UINT16_MAX), is_area}};
}

static void mix_three_taps(tsr_cl_call *call, const tsr_cl_image *from, const tsr_cl_image *to)
{
    const int32_t across = (int32_t)tsr_area_reciprocal(from->layout.width);
    const int32_t down = (int32_t)tsr_area_reciprocal(from->layout.height);
    TSR_CL_LAUNCH(call, tsr_cl_find_kernel(call, "resize", "mix_three_taps", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(&to->layout, 4, TILE_ROWS, 100), TSR_CL_IMAGE(*from),
                  TSR_CL_IMAGE(*to), TSR_CL_INT(tsr_cl_pixel_bytes(from)), TSR_CL_INT(across),
                  TSR_CL_INT(down), TSR_CL_INT(TILE_ROWS));
}

/* Rows are mixed first, and then columns, as on the CPU. */
static void mix(tsr_cl_call *call, const tsr_cl_image *from, const tsr_cl_image *to, bool is_area,
                bool is_deep)
{
    const tsr_image *in = &from->layout, *out = &to->layout;
    const int32_t channels = is_deep ? 1 : tsr_cl_pixel_bytes(from);
    const cl_int4 across = axis_of(in->width, out->width, is_area);
    const cl_int4 down = axis_of(in->height, out->height, is_area);
    const tsr_cl_image mixed = tsr_cl_scratch_image(call, in->width * channels, out->height,
                                                    is_deep ? TSR_S32 : TSR_GRAY16);
    TSR_CL_LAUNCH(call, tsr_cl_find_kernel(call, "resize", "mix_rows", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(&mixed.layout, 4, 1, 30 + 5 * in->height / out->height),
                  TSR_CL_IMAGE(*from), TSR_CL_IMAGE(mixed), TSR_CL_INT(is_deep), TSR_CL_VALUE(down),
                  TSR_CL_FLOAT(TSR_MIXED_UNIT / (float)down.s[2]));
    const int32_t taps = in->width / out->width, tile_rows = taps < 16 ? TILE_ROWS : 1;
    const tsr_image samples = {.width = out->width * channels, .height = out->height};
    TSR_CL_LAUNCH(call, tsr_cl_find_kernel(call, "resize", "mix_columns", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(&samples, 1, tile_rows, 60 + 10 * taps), TSR_CL_IMAGE(mixed),
                  TSR_CL_IMAGE(*to), TSR_CL_INT(is_deep), TSR_CL_VALUE(across),
                  TSR_CL_FLOAT(1.0f / TSR_MIXED_UNIT / (float)across.s[2]), TSR_CL_INT(down.s[2]),
                  TSR_CL_INT(channels), TSR_CL_INT(tile_rows));
}

tsr_status tsr_cl_resize(tsr_context *context, const tsr_resize_job *job)
{
    const bool is_deep = job->source->format == TSR_GRAY16;
    const bool is_area = job->method == TSR_RESIZE_AREA;
    const bool is_nearest = job->method == TSR_RESIZE_NEAREST;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, job->destination);
    for (int32_t i = 0; i < tsr_format_planes(job->source->format); i++) {
        const tsr_cl_image from = tsr_cl_plane_of(&source, i);
        const tsr_cl_image to = tsr_cl_plane_of(&destination, i);
        const bool halves = tsr_cl_pixel_bytes(&from) == 1 &&
                            from.layout.width == 2 * to.layout.width &&
                            from.layout.height == 2 * to.layout.height;
        if (is_nearest || halves || !(is_area || is_deep))
            interpolate(&call, &from, &to, is_nearest);
        else if (!is_deep && tsr_area_has_three_taps(from.layout.width, to.layout.width) &&
                 tsr_area_has_three_taps(from.layout.height, to.layout.height))
            mix_three_taps(&call, &from, &to);
        else
            mix(&call, &from, &to, is_area, is_deep);
    }
    return tsr_cl_end(&call);
}
