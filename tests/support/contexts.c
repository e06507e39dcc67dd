#include "tests/support/contexts.h"

tsr_context *one_thread_context(void)
{
    const tsr_context_params params = {sizeof params, .threads = 1};
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(&params, &context), TSR_OK);
    return context;
}

int open_one_context(void **state)
{
    *state = one_thread_context();
    return 0;
}

int close_one_context(void **state)
{
    tsr_context_destroy(*state);
    return 0;
}
