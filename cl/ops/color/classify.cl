/* The classifier, with the arithmetic of core/backend/jobs/classify.h. An item labels 4 pixels, and
 * scores all of them for each class that may win at any, so it loads a class's terms once. */
#include "cl/ops/color/convert_pixels.cl"

/* As tsr_classifier. Five vectors are a tsr_class_terms. */
typedef struct classifier {
    float4 terms[32][5];
    uint candidates[1 << 16];
} classifier;

#define KEY_LABEL_BITS 31u
#define UNKNOWN 255u

INLINE uint candidates_of(global const classifier *model, uint4 red, uint4 green, uint4 blue)
{
    const uint4 cell = ((red - green) & 0xFC) << 8 | ((blue - green) & 0xFC) << 2 | green >> 4;
    return model->candidates[cell.x] | model->candidates[cell.y] | model->candidates[cell.z] |
           model->candidates[cell.w];
}

INLINE float4 costs_of(global const float4 *terms, bool is_thin, float4 red, float4 green,
                       float4 blue)
{
    const float4 centre = terms[0]; /* and the offset */
    const float8 w = (float8)(terms[1], terms[2]);
    const float4 e0 = red - centre.x, e1 = green - centre.y, e2 = blue - centre.z;
    float4 y0 = w.s0 * e0;
    float4 y1 = w.s1 * e0 + w.s2 * e1;
    float4 y2 = w.s3 * e0 + w.s4 * e1 + w.s5 * e2;
    if (is_thin) {
        const float8 f = (float8)(w.s67, terms[3], (float2)0);
        const float4 shift = terms[4];
        y0 += f.s0 * e0 + shift.x;
        y1 += f.s1 * e0 + f.s2 * e1 + shift.y;
        y2 += f.s3 * e0 + f.s4 * e1 + f.s5 * e2 + shift.z;
    }
    return centre.w + y0 * y0 + y1 * y1 + y2 * y2;
}

INLINE uint4 least_keys(global const classifier *model, uint thin_classes, pixels colors)
{
    uint left = candidates_of(model, convert_uint4(colors.s0123), convert_uint4(colors.s4567),
                              convert_uint4(colors.s89ab));
    const float4 red = convert_float4(colors.s0123);
    const float4 green = convert_float4(colors.s4567);
    const float4 blue = convert_float4(colors.s89ab);
    uint4 least = UINT_MAX;
    while (left) {
        const uint label = 31 - clz(left);
        left ^= 1u << label;
        const float4 costs =
            costs_of(model->terms[label], thin_classes >> label & 1, red, green, blue);
        least = min(least, (as_uint4(costs) & ~KEY_LABEL_BITS) | label);
    }
    return least;
}

/* `labels` may be the source: an item writes only the pixels that it has read. */
kernel void classify(SOURCE_ARGUMENTS, PLANE_ARGUMENT(labels), int to_alpha,
                     global const classifier *model, uint thin_classes, global const uint *limits)
{
    const plane labels = PLANE(labels);
    const int item = (int)get_global_id(0);
    const int y = (int)get_global_id(1);
    if (4 * item >= labels.width || y >= labels.height)
        return;
    const pixels colors =
        load_colors(PLANE(first), PLANE(second), PLANE(third), layout, gains, item, y);
    const uint4 keys = least_keys(model, thin_classes, colors);
    const uint4 best = keys & KEY_LABEL_BITS;
    const uint4 limit = (uint4)(limits[best.x], limits[best.y], limits[best.z], limits[best.w]);
    const uint4 label = select(best, (uint4)UNKNOWN, keys > limit);
    if (to_alpha)
        ROW(uint4, labels, y)[item] = (ROW(uint4, labels, y)[item] & 0x00FFFFFF) | label << 24;
    else
        ROW(uchar4, labels, y)[item] = convert_uchar4(label);
}
