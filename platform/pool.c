#include "platform/pool.h"

#include "core/base/common.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* Some tens of microseconds, which is what sleeping and being woken would cost. */
enum {
    POLLS_BEFORE_SLEEP = 50000
};

struct tsr_pool {
    pthread_mutex_t lock;
    pthread_cond_t work_posted;
    pthread_cond_t work_done;

    tsr_task task;
    void *argument;
    int32_t count, claimed;
    atomic_int finished; /* written with the lock held */
    bool stopping;

    pid_t process; /* in which the workers run */
    int32_t started;
    pthread_t workers[];
};

/* Called with the lock held. The posting thread claims tasks too, so it never waits for a worker
 * that has yet to wake. */
static void run_unclaimed_tasks(tsr_pool *pool)
{
    while (pool->claimed < pool->count) {
        const int32_t index = pool->claimed++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->argument, index);
        pthread_mutex_lock(&pool->lock);
        if (++pool->finished == pool->count)
            pthread_cond_signal(&pool->work_done);
    }
}

static void *work(void *argument)
{
    tsr_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->claimed < pool->count)
            run_unclaimed_tasks(pool);
        else
            pthread_cond_wait(&pool->work_posted, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* On a small frame the last stripe ends sooner than a sleeping caller would wake. */
static void wait_until_finished(tsr_pool *pool, int32_t count)
{
    for (int32_t i = 0; i < POLLS_BEFORE_SLEEP; i++) {
        if (atomic_load_explicit(&pool->finished, memory_order_acquire) == count)
            return;
    }
    pthread_mutex_lock(&pool->lock);
    while (pool->finished < count)
        pthread_cond_wait(&pool->work_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

/* Workers inherit a mask that leaves signals such as Ctrl-C to the program's own threads. */
static void start_workers(tsr_pool *pool, int32_t worker_count)
{
    *pool = (tsr_pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .work_posted = PTHREAD_COND_INITIALIZER,
                       .work_done = PTHREAD_COND_INITIALIZER,
                       .process = getpid()};
    sigset_t blocked;
    sigset_t callers;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &blocked, &callers);
    while (pool->started < worker_count &&
           pthread_create(&pool->workers[pool->started], NULL, work, pool) == 0)
        pool->started++;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
}

/* fork() copies no workers, and the lock and conditions in whatever state those left them. */
static bool is_inherited(const tsr_pool *pool)
{
    return pool->process != getpid();
}

void tsr_pool_run(void *user, int32_t count, tsr_task task, void *argument)
{
    tsr_pool *pool = user;
    if (is_inherited(pool))
        start_workers(pool, pool->started); /* if fewer start, the caller does the rest */
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->argument = argument;
    pool->count = count;
    pool->claimed = 0;
    pool->finished = 0;
    for (int32_t i = 1; i < count; i++)
        pthread_cond_signal(&pool->work_posted);
    run_unclaimed_tasks(pool);
    pthread_mutex_unlock(&pool->lock);
    wait_until_finished(pool, count);
}

tsr_status tsr_pool_create(const tsr_allocator *allocator, int32_t worker_count, tsr_pool **pool,
                           tsr_error *error)
{
    tsr_pool *created = allocator->allocate(
        allocator->user, sizeof(tsr_pool) + (size_t)worker_count * sizeof(pthread_t));
    if (!created)
        return TSR_FAIL(error, TSR_ERROR_MEMORY, "out of memory for the thread pool");
    start_workers(created, worker_count);
    if (created->started < worker_count) {
        const int32_t running = created->started + 1;
        tsr_pool_destroy(allocator, created);
        return TSR_FAIL(error, TSR_ERROR_MEMORY, "the system allowed only %d of %d threads",
                        running, worker_count + 1);
    }
    *pool = created;
    return TSR_OK;
}

static void stop_workers(tsr_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);
    for (int32_t i = 0; i < pool->started; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_posted);
    pthread_mutex_destroy(&pool->lock);
}

void tsr_pool_destroy(const tsr_allocator *allocator, tsr_pool *pool)
{
    if (!pool)
        return;
    if (!is_inherited(pool))
        stop_workers(pool);
    allocator->release(allocator->user, pool);
}
