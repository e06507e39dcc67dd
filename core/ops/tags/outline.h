/* The outer outlines of a bitmap's blobs, whose pixels touch at a side.
 *
 * Each stripe follows the outlines that start in its rows, however far down they lead. It only
 * reads the bitmap, so stripes need no merging. */
#ifndef TARSIER_CORE_OPS_TAGS_OUTLINE_H
#define TARSIER_CORE_OPS_TAGS_OUTLINE_H

#include "core/ops/tags/layer.h"

/* The leftmost and the rightmost pixel of a row. */
typedef struct tsr_span {
    int32_t left, right;
} tsr_span;

typedef struct tsr_outline {
    const tsr_span *spans; /* for each of its rows */
    int32_t top, height;
} tsr_outline;

typedef struct tsr_tracer {
    tsr_bitmap dark;
    tsr_bitmap passed; /* the pixels whose left side has been followed; stripes share no row */
    tsr_span *spans;   /* room for the layer's height */
    int32_t min_height;
    void (*visit)(void *user, const tsr_outline *outline);
    void *user;
} tsr_tracer;

/* Visits the outlines whose top rows are top <= y < bottom, by their first pixels. */
void tsr_trace_outlines(const tsr_tracer *tracer, int32_t top, int32_t bottom);

#endif
