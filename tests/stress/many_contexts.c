/* Threads that each make a context and call every operation, with one model between them. */
#include "core/base/context.h"
#include "tests/support/calls.h"
#include "tests/support/models.h"

#include <pthread.h>

enum {
    USERS = 8
};

typedef struct user {
    pthread_t thread;
    const tsr_model *model;
    int32_t index, successes;
    uint64_t digest;
} user;

/* Each user starts at another operation, and the sum of the digests does not depend on that. */
static void *call_everything(void *argument)
{
    user *self = argument;
    const tsr_context_params params = {sizeof params, .threads = 1 + self->index % 3};
    tsr_context *context = NULL;
    if (tsr_context_create(&params, &context) != TSR_OK)
        return NULL;
    context->min_stripe_work = 1;
    for (int32_t i = 0; i < operation_count(); i++) {
        caller who = {.context = context, .lent_model = self->model};
        const int32_t operation = (i + self->index / 2 * 7) % operation_count();
        const outcome result = make_call(&who, operation, &(choices){NULL, 0});
        self->successes += result.status == TSR_OK;
        self->digest += result.digest;
        caller_drop_objects(&who);
    }
    tsr_context_destroy(context);
    return NULL;
}

static void contexts_side_by_side_give_what_one_gives_alone(void **state)
{
    (void)state;
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    tsr_model *model = model_random(context, MODEL_MIXED, 5, &(random_state){1});
    user users[USERS];
    for (int32_t i = 0; i < USERS; i++) {
        users[i] = (user){.index = i, .model = model};
        assert_int_equal(pthread_create(&users[i].thread, NULL, call_everything, &users[i]), 0);
    }
    for (int32_t i = 0; i < USERS; i++)
        assert_int_equal(pthread_join(users[i].thread, NULL), 0);

    user alone = {.model = model};
    call_everything(&alone);
    for (int32_t i = 0; i < USERS; i++) {
        assert_int_equal(users[i].successes, operation_count());
        assert_int_equal(users[i].digest, alone.digest);
    }
    tsr_model_destroy(model);
    tsr_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contexts_side_by_side_give_what_one_gives_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
