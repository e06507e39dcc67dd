/* What was part of the background and has left makes a "ghost". Its outline is an edge in the
 * background and not in the frame; for a thing that is there it is the other way round. */
#include "core/ops/tracking/motion.h"

#include <stdlib.h>

enum {
    GAP = 8 /* runs this near are judged together, since a hole's edges look like a ghost's */
};

typedef enum verdict {
    GHOST,
    UNCLEAR,
    THING
} verdict;

static verdict judge_edge(const tsr_motion_row *row, int32_t inside, int32_t outside)
{
    const int32_t now = abs(row->frame[inside] - row->frame[outside]);
    const int32_t before = abs(row->levels[1][inside] - row->levels[1][outside]);
    return 2 * now < before ? GHOST : 4 * before < now ? THING : UNCLEAR;
}

/* Edges are blurred, so they are measured across three pixels. The picture's border is no edge. */
static verdict judge_ends(const tsr_ghost_row *row, tsr_run span)
{
    const bool has_left = span.start >= 2, has_right = span.end + 2 <= row->width;
    const int32_t inset = span.end - span.start > 2;
    const verdict left =
        has_left ? judge_edge(row->pixels, span.start + inset, span.start - 2) : THING;
    const verdict right =
        has_right ? judge_edge(row->pixels, span.end - 1 - inset, span.end + 1) : left;
    return !has_left || left == right ? right : UNCLEAR;
}

/* Two thirds of its pixels have stayed for `patience` frames, and few are new, as those at the
 * front of a slow object would be. */
static bool is_still(const tsr_motion_row *row, tsr_run span, int32_t patience)
{
    if (row->stay[span.start] < patience && row->stay[span.end - 1] < patience &&
        row->stay[(span.start + span.end) / 2] < patience)
        return false; /* as for most of what moves */
    int32_t all = 0, old = 0, fresh = 0;
    for (int32_t x = span.start; x < span.end; x++) {
        all += row->stay[x] > 0;
        old += row->stay[x] >= patience;
        fresh += row->stay[x] > 0 && 4 * row->stay[x] <= patience;
    }
    return 3 * old > 2 * all && 12 * fresh <= all;
}

/* A pole looks like a ghost while something of its ground's level hides it. */
static bool has_returned(const tsr_ghost_row *row, tsr_run span)
{
    const tsr_motion_row *pixels = row->pixels;
    int32_t balance = 0;
    for (int32_t x = span.start; x < span.end; x++)
        if (pixels->stay[x] > 0)
            balance +=
                row->former[x] && abs(pixels->frame[x] - row->former[x]) <= row->tolerance ? 1 : -2;
    return balance > 0;
}

static void absorb(const tsr_ghost_row *row, tsr_run span)
{
    const tsr_motion_row *pixels = row->pixels;
    for (int32_t x = span.start; x < span.end; x++) {
        row->former[x] = (uint8_t)tsr_max(pixels->levels[1][x], 1);
        pixels->background[x] = (int16_t)(pixels->frame[x] << TSR_MOTION_BITS);
        pixels->levels[1][x] = pixels->frame[x];
        pixels->stay[x] = 0;
        pixels->foreground[x] = 0;
    }
}

/* On texture the edges are often unclear. Then, early on, what has been seen for longer wins. */
static bool is_ghost(const tsr_ghost_row *row, tsr_run span, bool is_solid)
{
    if (!is_still(row->pixels, span, row->patience / 4 + 2))
        return false;
    if (has_returned(row, span))
        return true;
    const verdict ends = judge_ends(row, span);
    if (ends == GHOST)
        return is_still(row->pixels, span, row->patience);
    return !(ends == THING && is_solid) && is_still(row->pixels, span, row->majority);
}

void tsr_absorb_ghosts(const tsr_ghost_row *row, const tsr_run *runs, uint32_t count)
{
    for (uint32_t i = 0; i < count;) {
        const tsr_run first = runs[i++];
        tsr_run span = first;
        while (i < count && runs[i].start - span.end <= GAP)
            span.end = runs[i++].end;
        if (is_ghost(row, span, span.end == first.end && span.end - span.start >= GAP))
            absorb(row, span);
    }
}
