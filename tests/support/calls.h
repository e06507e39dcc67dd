/* Calls of every operation in the catalogue, with sizes, layouts, pixels and parameters that a
 * series of choices dictates. Without choices each call is a plain one that succeeds. */
#ifndef TARSIER_TESTS_SUPPORT_CALLS_H
#define TARSIER_TESTS_SUPPORT_CALLS_H

#include "board/catalog/call.h"
#include "tests/support/choices.h"

TSR_BEGIN_DECLS

/* A context with the objects that last from call to call. Set the first two fields. */
typedef struct caller {
    tsr_context *context;
    const tsr_model *lent_model; /* to classify with until a call has made one; or NULL */
    struct kept_objects {
        const catalog_object *kind;
        void *objects[CATALOG_MOST_OBJECTS];
    } kept[16];
} caller;

void caller_drop_objects(caller *who);

typedef struct outcome {
    const char *name;
    tsr_status status;
    uint64_t digest; /* of all that the call gave, or of its error's text */
} outcome;

/* The catalogue's operations in its order, and last tsr_for_each_stripe(). */
int32_t operation_count(void);
int32_t case_count(int32_t operation);

/* The first choice is the case to start from. Aborts if the library wrote where it must not, or
 * failed without saying why. */
outcome make_call(caller *who, int32_t operation, choices *from);

/* Makes the same calls on a scalar context and on another CPU path with stripes, until the choices
 * run out, and aborts if they differ. */
void compare_calls(choices from, const tsr_model *lent_model);

TSR_END_DECLS

#endif
