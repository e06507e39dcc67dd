/* A regular polygon fits a rim well on a coarse level, but what is left over is a wave with a crest
 * at each corner. A shallow one may be the pixels' own steps, or a coin with seven round sides. */
#include "core/ops/hough/circles_edges.h"

enum {
    LEAST_CORNERS = 5,  /* fewer do not pass for a rim */
    MOST_CORNERS = 8,   /* and more do not show */
    CORNERS_RADIUS = 20 /* on a level where it is larger, they lie too far from the rim to be met */
};

bool tsr_is_polygon(const tsr_circle_search *search, const tsr_found_rim *found)
{
    int32_t level = 0;
    while (level + 1 < search->level_count && found->rim.radius > (float)(CORNERS_RADIUS << level))
        level++;
    const tsr_rim rim = tsr_scale_rim(found->rim, 1 / (float)(1 << level));
    tsr_rim_edges all;
    if (!tsr_find_rim_edges(search, level, &rim, 0.5f, &all))
        return false;
    tsr_position waves[MOST_CORNERS + 1] = {0};
    float count = 0, sum = 0, squares = 0;
    for (int32_t i = 0; i < tsr_count_rays(all.ray_step); i++) {
        if (all.contrast[i] * found->contrast <= 0)
            continue;
        tsr_position way;
        const float gap = tsr_rim_gap(&rim, (tsr_position){all.x[i], all.y[i]}, &way);
        count++;
        sum += gap;
        squares += gap * gap;
        for (int32_t corners = LEAST_CORNERS; corners <= MOST_CORNERS; corners++) {
            const tsr_position phase = search->rays[corners * i * all.ray_step % TSR_RIM_RAYS];
            waves[corners].x += gap * phase.x;
            waves[corners].y += gap * phase.y;
        }
    }
    if (count * (float)all.ray_step < 0.6f * TSR_RIM_RAYS)
        return false;
    float most = 0;
    for (int32_t corners = LEAST_CORNERS; corners <= MOST_CORNERS; corners++)
        most =
            fmaxf(most, waves[corners].x * waves[corners].x + waves[corners].y * waves[corners].y);
    const float height = 2 * sqrtf(most) / count;
    const float variance = (squares - sum * sum / count) / count;
    return height > fmaxf(0.018f * rim.radius, 0.2f) && height * height / 2 > 0.6f * variance;
}
