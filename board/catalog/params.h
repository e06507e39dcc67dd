/* The numbers that an operation takes, described as the fields of their structs. */
#ifndef TARSIER_CATALOG_PARAMS_H
#define TARSIER_CATALOG_PARAMS_H

#include <float.h>
#include <tarsier/tarsier.h>

TSR_BEGIN_DECLS

#define CATALOG_MOST_FIELDS 15
#define CATALOG_NO_LIMIT ((double)FLT_MAX) /* for a float, which must still be finite */

typedef enum catalog_type {
    CATALOG_INT, /* an int32_t, or an enum if it has `choices` */
    CATALOG_ODD,
    CATALOG_FLOAT,
    CATALOG_DOUBLE
} catalog_type;

typedef struct catalog_field {
    const char *name; /* NULL ends a table */
    uint32_t offset;
    catalog_type type;
    double least, most; /* what the library takes, both included */
    const char *help;
    double usual[2];            /* the part of that range that is useful; all of it if not set */
    const char *const *choices; /* a name for each value from 0 to `most` */
    double special;             /* a value outside the range that is taken too */
    bool has_special;
    char axis; /* 'x' or 'y' for a coordinate, which usually lies in the image */
} catalog_field;

/* The `name` and `offset` of a field, or of an image or list that a struct points to. */
#define CATALOG_FIELD(type, field) .name = #field, .offset = offsetof(type, field)

#define CATALOG_CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define CATALOG_USUAL(low, high) .usual = {low, high}
#define CATALOG_OR(value) .has_special = true, .special = (double)(value)

/* Fields that many structs have. */
// clang-format off
#define CATALOG_BORDER_FIELDS(type, last, level)                                            \
    {CATALOG_FIELD(type, border), CATALOG_INT, 0, last, "what lies outside the image",      \
     CATALOG_CHOICES("reflect", "replicate", "constant", "undefined")},                     \
    {CATALOG_FIELD(type, border_value), CATALOG_INT, 0, level,                              \
     "the level of a constant border", {0, 255}}
#define CATALOG_PLACE_FIELDS(type, number, reach)                                           \
    {CATALOG_FIELD(type, x), number, -(reach), reach, "the column", .axis = 'x'},           \
    {CATALOG_FIELD(type, y), number, -(reach), reach, "the row", .axis = 'y'}
// clang-format on

typedef struct catalog_params {
    const char *type;
    size_t size;
    const void *defaults;
    bool is_setup; /* it is the entry's own, and only says what inputs its cases get */
    catalog_field fields[CATALOG_MOST_FIELDS + 1];
} catalog_params;

/* The first members of a catalog_params, from the struct's type and its initialiser. */
#define CATALOG_STRUCT(name, ...) .type = #name, sizeof(name), &(const name)__VA_ARGS__

/* A field of the struct at `values`. */
double catalog_read(const catalog_field *field, const void *values);
void catalog_write(const catalog_field *field, void *values, double value);

/* Sets the field `name` from a number or the name of a choice. False if either is unknown. The
 * range is left to the library to check. */
bool catalog_parse(const catalog_field *fields, void *values, const char *name, const char *text);

TSR_END_DECLS

#endif
