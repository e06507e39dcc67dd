#include "board/cli/serve/exchange.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

typedef struct feed {
    parcel *newest;
    int waiting;
    bool is_promised;
} feed;

/* The lock is held for a few assignments, never while anything is encoded or sent. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t supply, demand;
static feed feeds[FEED_COUNT];
static uint64_t latest_edition;
static change_request *change;
static atomic_bool is_closed;

parcel *new_parcel(void)
{
    parcel *item = calloc(1, sizeof *item);
    if (!item)
        return NULL;
    item->holders = 1;
    item->stream = open_memstream(&item->bytes, &item->size);
    if (item->stream)
        return item;
    free(item);
    return NULL;
}

void release_parcel(parcel *item)
{
    if (!item || atomic_fetch_sub(&item->holders, 1) > 1)
        return;
    if (item->stream)
        fclose(item->stream);
    free(item->bytes);
    free(item);
}

/* A board's wall clock jumps when it finds the network. */
void open_exchange(void)
{
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&supply, &steady);
    pthread_cond_init(&demand, &steady);
    pthread_condattr_destroy(&steady);
}

static struct timespec time_after(int32_t ms)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const int64_t ns = now.tv_nsec + (int64_t)ms * 1000000;
    return (struct timespec){now.tv_sec + (time_t)(ns / 1000000000), (long)(ns % 1000000000)};
}

void close_exchange(void)
{
    pthread_mutex_lock(&lock);
    is_closed = true;
    for (feed *each = feeds; each < feeds + FEED_COUNT; each++) {
        release_parcel(each->newest);
        each->newest = NULL;
    }
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&supply);
}

bool is_exchange_closed(void)
{
    return is_closed;
}

uint64_t current_edition(void)
{
    pthread_mutex_lock(&lock);
    const uint64_t edition = latest_edition;
    pthread_mutex_unlock(&lock);
    return edition;
}

void begin_edition(void)
{
    pthread_mutex_lock(&lock);
    latest_edition++;
    pthread_mutex_unlock(&lock);
}

static bool has_waiters(const feed *from)
{
    return from->waiting > 0 && !from->is_promised;
}

static bool lacks_edition(const feed *from)
{
    return has_waiters(from) && (!from->newest || from->newest->edition < latest_edition);
}

static bool holds(bool (*condition)(const feed *), feed_name name)
{
    pthread_mutex_lock(&lock);
    const bool answer = condition(&feeds[name]);
    pthread_mutex_unlock(&lock);
    return answer;
}

bool is_awaited(feed_name name)
{
    return holds(has_waiters, name);
}

bool is_lacking(feed_name name)
{
    return holds(lacks_edition, name);
}

void promise_parcel(feed_name name)
{
    pthread_mutex_lock(&lock);
    feeds[name].is_promised = true;
    pthread_mutex_unlock(&lock);
}

/* NULL if memory ran out while it was written. */
static parcel *sealed(parcel *item, uint64_t edition)
{
    const bool has_failed = ferror(item->stream);
    const bool is_whole = fclose(item->stream) == 0 && !has_failed;
    item->stream = NULL;
    item->edition = edition;
    if (is_whole)
        return item;
    release_parcel(item);
    return NULL;
}

void publish(feed_name name, parcel *item, uint64_t edition)
{
    parcel *newest = item ? sealed(item, edition) : NULL;
    pthread_mutex_lock(&lock);
    parcel *older = feeds[name].newest;
    feeds[name].newest = newest;
    feeds[name].is_promised = false;
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&supply);
    pthread_cond_signal(&demand);
    release_parcel(older);
}

parcel *await_parcel(feed_name name, uint64_t seen, bool (*gives_up)(void *), void *viewer)
{
    feed *from = &feeds[name];
    parcel *found = NULL;
    struct timespec deadline = time_after(1000);
    pthread_mutex_lock(&lock);
    const uint64_t least = latest_edition;
    from->waiting++;
    pthread_cond_signal(&demand);
    for (bool is_over = false; !found && !is_over && !is_closed;) {
        if (from->newest && from->newest->edition >= least && from->newest->edition != seen) {
            found = from->newest;
            found->holders++;
        } else if (pthread_cond_timedwait(&supply, &lock, &deadline) == ETIMEDOUT) {
            pthread_mutex_unlock(&lock);
            is_over = gives_up(viewer);
            deadline = time_after(1000);
            pthread_mutex_lock(&lock);
        }
    }
    from->waiting--;
    pthread_mutex_unlock(&lock);
    return found;
}

void submit_change(change_request *request)
{
    pthread_mutex_lock(&lock);
    while (!request->is_answered && !is_closed) {
        if (!change) {
            change = request;
            pthread_cond_signal(&demand);
        }
        pthread_cond_wait(&supply, &lock);
    }
    if (change == request)
        change = NULL;
    pthread_mutex_unlock(&lock);
}

static bool has_new_change(void)
{
    return change && !change->is_collected;
}

const char *collect_change(void)
{
    const char *text = NULL;
    pthread_mutex_lock(&lock);
    if (has_new_change()) {
        change->is_collected = true;
        text = change->text;
    }
    pthread_mutex_unlock(&lock);
    return text;
}

void answer_change(const char *refusal)
{
    pthread_mutex_lock(&lock);
    if (change && change->is_collected) {
        snprintf(change->refusal, sizeof change->refusal, "%s", refusal);
        change->is_answered = true;
        change = NULL;
    }
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&supply);
}

static bool has_demand(void)
{
    for (const feed *each = feeds; each < feeds + FEED_COUNT; each++)
        if (lacks_edition(each))
            return true;
    return has_new_change();
}

void await_demand(int32_t most_ms)
{
    const struct timespec deadline = time_after(most_ms);
    pthread_mutex_lock(&lock);
    for (int failure = 0; !failure && !has_demand();)
        failure = pthread_cond_timedwait(&demand, &lock, &deadline);
    pthread_mutex_unlock(&lock);
}
