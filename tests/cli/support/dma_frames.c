/* Linked into a copy of the command: moves each frame into a file in memory, as a camera has it in
 * a dma-buf, and lets the OpenCL shim claim the extensions that EXTENSIONS lists. */
#include "tests/opencl/shim.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <tarsier/camera.h>
#include <unistd.h>

enum {
    BUFFER_BYTES = 1 << 20
};

typedef tsr_status acquirer(tsr_camera *, int32_t, const tsr_frame **, tsr_error *);
acquirer real_acquire __asm__("__real_tsr_camera_acquire");
acquirer acquire_into_buffer __asm__("__wrap_tsr_camera_acquire");

static int descriptor;
static uint8_t *memory;

__attribute__((constructor)) static void set_up(void)
{
    void *library = dlopen(SHIM_PATH, RTLD_NOW | RTLD_LOCAL);
    shim_state *shim = library ? dlsym(library, "shim") : NULL;
    descriptor = memfd_create("frame", 0);
    if (!shim || ftruncate(descriptor, BUFFER_BYTES) != 0)
        abort();
    memory = mmap(NULL, BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    shim->extensions = getenv("EXTENSIONS");
    setenv("TARSIER_OPENCL_LIBRARY", SHIM_PATH, 1);
}

tsr_status acquire_into_buffer(tsr_camera *camera, int32_t timeout_ms, const tsr_frame **frame,
                               tsr_error *error)
{
    const tsr_status status = real_acquire(camera, timeout_ms, frame, error);
    if (status != TSR_OK)
        return status;
    tsr_frame *moved = NULL; /* the camera's own frame, which is not really constant */
    memcpy(&moved, frame, sizeof(tsr_frame *));
    tsr_image *image = &moved->image;
    size_t offset = 0;
    for (int32_t i = 0; i < tsr_format_planes(image->format); i++) {
        const size_t bytes = (size_t)image->planes[i].stride *
                             (size_t)tsr_plane_rows(image->format, i, image->height);
        image->planes[i].data = memcpy(memory + offset, image->planes[i].data, bytes);
        moved->dma_buf[i] = (tsr_dma_buf){descriptor, offset};
        offset += bytes;
    }
    return TSR_OK;
}
