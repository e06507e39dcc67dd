/* The C API as tables, which generate/tables.py writes from the public headers. Each list ends at
 * an empty entry. */
#ifndef TARSIER_PYTHON_TABLES_H
#define TARSIER_PYTHON_TABLES_H

#include <tarsier/status.h>

/* How a value passes between Python and C. */
typedef enum value_kind {
    KIND_SIGNED,
    KIND_UNSIGNED,
    KIND_REAL,
    KIND_FLAG,   /* a bool, or an int32_t that serves as one */
    KIND_ENUM,   /* the name of a choice */
    KIND_TEXT,   /* str, bytes or None */
    KIND_VALUE,  /* a struct or a fixed array, copied into place */
    KIND_ARRAY,  /* the same behind a const pointer, or a list of them; or None */
    KIND_BYTES,  /* a bytes object */
    KIND_BUFFER, /* an array that the library writes; or None */
    KIND_POINTS, /* an array of shape (n, 2) */
    KIND_IMAGE,
    KIND_DESTINATION,
    KIND_OBJECT,
    KIND_SHARED_OBJECT,   /* only read, so several threads may have it at once */
    KIND_CONSUMED_OBJECT, /* freed by the call */
    /* The rest take no positional argument. */
    KIND_PARAMS,  /* from the keywords */
    KIND_CONTEXT, /* the keyword `context`, or a default */
    KIND_NEW_OBJECT,
    KIND_NEW_IMAGE,
    KIND_COUNT,
    KIND_STATUS,
    KIND_NULL
} value_kind;

typedef struct choice {
    const char *name;
    int32_t value;
} choice;

typedef struct enumeration {
    const char *name;
    const choice *choices;
} enumeration;

typedef struct constant {
    const char *name;
    double value;
} constant;

typedef struct object_kind {
    const char *name;
    void (*destroy)(void *object);
    bool is_parent_only; /* a forked child must leave it alone */
} object_kind;

typedef struct layout layout;

/* A member of a struct, or an argument of a function. */
typedef struct field {
    const char *name;
    size_t offset, size;
    const char *type; /* less "tsr_" */
    value_kind kind;
    size_t item_size, length; /* of what it points to; the length is 0 unless it is fixed */
    const choice *choices;
    const layout *layout;
    const object_kind *object;
} field;

#define FIELD(type, member) \
    .name = #member, .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)

struct layout {
    const char *name;
    size_t size;
    const field *fields;
    const void *defaults; /* NULL unless it holds parameters */
};

/* `run` calls it with the members of a struct, whose first is the result. */
typedef struct function {
    const char *name;
    size_t frame_size;
    const field *fields;
    void (*run)(void *frame);
} function;

extern const enumeration enumerations[];
extern const constant constants[];
extern const layout *const layouts[];
extern const function functions[];
extern const object_kind *const context_kind;

#endif
