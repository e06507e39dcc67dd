/* Sends a growing file to the disk once a second; Linux alone would hold it back for half a minute,
 * which a power cut loses. A thread does it, since an SD card can take longer than many frames. */
#ifndef TARSIER_CAMERA_DISK_SYNC_H
#define TARSIER_CAMERA_DISK_SYNC_H

#include <pthread.h>
#include <stdbool.h>

/* Starts zeroed. */
typedef struct tsr_disk_sync {
    bool is_running;
    pthread_t thread;
    int file;
    int stop_event;
    int failure;
} tsr_disk_sync;

/* Both give 0 or an errno value. Stopping reports any sync that failed, which the system tells only
 * once; it may be repeated. */
int tsr_disk_sync_start(tsr_disk_sync *sync, int file);
int tsr_disk_sync_stop(tsr_disk_sync *sync);

#endif
