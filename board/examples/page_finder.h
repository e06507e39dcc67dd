/* Finds a page by its four straight edges. It must be brighter than most of what lies around it.
 * This serves document_scanner.c and `tarsier warp --quad auto`, and can be copied as it is. */
#ifndef TARSIER_EXAMPLES_PAGE_FINDER_H
#define TARSIER_EXAMPLES_PAGE_FINDER_H

#include <math.h>
#include <tarsier/tarsier.h>

enum {
    PAGE_SEARCH_SIDE = 480, /* a larger picture is shrunk to this */
    PAGE_REACH = 700,       /* more than its diagonal */
    PAGE_LINES = 40
};

/* The line x c + y s = rho, where (c, s) points into the page. Place t on it is x s - y c, which
 * grows clockwise. seen[PAGE_REACH + t] counts the places up to t that are brighter inside. */
typedef struct page_edge {
    double c, s, rho;
    int32_t seen[2 * PAGE_REACH];
} page_edge;

/* Working memory, too large for a stack. */
typedef struct page_finder {
    uint8_t levels[2][PAGE_SEARCH_SIDE * PAGE_SEARCH_SIDE];
    int16_t gradients[2][PAGE_SEARCH_SIDE * PAGE_SEARCH_SIDE];
    tsr_image gray, spare, dx, dy;
    page_edge edges[2 * PAGE_LINES]; /* the page may lie on either side of a line */
} page_finder;

static void size_page_finder(page_finder *finder, const tsr_image *photo)
{
    const double scale = fmin(1, PAGE_SEARCH_SIDE / fmax(photo->width, photo->height));
    const int32_t width = (int32_t)fmax(1, photo->width * scale);
    const int32_t height = (int32_t)fmax(1, photo->height * scale);
    finder->gray = tsr_image_wrap(finder->levels[0], width, height, 0, TSR_GRAY8);
    finder->spare = tsr_image_wrap(finder->levels[1], width, height, 0, TSR_GRAY8);
    finder->dx = tsr_image_wrap(finder->gradients[0], width, height, 0, TSR_S16);
    finder->dy = tsr_image_wrap(finder->gradients[1], width, height, 0, TSR_S16);
}

/* Dilating and then eroding wipes out print and creases, and leaves the outline in its place. */
static tsr_status find_page_lines(tsr_context *context, page_finder *finder, const tsr_image *photo,
                                  tsr_line lines[PAGE_LINES], tsr_count *count)
{
    const tsr_image *gray = &finder->gray, *spare = &finder->spare;
    const tsr_resize_params area = {sizeof area, TSR_RESIZE_AREA};
    const tsr_morphology_params print = {sizeof print, .width = 7, .height = 7};
    tsr_canny_params faint = TSR_CANNY_DEFAULTS;
    faint.low = 8, faint.high = 20;
    tsr_hough_lines_params voting = TSR_HOUGH_LINES_DEFAULTS;
    voting.min_votes = 20, voting.theta_step = TSR_DEGREE / 4, voting.min_distance = 8;
    voting.dx = &finder->dx, voting.dy = &finder->dy;

    tsr_status status = tsr_resize(context, photo, &area, spare);
    status = status ? status : tsr_gaussian_blur(context, spare, NULL, gray);
    status = status ? status : tsr_dilate(context, gray, &print, spare);
    status = status ? status : tsr_erode(context, spare, &print, gray);
    status = status ? status : tsr_sobel(context, gray, NULL, voting.dx, voting.dy);
    status = status ? status : tsr_canny(context, gray, &faint, spare);
    return status ? status : tsr_hough_lines(context, spare, &voting, lines, PAGE_LINES, count);
}

static void trace_page_edge(const page_finder *finder, page_edge *edge, tsr_line line, double sign)
{
    const double c = edge->c = sign * cos((double)line.theta);
    const double s = edge->s = sign * sin((double)line.theta);
    const double rho = edge->rho = sign * (double)line.rho;
    edge->seen[0] = 0;
    for (int32_t t = 1 - PAGE_REACH; t < PAGE_REACH; t++) {
        const long x = lrint(rho * c + t * s), y = lrint(rho * s - t * c);
        edge->seen[PAGE_REACH + t] = edge->seen[PAGE_REACH + t - 1];
        if (x < 0 || y < 0 || x >= finder->dx.width || y >= finder->dx.height)
            continue;
        const double dx = finder->gradients[0][y * finder->dx.width + x];
        const double dy = finder->gradients[1][y * finder->dx.width + x];
        edge->seen[PAGE_REACH + t] += dx * c + dy * s > 4 + 2 * fabs(dx * s - dy * c);
    }
}

/* The sine of the clockwise turn from one side to the next. */
static double page_turn(const page_edge *a, const page_edge *b)
{
    return a->c * b->s - a->s * b->c;
}

static double page_crossing(const page_edge *side, const page_edge *other)
{
    return (side->rho * (side->c * other->c + side->s * other->s) - other->rho) /
           page_turn(side, other);
}

/* The length of a side that shows, less the length that does not; 0 for what is no side. */
static double page_support(const page_edge *before, const page_edge *side, const page_edge *after)
{
    if (page_turn(before, side) < 0.6 || page_turn(side, after) < 0.6)
        return 0;
    const double from = page_crossing(side, before), to = page_crossing(side, after);
    if (from < -PAGE_REACH || to > PAGE_REACH - 1 || to - from < PAGE_SEARCH_SIDE / 12.0)
        return 0;
    return 2 * (side->seen[PAGE_REACH + lrint(to)] - side->seen[PAGE_REACH + lrint(from)]) -
           (to - from);
}

/* A fold or a shadow makes a quad too, but the whole page has more edge to show. */
static void choose_page_sides(const page_edge *first, const page_edge *end,
                              const page_edge *sides[4])
{
    double best = 0;
    for (const page_edge *a = first; a < end; a++)
        for (const page_edge *b = a + 1; b < end; b++)
            for (const page_edge *c = a + 1; c < end; c++)
                for (const page_edge *d = page_support(a, b, c) > 0 ? a + 1 : end; d < end; d++) {
                    const double s[] = {page_support(a, b, c), page_support(b, c, d),
                                        page_support(c, d, a), page_support(d, a, b)};
                    if (s[1] <= 0 || s[2] <= 0 || s[3] <= 0 || s[0] + s[1] + s[2] + s[3] <= best)
                        continue;
                    best = s[0] + s[1] + s[2] + s[3];
                    sides[0] = a, sides[1] = b, sides[2] = c, sides[3] = d;
                }
}

/* Gives the corners in a TSR_GRAY8 photo, clockwise from the top left, or else TSR_NO_VALUE. */
static tsr_status find_page(tsr_context *context, page_finder *finder, const tsr_image *photo,
                            tsr_point corners[4])
{
    tsr_line lines[PAGE_LINES];
    tsr_count count = {0};
    size_page_finder(finder, photo);
    const tsr_status status = find_page_lines(context, finder, photo, lines, &count);
    if (status != TSR_OK)
        return status;
    for (size_t i = 0; i < 2 * count.stored; i++)
        trace_page_edge(finder, &finder->edges[i], lines[i / 2], i % 2 ? -1 : 1);
    const page_edge *sides[4] = {NULL};
    choose_page_sides(finder->edges, finder->edges + 2 * count.stored, sides);
    if (!sides[0])
        return TSR_NO_VALUE;
    size_t top = 0;
    for (size_t i = 1; i < 4; i++)
        top = sides[i]->s > sides[top]->s ? i : top;
    for (size_t i = 0; i < 4; i++) {
        const page_edge *side = sides[(top + i) % 4];
        const double t = page_crossing(side, sides[(top + i + 3) % 4]);
        const double x = side->rho * side->c + t * side->s, y = side->rho * side->s - t * side->c;
        corners[i] = (tsr_point){(int32_t)floor((x + 0.5) * photo->width / finder->gray.width),
                                 (int32_t)floor((y + 0.5) * photo->height / finder->gray.height)};
    }
    return TSR_OK;
}

#endif
