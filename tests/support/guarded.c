#include "tests/support/guarded.h"

#include "tests/support/test.h"

#include <sys/mman.h>
#include <unistd.h>

static size_t page_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

guarded_memory guarded_create(size_t bytes)
{
    const size_t page = page_bytes();
    const size_t usable = (bytes + page - 1) / page * page;
    uint8_t *mapping = mmap(NULL, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(mapping != MAP_FAILED);
    assert_int_equal(mprotect(mapping + page, usable, PROT_READ | PROT_WRITE), 0);
    return (guarded_memory){mapping + page, mapping + page + usable};
}

void guarded_destroy(guarded_memory memory)
{
    const size_t page = page_bytes();
    munmap(memory.start - page, (size_t)(memory.end - memory.start) + 2 * page);
}
