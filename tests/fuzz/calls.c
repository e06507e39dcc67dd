/* Sequences of calls on one context, on which scalar and NEON must agree. */
#include "tests/support/calls.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/models.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    /* Making a model takes as long as a hundred other calls. */
    static tsr_model *model;
    if (!model) {
        tsr_context *context = NULL;
        REQUIRE(tsr_context_create(NULL, &context) == TSR_OK);
        model = model_random(context, MODEL_MIXED, 9, &(random_state){1});
        tsr_context_destroy(context);
    }
    compare_calls((choices){bytes, count}, model);
    return 0;
}
