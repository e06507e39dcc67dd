#include "core/backend/kernels/hough.h"
#include "core/backend/jobs/hough_segments.h"
#include "core/base/common.h"

static void vote(const tsr_edge_point *points, size_t count, const tsr_angle_group *group)
{
    const tsr_angle_group own = *group; /* a copy that the votes cannot alias */
    for (size_t p = 0; p < count; p++) {
        const uint32_t x = points[p].x;
        const uint32_t y = points[p].y;
        TSR_UNROLL
        for (size_t i = 0; i < TSR_GROUP_ANGLES; i++)
            own.rows[i]
                    [(x * own.x_weights[i] + y * own.y_weights[i] + own.offsets[i]) >> own.shift]++;
    }
}

static void vote_patches(const tsr_edge_patch *patches, const tsr_edge_patch *transposed,
                         size_t count, const tsr_angle_group *group)
{
    (void)transposed;
    for (size_t p = 0; p < count; p++) {
        tsr_edge_point points[TSR_PATCH_SIDE * TSR_PATCH_SIDE];
        vote(points, (size_t)(tsr_list_patch(patches[p], points) - points), group);
    }
}

static void count_hits(const tsr_block_run *run, uint8_t *hits, size_t count)
{
    const int32_t slope = run->slope;
    int64_t position = (int64_t)run->position;
    for (size_t k = 0; k < count; k++, position += slope * TSR_BLOCK_STEPS) {
        const int64_t strip = ((position >> 16) - (slope < 0 ? 7 : 0)) >> 3;
        const uint16_t *words = run->words + (size_t)strip * run->stride + k * TSR_BLOCK_STEPS;
        const int32_t start = (int32_t)(tsr_block_origin(position) - strip * 8 * TSR_POSITION_ONE);
        int32_t sum = 0;
        for (int32_t i = 0; i < TSR_BLOCK_STEPS; i++)
            sum += (words[i] >> ((start + slope * i) >> 16) & 3) != 0;
        hits[k] = (uint8_t)sum;
    }
}

static size_t find_maxima(const uint32_t *row, size_t first, size_t end, uint32_t least,
                          uint64_t *columns)
{
    size_t found = 0;
    for (size_t i = first; i < end; i++)
        if (row[i] >= least && row[i] > row[i - 1] && row[i] >= row[i + 1])
            columns[found++] = i;
    return found;
}

const tsr_hough_kernels tsr_scalar_hough = {vote, count_hits, vote_patches, find_maxima};
