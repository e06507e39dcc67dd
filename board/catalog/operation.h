/* What the catalogue knows of an operation. FAMILY/NAME.c describes tsr_NAME() as catalog_NAME;
 * filter/sobel.c is the shortest model. */
#ifndef TARSIER_CATALOG_OPERATION_H
#define TARSIER_CATALOG_OPERATION_H

#include "board/catalog/params.h"
#include "board/catalog/picture.h"

TSR_BEGIN_DECLS

enum {
    CATALOG_MOST_PARAMS = 4,
    CATALOG_MOST_IMAGES = 5,
    CATALOG_MOST_LISTS = 6,
    CATALOG_MOST_OBJECTS = 2,
    CATALOG_MOST_FORMATS = 24,
    CATALOG_MOST_CASES = 16
};

typedef struct catalog_call catalog_call;

typedef enum catalog_role {
    CATALOG_IN,
    CATALOG_OUT,    /* all of it is written */
    CATALOG_IN_OUT, /* it is read, or written only in part */
    CATALOG_FOUND   /* a list that is filled up to its capacity, with a tsr_count */
} catalog_role;

#define CATALOG_RGB_FORMATS TSR_RGB, TSR_BGR, TSR_RGBA, TSR_BGRA
#define CATALOG_YUV_FORMATS TSR_NV12, TSR_NV21, TSR_I420, TSR_YUYV, TSR_UYVY

typedef struct catalog_image {
    const char *name;
    size_t offset; /* of its pointer in the first params; 0 if it is an argument */
    catalog_role role;
    tsr_format formats[CATALOG_MOST_FORMATS]; /* the usual one first; none: the first image's */
    catalog_content content;
    bool is_optional;  /* it is NULL unless a case names it */
    bool has_any_size; /* whatever the size of the others */
} catalog_image;

#define CATALOG_MASK_OF(type) \
    CATALOG_FIELD(type, mask), CATALOG_IN, {TSR_GRAY8}, CATALOG_MASK, .is_optional = true

/* An array, or a single value that is passed by its address. */
typedef struct catalog_list {
    const char *name;
    size_t offset; /* as for an image */
    catalog_role role;
    size_t item_bytes;
    size_t capacity;             /* the usual count of items; 0: the first list's */
    const catalog_field *fields; /* of an input's items */
    bool is_optional;
} catalog_list;

/* A kind of object that lasts from call to call. */
typedef struct catalog_object {
    const char *name; /* "tracker" for what tsr_tracker_create() makes */
    void (*destroy)(void *object);
    uint64_t (*digest)(const void *object); /* of what it holds; NULL if that cannot be read */
} catalog_object;

/* A call worth timing and comparing. Each is a case of scripts/bench. */
typedef struct catalog_case {
    const char *name;     /* the operation, then its variant: "harris-5" */
    const char *settings; /* for catalog_set() */
    const char *title;    /* makes it a row of `tarsier selftest` and `tarsier bench`, or NULL */
    bool is_extra;        /* scripts/bench runs it only for the cliffs, or if named in full */
    double instructions;  /* the target per pixel on AArch64 at 640x480; 0 for none */
    double speed_up;      /* the target over OpenCV 5.0 on x86-64 at 1920x1080; 0 for none */
    void (*adjust)(catalog_call *call); /* for what settings cannot say; or NULL */
} catalog_case;

typedef enum catalog_backends {
    CATALOG_CPU,        /* an OpenCL context refuses it */
    CATALOG_CPU_OPENCL, /* it has kernels for both */
    CATALOG_HOST        /* any context will do, but the work is the CPU's and images the host's */
} catalog_backends;

/* Each array ends at its first empty entry. Only `run` of the functions is required. */
typedef struct catalog_operation {
    const char *name; /* of the function, less "tsr_" */
    const char *summary;
    const char *also; /* a second function that only this entry calls */
    catalog_backends backends;
    const catalog_params *params[CATALOG_MOST_PARAMS]; /* the function's own struct first */
    catalog_image images[CATALOG_MOST_IMAGES];
    catalog_list lists[CATALOG_MOST_LISTS];
    const catalog_object *object;
    /* Sets the formats, sizes and capacities that follow from others or from the parameters. */
    void (*shape)(catalog_call *call);
    /* Fills the input lists, and makes those of the objects that are NULL. It is not timed. */
    tsr_status (*prepare)(catalog_call *call);
    /* Calls the library, with the same work each time. */
    tsr_status (*run)(catalog_call *call);
    tsr_window (*valid_region)(const catalog_call *call);
    catalog_case cases[CATALOG_MOST_CASES];
} catalog_operation;

/* By family, then name. Ends with NULL. */
extern const catalog_operation *const catalog_operations[];

TSR_END_DECLS

#endif
