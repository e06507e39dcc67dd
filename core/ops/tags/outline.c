#include "core/ops/tags/outline.h"

#include <string.h>

/* A walk counter-clockwise round a blob, along the sides of its pixels. */
typedef struct walk {
    const uint32_t *dark; /* from the row above the first */
    uint32_t *passed;
    size_t stride;  /* in bits */
    size_t own_end; /* the first bit below the stripe */
    size_t at;      /* the pixel's bit */
    int32_t x;      /* its column */
    tsr_span *span; /* of its row */
    tsr_span *first, *last;
} walk;

/* The side of the pixel that is followed next, or how the walk has ended. */
typedef enum step {
    LEFT,
    BOTTOM,
    RIGHT,
    TOP,
    CLOSED,
    ABANDONED /* the outline starts further up, or is a hole's */
} step;

TSR_INLINE bool is_set(const uint32_t *words, size_t bit)
{
    return words[bit / 32] >> bit % 32 & 1;
}

TSR_INLINE void go_down(walk *w)
{
    w->at += w->stride;
    if (++w->span > w->last)
        *(w->last = w->span) = (tsr_span){w->x, w->x};
}

TSR_INLINE void go_aside(walk *w, int32_t by)
{
    w->at += (size_t)by;
    w->x += by;
}

TSR_INLINE step follow_left(walk *w, size_t start)
{
    if (w->at < w->own_end) {
        if (is_set(w->passed, w->at))
            return w->at == start ? CLOSED : ABANDONED;
        w->passed[w->at / 32] |= 1u << w->at % 32;
    }
    w->span->left = tsr_min(w->span->left, w->x);
    if (!is_set(w->dark, w->at + w->stride))
        return BOTTOM;
    go_down(w);
    if (!is_set(w->dark, w->at - 1))
        return LEFT;
    go_aside(w, -1);
    return TOP;
}

TSR_INLINE step follow_bottom(walk *w)
{
    while (is_set(w->dark, w->at + 1)) {
        go_aside(w, 1);
        if (is_set(w->dark, w->at + w->stride)) {
            go_down(w);
            return LEFT;
        }
    }
    return RIGHT;
}

TSR_INLINE step follow_right(walk *w)
{
    w->span->right = tsr_max(w->span->right, w->x);
    if (!is_set(w->dark, w->at - w->stride))
        return TOP;
    if (w->span == w->first)
        return ABANDONED;
    w->at -= w->stride;
    w->span--;
    if (!is_set(w->dark, w->at + 1))
        return RIGHT;
    go_aside(w, 1);
    return BOTTOM;
}

TSR_INLINE step follow_top(walk *w)
{
    while (is_set(w->dark, w->at - 1)) {
        go_aside(w, -1);
        if (is_set(w->dark, w->at - w->stride)) {
            if (w->span == w->first)
                return ABANDONED;
            w->at -= w->stride;
            w->span--;
            return RIGHT;
        }
    }
    return LEFT;
}

/* Gives the height of the outline whose first pixel is (x, y), or 0 if there is none. */
static int32_t trace(const tsr_tracer *tracer, int32_t x, int32_t y, int32_t bottom)
{
    const size_t words = tracer->dark.row_words, stride = 32 * words;
    const size_t start = ((size_t)y + 1) * stride + (size_t)x;
    walk w = {tracer->dark.words - words,
              tracer->passed.words - words,
              stride,
              ((size_t)bottom + 1) * stride,
              start,
              x,
              tracer->spans,
              tracer->spans,
              tracer->spans};
    *w.span = (tsr_span){x, x};
    step next = LEFT;
    while (next < CLOSED) {
        while (next == LEFT)
            next = follow_left(&w, start);
        if (next == BOTTOM)
            next = follow_bottom(&w);
        while (next == RIGHT)
            next = follow_right(&w);
        if (next == TOP)
            next = follow_top(&w);
    }
    return next == CLOSED ? (int32_t)(w.last - w.first) + 1 : 0;
}

/* The pixels of a word that may be the first of a blob of several. */
static uint32_t find_starts(const uint32_t *word, size_t row_words)
{
    const uint32_t here = *word, above = *(word - row_words), below = word[row_words];
    const uint32_t starts = here & ~(here << 1 | word[-1] >> 31) & ~above;
    const uint32_t lone = here & ~(here >> 1 | 1u << 31) & ~below;
    return starts & ~lone;
}

void tsr_trace_outlines(const tsr_tracer *tracer, int32_t top, int32_t bottom)
{
    const size_t words = tracer->dark.row_words;
    memset(tracer->passed.words + (size_t)top * words, 0, (size_t)(bottom - top) * words * 4);
    for (int32_t y = top; y < bottom; y++) {
        const uint32_t *row = tracer->dark.words + (size_t)y * words;
        const uint32_t *passed = tracer->passed.words + (size_t)y * words;
        for (size_t i = 0; i < words; i++) {
            if (!row[i])
                continue;
            uint32_t starts = find_starts(row + i, words);
            for (; (starts &= ~passed[i]) != 0; starts &= starts - 1) {
                const int32_t x = (int32_t)(32 * i) + __builtin_ctz(starts);
                const tsr_outline outline = {tracer->spans, y, trace(tracer, x, y, bottom)};
                if (outline.height >= tracer->min_height)
                    tracer->visit(tracer->user, &outline);
            }
        }
    }
}
