/* A slow core must not hold up a frame. One worker is stalled in its first stripe until the others
 * have done all the rest, which they can only if nothing else was set aside for it. */
#include "tests/support/test.h"

#include <pthread.h>
#include <unistd.h>

#include "core/base/stripes.h"

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    SECONDS_UNTIL_HUNG = 120
};

typedef struct frame {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t caller;
    bool stalls_caller; /* or else a thread of the pool */
    int32_t rows_held, rows_done;
} frame;

static void work_or_stall(void *user, tsr_window stripe, int32_t worker)
{
    (void)worker;
    frame *self = user;
    const bool is_caller = pthread_equal(pthread_self(), self->caller);
    pthread_mutex_lock(&self->lock);
    if (self->rows_held == 0 && is_caller == self->stalls_caller) {
        self->rows_held = tsr_window_height(stripe);
        pthread_cond_broadcast(&self->changed);
        while (self->rows_done < HEIGHT - self->rows_held)
            pthread_cond_wait(&self->changed, &self->lock);
    }
    /* The others leave it a stripe to stall in. */
    while (self->rows_held == 0)
        pthread_cond_wait(&self->changed, &self->lock);
    self->rows_done += tsr_window_height(stripe);
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

static void stall_one_worker(bool stalls_caller)
{
    for (int32_t threads = 2; threads <= 8; threads *= 2) {
        const tsr_context_params params = {sizeof params, .threads = threads};
        tsr_context *context = NULL;
        assert_int_equal(tsr_context_create(&params, &context), TSR_OK);
        frame work = {PTHREAD_MUTEX_INITIALIZER,
                      PTHREAD_COND_INITIALIZER,
                      pthread_self(),
                      stalls_caller,
                      0,
                      0};
        const tsr_window window = {0, 0, WIDTH, HEIGHT};
        assert_ok(context, tsr_for_each_stripe(context, window, work_or_stall, &work));
        assert_int_equal(work.rows_done, HEIGHT);
        /* At most a quarter of an even share. */
        assert_in_range(work.rows_held, 1, HEIGHT / threads / 4);
        tsr_context_destroy(context);
    }
}

static void a_stalled_thread_of_the_pool_holds_one_small_stripe(void **state)
{
    (void)state;
    stall_one_worker(false);
}

static void a_stalled_caller_holds_one_small_stripe(void **state)
{
    (void)state;
    stall_one_worker(true);
}

/* The operations' own stripes, which repeat rows and may hold little work, must be small too. */
static void four_cores_get_three_stripes_each_of_a_small_frame(void **state)
{
    (void)state;
    const tsr_context_params params = {sizeof params, .threads = 4};
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(&params, &context), TSR_OK);
    for (int32_t halo_rows = 0; halo_rows <= 5; halo_rows++) {
        for (int32_t pixel_cost = 1; pixel_cost <= 32; pixel_cost *= 2) {
            const tsr_stripe_plan plan =
                tsr_plan_stripes(context, (tsr_window){0, 0, 640, 480}, halo_rows, pixel_cost);
            assert_in_range(plan.workers, 2, 4);
            assert_in_range(plan.count, 3 * plan.workers, TSR_STRIPES_PER_WORKER * plan.workers);
        }
    }
    tsr_context_destroy(context);
}

static void assert_stripes_tile(const tsr_stripe_plan *plan)
{
    int32_t top = plan->window.y0;
    for (int32_t i = 0; i < plan->count; i++) {
        const tsr_window stripe = tsr_planned_stripe(plan, i);
        assert_int_equal(stripe.x0, plan->window.x0);
        assert_int_equal(stripe.x1, plan->window.x1);
        assert_int_equal(stripe.y0, top);
        assert_true(stripe.y1 > top);
        top = stripe.y1;
    }
    assert_int_equal(top, plan->window.y1);
}

/* A list of points is planned as a window with a row for each. */
static void stripes_tile_the_window_and_none_is_empty(void **state)
{
    (void)state;
    const int32_t worker_counts[] = {1, 2, 3, 8, TSR_MAX_THREADS};
    for (size_t i = 0; i < sizeof worker_counts / sizeof *worker_counts; i++) {
        const int32_t workers = worker_counts[i];
        for (int32_t count = workers; count <= TSR_STRIPES_PER_WORKER * workers; count += workers) {
            for (int32_t height = count; height < count + 100; height++)
                assert_stripes_tile(&(tsr_stripe_plan){{3, 5, 9, 5 + height}, count, workers});
            assert_stripes_tile(&(tsr_stripe_plan){{0, 0, 1, INT32_MAX}, count, workers});
        }
    }
}

/* Whoever claims the last stripe may keep all others waiting for the whole of it. */
static void the_last_stripe_is_under_half_the_mean(void **state)
{
    (void)state;
    for (int32_t count = 12; count <= 4 * TSR_STRIPES_PER_WORKER; count += 4) {
        const tsr_stripe_plan plan = {{0, 0, WIDTH, HEIGHT}, count, 4};
        assert_in_range(tsr_window_height(tsr_planned_stripe(&plan, count - 1)), 1,
                        HEIGHT / count / 2);
    }
}

int main(void)
{
    /* The fault that this looks for is a deadlock. */
    alarm(SECONDS_UNTIL_HUNG);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stalled_thread_of_the_pool_holds_one_small_stripe),
        cmocka_unit_test(a_stalled_caller_holds_one_small_stripe),
        cmocka_unit_test(four_cores_get_three_stripes_each_of_a_small_frame),
        cmocka_unit_test(stripes_tile_the_window_and_none_is_empty),
        cmocka_unit_test(the_last_stripe_is_under_half_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
