/* Scratch memory is laid out by one function that runs twice: first on an empty arena, which only
 * adds up sizes and hands out NULL, then on real memory of that size. */
#ifndef TARSIER_CORE_BASE_SCRATCH_H
#define TARSIER_CORE_BASE_SCRATCH_H

#include <tarsier/context.h>
#include <tarsier/iterator.h>

/* A cache line, so that workers never write to the same one. */
#define TSR_SCRATCH_ALIGNMENT 64

typedef struct tsr_arena {
    uint8_t *memory;
    size_t used; /* SIZE_MAX once the total cannot be addressed */
} tsr_arena;

/* Aligned room for `count` items, with undefined content. */
void *tsr_take(tsr_arena *arena, uint64_t count, size_t item_bytes);

/* The same, with at least `margin` more items before the first and after the last. */
void *tsr_take_with_margin(tsr_arena *arena, int32_t count, int32_t margin, size_t item_bytes);

/* A ring of at least `rows` rows, each as from tsr_take_with_margin(). */
tsr_iterator tsr_take_ring(tsr_arena *arena, int32_t rows, int32_t count, int32_t margin,
                           size_t item_bytes);

/* Memory that only grows. */
typedef struct tsr_block {
    void *allocation;
    uint8_t *memory;
    size_t bytes;
} tsr_block;

/* Makes the block at least `bytes` large; its content is lost if it grows. */
tsr_status tsr_block_reserve(tsr_context *context, tsr_block *block, size_t bytes);
void tsr_block_release(const tsr_allocator *allocator, tsr_block *block);

/* Turns a measured arena into a real one, on the memory that an operation's stripes share. */
tsr_status tsr_reserve_shared(tsr_context *context, tsr_arena *arena);

/* Lets an operation call others that use the shared scratch too. Until the loan ends, they are
 * shown only what lies behind the caller's arena, and allocate their own if that is too little. */
typedef struct tsr_loan {
    tsr_block whole;
    size_t kept_bytes;
} tsr_loan;

tsr_loan tsr_lend_shared(tsr_context *context, const tsr_arena *kept);

/* Returns `status`, that of the calls. If it is TSR_OK, the scratch grows to hold both parts the
 * next time, which ends the caller's arena. */
tsr_status tsr_end_loan(tsr_context *context, const tsr_loan *loan, tsr_status status);

/* One zeroed allocation for an object of `bytes` and a measured arena behind it, which becomes
 * real. Release it through the context's allocator. NULL, with the cause in the context, if there
 * is no memory. */
void *tsr_allocate_object(tsr_context *context, const char *name, size_t bytes, tsr_arena *arena);

#endif
