#include "core/backend/kernels/remap.h"
#include "neon/geometry/remap_simd.h"

enum {
    MOST_CHANNELS = 4,
    BATCH = 48 /* groups whose addresses are stored before the first is read back */
};

/* Calls `function` with a constant count of channels as its last argument. */
#define WITH_CHANNELS(channels, function, ...)    \
    ((channels) == 1   ? function(__VA_ARGS__, 1) \
     : (channels) == 2 ? function(__VA_ARGS__, 2) \
     : (channels) == 3 ? function(__VA_ARGS__, 3) \
                       : function(__VA_ARGS__, 4))

typedef struct weights {
    uint8x16_t left, right;
    int16x8_t down[2]; /* in Q15 */
} weights;

TSR_INLINE weights load_weights(const uint8_t *right, const uint8_t *down)
{
    weights loaded = {.right = vld1q_u8(right)};
    loaded.left = vsubq_u8(vdupq_n_u8(TSR_FRACTION_ONE), loaded.right);
    const uint8x16_t high_bytes = vld1q_u8(down) << (7 - TSR_FRACTION_BITS);
    SIMD_FOR_EACH_HALF (half)
        loaded.down[half] = (int16x8_t)simd_zip_u8x16(vdupq_n_u8(0), high_bytes, half);
    return loaded;
}

/* Rounding the product down, before the sum is rounded, loses nothing. */
TSR_INLINE uint8x16_t interpolate(uint8x16_t top_left, uint8x16_t top_right, uint8x16_t bottom_left,
                                  uint8x16_t bottom_right, const weights *by, size_t channels)
{
    const uint8x16_t taps[4] = {top_left, top_right, bottom_left, bottom_right};
    uint16x8_t top[2], bottom[2];
    simd_dot_rows_u8x16(taps, by->left, by->right, top, bottom, channels);
    int16x8_t sums[2];
    SIMD_FOR_EACH_HALF (half) {
        const int16x8_t rise = (int16x8_t)(bottom[half] - top[half]);
        sums[half] =
            (int16x8_t)(top[half] + (uint16x8_t)simd_mul_floor_q15_s16x8(rise, by->down[half]));
    }
    return simd_round_narrow_q5_s16x8(sums[0], sums[1]);
}

TSR_INLINE void load_channels(const uint8_t *pixels, uint8x16_t *planes, size_t channels)
{
    if (channels == 1) {
        planes[0] = vld1q_u8(pixels);
        return;
    }
    TSR_UNROLL
    for (size_t c = 0; c < channels; c++)
        planes[c] = channels == 2   ? simd_load2_u8x16(pixels).val[c % 2]
                    : channels == 3 ? simd_load3_u8x16(pixels).val[c % 3]
                                    : simd_load4_u8x16(pixels).val[c];
}

TSR_INLINE void store_channels(uint8_t *pixels, const uint8x16_t *planes, size_t channels)
{
    if (channels == 1) {
        vst1q_u8(pixels, planes[0]);
    } else if (channels == 2) {
        SIMD_FOR_EACH_HALF (half)
            vst1q_u8(pixels + 16 * half, simd_zip_u8x16(planes[0], planes[1], half));
    } else if (channels == 3) {
        simd_store3_u8x16(pixels, planes[0], planes[1], planes[2]);
    } else {
        simd_store4_u8x16(pixels, planes[0], planes[1], planes[2], planes[3]);
    }
}

/* One load takes a pixel with its right neighbour. */
TSR_INLINE void gather_group(const uint8_t *pixels, ptrdiff_t stride, const simd_address *addresses,
                             const uint8_t *fractions, uint8_t *row, size_t channels)
{
    const size_t bytes = channels == 3 ? 8 : 2 * channels;
    uint8x16_t top[2 * MOST_CHANNELS], bottom[2 * MOST_CHANNELS], planes[MOST_CHANNELS];
    TSR_UNROLL
    for (size_t i = 0; i < bytes; i++) {
        simd_address own[TSR_GROUP / 2] = {0};
        TSR_UNROLL
        for (size_t lane = 0; lane < TSR_GROUP / bytes; lane++)
            own[lane] = *addresses++;
        if (channels == 1)
            simd_end_loads();
        const uint8x16x2_t rows = simd_gather_two_rows_u8x16(pixels, stride, own, bytes);
        top[i] = rows.val[0];
        bottom[i] = rows.val[1];
    }
    simd_transpose_u8x16(top, bytes);
    simd_transpose_u8x16(bottom, bytes);
    const weights by = load_weights(fractions, fractions + TSR_GROUP);
    TSR_UNROLL
    for (size_t c = 0; c < channels; c++)
        planes[c] =
            interpolate(top[c], top[channels + c], bottom[c], bottom[channels + c], &by, channels);
    store_channels(row, planes, channels);
}

/* A corner is x + 65536 y already, so one multiplication makes that x + stride y. */
TSR_INLINE simd_address *find_addresses(const uint8_t *pixels, ptrdiff_t stride,
                                        const tsr_place_group *group, simd_address *addresses,
                                        size_t channels)
{
    const uint32x4_t per_row = vdupq_n_u32((uint32_t)stride - (uint32_t)(channels << 16));
    uint32x4_t corners[4];
    int32x4_t offsets[4];
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        corners[i] = vld1q_u32(group->corners + 4 * i);
    simd_end_loads();
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        offsets[i] = (int32x4_t)(corners[i] * (uint32_t)channels + (corners[i] >> 16) * per_row);
    SIMD_FOR_EACH_HALF (half)
        addresses = simd_store_addresses_s32x4(addresses, pixels, offsets + 2 * half);
    return addresses;
}

TSR_INLINE void gather_batch(const tsr_sampled_plane *source, const tsr_place_group *groups,
                             size_t step, uint8_t *row, size_t count, size_t channels)
{
    const uint8_t *pixels = source->pixels;
    const ptrdiff_t stride = source->stride;
    const tsr_place_group *group = groups;
    simd_address addresses[BATCH * TSR_GROUP], *const end = addresses + count * TSR_GROUP;
    for (simd_address *next = addresses; next != end; group += step)
        next = find_addresses(pixels, stride, group, next, channels);
    const uint8_t *fractions = groups->right;
    for (const simd_address *next = addresses; next != end; next += TSR_GROUP) {
        SIMD_ADVANCE(next, 0);
        gather_group(pixels, stride, next, fractions, row, channels);
        fractions += step * sizeof *groups;
        SIMD_POST_INCREMENT(row, TSR_GROUP * channels);
    }
}

TSR_INLINE void gather_row(const tsr_sampled_plane *source, const tsr_place_group *groups,
                           size_t step, uint8_t *row, size_t count, size_t channels)
{
    for (size_t n = 0; n < count; n += BATCH)
        gather_batch(source, &groups[n * step], step, row + n * TSR_GROUP * channels,
                     count - n < BATCH ? count - n : BATCH, channels);
}

/* Out of line, so that the loop for grey keeps its pointers in registers. */
__attribute__((noinline)) static void gather_colors(const tsr_sampled_plane *source,
                                                    const tsr_place_group *groups, size_t step,
                                                    uint8_t *row, size_t count)
{
    if (source->channels == 2)
        gather_row(source, groups, step, row, count, 2);
    else if (source->channels == 3)
        gather_row(source, groups, step, row, count, 3);
    else
        gather_row(source, groups, step, row, count, 4);
}

static void gather(const tsr_sampled_plane *source, const tsr_place_group *groups, size_t step,
                   uint8_t *row, size_t count)
{
    if (source->channels == 1)
        gather_row(source, groups, step, row, count, 1);
    else
        gather_colors(source, groups, step, row, count);
}

TSR_INLINE void look_up_block(const uint8_t *pixels, ptrdiff_t stride, const tsr_place_block *block,
                              uint8x16_t *planes, size_t channels)
{
    const uint8_t *patch = pixels + block->y * stride + block->x * channels;
    uint8x16_t rows[TSR_PATCH_HEIGHT][MOST_CHANNELS];
    TSR_UNROLL
    for (ptrdiff_t y = 0; y < TSR_PATCH_HEIGHT; y++)
        load_channels(patch + y * stride, rows[y], channels);
    const uint8x16_t corners = vld1q_u8(block->corners);
    const weights by = load_weights(block->right, block->down);
    TSR_UNROLL
    for (size_t c = 0; c < channels; c++) {
        const uint8x16x4_t taps =
            simd_look_up_squares_u8x16(rows[0][c], rows[1][c], rows[2][c], rows[3][c], corners);
        planes[c] = interpolate(taps.val[0], taps.val[1], taps.val[2], taps.val[3], &by, channels);
    }
}

TSR_INLINE void look_up_blocks(const tsr_sampled_plane *source, const tsr_place_block *blocks,
                               uint8_t *upper, uint8_t *lower, size_t count, size_t channels)
{
    const uint8_t *pixels = source->pixels;
    const ptrdiff_t stride = source->stride;
    const size_t row_bytes = TSR_GROUP / 2 * channels;
    for (size_t n = 0; n < 2 * count; n++, upper += row_bytes, lower += row_bytes) {
        uint8x16_t planes[MOST_CHANNELS];
        uint8_t both[TSR_GROUP * MOST_CHANNELS];
        look_up_block(pixels, stride, &blocks[n], planes, channels);
        store_channels(both, planes, channels);
        TSR_UNROLL
        for (size_t i = 0; i < row_bytes; i += 8) {
            vst1_u8(upper + i, vld1_u8(both + i));
            vst1_u8(lower + i, vld1_u8(both + row_bytes + i));
        }
    }
}

static void look_up(const tsr_sampled_plane *source, const tsr_place_block *blocks, uint8_t *upper,
                    uint8_t *lower, size_t count)
{
    WITH_CHANNELS(source->channels, look_up_blocks, source, blocks, upper, lower, count);
}

TSR_INLINE uint8x16_t fractions_of(const uint32x4_t coordinates[4])
{
    uint16x8_t low_halves[2];
    SIMD_FOR_EACH_HALF (half)
        low_halves[half] =
            vuzpq_u16((uint16x8_t)coordinates[2 * half], (uint16x8_t)coordinates[2 * half + 1])
                .val[0];
    return vuzpq_u8((uint8x16_t)low_halves[0], (uint8x16_t)low_halves[1]).val[1] >>
           (8 - TSR_FRACTION_BITS);
}

/* From coordinates in 16.16 bits. */
TSR_INLINE void store_places(tsr_place_group *group, const uint32x4_t x[4], const uint32x4_t y[4])
{
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        vst1q_u32(group->corners + 4 * i, simd_high_halves_u32x4(x[i], y[i]));
    vst1q_u8(group->right, fractions_of(x));
    vst1q_u8(group->down, fractions_of(y));
}

static void place_affine(const tsr_affine_run *run, const uint32_t start[2],
                         tsr_place_group *groups, size_t count)
{
    uint32x4_t places[2][4];
    const uint32x4_t steps[2] = {vdupq_n_u32(run->step[0]), vdupq_n_u32(run->step[1])};
    TSR_UNROLL
    for (size_t i = 0; i < 8; i++)
        places[i / 4][i % 4] = vld1q_u32(run->lanes[i / 4] + i % 4 * 4) + start[i / 4];
    for (size_t n = 0; n < count; n++) {
        store_places(&groups[n], places[0], places[1]);
        TSR_UNROLL
        for (size_t i = 0; i < 8; i++)
            places[i / 4][i % 4] += steps[i / 4];
    }
}

TSR_INLINE void place_segment(const tsr_perspective_segment *segment, tsr_place_group *groups,
                              size_t count)
{
    const tsr_perspective_segment own = *segment;
    const float32x4_t lanes = {0, 1, 2, 3};
    float32x4_t t = vsubq_f32(lanes, vdupq_n_f32(TSR_SEGMENT_MIDDLE));
    for (size_t n = 0; n < count; n++) {
        uint32x4_t places[2][4];
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++, t = vaddq_f32(t, vdupq_n_f32(4))) {
            const float32x4_t along =
                simd_div_f32x4(t, vaddq_f32(vdupq_n_f32(1), vmulq_f32(t, vdupq_n_f32(own.bend))));
            SIMD_FOR_EACH_HALF (axis)
                places[axis][i] = (uint32x4_t)simd_truncate_f32x4(
                                      vmulq_f32(along, vdupq_n_f32(own.slope[axis]))) +
                                  own.middle[axis];
        }
        store_places(&groups[n], places[0], places[1]);
    }
}

static void place_perspective(const tsr_perspective_segment *segments, tsr_place_group *groups,
                              size_t count)
{
    for (size_t n = 0; n < count; n += TSR_SEGMENT_GROUPS)
        place_segment(segments++, &groups[n],
                      count - n < TSR_SEGMENT_GROUPS ? count - n : TSR_SEGMENT_GROUPS);
}

const tsr_remap_kernels NEON_GROUP(remap) = {gather, look_up, place_affine, place_perspective};
