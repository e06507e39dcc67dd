/* Neighbours mostly share their candidates, so each group of pixels is scored, side by side,
 * against all the classes that any of them may have. A row goes through in blocks, one stage after
 * another. */
#include "core/backend/kernels/classify.h"
#include "neon/color/classify_simd.h"

#include <float.h>

enum {
    VECTOR = 16,
    GROUP = 8,
    BLOCK = 512
};

typedef struct block {
    uint8_t channels[3][BLOCK];
    uint16_t cells[BLOCK];
    uint32_t keys[BLOCK];
} block;

typedef struct triple {
    simd_f32x8 at[3];
} triple;

TSR_INLINE void split_vector(const uint8_t *pixels, tsr_color_order order, block *out, size_t x)
{
    uint8x16x3_t color;
    if (order.channels == 3) {
        color = simd_load3_u8x16(pixels);
    } else {
        const uint8x16x4_t with_alpha = simd_load4_u8x16(pixels);
        color = (uint8x16x3_t){{with_alpha.val[0], with_alpha.val[1], with_alpha.val[2]}};
    }
    const uint8x16_t red = color.val[order.blue_first ? 2 : 0];
    const uint8x16_t green = color.val[1];
    const uint8x16_t blue = color.val[order.blue_first ? 0 : 2];
    vst1q_u8(out->channels[0] + x, red);
    vst1q_u8(out->channels[1] + x, green);
    vst1q_u8(out->channels[2] + x, blue);

    /* The two bytes of tsr_color_cell(). */
    const uint8x16_t redness = vsubq_u8(red, green);
    const uint8x16_t blueness = vsubq_u8(blue, green);
    const uint8x16_t high = SIMD_SHIFT_RIGHT_INSERT_U8X16(redness, blueness, 6);
    const uint8x16_t low = SIMD_SHIFT_RIGHT_INSERT_U8X16(vshlq_n_u8(blueness, 2), green, 4);
    SIMD_FOR_EACH_HALF (half)
        vst1q_u16(out->cells + x + 8 * half, vreinterpretq_u16_u8(simd_zip_u8x16(low, high, half)));
}

TSR_INLINE void split_as(const uint8_t *pixels, tsr_color_order order, block *out, size_t count)
{
    for (size_t x = 0; x < count; x += VECTOR)
        split_vector(pixels + x * order.channels, order, out, x);
}

static void split(const uint8_t *pixels, tsr_color_order order, block *out, size_t count)
{
    if (order.channels == 3 && order.blue_first)
        split_as(pixels, (tsr_color_order){3, true}, out, count);
    else if (order.channels == 3)
        split_as(pixels, (tsr_color_order){3, false}, out, count);
    else if (order.blue_first)
        split_as(pixels, (tsr_color_order){4, true}, out, count);
    else
        split_as(pixels, (tsr_color_order){4, false}, out, count);
}

TSR_INLINE uint32_t candidates_of_group(const uint32_t *table, const uint16_t *cells)
{
    uint32_t classes = 0;
    TSR_UNROLL
    for (size_t i = 0; i < GROUP; i++)
        classes |= table[cells[i]];
    return classes;
}

/* The place of a field among the floats of a class's terms. */
#define TERM(field) (offsetof(tsr_class_terms, field) / sizeof(float))

/* Row i of the lower triangular matrix that starts at term `matrix`, times e. */
TSR_INLINE simd_f32x8 row_product(const float *terms, size_t matrix, const triple *e, size_t i)
{
    const size_t row = matrix + i * (i + 1) / 2;
    simd_f32x8 sum = simd_mul_f32x8(e->at[0], simd_load_dup_lane_f32x8(terms, row));
    TSR_UNROLL
    for (size_t j = 1; j <= i; j++)
        sum = simd_mla_f32x8(sum, e->at[j], simd_load_dup_lane_f32x8(terms, row + j));
    return sum;
}

TSR_INLINE simd_f32x8 costs_of(const float *terms, const triple *color, bool thin)
{
    triple e;
    simd_f32x8 cost = simd_load_dup_lane_f32x8(terms, TERM(offset));
    TSR_UNROLL
    for (size_t i = 0; i < 3; i++) {
        e.at[i] = simd_sub_f32x8(color->at[i], simd_load_dup_lane_f32x8(terms, TERM(centre) + i));
        simd_f32x8 y = row_product(terms, TERM(weights), &e, i);
        if (thin)
            y = simd_add_f32x8(
                y, simd_add_f32x8(row_product(terms, TERM(fine_weights), &e, i),
                                  simd_load_dup_lane_f32x8(terms, TERM(fine_shift) + i)));
        cost = simd_mla_f32x8(cost, y, y);
    }
    return cost;
}

/* The keys of the lowest class in the set. */
TSR_INLINE simd_f32x8 keys_of(const tsr_classifier *classifier, uint32_t classes,
                              const triple *color, bool thin)
{
    const uint32_t label = (uint32_t)__builtin_ctz(classes);
    const simd_f32x8 costs = costs_of((const float *)&classifier->terms[label], color, thin);
    return simd_insert_bits_f32x8(costs, TSR_KEY_LABEL_BITS, label);
}

TSR_INLINE simd_f32x8 least_keys(const tsr_classifier *classifier, uint32_t classes,
                                 const triple *color, bool thin)
{
    simd_f32x8 keys = keys_of(classifier, classes, color, thin);
    while (classes &= classes - 1)
        keys = simd_min_positive_f32x8(keys, keys_of(classifier, classes, color, thin));
    return keys;
}

/* Without `needs_costs`, a group with a single candidate gets keys that hold only its label. */
TSR_INLINE void find_keys_as(const tsr_classifier *classifier, bool needs_costs, uint32_t thin,
                             block *work, size_t count)
{
    for (size_t x = 0; x < count; x += GROUP) {
        const uint32_t classes = candidates_of_group(classifier->candidates, work->cells + x);
        simd_f32x8 keys;
        if (needs_costs || (classes & (classes - 1))) {
            const triple color = {{simd_load_u8_as_f32x8(work->channels[0] + x),
                                   simd_load_u8_as_f32x8(work->channels[1] + x),
                                   simd_load_u8_as_f32x8(work->channels[2] + x)}};
            keys = !thin || (classes & ~thin)
                       ? least_keys(classifier, classes & ~thin, &color, false)
                       : simd_dup_f32x8(FLT_MAX);
            if (classes & thin)
                keys = simd_min_positive_f32x8(
                    keys, least_keys(classifier, classes & thin, &color, true));
        } else {
            keys = simd_insert_bits_f32x8(simd_dup_f32x8(0), UINT32_MAX,
                                          (uint32_t)__builtin_ctz(classes));
        }
        simd_store_bits_f32x8(work->keys + x, keys);
    }
}

static void find_keys(const tsr_classifier *classifier, bool needs_costs, block *work, size_t count)
{
    if (needs_costs || classifier->thin_classes)
        find_keys_as(classifier, needs_costs, classifier->thin_classes, work, count);
    else
        find_keys_as(classifier, false, 0, work, count);
}

static void write_labels(const uint32_t *keys, const uint32_t *limits, uint8_t *labels,
                         size_t count)
{
    if (!limits) {
        for (size_t x = 0; x < count; x += VECTOR) {
            const uint8x16_t low_bytes = simd_load4_u8x16((const uint8_t *)(keys + x)).val[0];
            vst1q_u8(labels + x, vandq_u8(low_bytes, vdupq_n_u8(TSR_KEY_LABEL_BITS)));
        }
        return;
    }
    for (size_t x = 0; x < count; x += VECTOR) {
        TSR_UNROLL
        for (size_t i = 0; i < VECTOR; i++)
            labels[x + i] = tsr_label_of_key(keys[x + i], limits);
    }
}

static void label(const tsr_classifier *classifier, const uint32_t *limits, const uint8_t *pixels,
                  tsr_color_order order, uint8_t *labels, size_t count)
{
    if (count < VECTOR) {
        tsr_scalar_classify.label(classifier, limits, pixels, order, labels, count);
        return;
    }
    block work;
    for (size_t x = 0; x < count;) {
        /* The last vector overlaps the one before. */
        x = x < count - VECTOR ? x : count - VECTOR;
        const size_t length = count - x < BLOCK ? (count - x) / VECTOR * VECTOR : BLOCK;
        split(pixels + x * order.channels, order, &work, length);
        find_keys(classifier, limits != NULL, &work, length);
        write_labels(work.keys, limits, labels + x, length);
        x += length;
    }
}

static void set_alpha(const uint8_t *labels, uint8_t *pixels, size_t count)
{
    size_t x = 0;
    for (; x + VECTOR <= count; x += VECTOR) {
        const uint8x16x4_t color = simd_load4_u8x16(pixels + 4 * x);
        simd_store4_u8x16(pixels + 4 * x, color.val[0], color.val[1], color.val[2],
                          vld1q_u8(labels + x));
    }
    tsr_scalar_classify.set_alpha(labels + x, pixels + 4 * x, count - x);
}

const tsr_classify_kernels NEON_GROUP(classify) = {label, set_alpha};
