/* The threads behind a context's own parallel-for. They sleep while there is nothing to do. */
#ifndef TARSIER_PLATFORM_POOL_H
#define TARSIER_PLATFORM_POOL_H

#include <tarsier/context.h>

typedef struct tsr_pool tsr_pool;

/* Starts `worker_count` threads; the caller of tsr_pool_run() works as one more. */
tsr_status tsr_pool_create(const tsr_allocator *allocator, int32_t worker_count, tsr_pool **pool,
                           tsr_error *error);
void tsr_pool_destroy(const tsr_allocator *allocator, tsr_pool *pool);

/* A tsr_parallel_for's `run`, whose `user` is the pool. */
void tsr_pool_run(void *user, int32_t count, tsr_task task, void *argument);

#endif
