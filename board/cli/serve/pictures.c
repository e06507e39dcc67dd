#include "board/cli/serve/pictures.h"
#include "board/common/formats.h"

#include <pthread.h>
#include <semaphore.h>
#include <string.h>
#include <sys/resource.h>

enum {
    ENCODER_NICENESS = 10
};

/* A copy belongs to the encoder from send_picture() until its feed's promise is kept. */
static struct {
    tsr_image copy;
    uint64_t edition;
    atomic_bool is_ready;
} views[VIEW_COUNT];

static pthread_t encoder;
static sem_t work;
static atomic_bool is_running;

static parcel *encoded(const tsr_image *picture)
{
    tsr_error error;
    parcel *jpeg = new_parcel();
    if (!jpeg || tsr_image_write(jpeg->stream, TSR_FILE_JPEG, picture, 1, &error) == TSR_OK)
        return jpeg;
    release_parcel(jpeg);
    parcel *excuse = new_parcel();
    if (excuse) {
        excuse->is_excuse = true;
        fprintf(excuse->stream, "the picture cannot be shown: %s", error.text);
    }
    return excuse;
}

static void *encode(void *unused)
{
    /* On Linux this holds for the calling thread alone: where cores are short, frames go first. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + ENCODER_NICENESS);
    while (is_running) {
        sem_wait(&work);
        for (feed_name view = FEED_OVERLAY; view < VIEW_COUNT; view++)
            if (atomic_exchange(&views[view].is_ready, false))
                publish(view, encoded(&views[view].copy), views[view].edition);
    }
    return unused;
}

void start_encoder(void)
{
    sem_init(&work, 0, 0);
    is_running = true;
    const int failure = pthread_create(&encoder, NULL, encode, NULL);
    if (!failure)
        return;
    is_running = false;
    fail("cannot start a thread for the live page: %s", strerror(failure));
}

void stop_encoder(void)
{
    if (!atomic_exchange(&is_running, false))
        return;
    sem_post(&work);
    pthread_join(encoder, NULL);
    for (size_t i = 0; i < VIEW_COUNT; i++)
        tsr_image_free(&views[i].copy);
}

static void convert(const cli_job *job, const tsr_image *source, const tsr_image *destination)
{
    tsr_context *context = source->memory ? job->context : job->cpu_context;
    check(context, tsr_convert(context, source, destination));
}

static void stretch(tsr_context *context, const tsr_image *deep, const tsr_image *destination)
{
    tsr_value_range range;
    check(context, tsr_auto_range_update(context, NULL, deep, 1, NULL, &range));
    const tsr_stretch_params params = {sizeof params, range.low, range.high};
    check(context, tsr_stretch(context, deep, &params, destination));
}

void copy_picture(cli_job *job, feed_name view, const tsr_image *picture)
{
    tsr_image *copy = &views[view].copy;
    reserve_image(copy, picture->width, picture->height,
                  tsr_format_has_one_channel(picture->format) ? TSR_GRAY8 : TSR_RGB);
    if (is_deep(picture->format))
        stretch(job->cpu_context, picture, copy);
    else
        convert(job, picture, copy);
}

void copy_mask(cli_job *job, const tsr_image *mask)
{
    tsr_image *copy = &views[FEED_MASK].copy;
    reserve_image(copy, job->image.width, job->image.height, TSR_GRAY8);
    memset(copy->planes[0].data, 0, tsr_image_bytes(copy->width, copy->height, TSR_GRAY8));
    const tsr_image region = crop(copy, job->region);
    convert(job, mask, &region);
    const tsr_image *allowed = job_mask(job);
    if (allowed)
        check(job->cpu_context, tsr_bitwise_and(job->cpu_context, &region, allowed, NULL, &region));
}

void send_picture(feed_name view)
{
    promise_parcel(view);
    views[view].edition = current_edition();
    views[view].is_ready = true;
    sem_post(&work);
}
