#include "core/ops/features/corners_keys.h"

static uint64_t most_peaks_in_two_rows(const tsr_corner_keys *list)
{
    return (uint64_t)(tsr_window_width(list->plan.window) + 1) / 2;
}

/* Where the keys of a stripe start: after the most that the stripes above it could find. */
static uint64_t first_key(const tsr_corner_keys *list, int32_t stripe_index, int32_t top)
{
    return (uint64_t)(top / 2 + stripe_index) * most_peaks_in_two_rows(list);
}

tsr_corner_keys tsr_take_corner_keys(tsr_arena *shared, tsr_stripe_plan plan)
{
    tsr_corner_keys list = {.plan = plan};
    list.keys = tsr_take(shared, first_key(&list, plan.count, plan.window.y1), sizeof(uint64_t));
    list.found = tsr_take(shared, (uint64_t)plan.count, sizeof(size_t));
    return list;
}

uint16_t *tsr_take_peak_columns(tsr_arena *arena, const tsr_corner_keys *list)
{
    return tsr_take(arena, most_peaks_in_two_rows(list), sizeof(uint16_t));
}

uint64_t *tsr_keys_of_stripe(const tsr_corner_keys *list, const tsr_stripe *stripe)
{
    return list->keys + first_key(list, stripe->index, stripe->window.y0);
}

size_t tsr_merge_corner_keys(const tsr_corner_keys *list, float threshold)
{
    const uint64_t highest_rejected = tsr_corner_key(threshold, 0, 0);
    size_t kept = 0;
    for (int32_t i = 0; i < list->plan.count; i++) {
        const tsr_window window = tsr_planned_stripe(&list->plan, i);
        const uint64_t *keys = list->keys + first_key(list, i, window.y0);
        for (const uint64_t *end = keys + list->found[i]; keys != end; keys++) {
            const uint64_t key = *keys;
            list->keys[kept] = key;
            kept += key > highest_rejected;
        }
    }
    return kept;
}
