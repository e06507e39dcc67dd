/* Looking up numbers and words in a YAML document. Needs the C locale. */
#ifndef TARSIER_IO_YAML_FIELDS_H
#define TARSIER_IO_YAML_FIELDS_H

#include "platform/common/errors.h"

#include <yaml.h>

/* Returns from the calling function unless `call` gives TSR_OK. */
#define YAML_TRY(call)                   \
    do {                                 \
        const tsr_status tried = (call); \
        if (tried != TSR_OK)             \
            return tried;                \
    } while (0)

typedef struct tsr_yaml {
    yaml_document_t document;
    tsr_error *error;
} tsr_yaml;

/* A key with its value. Without `node` it is absent. */
typedef struct tsr_yaml_field {
    const char *name; /* as the file spells it */
    yaml_node_t *node;
} tsr_yaml_field;

typedef struct tsr_yaml_numbers {
    double values[16];
    size_t count;
} tsr_yaml_numbers;

/* Reads the first document. On success, end with yaml_document_delete(). */
tsr_status tsr_yaml_load(tsr_yaml *yaml, const void *bytes, size_t size);

/* The first of `keys` that the mapping has, with `suffix` after it. They stand apart by spaces, in
 * lower case, and match whatever the case, underscores and spaces. A repeated key is an error. */
tsr_status tsr_yaml_find(tsr_yaml *yaml, const yaml_node_t *mapping, const char *keys,
                         const char *suffix, tsr_yaml_field *field);

/* Whether a value is one of `words`, which are written and matched as keys are. */
bool tsr_yaml_is(tsr_yaml_field field, const char *words);

/* A scalar's text, or "". */
const char *tsr_yaml_text(const yaml_node_t *node);

/* A number, a list, a list of rows, or OpenCV's and ROS's mapping of rows, cols and data. */
tsr_status tsr_yaml_read_numbers(tsr_yaml *yaml, tsr_yaml_field field, tsr_yaml_numbers *numbers);

/* The same, and there must be `count` of them. */
tsr_status tsr_yaml_read_exactly(tsr_yaml *yaml, tsr_yaml_field field, size_t count,
                                 tsr_yaml_numbers *numbers);

/* Reports "line N: name ", and then the text. */
tsr_status tsr_yaml_fail(tsr_yaml *yaml, tsr_status status, tsr_yaml_field field,
                         const char *format, ...) __attribute__((format(printf, 4, 5)));

#endif
