/* The linker's --wrap sends the program's calls of these functions through here. */
#include "tests/support/threads.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

typedef int thread_starter(pthread_t *thread, const pthread_attr_t *attributes,
                           void *(*run)(void *), void *argument);
typedef int thread_joiner(pthread_t thread, void **result);

thread_starter real_start __asm__("__real_pthread_create");
thread_starter watched_start __asm__("__wrap_pthread_create");
thread_joiner real_join __asm__("__real_pthread_join");
thread_joiner watched_join __asm__("__wrap_pthread_join");

static atomic_int until_refusal = -1;
static atomic_int unjoined;

void refuse_thread_after(int count)
{
    until_refusal = count;
}

int unjoined_threads(void)
{
    return unjoined;
}

int watched_start(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                  void *argument)
{
    const int failure =
        until_refusal-- == 0 ? EAGAIN : real_start(thread, attributes, run, argument);
    unjoined += !failure;
    return failure;
}

int watched_join(pthread_t thread, void **result)
{
    unjoined--;
    return real_join(thread, result);
}
