/* A context chooses where operations run and owns their threads and scratch memory. It serves one
 * caller at a time; separate contexts share nothing. Scratch only grows, so after the first call
 * with a given size and parameters an operation makes no heap call. After fork(), the child can use
 * and destroy a CPU context that was not in a call; it starts threads of its own.
 *
 * Every parameter struct starts with its size, so that it can grow. Start from its DEFAULTS macro
 * and change fields; a NULL pointer to parameters means the defaults. A struct that the library
 * fills starts from its INIT macro. It keeps its size, and any fields newer than the library. */
#ifndef TARSIER_CONTEXT_H
#define TARSIER_CONTEXT_H

#include <tarsier/window.h>

TSR_BEGIN_DECLS

#define TSR_MAX_THREADS 256

typedef struct tsr_context tsr_context;

/* All back ends give the same bits. */
typedef enum tsr_backend {
    TSR_BACKEND_AUTO = 0, /* the fastest CPU path; a GPU is used only when asked for */
    TSR_BACKEND_SCALAR = 1,
    TSR_BACKEND_NEON = 2, /* on x86, the same kernels through SIMDe */
    TSR_BACKEND_OPENCL = 3
} tsr_backend;

/* Called only on the thread that called the library. `allocate` returns memory aligned as malloc's
 * is, or NULL. */
typedef struct tsr_allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    void *user;
} tsr_allocator;

typedef void (*tsr_task)(void *argument, int32_t index);

/* `run` calls task(argument, i) once for each i in [0, count), in any order and on any threads, and
 * returns when all have returned. Tasks never wait for each other. */
typedef struct tsr_parallel_for {
    void (*run)(void *user, int32_t count, tsr_task task, void *argument);
    void *user;
} tsr_parallel_for;

typedef struct tsr_context_params {
    uint32_t size;
    tsr_backend backend;
    int32_t threads; /* the caller's included; 0 for one a core, within any cgroup's CPU quota */
    /* An index or name from tsr_describe_device(), for OpenCL also a part of a name. NULL means the
     * fastest CPU path, or for OpenCL the first GPU, if there is one. */
    const char *device;
    const tsr_allocator *allocator;       /* copied; NULL means malloc and free */
    const tsr_parallel_for *parallel_for; /* copied; NULL means threads of the context's own */
    tsr_error *error;                     /* receives the cause if creation fails */
} tsr_context_params;

#define TSR_CONTEXT_DEFAULTS                                                    \
    {                                                                           \
        sizeof(tsr_context_params), TSR_BACKEND_AUTO, 0, NULL, NULL, NULL, NULL \
    }

/* Sets *context to a new context, or to NULL on failure. A back end that was asked for and is
 * missing is an error, never replaced by another. */
TSR_API tsr_status tsr_context_create(const tsr_context_params *params, tsr_context **context);

/* Stops the threads and frees everything. NULL is allowed. */
TSR_API void tsr_context_destroy(tsr_context *context);

/* The tsr_error_text() of the latest call with this context that did not return TSR_OK. The text
 * belongs to the context. Never NULL. */
TSR_API const char *tsr_last_error(const tsr_context *context);

/* Whether the context takes an operation, which is named as its function is, less "tsr_": "sobel",
 * "tracker_update". False for a name that this version of the library lacks. */
TSR_API bool tsr_context_supports(const tsr_context *context, const char *name);

/* What a DEFAULTS macro does, for a caller in another language: fills in the parameters of the
 * operation of that name, or of "context_create". `size` is that of the caller's struct. */
TSR_API tsr_status tsr_default_params(const char *name, void *params, size_t size);

/* What really runs: never TSR_BACKEND_AUTO. */
TSR_API tsr_backend tsr_context_backend(const tsr_context *context);

/* The name of the CPU path or OpenCL device in use, such as "aarch64" or "x86-64-v3". */
TSR_API const char *tsr_context_device(const tsr_context *context);

TSR_API int32_t tsr_context_threads(const tsr_context *context);

/* The host memory that the context holds as scratch, in bytes. */
TSR_API size_t tsr_context_scratch_bytes(const tsr_context *context);

/* "auto", "scalar", "neon" or "opencl"; "unknown" for any other value. */
TSR_API const char *tsr_backend_name(tsr_backend backend);

typedef struct tsr_device_info {
    uint32_t size;
    bool is_cpu; /* also true for an OpenCL device that runs on the CPU */
    char name[256];
    char description[256];
} tsr_device_info;

#define TSR_DEVICE_INFO_INIT                   \
    {                                          \
        sizeof(tsr_device_info), false, "", "" \
    }

/* Describes entry `index` of what a back end can run on here: CPU paths, fastest first, or OpenCL
 * devices. TSR_END after the last. */
TSR_API tsr_status tsr_describe_device(tsr_backend backend, int32_t index, tsr_device_info *info);

/* `worker` is below tsr_context_threads(), and no two calls at a time get the same. */
typedef void (*tsr_stripe_function)(void *user, tsr_window stripe, int32_t worker);

/* Runs a kernel of your own on the context's threads: calls `function` for stripes of whole rows
 * that cover `window` once, and returns when all are done. `function` must not use the context. */
TSR_API tsr_status tsr_for_each_stripe(tsr_context *context, tsr_window window,
                                       tsr_stripe_function function, void *user);

TSR_END_DECLS

#endif
