#include "core/ops/hough/circles_list.h"

#include "core/base/ranking.h"
#include "core/ops/hough/circles_edges.h"

#include <string.h>

#define GUESS_ERROR 1.5f /* of a peak, in the pixels of its level */

enum {
    SQUARE = 32,  /* the side of those that the rims are sorted into */
    RING_STEP = 3 /* between the radii that are probed */
};

static void clear_squares(const tsr_rim_list *list)
{
    memset(list->firsts, 0, (size_t)list->columns * (size_t)list->rows * sizeof *list->firsts);
}

tsr_rim_list tsr_take_rim_list(tsr_arena *arena, const tsr_image *source, uint64_t room)
{
    tsr_rim_list list = {.room = (size_t)room,
                         .columns = tsr_divide_up(source->width, SQUARE),
                         .rows = tsr_divide_up(source->height, SQUARE)};
    list.rims = tsr_take(arena, room, sizeof *list.rims);
    list.keys = tsr_take(arena, room, sizeof *list.keys);
    list.links = tsr_take(arena, room, sizeof *list.links);
    list.firsts =
        tsr_take(arena, (uint64_t)list.columns * (uint64_t)list.rows, sizeof *list.firsts);
    if (list.firsts)
        clear_squares(&list);
    return list;
}

static int32_t square_of(float place, int32_t count)
{
    return tsr_clamp((int32_t)place / SQUARE, 0, count - 1);
}

static void chain_rim(tsr_rim_list *list, size_t index)
{
    const tsr_rim *rim = &list->rims[index].rim;
    const int32_t row = square_of(rim->y, list->rows), column = square_of(rim->x, list->columns);
    uint32_t *first = &list->firsts[row * list->columns + column];
    list->links[index] = *first;
    *first = (uint32_t)index + 1;
}

void tsr_add_rim(tsr_rim_list *list, const tsr_found_rim *found)
{
    list->rims[list->count] = *found;
    chain_rim(list, list->count++);
}

/* Steps through the chained rims whose centres may lie within some reach of a place. */
typedef struct neighbours {
    const tsr_rim_list *list;
    tsr_window squares;
    tsr_point square;
    uint32_t link;
} neighbours;

static neighbours neighbours_of(const tsr_rim_list *list, const tsr_rim *rim, float reach)
{
    const tsr_window squares = {
        square_of(rim->x - reach, list->columns), square_of(rim->y - reach, list->rows),
        square_of(rim->x + reach, list->columns) + 1, square_of(rim->y + reach, list->rows) + 1};
    return (neighbours){list, squares, {squares.x0, squares.y0}, 0};
}

static tsr_found_rim *next_neighbour(neighbours *walk)
{
    while (!walk->link && walk->square.y < walk->squares.y1) {
        walk->link = walk->list->firsts[walk->square.y * walk->list->columns + walk->square.x];
        if (++walk->square.x == walk->squares.x1)
            walk->square = (tsr_point){walk->squares.x0, walk->square.y + 1};
    }
    if (!walk->link)
        return NULL;
    const uint32_t index = walk->link - 1;
    walk->link = walk->list->links[index];
    return &walk->list->rims[index];
}

bool tsr_repeats_rim(const tsr_found_rim *found, int32_t level, const tsr_rim *guess)
{
    const tsr_rim known = tsr_scale_rim(found->rim, 1 / (float)(1 << level));
    return found->score >= 0.75f && fabsf(known.radius - guess->radius) < GUESS_ERROR &&
           tsr_rim_distance(&known, guess) < GUESS_ERROR;
}

bool tsr_repeats_any_rim(const tsr_rim_list *list, int32_t level, const tsr_rim *guess)
{
    const float pixel = (float)(1 << level);
    const tsr_rim place = tsr_scale_rim(*guess, pixel);
    neighbours walk = neighbours_of(list, &place, GUESS_ERROR * pixel);
    for (const tsr_found_rim *other; (other = next_neighbour(&walk));)
        if (tsr_repeats_rim(other, level, guess))
            return true;
    return false;
}

/* The rays of `found` whose edges lie on the rim of `other`. */
static uint64_t shared_rays(const tsr_circle_search *search, const tsr_found_rim *found,
                            const tsr_found_rim *other)
{
    /* The two sides of a thin line lie close together. */
    const float share = found->contrast * other->contrast < 0 ? 0.5f : 1;
    const float pixel = (float)(1 << tsr_max(found->level, other->level));
    const float limit = share * (1.5f * pixel + 0.01f * found->rim.radius);
    /* Most pairs lie too far apart for any ellipses to meet. */
    const float apart =
        fabsf(found->rim.radius - other->rim.radius) - tsr_rim_distance(&found->rim, &other->rim);
    if (apart > limit + 0.15f * (found->rim.radius + other->rim.radius))
        return 0;
    uint64_t shared = 0;
    for (int32_t ray = 0; ray < TSR_RIM_RAYS; ray++) {
        const tsr_position way = search->rays[ray];
        const float reach = tsr_rim_reach(&found->rim, way);
        const tsr_position place = {found->rim.x + reach * way.x, found->rim.y + reach * way.y};
        tsr_position other_way;
        const float gap = tsr_rim_gap(&other->rim, place, &other_way);
        shared |= (uint64_t)(fabsf(gap) < limit) << ray;
    }
    return shared;
}

/* Whether enough of a rim is its own, and not one of those accepted. */
static bool is_new(const tsr_circle_search *search, const tsr_rim_list *list,
                   const tsr_found_rim *found)
{
    const float reach = 0.5f * found->rim.radius + 2;
    const float needed =
        search->params.min_score / found->score * (float)__builtin_popcountll(found->rays);
    uint64_t own = found->rays;
    neighbours walk = neighbours_of(list, &found->rim, reach);
    for (const tsr_found_rim *other; (other = next_neighbour(&walk));) {
        if (tsr_rim_distance(&found->rim, &other->rim) > reach)
            continue;
        own &= ~shared_rays(search, found, other);
        if ((float)__builtin_popcountll(own) < needed)
            return false;
    }
    return true;
}

static bool accept(const tsr_circle_search *search, tsr_rim_list *list, size_t index)
{
    tsr_found_rim *found = &list->rims[index];
    if (!is_new(search, list, found)) {
        found->score = 0;
        return false;
    }
    chain_rim(list, index);
    return true;
}

/* Rings that lie close together are blurred away on the level that votes for their radius. So all
 * radii around a circle are tried on its own level, up to some way beyond the last ring. */
static void add_rings(const tsr_circle_search *search, tsr_rim_list *list, size_t index)
{
    const int32_t level = list->rims[index].level;
    const float scale = 1 / (float)(1 << level);
    const tsr_rim seed = tsr_scale_rim(list->rims[index].rim, scale);
    const int32_t first = tsr_max((int32_t)(search->params.min_radius * scale) - 2, 4);
    const float last = search->params.max_radius * scale + 2;
    float largest = seed.radius;
    for (int32_t radius = first; (float)radius <= fminf(1.6f * largest, last);
         radius += RING_STEP) {
        tsr_rim guess = tsr_scale_rim(seed, (float)radius / seed.radius);
        guess.x = seed.x;
        guess.y = seed.y;
        if (list->count < list->room && fabsf(guess.radius - seed.radius) >= 1 &&
            tsr_probe_rim(search, level, &guess) &&
            tsr_fit_rim(search, level, guess, &list->rims[list->count]) &&
            accept(search, list, list->count)) {
            list->count++;
            largest = fmaxf(largest, guess.radius);
        }
    }
}

/* Whether add_rings() has been around this centre, as far out and on as fine a level. */
static bool are_rings_known(const tsr_rim_list *list, const tsr_found_rim *found)
{
    const float reach = 1 + 0.03f * found->rim.radius;
    neighbours walk = neighbours_of(list, &found->rim, reach);
    for (const tsr_found_rim *other; (other = next_neighbour(&walk));)
        if (other != found && other->level <= found->level &&
            tsr_rim_distance(&found->rim, &other->rim) < reach &&
            found->rim.radius < 1.2f * other->rim.radius)
            return true;
    return false;
}

/* The nearest rim of the opposite sign that runs alongside, and is not yet part of a circle. */
static tsr_found_rim *find_other_side(const tsr_rim_list *list, const tsr_found_rim *found,
                                      float max_width)
{
    tsr_found_rim *nearest = NULL;
    float least = max_width + 0.5f; /* blur moves the two sides apart */
    neighbours walk = neighbours_of(list, &found->rim, least);
    for (tsr_found_rim *other; (other = next_neighbour(&walk));) {
        const float width = fabsf(found->rim.radius - other->rim.radius);
        if (other->score > 0 && found->contrast * other->contrast < 0 && width < least &&
            tsr_rim_distance(&found->rim, &other->rim) < fmaxf(width, 1.5f)) {
            nearest = other;
            least = width;
        }
    }
    return nearest;
}

/* Makes one circle of the two sides of a line: along its middle, or the stronger side if they
 * differ much, as a disc and its shadow do. */
static tsr_circle merge_sides(tsr_circle a, tsr_circle b)
{
    const float alike = 0.6f;
    if (fabsf(b.contrast) < alike * fabsf(a.contrast))
        return a;
    if (fabsf(a.contrast) < alike * fabsf(b.contrast))
        return (tsr_circle){b.x, b.y, b.radius, a.score, b.contrast};
    return (tsr_circle){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.radius + b.radius) / 2, a.score,
                        a.radius > b.radius ? a.contrast : b.contrast};
}

static tsr_circle take_circle(tsr_found_rim *found)
{
    const tsr_circle circle = {found->rim.x, found->rim.y, found->rim.radius, found->score,
                               found->contrast};
    found->score = 0;
    return circle;
}

static bool is_wanted(const tsr_circle_search *search, const tsr_circle *circle)
{
    const tsr_hough_circles_params *params = &search->params;
    const tsr_image *source = &search->levels[0].pixels;
    const int32_t x = (int32_t)floorf(circle->x + 0.5f), y = (int32_t)floorf(circle->y + 0.5f);
    return circle->radius >= params->min_radius - 0.5f &&
           circle->radius <= params->max_radius + 0.5f && x >= 0 && y >= 0 && x < source->width &&
           y < source->height &&
           (!params->mask || ((const uint8_t *)tsr_row(tsr_iterate(params->mask), y))[x]);
}

/* Those with a score; `bias` is taken from it for each level. */
static tsr_ranking rank_rims(const tsr_rim_list *list, double bias)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const tsr_found_rim *found = &list->rims[i];
        if (found->score > 0)
            list->keys[count++] = tsr_rank_key(
                (uint32_t)((4 + (double)found->score - bias * found->level) * 0x1p29), (uint32_t)i);
    }
    return tsr_rank(list->keys, count);
}

/* Of several fits to one thing, the best on a fine level comes first and stays. */
static void accept_rims(const tsr_circle_search *search, tsr_rim_list *list)
{
    clear_squares(list);
    for (tsr_ranking ranking = rank_rims(list, 0.15); ranking.count > 0;) {
        const size_t index = tsr_key_place(tsr_take_strongest(&ranking));
        if (accept(search, list, index) && !are_rings_known(list, &list->rims[index]))
            add_rings(search, list, index);
    }
}

/* Only after they have led to the rings within them, such as the hole of a nut. */
static void drop_polygons(const tsr_circle_search *search, const tsr_rim_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->rims[i].score > 0 && tsr_is_polygon(search, &list->rims[i]))
            list->rims[i].score = 0;
}

tsr_count tsr_choose_circles(const tsr_circle_search *search, tsr_rim_list *list,
                             tsr_circle *circles, size_t capacity)
{
    accept_rims(search, list);
    drop_polygons(search, list);
    size_t stored = 0;
    for (tsr_ranking ranking = rank_rims(list, 0); ranking.count > 0;) {
        tsr_found_rim *found = &list->rims[tsr_key_place(tsr_take_strongest(&ranking))];
        if (found->score == 0)
            continue;
        tsr_found_rim *other = find_other_side(list, found, search->params.max_line_width);
        tsr_circle circle = take_circle(found);
        if (other)
            circle = merge_sides(circle, take_circle(other));
        if (!is_wanted(search, &circle))
            continue;
        if (stored == capacity)
            return (tsr_count){stored, true};
        circles[stored++] = circle;
    }
    return (tsr_count){stored, false};
}
