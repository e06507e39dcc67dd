#include "core/backend/features/corners_select.h"

#include "core/base/common.h"

#include <math.h>

enum {
    LEAST_CELL_SHIFT = 3
};

/* A link of a chain takes the place that its key has left in the ranking's array. Links are named
 * by that index plus one, so that 0 ends a chain. */
typedef struct chain_link {
    uint16_t x, y;
    uint32_t next;
} chain_link;

_Static_assert(sizeof(chain_link) == sizeof(uint64_t), "a link replaces a key");

static int32_t cells_along(int32_t side, int32_t cell_shift)
{
    return ((side - 1) >> cell_shift) + 1;
}

tsr_corner_selector tsr_take_corner_selector(tsr_arena *arena, const tsr_image *image,
                                             float min_distance)
{
    const double distance = fmin((double)min_distance, 2.0 * TSR_MAX_SIDE);
    tsr_corner_selector selector = {.width = image->width,
                                    .height = image->height,
                                    .cell_shift = LEAST_CELL_SHIFT,
                                    .reach = tsr_max((int32_t)ceil(distance) - 1, 0),
                                    .distance_squared = (int64_t)ceil(distance * distance)};
    selector.cells = tsr_take(arena,
                              (uint64_t)cells_along(image->width, LEAST_CELL_SHIFT) *
                                  (uint64_t)cells_along(image->height, LEAST_CELL_SHIFT),
                              sizeof(uint32_t));
    /* With cells this large, a corner's rivals are in at most four. */
    while (1 << selector.cell_shift < 2 * selector.reach)
        selector.cell_shift++;
    selector.grid_width = cells_along(image->width, selector.cell_shift);
    selector.grid_height = cells_along(image->height, selector.cell_shift);
    return selector;
}

static bool chain_has_rival(const tsr_corner_selector *selector, const uint64_t *links,
                            uint32_t first, int32_t x, int32_t y)
{
    for (chain_link link = {.next = first}; link.next;) {
        memcpy(&link, &links[link.next - 1], sizeof link);
        const int64_t dx = link.x - x;
        const int64_t dy = link.y - y;
        if (dx * dx + dy * dy < selector->distance_squared)
            return true;
    }
    return false;
}

static bool has_rival(const tsr_corner_selector *selector, const uint64_t *links, int32_t x,
                      int32_t y)
{
    const int32_t shift = selector->cell_shift;
    const int32_t left = tsr_max(x - selector->reach, 0) >> shift;
    const int32_t right = tsr_min(x + selector->reach, selector->width - 1) >> shift;
    const int32_t top = tsr_max(y - selector->reach, 0) >> shift;
    const int32_t bottom = tsr_min(y + selector->reach, selector->height - 1) >> shift;
    for (int32_t row = top; row <= bottom; row++) {
        const uint32_t *cells = selector->cells + row * selector->grid_width;
        for (int32_t column = left; column <= right; column++)
            if (chain_has_rival(selector, links, cells[column], x, y))
                return true;
    }
    return false;
}

static void add_link(const tsr_corner_selector *selector, uint64_t *links, size_t index, int32_t x,
                     int32_t y)
{
    const int32_t shift = selector->cell_shift;
    uint32_t *cell = selector->cells + (y >> shift) * selector->grid_width + (x >> shift);
    const chain_link link = {(uint16_t)x, (uint16_t)y, *cell};
    memcpy(&links[index], &link, sizeof link);
    *cell = (uint32_t)index + 1;
}

TSR_INLINE tsr_count select_corners(const tsr_corner_selector *selector, uint64_t *keys,
                                    size_t key_count, bool are_sorted, tsr_corner *corners,
                                    size_t capacity)
{
    const bool has_rivals = selector->reach > 0;
    if (has_rivals)
        memset(selector->cells, 0,
               (size_t)selector->grid_width * (size_t)selector->grid_height * sizeof(uint32_t));
    tsr_ranking ranking = are_sorted ? (tsr_ranking){0} : tsr_rank(keys, key_count);
    size_t stored = 0;
    for (size_t i = 0; i < key_count; i++) {
        const tsr_corner corner =
            tsr_corner_of_key(are_sorted ? keys[i] : tsr_take_strongest(&ranking));
        if (has_rivals && has_rival(selector, keys, (int32_t)corner.x, (int32_t)corner.y))
            continue;
        if (stored == capacity)
            return (tsr_count){stored, true};
        corners[stored++] = corner;
        if (has_rivals)
            add_link(selector, keys, are_sorted ? i : ranking.count, (int32_t)corner.x,
                     (int32_t)corner.y);
    }
    return (tsr_count){stored, false};
}

tsr_count tsr_select_corners(const tsr_corner_selector *selector, uint64_t *keys, size_t key_count,
                             tsr_corner *corners, size_t capacity)
{
    return select_corners(selector, keys, key_count, false, corners, capacity);
}

tsr_count tsr_select_sorted_corners(const tsr_corner_selector *selector, uint64_t *keys,
                                    size_t key_count, tsr_corner *corners, size_t capacity)
{
    return select_corners(selector, keys, key_count, true, corners, capacity);
}
