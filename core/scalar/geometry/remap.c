#include "core/backend/kernels/remap.h"

static void sample(const tsr_sampled_plane *source, size_t x, size_t y, int32_t right, int32_t down,
                   uint8_t *pixel)
{
    const size_t channels = source->channels, next = right ? channels : 0;
    const uint8_t *top = source->pixels + (ptrdiff_t)y * source->stride + x * channels;
    const uint8_t *bottom = top + source->stride;
    for (size_t c = 0; c < channels; c++)
        pixel[c] =
            (uint8_t)tsr_bilinear(top[c], top[c + next], bottom[c], bottom[c + next], right, down);
}

static void gather(const tsr_sampled_plane *source, const tsr_place_group *groups, size_t step,
                   uint8_t *row, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        const tsr_place_group *group = &groups[n * step];
        for (size_t i = 0; i < TSR_GROUP; i++, row += source->channels)
            sample(source, group->corners[i] & 0xFFFF, group->corners[i] >> 16, group->right[i],
                   group->down[i], row);
    }
}

static void look_up(const tsr_sampled_plane *source, const tsr_place_block *blocks, uint8_t *upper,
                    uint8_t *lower, size_t count)
{
    for (size_t n = 0; n < 2 * count; n++) {
        const tsr_place_block *block = &blocks[n];
        for (size_t i = 0; i < TSR_GROUP; i++)
            sample(source, block->x + (size_t)block->corners[i] % TSR_PATCH_WIDTH,
                   block->y + (size_t)block->corners[i] / TSR_PATCH_WIDTH, block->right[i],
                   block->down[i], (i < 8 ? upper : lower) + (8 * n + i % 8) * source->channels);
    }
}

static void set_place(tsr_place_group *group, size_t i, uint32_t x, uint32_t y)
{
    group->corners[i] = x >> 16 | (y & 0xFFFF0000);
    group->right[i] = (uint8_t)((x & 0xFFFF) >> (16 - TSR_FRACTION_BITS));
    group->down[i] = (uint8_t)((y & 0xFFFF) >> (16 - TSR_FRACTION_BITS));
}

static void place_affine(const tsr_affine_run *run, const uint32_t start[2],
                         tsr_place_group *groups, size_t count)
{
    /* One loop: of two, gcc vectorises the outer one, into 18 KB. */
    for (size_t pixel = 0; pixel < count * TSR_GROUP; pixel++) {
        const size_t n = pixel / TSR_GROUP, i = pixel % TSR_GROUP;
        set_place(&groups[n], i, start[0] + (uint32_t)n * run->step[0] + run->lanes[0][i],
                  start[1] + (uint32_t)n * run->step[1] + run->lanes[1][i]);
    }
}

static void place_perspective(const tsr_perspective_segment *segments, tsr_place_group *groups,
                              size_t count)
{
    for (size_t n = 0; n < count; n++) {
        const tsr_perspective_segment *segment = &segments[n / TSR_SEGMENT_GROUPS];
        const int32_t first = (int32_t)(n % TSR_SEGMENT_GROUPS) * TSR_GROUP - TSR_SEGMENT_MIDDLE;
        for (int32_t i = 0; i < TSR_GROUP; i++) {
            const float t = (float)(first + i), along = t / (1 + segment->bend * t);
            set_place(&groups[n], (size_t)i,
                      segment->middle[0] + (uint32_t)(int32_t)(segment->slope[0] * along),
                      segment->middle[1] + (uint32_t)(int32_t)(segment->slope[1] * along));
        }
    }
}

const tsr_remap_kernels tsr_scalar_remap = {gather, look_up, place_affine, place_perspective};
