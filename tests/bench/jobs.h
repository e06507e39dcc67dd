/* Whole jobs on real footage. They are described like the catalogue's operations, so that they are
 * measured in the same ways. A job's picture is a strip: its frames, one below the other. */
#ifndef TESTS_BENCH_JOBS_H
#define TESTS_BENCH_JOBS_H

#include "board/catalog/call.h"

TSR_BEGIN_DECLS

/* Steps from a zeroed row through the jobs. False after the last. */
bool job_next(catalog_row *row);

/* The steps that are played before the first run: all but a frame to warm up and one to count. */
size_t job_lead_in(const catalog_call *call);

/* The strip plays forwards and backwards for as long as it is asked to, so that it has no cut. */
tsr_image job_frame(const catalog_call *call, size_t step);

TSR_END_DECLS

#endif
