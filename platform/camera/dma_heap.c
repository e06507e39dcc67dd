#include "platform/camera/dma_heap.h"

#include <fcntl.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* As in <linux/dma-heap.h>, which the headers of older boards lack. */
typedef struct heap_request {
    uint64_t bytes;
    uint32_t dma_buf, open_flags;
    uint64_t heap_flags;
} heap_request;

#define ALLOCATE _IOWR('H', 0, heap_request)

/* The first is Raspberry Pi OS's link to whichever heap suits the board. The others are names of
 * the contiguous heap, which serves a receiver without an IOMMU too. */
static const char *const heaps[] = {"/dev/dma_heap/vidbuf_cached", "/dev/dma_heap/linux,cma",
                                    "/dev/dma_heap/default_cma_region", "/dev/dma_heap/reserved",
                                    "/dev/dma_heap/cma"};

static const char *find_heap(void)
{
    for (size_t i = 0; i < sizeof heaps / sizeof heaps[0]; i++)
        if (access(heaps[i], R_OK) == 0)
            return heaps[i];
    return NULL;
}

bool tsr_has_cached_heap(void)
{
    return find_heap() != NULL;
}

int tsr_allocate_cached(size_t bytes)
{
    const char *path = find_heap();
    int heap = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (heap < 0)
        return -1;
    heap_request request = {.bytes = bytes, .open_flags = O_RDWR | O_CLOEXEC};
    int dma_buf = ioctl(heap, ALLOCATE, &request) == 0 ? (int)request.dma_buf : -1;
    close(heap);
    return dma_buf;
}
