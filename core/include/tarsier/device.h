/* Images that stay on an OpenCL device between operations.
 *
 * Every operation of an OpenCL context takes host images and device images in any mix. Host images
 * are copied in and out, so such a call waits for the device. A call on device images alone is only
 * queued, unless it gives a list or a value; if the device fails later, the next call that waits
 * reports it. tsr_image_view() and tsr_image_luma() work on device images too.
 *
 * On a CPU context tsr_wait() does nothing, and the rest give TSR_ERROR_UNSUPPORTED. */
#ifndef TARSIER_DEVICE_H
#define TARSIER_DEVICE_H

#include <tarsier/context.h>
#include <tarsier/image.h>

TSR_BEGIN_DECLS

/* Sets *image to a new device image with undefined pixels, which only this context can use. Set its
 * `color_space` yourself. */
TSR_API tsr_status tsr_device_image_create(tsr_context *context, int32_t width, int32_t height,
                                           tsr_format format, tsr_image *image);

/* Frees the memory of a device image, and so of all its views, and zeroes *image. Queued calls
 * still finish. NULL and host images are ignored. tsr_context_destroy() frees what is left. */
TSR_API void tsr_device_image_destroy(tsr_context *context, tsr_image *image);

typedef enum tsr_access {
    TSR_ACCESS_READ = 1,
    TSR_ACCESS_WRITE = 2, /* pixels that you do not write keep their values */
    TSR_ACCESS_READ_WRITE = 3
} tsr_access;

/* Waits for queued calls and sets *mapped to a host view of a device image. Where CPU and GPU share
 * memory, nothing is copied, except for a shared camera frame. Until it is unmapped, the image and
 * all other views of its memory are refused. The address may differ from one mapping to the next.
 */
TSR_API tsr_status tsr_device_image_map(tsr_context *context, const tsr_image *image,
                                        tsr_access access, tsr_image *mapped);

/* Ends the mapping. `image` is the device image, not the host view. */
TSR_API tsr_status tsr_device_image_unmap(tsr_context *context, const tsr_image *image);

/* Copy a host image to a device image of the same size and format, and back. Both return when the
 * host's pixels are free to use. */
TSR_API tsr_status tsr_upload(tsr_context *context, const tsr_image *source,
                              const tsr_image *destination);
TSR_API tsr_status tsr_download(tsr_context *context, const tsr_image *source,
                                const tsr_image *destination);

/* Makes a device image of a camera's frame, as a source for operations. `frame` is the host's view
 * of it, and `dma_buf` says where each plane lies, or is NULL. If the driver can import that memory
 * (cl_arm_import_memory or cl_khr_external_memory_dma_buf), nothing is copied and *is_shared
 * becomes true; otherwise the frame is uploaded. `is_shared` may be NULL.
 *
 * Destroy the image before the frame goes back to the camera; for shared memory that waits for the
 * device. The context keeps the last 16 buffers until it is destroyed, so that later frames cost no
 * import and no allocation. */
TSR_API tsr_status tsr_device_image_import(tsr_context *context, const tsr_image *frame,
                                           const tsr_dma_buf *dma_buf, tsr_image *image,
                                           bool *is_shared);

/* While tuning is on, the first call of an operation at each size of image times its kernels with
 * several work-groups, which can take seconds. The best are used from then on, and kept in the
 * cache on disk for later contexts. Results do not change. */
TSR_API tsr_status tsr_set_tuning(tsr_context *context, bool is_on);

/* Returns when every queued call has finished. */
TSR_API tsr_status tsr_wait(tsr_context *context);

TSR_END_DECLS

#endif
