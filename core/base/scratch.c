#include "core/base/scratch.h"

#include "core/base/context.h"

#include <string.h>

static uint64_t align_up(uint64_t bytes)
{
    return (bytes + TSR_SCRATCH_ALIGNMENT - 1) & ~(uint64_t)(TSR_SCRATCH_ALIGNMENT - 1);
}

void *tsr_take(tsr_arena *arena, uint64_t count, size_t item_bytes)
{
    void *start = arena->memory ? arena->memory + arena->used : NULL;
    uint64_t bytes = 0;
    if (__builtin_mul_overflow(count, item_bytes, &bytes) || bytes > PTRDIFF_MAX ||
        __builtin_add_overflow(arena->used, align_up(bytes), &arena->used))
        arena->used = SIZE_MAX;
    return start;
}

void *tsr_take_with_margin(tsr_arena *arena, int32_t count, int32_t margin, size_t item_bytes)
{
    return tsr_take_ring(arena, 1, count, margin, item_bytes).first_row;
}

tsr_iterator tsr_take_ring(tsr_arena *arena, int32_t rows, int32_t count, int32_t margin,
                           size_t item_bytes)
{
    int32_t ring_rows = 1;
    while (ring_rows < rows)
        ring_rows *= 2;
    const size_t lead = (size_t)align_up((uint64_t)margin * item_bytes);
    const size_t stride = lead + (size_t)align_up((uint64_t)(count + margin) * item_bytes);
    uint8_t *memory = tsr_take(arena, (uint64_t)ring_rows, stride);
    return tsr_iterate_ring(memory ? memory + lead : NULL, (ptrdiff_t)stride, ring_rows);
}

void tsr_block_release(const tsr_allocator *allocator, tsr_block *block)
{
    if (block->allocation)
        allocator->release(allocator->user, block->allocation);
    *block = (tsr_block){0};
}

tsr_status tsr_block_reserve(tsr_context *context, tsr_block *block, size_t bytes)
{
    if (bytes <= block->bytes)
        return TSR_OK;
    if (bytes > PTRDIFF_MAX - TSR_SCRATCH_ALIGNMENT)
        return TSR_FAIL(&context->error, TSR_ERROR_MEMORY,
                        "out of memory: the scratch for this size is beyond this machine's "
                        "addresses");
    tsr_block_release(&context->allocator, block);
    uint8_t *allocation =
        context->allocator.allocate(context->allocator.user, bytes + TSR_SCRATCH_ALIGNMENT - 1);
    if (!allocation)
        return TSR_FAIL(&context->error, TSR_ERROR_MEMORY, "out of memory for %zu bytes of scratch",
                        bytes);
    const size_t skipped = (size_t)(align_up((uintptr_t)allocation) - (uintptr_t)allocation);
    *block = (tsr_block){allocation, allocation + skipped, bytes};
    return TSR_OK;
}

tsr_status tsr_reserve_shared(tsr_context *context, tsr_arena *arena)
{
    TSR_TRY(tsr_block_reserve(context, &context->shared_scratch, arena->used));
    *arena = (tsr_arena){context->shared_scratch.memory, 0};
    return TSR_OK;
}

tsr_loan tsr_lend_shared(tsr_context *context, const tsr_arena *kept)
{
    const tsr_block whole = context->shared_scratch;
    context->shared_scratch =
        (tsr_block){NULL, whole.memory + kept->used, whole.bytes - kept->used};
    return (tsr_loan){whole, kept->used};
}

tsr_status tsr_end_loan(tsr_context *context, const tsr_loan *loan, tsr_status status)
{
    tsr_block *shared = &context->shared_scratch;
    const size_t needed = loan->kept_bytes + shared->bytes;
    tsr_block_release(&context->allocator, shared);
    *shared = loan->whole;
    return status == TSR_OK ? tsr_block_reserve(context, shared, needed) : status;
}

void *tsr_allocate_object(tsr_context *context, const char *name, size_t bytes, tsr_arena *arena)
{
    tsr_take(arena, bytes + TSR_SCRATCH_ALIGNMENT, 1);
    uint8_t *object = arena->used > PTRDIFF_MAX
                          ? NULL
                          : context->allocator.allocate(context->allocator.user, arena->used);
    if (!object) {
        tsr_set_error(&context->error, "out of memory for %s", name);
        return NULL;
    }
    memset(object, 0, arena->used);
    const size_t start = (size_t)(align_up((uintptr_t)object + bytes) - (uintptr_t)object);
    *arena = (tsr_arena){object + start, 0};
    return object;
}
