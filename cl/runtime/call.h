/* All that an operation's host file needs; cl/ops/filter/sobel.c is the model.
 *
 * A call remembers its first failure, and every later step does nothing, so a host file reads
 * straight down and returns tsr_cl_end(). Steps are queued in order; only those that say so wait.
 * Programs and buffers are kept, so a warmed call creates none and makes no heap call. */
#ifndef TARSIER_CL_CALL_H
#define TARSIER_CL_CALL_H

#include "cl/runtime/driver.h"
#include "core/backend/device.h"

#define TSR_CL_DECLARE_OPERATION(name, type) \
    tsr_status tsr_cl_##name(tsr_context *context, const tsr_##type##_job *job);
TSR_FOR_EACH_DEVICE_OPERATION(TSR_CL_DECLARE_OPERATION)

typedef struct tsr_cl_size {
    int32_t x, y;
} tsr_cl_size;

typedef struct tsr_cl_limits {
    int32_t compute_units;
    bool shares_host_memory;
    bool has_fast_local_memory; /* not so on Mali, where it is ordinary memory */
    tsr_cl_size group_sides;
    cl_ulong local_bytes; /* for one work-group */
    cl_ulong buffer_bytes;
    uint64_t launch_work; /* a longer launch is split */
} tsr_cl_limits;

/* ---- Images and buffers ---- */

enum {
    TSR_CL_ALIGNMENT = 16,
    TSR_CL_PADDED_PIXELS = 16,
    TSR_CL_MAX_OUTPUTS = 4,
    TSR_CL_RECENT_TABLES = 4,
    TSR_CL_LARGE_TABLES = 2
};

/* An image as kernels get it. Each row starts at a multiple of TSR_CL_ALIGNMENT bytes and has room
 * for its width rounded up to TSR_CL_PADDED_PIXELS. The extra pixels hold anything and may be
 * overwritten, as may an output's pixels outside its window. So kernels use wide, aligned loads and
 * stores without masks. A caller's image that does not suit this goes through a copy. */
typedef struct tsr_cl_image {
    cl_mem buffer;
    tsr_image layout;
} tsr_cl_image;

typedef struct tsr_cl_call {
    tsr_context *context;
    const tsr_cl_limits *limits;
    tsr_status status;
    int32_t blocks_taken;
    int32_t copy_count;
    struct tsr_cl_pending_copy {
        tsr_cl_image from;
        const tsr_image *to;
        tsr_window window;
    } copies[TSR_CL_MAX_OUTPUTS];
} tsr_cl_call;

tsr_cl_call tsr_cl_begin(tsr_context *context);

/* Starts the queued steps without waiting, so that the host can work beside them. */
void tsr_cl_flush(tsr_cl_call *call);

/* Copies the outputs to where they belong, starts the queue and gives the call's status. */
tsr_status tsr_cl_end(tsr_cl_call *call);

/* An image to read. For NULL, such as a missing mask, the kernel gets a plane of width 0. */
tsr_cl_image tsr_cl_input(tsr_cl_call *call, const tsr_image *image);

/* An image to write. Kernels must write all of `window`, and only that reaches the caller. */
tsr_cl_image tsr_cl_output(tsr_cl_call *call, const tsr_image *image, tsr_window window);

/* The same for all of it. */
tsr_cl_image tsr_cl_whole_output(tsr_cl_call *call, const tsr_image *image);

/* An image to read and to change in place. */
tsr_cl_image tsr_cl_in_place(tsr_cl_call *call, const tsr_image *image);

/* One plane as an image of its own, whose pixels are the plane's groups. Of its format only the
 * size of a pixel counts. Its rows have room for a multiple of 8 pixels. */
tsr_cl_image tsr_cl_plane_of(const tsr_cl_image *image, int32_t plane);

static inline int32_t tsr_cl_pixel_bytes(const tsr_cl_image *image)
{
    return (int32_t)tsr_plane_row_bytes(image->layout.format, 0, 1);
}

/* Memory with undefined content that lasts for this call. Take these in the same order in every
 * call, and at most 16 of them, inputs and outputs included. */
cl_mem tsr_cl_scratch(tsr_cl_call *call, uint64_t bytes);
tsr_cl_image tsr_cl_scratch_image(tsr_cl_call *call, int32_t width, int32_t height,
                                  tsr_format format);

/* The context's shared scratch on the host, until it is taken again; NULL if the call has failed.
 */
void *tsr_cl_host_scratch(tsr_cl_call *call, size_t bytes);

/* A buffer that holds a copy of `data`, for kernels to read. It is kept under `name`, a literal,
 * and sent again only when the data differ, which waits. */
cl_mem tsr_cl_table(tsr_cl_call *call, const char *name, const void *data, size_t bytes);

/* The same for data that callers take turns with: the last TSR_CL_RECENT_TABLES are kept. Their
 * sizes never change, and their first `key_bytes` tell them apart. */
cl_mem tsr_cl_recent_table(tsr_cl_call *call, const char *name, const void *data, size_t bytes,
                           size_t key_bytes);

typedef struct tsr_cl_content {
    const void *key; /* which tells it from other content */
    size_t key_bytes;
    uint64_t bytes;
    void (*send)(tsr_cl_call *call, cl_mem buffer, const void *argument);
    const void *argument;
} tsr_cl_content;

/* The same for content of any size that is only made if the device lacks it. The last
 * TSR_CL_LARGE_TABLES are kept. */
cl_mem tsr_cl_large_table(tsr_cl_call *call, const char *name, const tsr_cl_content *content);

/* Sets the first `words` 32-bit words to `value`. */
void tsr_cl_fill(tsr_cl_call *call, cl_mem buffer, uint32_t value, size_t words);

/* Both wait. They return whether the call is still sound, and so whether `data` was read. */
bool tsr_cl_read(tsr_cl_call *call, cl_mem buffer, size_t offset, void *data, size_t bytes);
bool tsr_cl_write(tsr_cl_call *call, cl_mem buffer, size_t offset, const void *data, size_t bytes);

/* A whole call that copies an image to another of its size and format, wherever the two are. */
tsr_status tsr_cl_transfer(tsr_context *context, const tsr_image *from, const tsr_image *to);

/* ---- Kernels ---- */

typedef struct tsr_cl_kernel tsr_cl_kernel;

/* The kernel `name` of FILE.cl, built on first use with the options that the format gives, such
 * as "-DSIZE=%d". Each distinct text of options costs a build. `file` and `name` are literals. */
__attribute__((format(printf, 4, 5))) tsr_cl_kernel *
tsr_cl_find_kernel(tsr_cl_call *call, const char *file, const char *name, const char *options, ...);

/* For a kernel without options, since compilers warn of an empty format. */
#define TSR_CL_NO_OPTIONS " "

/* The work-group that a launch gets when it asks for `wanted`: halved, first in y, until the kernel
 * can run it on this device. */
tsr_cl_size tsr_cl_fit_group(const tsr_cl_call *call, const tsr_cl_kernel *kernel,
                             tsr_cl_size wanted);

typedef struct tsr_cl_range {
    tsr_cl_size items; /* rounded up to whole work-groups, so the kernel checks its index */
    tsr_cl_size group; /* see tsr_cl_fit_group(); zero for the usual one */
    int64_t item_cost; /* roughly the simple operations of one item, for splitting long launches */
    bool is_tunable;   /* any work-group will do, and running twice gives the same as once */
} tsr_cl_range;

/* For a tunable kernel whose items each make a tile of pixels. */
static inline tsr_cl_range tsr_cl_tiles(const tsr_image *image, int32_t tile_width,
                                        int32_t tile_height, int32_t pixel_cost)
{
    return (tsr_cl_range){.items = {tsr_divide_up(image->width, tile_width),
                                    tsr_divide_up(image->height, tile_height)},
                          .item_cost = (int64_t)tile_width * tile_height * pixel_cost,
                          .is_tunable = true};
}

/* For one that may write over its input, and must then run only once. */
static inline tsr_cl_range tsr_cl_once_if(bool is_in_place, tsr_cl_range range)
{
    range.is_tunable = !is_in_place;
    return range;
}

typedef struct tsr_cl_argument {
    const void *value;
    size_t bytes;
    const tsr_cl_image *image; /* if set, the argument is one of its planes instead */
    int32_t plane;
} tsr_cl_argument;

/* Arguments, each with what the kernel declares for it. */
/* clang-format off */
#define TSR_CL_PLANE(of, index) {.image = &(of), .plane = (index)} /* PLANE_ARGUMENT(name) */
#define TSR_CL_IMAGE(of) TSR_CL_PLANE(of, 0)
#define TSR_CL_VALUE(variable) {.value = &(variable), .bytes = sizeof(variable)} /* its like */
#define TSR_CL_AS(type, ...) {.value = &(type){__VA_ARGS__}, .bytes = sizeof(type)}
#define TSR_CL_LOCAL(size) {.bytes = (size)}                 /* local T * */
#define TSR_CL_BUFFER(buffer) TSR_CL_AS(cl_mem, buffer)      /* global T * */
#define TSR_CL_INT(number) TSR_CL_AS(cl_int, (cl_int)(number))
#define TSR_CL_FLOAT(number) TSR_CL_AS(cl_float, number)
#define TSR_CL_BORDER(kind, constant) TSR_CL_AS(cl_int2, {(cl_int)(kind), constant}) /* int2 */
#define TSR_CL_SIZE(size) TSR_CL_AS(cl_int2, {(size).x, (size).y})                   /* int2 */
#define TSR_CL_WINDOW(w) TSR_CL_AS(cl_int4, {(w).x0, (w).y0, (w).x1, (w).y1})        /* int4 */
/* clang-format on */

/* Queues a kernel. A long launch is split by global offsets, so kernels use group_index() and never
 * get_group_id() or get_global_size(). */
#define TSR_CL_LAUNCH(call, kernel, range, ...)                                 \
    do {                                                                        \
        const tsr_cl_argument arguments[] = {__VA_ARGS__};                      \
        tsr_cl_launch(call, kernel, range, arguments, TSR_COUNT_OF(arguments)); \
    } while (0)
void tsr_cl_launch(tsr_cl_call *call, tsr_cl_kernel *kernel, tsr_cl_range range,
                   const tsr_cl_argument *arguments, size_t count);

#endif
