#include "platform/camera/mailbox.h"

#include "platform/camera/source.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    LONGEST_GAP = 1 << 16, /* in frames; a longer one is a count that restarted or means nothing */
    OLDEST_CAPTURE_SECONDS = 60
};

int tsr_mailbox_open(tsr_mailbox *mailbox)
{
    *mailbox = (tsr_mailbox){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                             .mail.capture.buffer = TSR_NO_BUFFER};
    return mailbox->bell < 0 ? errno : 0;
}

void tsr_mailbox_close(tsr_mailbox *mailbox)
{
    if (mailbox->bell >= 0)
        close(mailbox->bell);
    pthread_mutex_destroy(&mailbox->lock);
}

/* How many frame times have passed since the capture before; 0 if the sensor does not tell its
 * rate. Where the rate has changed, the slower counts, so that no drop is made up. */
static uint32_t step_in_time(const tsr_mailbox *mailbox, const tsr_capture *capture)
{
    double fps =
        capture->settings.fps < mailbox->driver_fps ? capture->settings.fps : mailbox->driver_fps;
    double step = (double)(capture->timestamp_ns - mailbox->driver_time_ns) * fps / 1e9;
    return step > 0 && step <= LONGEST_GAP ? (uint32_t)(step + 0.5) : 0;
}

/* A Pi counts the jobs of its image processor, so only the sensor's timestamps show the frames that
 * were lost before that. */
static uint32_t step_of(const tsr_mailbox *mailbox, const tsr_capture *capture)
{
    uint32_t counted = capture->sequence - mailbox->driver_sequence;
    uint32_t timed = step_in_time(mailbox, capture);
    if (counted < 1 || counted > LONGEST_GAP)
        counted = 1;
    return timed > counted ? timed : counted;
}

/* Damaged captures at the start, as a Pi sends while its exposure settles, are no drops. */
static void count(tsr_mailbox *mailbox, const tsr_capture *capture)
{
    if (mailbox->started)
        mailbox->sequence += step_of(mailbox, capture);
    mailbox->started |= !capture->damaged;
    mailbox->driver_sequence = capture->sequence;
    mailbox->driver_time_ns = capture->timestamp_ns;
    mailbox->driver_fps = capture->settings.fps;
}

/* libcamera completes buffers in the order in which they were queued. That is not the order of
 * their frames once a webcam's driver has refilled one that was damaged. */
static bool is_overtaken(const tsr_mailbox *mailbox, const tsr_capture *capture)
{
    uint32_t behind = mailbox->driver_sequence - capture->sequence;
    return behind >= 1 && behind <= LONGEST_GAP && capture->timestamp_ns < mailbox->driver_time_ns;
}

/* Some drivers stamp frames by another clock, or not at all. */
static int64_t on_our_clock(int64_t timestamp_ns)
{
    int64_t now_ns = tsr_camera_clock_ns();
    bool plausible = timestamp_ns > 0 && timestamp_ns <= now_ns &&
                     now_ns - timestamp_ns < OLDEST_CAPTURE_SECONDS * TSR_NS_PER_SECOND;
    return plausible ? timestamp_ns : now_ns;
}

int32_t tsr_mailbox_post(tsr_mailbox *mailbox, const tsr_capture *capture)
{
    tsr_mail *mail = &mailbox->mail;
    int32_t spare = capture->buffer;
    if (is_overtaken(mailbox, capture))
        return spare;
    pthread_mutex_lock(&mailbox->lock);
    count(mailbox, capture);
    if (capture->damaged) {
        mail->saw_damage = true;
    } else {
        spare = mail->capture.buffer;
        mail->capture = *capture;
        mail->capture.timestamp_ns = on_our_clock(capture->timestamp_ns);
        mail->sequence = mailbox->sequence;
    }
    pthread_mutex_unlock(&mailbox->lock);
    if (!capture->damaged)
        eventfd_write(mailbox->bell, 1);
    return spare;
}

void tsr_mailbox_stall(tsr_mailbox *mailbox)
{
    pthread_mutex_lock(&mailbox->lock);
    mailbox->mail.has_stalled = true;
    pthread_mutex_unlock(&mailbox->lock);
    eventfd_write(mailbox->bell, 1);
}

void tsr_mailbox_fail(tsr_mailbox *mailbox, int failure)
{
    pthread_mutex_lock(&mailbox->lock);
    if (!mailbox->mail.failure)
        mailbox->mail.failure = failure;
    pthread_mutex_unlock(&mailbox->lock);
    eventfd_write(mailbox->bell, 1);
}

tsr_mail tsr_mailbox_take(tsr_mailbox *mailbox)
{
    eventfd_t rings;
    eventfd_read(mailbox->bell, &rings);
    pthread_mutex_lock(&mailbox->lock);
    tsr_mail mail = mailbox->mail;
    mailbox->mail.capture.buffer = TSR_NO_BUFFER;
    mailbox->mail.saw_damage = mailbox->mail.has_stalled = false;
    pthread_mutex_unlock(&mailbox->lock);
    return mail;
}
