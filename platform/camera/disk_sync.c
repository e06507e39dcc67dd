#include "platform/camera/disk_sync.h"

#include "platform/camera/signals.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    INTERVAL_MS = 1000
};

static void *keep_syncing(void *argument)
{
    tsr_disk_sync *sync = argument;
    struct pollfd stop = {.fd = sync->stop_event, .events = POLLIN};
    while (poll(&stop, 1, INTERVAL_MS) <= 0)
        if (fdatasync(sync->file) != 0 && errno != EINVAL)
            sync->failure = errno;
    return NULL;
}

int tsr_disk_sync_start(tsr_disk_sync *sync, int file)
{
    sync->file = file;
    sync->stop_event = eventfd(0, EFD_CLOEXEC);
    if (sync->stop_event < 0)
        return errno;
    const sigset_t signals = tsr_block_signals();
    int failure = pthread_create(&sync->thread, NULL, keep_syncing, sync);
    tsr_restore_signals(&signals);
    sync->is_running = failure == 0;
    if (failure)
        close(sync->stop_event);
    return failure;
}

int tsr_disk_sync_stop(tsr_disk_sync *sync)
{
    if (sync->is_running) {
        eventfd_write(sync->stop_event, 1);
        pthread_join(sync->thread, NULL);
        close(sync->stop_event);
        sync->is_running = false;
    }
    return sync->failure;
}
