/* From all the rims that were fitted, to one circle for each thing. */
#ifndef TARSIER_CORE_OPS_HOUGH_CIRCLES_LIST_H
#define TARSIER_CORE_OPS_HOUGH_CIRCLES_LIST_H

#include "core/base/scratch.h"
#include "core/ops/hough/circles.h"

typedef struct tsr_rim_list {
    tsr_found_rim *rims;
    size_t count, room;
    uint64_t *keys;
    /* The rims that were added, and later those accepted, chained by the square of the image that
     * holds their centres. Each link is 1 + an index, or 0. */
    uint32_t *firsts, *links;
    int32_t columns, rows;
} tsr_rim_list;

tsr_rim_list tsr_take_rim_list(tsr_arena *arena, const tsr_image *source, uint64_t room);

/* Appends a rim, which may lie in the list's free room. */
void tsr_add_rim(tsr_rim_list *list, const tsr_found_rim *found);

/* Whether a guess on `level` would only lead to a good rim again: to this one, or to one added. */
bool tsr_repeats_rim(const tsr_found_rim *found, int32_t level, const tsr_rim *guess);
bool tsr_repeats_any_rim(const tsr_rim_list *list, int32_t level, const tsr_rim *guess);

/* Uses up the list. */
tsr_count tsr_choose_circles(const tsr_circle_search *search, tsr_rim_list *list,
                             tsr_circle *circles, size_t capacity);

#endif
