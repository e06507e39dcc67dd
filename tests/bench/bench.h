/* A case of the catalogue at work in the benchmark. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "board/catalog/call.h"

TSR_BEGIN_DECLS

/* Its peer reads the inputs and results from here, to check that both did the same work. */
typedef struct bench {
    const char *name;
    catalog_picture picture;
    catalog_call call;
    tsr_image input;      /* the call's first image */
    tsr_image outputs[2]; /* the first that it writes; zero where it has fewer */
} bench;

TSR_END_DECLS

#endif
