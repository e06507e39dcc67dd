/* The strongest lines of a shrunk picture are tried four at a time. A fold or a shadow makes a quad
 * too, but the whole page has more edge to show. */
#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/portable_math.h"
#include "core/base/vector2.h"

#include <tarsier/blur.h>
#include <tarsier/canny.h>
#include <tarsier/hough.h>
#include <tarsier/morphology.h>
#include <tarsier/page.h>
#include <tarsier/resize.h>
#include <tarsier/sobel.h>

enum {
    SEARCH_SIDE = 480, /* a larger picture is shrunk to this */
    REACH = 700,       /* more than its diagonal */
    LEAST_SIDE = SEARCH_SIDE / 12,
    MOST_LINES = 40
};

#define LEAST_TURN 0.6 /* the sine of a corner's angle */

/* The points whose dot product with `inward` is `rho`. Places along it grow clockwise round the
 * page, and seen[REACH + t] counts those up to t that are brighter inside. */
typedef struct edge {
    tsr_xy inward;
    double rho;
    int16_t seen[2 * REACH];
} edge;

typedef struct page_job {
    tsr_image gray, spare, dx, dy;
    edge *edges; /* two for each line, since the page may lie on either side */
    size_t edge_count;
} page_job;

typedef struct side_support {
    double length, seen;
} side_support;

typedef struct quad {
    const edge *sides[4]; /* clockwise */
    side_support outline;
} quad;

static tsr_image take_image(tsr_arena *arena, int32_t width, int32_t height, tsr_format format)
{
    void *pixels = tsr_take(arena, tsr_image_bytes(width, height, format), 1);
    return tsr_image_wrap(pixels, width, height, 0, format);
}

static void take_shared(page_job *job, const tsr_image *source, tsr_arena *arena)
{
    const int32_t longest = tsr_max(SEARCH_SIDE, tsr_max(source->width, source->height));
    const int32_t width = tsr_max(1, source->width * SEARCH_SIDE / longest);
    const int32_t height = tsr_max(1, source->height * SEARCH_SIDE / longest);
    job->gray = take_image(arena, width, height, TSR_GRAY8);
    job->spare = take_image(arena, width, height, TSR_GRAY8);
    job->dx = take_image(arena, width, height, TSR_S16);
    job->dy = take_image(arena, width, height, TSR_S16);
    job->edges = tsr_take(arena, MOST_LINES, 2 * sizeof(edge));
}

/* Dilating and then eroding wipes out print and creases, and leaves the outline in its place. */
static tsr_status find_lines(tsr_context *context, const tsr_image *source, const page_job *job,
                             tsr_line lines[MOST_LINES], tsr_count *count)
{
    const tsr_resize_params area = {sizeof area, TSR_RESIZE_AREA};
    const tsr_morphology_params print = {sizeof print, .width = 7, .height = 7};
    tsr_canny_params faint = TSR_CANNY_DEFAULTS;
    faint.low = 8;
    faint.high = 20;
    tsr_hough_lines_params voting = TSR_HOUGH_LINES_DEFAULTS;
    voting.min_votes = LEAST_SIDE / 2;
    voting.theta_step = TSR_DEGREE / 4;
    voting.min_distance = 8;
    voting.dx = &job->dx;
    voting.dy = &job->dy;

    TSR_TRY(tsr_resize(context, source, &area, &job->spare));
    TSR_TRY(tsr_gaussian_blur(context, &job->spare, NULL, &job->gray));
    TSR_TRY(tsr_dilate(context, &job->gray, &print, &job->spare));
    TSR_TRY(tsr_erode(context, &job->spare, &print, &job->gray));
    TSR_TRY(tsr_sobel(context, &job->gray, NULL, &job->dx, &job->dy));
    TSR_TRY(tsr_canny(context, &job->gray, &faint, &job->spare));
    return tsr_hough_lines(context, &job->spare, &voting, lines, MOST_LINES, count);
}

static tsr_xy point_at(const edge *side, double place)
{
    return (tsr_xy){side->rho * side->inward.x + place * side->inward.y,
                    side->rho * side->inward.y - place * side->inward.x};
}

/* The gradient points inwards, within about 27 degrees. */
static bool shows_at(const page_job *job, const edge *side, int32_t place)
{
    const tsr_xy at = tsr_add2(point_at(side, place), (tsr_xy){0.5, 0.5});
    if (at.x < 0 || at.y < 0 || at.x >= job->dx.width || at.y >= job->dx.height)
        return false;
    const int16_t *dx = tsr_row(tsr_iterate(&job->dx), (int32_t)at.y);
    const int16_t *dy = tsr_row(tsr_iterate(&job->dy), (int32_t)at.y);
    const tsr_xy gradient = {dx[(int32_t)at.x], dy[(int32_t)at.x]};
    return tsr_dot2(gradient, side->inward) > 4 + 2 * fabs(tsr_cross2(gradient, side->inward));
}

static void trace_edge(const page_job *job, tsr_line line, double sign, edge *side)
{
    side->inward = (tsr_xy){sign * tsr_cos((double)line.theta), sign * tsr_sin((double)line.theta)};
    side->rho = sign * (double)line.rho;
    side->seen[0] = 0;
    for (int32_t i = 1; i < 2 * REACH; i++)
        side->seen[i] = (int16_t)(side->seen[i - 1] + shows_at(job, side, i - REACH));
}

/* The place on `side` where `other` meets it. */
static double meeting(const edge *side, const edge *other)
{
    return (side->rho * tsr_dot2(side->inward, other->inward) - other->rho) /
           tsr_cross2(side->inward, other->inward);
}

/* The length that shows, less the length that does not. */
static double merit(side_support support)
{
    return 2 * support.seen - support.length;
}

/* Adds a side to an outline. False if it is no side, or half of it does not show. */
static bool add_side(const edge *before, const edge *side, const edge *after, side_support *outline)
{
    if (tsr_cross2(before->inward, side->inward) < LEAST_TURN ||
        tsr_cross2(side->inward, after->inward) < LEAST_TURN)
        return false;
    const double from = REACH + 0.5 + meeting(side, before);
    const double to = REACH + 0.5 + meeting(side, after);
    if (from < 0 || to >= 2 * REACH || to - from < LEAST_SIDE)
        return false;
    const side_support own = {(int32_t)to - (int32_t)from,
                              side->seen[(int32_t)to] - side->seen[(int32_t)from]};
    outline->length += own.length;
    outline->seen += own.seen;
    return merit(own) > 0;
}

/* Tries each fourth side for three, of which `a` is the first in the list. */
static void close_quads(const edge *a, const edge *b, const edge *c, const edge *end, quad *best)
{
    side_support first = {0};
    if (!add_side(a, b, c, &first))
        return;
    for (const edge *d = a + 1; d < end; d++) {
        side_support outline = first;
        if (add_side(b, c, d, &outline) && add_side(c, d, a, &outline) &&
            add_side(d, a, b, &outline) && merit(outline) > merit(best->outline))
            *best = (quad){{a, b, c, d}, outline};
    }
}

static quad choose_quad(const page_job *job)
{
    quad best = {0};
    const edge *end = job->edges + job->edge_count;
    for (const edge *a = job->edges; a < end; a++)
        for (const edge *b = a + 1; b < end; b++)
            for (const edge *c = a + 1; c < end; c++)
                close_quads(a, b, c, end, &best);
    return best;
}

static void place_corners(const page_job *job, const tsr_image *source, const edge *const sides[4],
                          tsr_position corners[4])
{
    size_t top = 0;
    for (size_t i = 1; i < 4; i++)
        top = sides[i]->inward.y > sides[top]->inward.y ? i : top;
    for (size_t i = 0; i < 4; i++) {
        const edge *side = sides[(top + i) % 4];
        const tsr_xy at = point_at(side, meeting(side, sides[(top + i + 3) % 4]));
        corners[i] =
            (tsr_position){(float)((at.x + 0.5) * source->width / job->gray.width - 0.5),
                           (float)((at.y + 0.5) * source->height / job->gray.height - 0.5)};
    }
}

static tsr_status search(tsr_context *context, const tsr_image *source, page_job *job,
                         float min_score, tsr_page *page)
{
    tsr_line lines[MOST_LINES];
    tsr_count count;
    TSR_TRY(find_lines(context, source, job, lines, &count));
    job->edge_count = 2 * count.stored;
    for (size_t i = 0; i < job->edge_count; i++)
        trace_edge(job, lines[i / 2], i % 2 ? -1 : 1, &job->edges[i]);
    const quad best = choose_quad(job);
    if (!best.sides[0])
        return TSR_OK;
    page->score = (float)(best.outline.seen / best.outline.length);
    page->is_found = page->score >= min_score;
    if (page->is_found)
        place_corners(job, source, best.sides, page->corners);
    return TSR_OK;
}

static tsr_status search_in_scratch(tsr_context *context, const tsr_image *source, float min_score,
                                    tsr_page *page)
{
    page_job job;
    tsr_arena own = {0};
    take_shared(&job, source, &own);
    TSR_TRY(tsr_reserve_shared(context, &own));
    take_shared(&job, source, &own);
    const tsr_loan loan = tsr_lend_shared(context, &own);
    return tsr_end_loan(context, &loan, search(context, source, &job, min_score, page));
}

tsr_status tsr_find_page(tsr_context *context, const tsr_image *source,
                         const tsr_find_page_params *params, tsr_page *page)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_find_page_params settings = TSR_FIND_PAGE_DEFAULTS;
    TSR_TRY(tsr_require_cpu(context, "the page finder"));
    TSR_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_float(error, "min_score", settings.min_score, 0, 1));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_pointer(error, "page", page));

    tsr_page found = {0};
    TSR_TRY(search_in_scratch(context, source, settings.min_score, &found));
    *page = found;
    return TSR_OK;
}
