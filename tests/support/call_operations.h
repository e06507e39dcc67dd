/* The operations of calls.h. Each chooses its arguments, calls the library, and notes what it gave
 * in other ways than in images. */
#ifndef TARSIER_TESTS_SUPPORT_CALL_OPERATIONS_H
#define TARSIER_TESTS_SUPPORT_CALL_OPERATIONS_H

#include "tests/support/call.h"

typedef struct call_operation {
    const char *name;
    tsr_status (*run)(call *at);
} call_operation;

/* Each list ends with a NULL name. */
extern const call_operation image_calls[], list_calls[], object_calls[];

/* Set a field of the parameters, whose default is the usual value. */
#define VARY_INT(field, low, high) (field) = choose_int(at->from, (int32_t)(field), low, high)
#define VARY_SIDE(field, low, high) (field) = choose_side(at->from, field, low, high)
#define VARY_FLOAT(field, low, high) (field) = choose_float(at->from, field, low, high)
#define VARY_ENUM(field, last) \
    (field) = (__typeof__(field))choose_int(at->from, (int32_t)(field), 0, last)
#define VARY_BORDER(params) \
    (VARY_ENUM((params).border, TSR_BORDER_UNDEFINED), VARY_INT((params).border_value, 0, 255))

/* The parameters; now and then NULL, or with a wrong size. */
const void *lend_params(call *at, void *params);

/* The usual format, or another that has colours. */
tsr_format choose_color_format(call *at, tsr_format usual, tsr_format last);

/* A list for the library to fill. */
typedef struct result_list {
    void *items;
    size_t capacity, item_bytes;
    tsr_count count;
} result_list;

result_list lend_results(call *at, size_t item_bytes);

/* Notes the list if `status` is no failure, and gives `status`. */
tsr_status note_results(call *at, const result_list *list, tsr_status status);

/* A coordinate, mostly within a side of that length. */
float choose_place(call *at, int32_t length);

#endif
