#include "core/backend/kernels/orient.h"
#include "neon/geometry/orient_simd.h"

enum {
    BLOCK = TSR_ORIENT_BLOCK,
    RGB_BLOCK = 3 * BLOCK, /* bytes */
    LONG_STEP = 128        /* bytes */
};

/* Writes `vectors` vectors from those before `end`. */
TSR_INLINE void mirror_step(const uint8_t *end, uint8_t *to, size_t vectors, size_t pixel_bytes)
{
    uint8x16_t v[LONG_STEP / 16];
    const uint8_t *from = end - 16 * vectors;
    TSR_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        v[i] = simd_reverse_u8x16(vld1q_u8(from), pixel_bytes);
        SIMD_PASS_BYTES(from, 16);
    }
    TSR_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        vst1q_u8(to, v[vectors - 1 - i]);
        SIMD_PASS_BYTES(to, 16);
    }
}

TSR_INLINE void mirror_rows(tsr_orient_tile tile, size_t pixel_bytes)
{
    const size_t bytes = tile.width * pixel_bytes;
    for (ptrdiff_t y = 0; y < (ptrdiff_t)tile.height; y++) {
        const uint8_t *const first = tile.source + y * tile.source_stride, *end = first + bytes;
        uint8_t *to = tile.destination + y * tile.destination_stride;
        for (const uint8_t *stop = first + bytes % LONG_STEP; end != stop; end -= LONG_STEP) {
            simd_prefetch(end, tile.source_stride - 64);
            simd_prefetch(end, tile.source_stride - 128);
            mirror_step(end, to, LONG_STEP / 16, pixel_bytes);
            SIMD_ADVANCE(to, LONG_STEP);
        }
        if (end == first)
            continue;
        for (; end - first > 16; end -= 16, to += 16)
            mirror_step(end, to, 1, pixel_bytes);
        mirror_step(first + 16, to + (end - first) - 16, 1, pixel_bytes);
    }
}

static void mirror_rgb_rows(tsr_orient_tile tile)
{
    for (ptrdiff_t y = 0; y < (ptrdiff_t)tile.height; y++) {
        const uint8_t *const first = tile.source + y * tile.source_stride;
        const uint8_t *end = first + 3 * tile.width;
        uint8_t *const row = tile.destination + y * tile.destination_stride, *to = row;
        for (size_t steps = tile.width / BLOCK / 4; steps > 0; steps--) {
            SIMD_POST_INCREMENT(end, -4 * RGB_BLOCK);
            TSR_UNROLL
            for (size_t i = 0; i < 4; i++)
                simd_mirror_rgb(end + (3 - i) * RGB_BLOCK, to + i * RGB_BLOCK);
            SIMD_POST_INCREMENT(to, 4 * RGB_BLOCK);
        }
        for (; end - first > RGB_BLOCK; end -= RGB_BLOCK, to += RGB_BLOCK)
            simd_mirror_rgb(end - RGB_BLOCK, to);
        if (end != first)
            simd_mirror_rgb(first, row + 3 * (tile.width - BLOCK));
    }
}

static void mirror(const tsr_orient_tile *tile)
{
    if (tile->width < BLOCK)
        tsr_scalar_orient.mirror(tile);
    else if (tile->pixel_bytes == 1)
        mirror_rows(*tile, 1);
    else if (tile->pixel_bytes == 2)
        mirror_rows(*tile, 2);
    else if (tile->pixel_bytes == 3)
        mirror_rgb_rows(*tile);
    else
        mirror_rows(*tile, 4);
}

/* A block is one vector wide, and square unless that would take more than half the registers. */
TSR_INLINE size_t block_rows(size_t pixel_bytes)
{
    return 16 / pixel_bytes < SIMD_REGISTERS / 2 ? 16 / pixel_bytes : SIMD_REGISTERS / 2;
}

/* Each round moves one bit of the row's index into the lane's, and one of the lane's back. */
TSR_INLINE void transpose_block(const uint8_t *from, ptrdiff_t from_stride, uint8_t *to,
                                ptrdiff_t to_stride, size_t pixel_bytes)
{
    const size_t rows = block_rows(pixel_bytes);
    const size_t rounds = (size_t)__builtin_ctz((unsigned)rows);
    uint8x16_t v[16];
    TSR_UNROLL
    for (size_t i = 0; i < rows; i++) {
        v[i] = vld1q_u8(from);
        if (i + 1 < rows)
            SIMD_POST_INCREMENT(from, from_stride);
    }
    TSR_UNROLL
    for (size_t round = 1; round <= rounds; round++) {
        TSR_UNROLL
        for (size_t i = 0; i < rows; i++)
            if (!(i & rows >> round))
                simd_interleave_u8x16(&v[i], &v[i + (rows >> round)], pixel_bytes);
    }
    TSR_UNROLL
    for (size_t i = 0; i < 16 / pixel_bytes; i++) {
        if (rows * pixel_bytes == 16)
            vst1q_u8(to, v[i]);
        else
            simd_store_half_u8x16(to, v[i / 2], i % 2);
        if (i + 1 < 16 / pixel_bytes)
            SIMD_POST_INCREMENT(to, to_stride);
    }
}

TSR_INLINE void transpose_blocks(tsr_orient_tile tile, size_t pixel_bytes)
{
    const size_t across = block_rows(pixel_bytes), down = 16 / pixel_bytes;
    for (size_t y = 0; y < tile.height; y = neon_next_step(y, down, tile.height)) {
        const uint8_t *from = tile.source + y * pixel_bytes;
        uint8_t *to = tile.destination + (ptrdiff_t)y * tile.destination_stride;
        for (size_t x = 0; x < tile.width; x = neon_next_step(x, across, tile.width))
            transpose_block(from + (ptrdiff_t)x * tile.source_stride, tile.source_stride,
                            to + x * pixel_bytes, tile.destination_stride, pixel_bytes);
    }
}

__attribute__((noinline)) static void transpose_bytes(const tsr_orient_tile *tile)
{
#ifdef SIMD_TRANSPOSES_16X16
    const tsr_orient_tile own = *tile;
    ptrdiff_t offsets[BLOCK] = {0};
    TSR_UNROLL
    for (size_t i = 1; i < BLOCK; i++) {
        offsets[i] = offsets[i - 1];
        SIMD_POST_INCREMENT(offsets[i], own.source_stride); /* so that each stays in a register */
    }
    for (size_t x = 0; x < own.width; x = neon_next_step(x, BLOCK, own.width)) {
        const uint8_t *from = own.source + (ptrdiff_t)x * own.source_stride;
        uint8_t *to = own.destination + x;
        SIMD_ADVANCE(from, 0);
        SIMD_ADVANCE(to, 0);
        for (size_t y = 0; y < own.height; y = neon_next_step(y, BLOCK, own.height)) {
            const uint8_t *corner = from + y;
            SIMD_ADVANCE(corner, 0);
            simd_transpose_16x16(corner, offsets, to + (ptrdiff_t)y * own.destination_stride,
                                 own.destination_stride);
        }
    }
#else
    transpose_blocks(*tile, 1);
#endif
}

/* Lanes cannot have three bytes, so the channels are transposed as three blocks in a row. */
static void transpose_rgb_block(const uint8_t *from, ptrdiff_t from_stride, uint8_t *to,
                                ptrdiff_t to_stride)
{
    uint8_t split[BLOCK][3][BLOCK], turned[3][BLOCK][BLOCK];
    for (ptrdiff_t y = 0; y < BLOCK; y++) {
        const uint8x16x3_t rgb = simd_load3_u8x16(from + y * from_stride);
        TSR_UNROLL
        for (size_t i = 0; i < 3; i++)
            vst1q_u8(split[y][i], rgb.val[i]);
    }
    transpose_bytes(&(tsr_orient_tile){(const uint8_t *)split, (uint8_t *)turned, sizeof *split,
                                       BLOCK, BLOCK, sizeof *split, 1});
    for (ptrdiff_t y = 0; y < BLOCK; y++)
        simd_store3_u8x16(to + y * to_stride, vld1q_u8(turned[0][y]), vld1q_u8(turned[1][y]),
                          vld1q_u8(turned[2][y]));
}

static void transpose_rgb(tsr_orient_tile tile)
{
    for (size_t y = 0; y < tile.height; y = neon_next_step(y, BLOCK, tile.height))
        for (size_t x = 0; x < tile.width; x = neon_next_step(x, BLOCK, tile.width))
            transpose_rgb_block(tile.source + (ptrdiff_t)x * tile.source_stride + 3 * y,
                                tile.source_stride,
                                tile.destination + (ptrdiff_t)y * tile.destination_stride + 3 * x,
                                tile.destination_stride);
}

static void transpose(const tsr_orient_tile *tile)
{
    if (tile->width < BLOCK || tile->height < BLOCK)
        tsr_scalar_orient.transpose(tile);
    else if (tile->pixel_bytes == 1)
        transpose_bytes(tile);
    else if (tile->pixel_bytes == 2)
        transpose_blocks(*tile, 2);
    else if (tile->pixel_bytes == 3)
        transpose_rgb(*tile);
    else
        transpose_blocks(*tile, 4);
}

const tsr_orient_kernels NEON_GROUP(orient) = {.mirror = mirror, .transpose = transpose};
