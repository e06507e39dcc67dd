/* The linker's --wrap sends the program's heap calls through here. */
#include "tests/support/test.h"

#include <stdatomic.h>

static atomic_size_t calls;

size_t heap_calls(void)
{
    return atomic_load(&calls);
}

/* Labels give the functions the reserved names that the linker asks for. */
#define COUNT_CALLS(type, name, parameters, arguments)       \
    type real_##name parameters __asm__("__real_" #name);    \
    type counted_##name parameters __asm__("__wrap_" #name); \
    type counted_##name parameters                           \
    {                                                        \
        atomic_fetch_add(&calls, 1);                         \
        return real_##name arguments;                        \
    }

COUNT_CALLS(void *, malloc, (size_t bytes), (bytes))
COUNT_CALLS(void *, calloc, (size_t count, size_t bytes), (count, bytes))
COUNT_CALLS(void *, realloc, (void *memory, size_t bytes), (memory, bytes))
COUNT_CALLS(void *, aligned_alloc, (size_t alignment, size_t bytes), (alignment, bytes))
COUNT_CALLS(int, posix_memalign, (void **memory, size_t alignment, size_t bytes),
            (memory, alignment, bytes))

void real_free(void *memory) __asm__("__real_free");
void counted_free(void *memory) __asm__("__wrap_free");
void counted_free(void *memory)
{
    atomic_fetch_add(&calls, 1);
    real_free(memory);
}
