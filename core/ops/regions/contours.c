/* Contours are ranked by area first, and only those that fit in the caller's lists get points.
 * A contour is named by its first crack, which is a left one unless it is a hole's. */
#include <tarsier/contours.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/ranking.h"
#include "core/ops/regions/contours_cracks.h"

typedef struct contours_job {
    tsr_contours_params params;
    int32_t height;
    tsr_cracks cracks; /* a mark becomes the innermost contour around the pixel to its right */
    uint64_t *keys;
    uint64_t longest; /* no contour has more points */
} contours_job;

static void take_shared(contours_job *job, const tsr_image *source, tsr_arena *arena)
{
    job->cracks = tsr_take_cracks(arena, source);
    /* Each contour has a left crack of its own. */
    const uint64_t most = (uint64_t)tsr_most_runs(source->width) * (uint64_t)source->height;
    job->keys = tsr_take(arena, most, sizeof *job->keys);
}

/* Marks the cracks of a contour, and gives its area: the columns of the cracks at which rows leave
 * it, less those at which they enter. */
static inline uint32_t visit_contour(contours_job *job, uint32_t first, uint32_t parent)
{
    const tsr_cracks cracks = job->cracks;
    uint32_t area = 0, crack = first;
    int32_t x = cracks.columns[first];
    uint64_t length = 0;
    do {
        const bool enters = !tsr_is_right_crack(crack ^ first);
        cracks.marks[crack] = enters ? first : parent;
        area += (uint32_t)(enters ? -x : x);
        crack = cracks.next[crack];
        const int32_t step = cracks.columns[crack] - x;
        length += (uint32_t)(step < 0 ? -step : step) + 1;
        x += step;
    } while (crack != first);
    job->longest = length > job->longest ? length : job->longest;
    return area;
}

static tsr_ranking rank_contours(contours_job *job)
{
    const uint32_t *marks = job->cracks.marks;
    const bool takes_nested = job->params.retrieval == TSR_CONTOURS_TREE;
    size_t count = 0;
    for (int32_t y = 0; y < job->height; y++) {
        const uint32_t first = 2 * job->cracks.rows[y].first, end = 2 * job->cracks.rows[y].end;
        for (uint32_t crack = first; crack < end; crack++) {
            if (marks[crack] != TSR_UNVISITED)
                continue;
            const uint32_t parent = crack > first ? marks[crack - 1] : TSR_NO_CRACK;
            const uint32_t area = visit_contour(job, crack, parent);
            if (area >= (uint32_t)job->params.min_area && (takes_nested || parent == TSR_NO_CRACK))
                job->keys[count++] = tsr_rank_key(area, crack);
        }
    }
    return tsr_rank(job->keys, count);
}

static int32_t row_of(const contours_job *job, uint32_t crack)
{
    int32_t low = 0, high = job->height - 1;
    while (low < high) {
        const int32_t middle = (low + high) >> 1;
        if (job->cracks.rows[middle].end <= crack / 2)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Takes straight moves, and stores the pixels that they start from or pass. */
typedef struct tracer {
    tsr_point place;
    int32_t heading;   /* 3 dy + dx of the last move; 0 before the first */
    tsr_point *points; /* NULL only counts them */
    size_t count;
    bool takes_all;
} tracer;

TSR_INLINE void put_point(tracer *pen, tsr_point point)
{
    if (pen->points)
        pen->points[pen->count] = point;
    pen->count++;
}

TSR_INLINE void move(tracer *pen, int32_t dx, int32_t dy, int32_t steps)
{
    if (pen->takes_all)
        for (int32_t i = 0; i < steps; i++)
            put_point(pen, (tsr_point){pen->place.x + i * dx, pen->place.y + i * dy});
    else if (pen->heading != 3 * dy + dx)
        put_point(pen, pen->place);
    pen->heading = 3 * dy + dx;
    pen->place.x += steps * dx;
    pen->place.y += steps * dy;
}

/* Moves from the pixel of one crack to that of the next, in column `x`. `way` is 1 after a left
 * crack, and -1 after a right one, for which all is turned by half a turn. */
TSR_INLINE void follow_link(tracer *pen, int32_t way, int32_t x, bool turns_back)
{
    const int32_t inwards = (x - pen->place.x) * way;
    if (inwards < 0) {
        move(pen, -way, way, 1);
        if (-inwards > 1 + turns_back)
            move(pen, -way, 0, -inwards - 1 - turns_back);
        if (turns_back)
            move(pen, -way, -way, 1);
    } else if (turns_back) {
        if (inwards > 0)
            move(pen, way, 0, inwards);
    } else if (inwards == 0) {
        move(pen, 0, way, 1);
    } else {
        if (inwards > 1)
            move(pen, way, 0, inwards - 1);
        move(pen, way, way, 1);
    }
}

/* A hole's contour leaves its first pixel up and to the right. If it also arrives so, that pixel is
 * no corner. */
static bool starts_on_slope(const tsr_cracks *cracks, uint32_t first)
{
    if (!tsr_is_right_crack(first))
        return false;
    uint32_t last = first;
    while (cracks->next[last] != first)
        last = cracks->next[last];
    return tsr_is_right_crack(last) && cracks->columns[last] + 1 == cracks->columns[first];
}

TSR_INLINE size_t trace(const tsr_cracks *cracks, uint32_t first, int32_t y, bool takes_all,
                        tsr_point *points)
{
    const uint16_t *columns = cracks->columns;
    const uint32_t *links = cracks->next;
    tracer pen = {{columns[first] - tsr_is_right_crack(first), y}, 0, points, 0, takes_all};
    if (!takes_all && starts_on_slope(cracks, first))
        pen.heading = 3 * -1 + 1;
    uint32_t crack = first;
    do {
        const uint32_t next = links[crack];
        const int32_t x = columns[next] - tsr_is_right_crack(next);
        if (tsr_is_right_crack(crack))
            follow_link(&pen, -1, x, !tsr_is_right_crack(next));
        else
            follow_link(&pen, 1, x, tsr_is_right_crack(next));
        crack = next;
    } while (crack != first);
    if (pen.count == 0)
        put_point(&pen, pen.place);
    return pen.count;
}

/* Gives the count of points. `points` may be NULL. */
static size_t trace_contour(const contours_job *job, uint32_t first, int32_t y, tsr_point *points)
{
    const bool takes_all = job->params.approximation == TSR_CONTOURS_ALL_POINTS;
    if (points && !takes_all) /* the usual case, with its constants folded */
        return trace(&job->cracks, first, y, false, points);
    return trace(&job->cracks, first, y, takes_all, points);
}

static tsr_window box_of(const tsr_point *points, size_t count)
{
    tsr_window box = {points->x, points->y, points->x, points->y};
    for (size_t i = 1; i < count; i++)
        box = (tsr_window){tsr_min(box.x0, points[i].x), tsr_min(box.y0, points[i].y),
                           tsr_max(box.x1, points[i].x), tsr_max(box.y1, points[i].y)};
    return (tsr_window){box.x0, box.y0, box.x1 + 1, box.y1 + 1};
}

/* Gives contours[index] its parent and depth. A parent is larger, so it is stored already; and
 * since it has been traced, the link of its first crack is free to hold its index. */
static void nest_contour(const contours_job *job, uint32_t first, int32_t y, tsr_contour *contours,
                         size_t index)
{
    const tsr_cracks *cracks = &job->cracks;
    const uint32_t parent =
        first > 2 * cracks->rows[y].first ? cracks->marks[first - 1] : TSR_NO_CRACK;
    tsr_contour *contour = &contours[index];
    contour->parent = parent == TSR_NO_CRACK ? -1 : (int32_t)cracks->next[parent];
    contour->depth = parent == TSR_NO_CRACK ? 0 : contours[contour->parent].depth + 1;
    cracks->next[first] = (uint32_t)index;
}

static tsr_count store_contours(contours_job *job, tsr_contour *contours, size_t capacity,
                                tsr_point *points, size_t point_capacity, tsr_count *point_count)
{
    tsr_ranking ranking = rank_contours(job);
    size_t stored = 0, used = 0;
    bool fits = true;
    for (; stored < capacity && ranking.count > 0; stored++) {
        const uint64_t key = tsr_take_strongest(&ranking);
        const uint32_t first = tsr_key_place(key);
        const int32_t y = row_of(job, first);
        const size_t room = point_capacity - used;
        fits = room >= job->longest || room >= trace_contour(job, first, y, NULL);
        if (!fits)
            break;
        const size_t count = trace_contour(job, first, y, points + used);
        contours[stored] =
            (tsr_contour){(uint32_t)used, (uint32_t)count, .area = tsr_key_strength(key),
                          .box = box_of(points + used, count)};
        nest_contour(job, first, y, contours, stored);
        used += count;
    }
    *point_count = (tsr_count){used, !fits};
    return (tsr_count){stored, !fits || ranking.count > 0};
}

static tsr_status read_params(tsr_error *error, const tsr_contours_params *given,
                              tsr_contours_params *params)
{
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    TSR_TRY(tsr_check_int(error, "approximation", (int32_t)params->approximation, 0,
                          TSR_CONTOURS_ALL_POINTS));
    TSR_TRY(
        tsr_check_int(error, "retrieval", (int32_t)params->retrieval, 0, TSR_CONTOURS_EXTERNAL));
    return tsr_check_int(error, "min_area", params->min_area, 0, INT32_MAX);
}

tsr_status tsr_contours(tsr_context *context, const tsr_image *source,
                        const tsr_contours_params *params, tsr_contour *contours, size_t capacity,
                        tsr_count *count, tsr_point *points, size_t point_capacity,
                        tsr_count *point_count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    contours_job job = {.params = TSR_CONTOURS_DEFAULTS};
    TSR_TRY(tsr_require_cpu(context, "finding contours"));
    TSR_TRY(read_params(error, params, &job.params));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_mask(context, job.params.mask, source));
    TSR_TRY(tsr_check_list(error, "contours", contours, capacity, count));
    TSR_TRY(tsr_check_list(error, "points", points, point_capacity, point_count));

    job.height = source->height;
    tsr_arena shared = {0};
    take_shared(&job, source, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_shared(&job, source, &shared);
    TSR_TRY(tsr_link_cracks(context, source, job.params.mask, &job.cracks));
    const size_t most_points = INT32_MAX;
    *count =
        store_contours(&job, contours, capacity, points,
                       point_capacity < most_points ? point_capacity : most_points, point_count);
    return TSR_OK;
}
