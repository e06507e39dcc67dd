/* Hands the newest capture from a driver's thread to the reader.
 *
 * A driver fills its buffers in order and then stops, so a reader that merely emptied the queue
 * would get a frame as old as its own delay. Here each capture displaces the one before, which goes
 * straight back to the driver. */
#ifndef TARSIER_CAMERA_MAILBOX_H
#define TARSIER_CAMERA_MAILBOX_H

#include "platform/camera/capture.h"

#include <pthread.h>
#include <tarsier/status.h>

typedef struct tsr_mail {
    tsr_capture capture; /* its buffer is TSR_NO_BUFFER if nothing has come */
    uint64_t sequence;   /* from 0 at the first sound capture */
    bool saw_damage;     /* since the mail before */
    bool has_stalled;    /* likewise: the driver needs a restart */
    int failure;         /* the errno value that ended the stream, or 0 */
} tsr_mail;

typedef struct tsr_mailbox {
    pthread_mutex_t lock;
    int bell; /* an eventfd that can be read when there may be mail */
    bool started;
    uint32_t driver_sequence; /* these three as the latest capture gave them */
    int64_t driver_time_ns;
    double driver_fps;
    uint64_t sequence;
    tsr_mail mail;
} tsr_mailbox;

/* Gives 0 or an errno value. The mailbox needs tsr_mailbox_close() either way. */
int tsr_mailbox_open(tsr_mailbox *mailbox);
void tsr_mailbox_close(tsr_mailbox *mailbox);

/* For one thread only. Returns the buffer that the driver may have back, or TSR_NO_BUFFER. */
int32_t tsr_mailbox_post(tsr_mailbox *mailbox, const tsr_capture *capture);

/* Asks the reader to restart the driver. */
void tsr_mailbox_stall(tsr_mailbox *mailbox);

/* Ends the stream for good. The first failure is the one that stays. */
void tsr_mailbox_fail(tsr_mailbox *mailbox, int failure);

/* Empties the mailbox without waiting. */
tsr_mail tsr_mailbox_take(tsr_mailbox *mailbox);

#endif
