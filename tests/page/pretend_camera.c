/* A camera module in the place of libcamera's. Its grey level is the exposure in 0.1 ms times the
 * gain. As on a sensor, a frame lasts as long as its exposure, and keeps the settings that it began
 * with. It has a focus but no white balance, and is unplugged once a file "unplugged" exists. */
#include "platform/camera/libcamera/module.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    WIDTH = 160,
    HEIGHT = 120,
    BYTES = WIDTH * HEIGHT,
    GRAY = 0x20203852, /* "R8  " */
    USUAL_EXPOSURE_US = 10000,
    MOST_GAIN = 8
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static tsr_sensor_settings present;
static int memory[TSR_WANTED_BUFFERS];
static atomic_bool is_lent[TSR_WANTED_BUFFERS], is_running;
static tsr_libcamera_sink sink;
static pthread_t sensor;

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static tsr_sensor_settings expose(void)
{
    pthread_mutex_lock(&lock);
    tsr_sensor_settings used = present;
    pthread_mutex_unlock(&lock);
    used.exposure_us = used.exposure_us > 0 ? used.exposure_us : USUAL_EXPOSURE_US;
    used.gain = fmaxf(used.gain, 1);
    used.fps = fmin(used.fps > 0 ? used.fps : 30, 1e6 / used.exposure_us);
    const int64_t end_ns = now_ns() + (int64_t)(1e9 / used.fps);
    while (is_running && now_ns() < end_ns)
        usleep(5000);
    return used;
}

static void requeue(tsr_libcamera_session *session, int32_t buffer)
{
    (void)session;
    if (buffer != TSR_NO_BUFFER)
        is_lent[buffer] = false;
}

static void *stream(void *unused)
{
    for (uint32_t sequence = 0; is_running && access("unplugged", F_OK) != 0; sequence++) {
        tsr_capture capture = {.sequence = sequence, .planes = {{0, BYTES}}, .settings = expose()};
        while (atomic_exchange(&is_lent[capture.buffer], true))
            capture.buffer = (capture.buffer + 1) % TSR_WANTED_BUFFERS;
        const float level = (float)capture.settings.exposure_us / 100 * capture.settings.gain;
        uint8_t pixels[BYTES];
        memset(pixels, (int)fminf(level, UINT8_MAX), BYTES);
        capture.damaged = pwrite(memory[capture.buffer], pixels, BYTES, 0) != BYTES;
        capture.timestamp_ns = now_ns();
        requeue(NULL, sink.post(sink.user, &capture));
    }
    sink.fail(sink.user, ENODEV);
    return unused;
}

static int open_camera(int32_t index, tsr_libcamera_session **session, tsr_libcamera_traits *traits)
{
    (void)index, (void)traits;
    *session = (tsr_libcamera_session *)&present;
    return 0;
}

static int list_modes(tsr_libcamera_session *session, tsr_sensor_mode modes[TSR_MOST_SENSOR_MODES])
{
    (void)session, (void)modes;
    return 0;
}

static int configure(tsr_libcamera_session *session, const tsr_libcamera_wishes *wishes,
                     tsr_libcamera_grant *grant)
{
    (void)session, (void)wishes;
    *grant = (tsr_libcamera_grant){
        .width = WIDTH, .height = HEIGHT, .stride = WIDTH, .format = GRAY, .full_range = true};
    return 0;
}

static int allocate(tsr_libcamera_session *session, int (*cached)(size_t),
                    tsr_libcamera_grant *grant)
{
    (void)session, (void)cached;
    grant->buffer_count = TSR_WANTED_BUFFERS;
    grant->plane_count = 1;
    for (int i = 0; i < TSR_WANTED_BUFFERS; i++) {
        grant->dma_bufs[i][0] = memory[i] = memfd_create("frame", MFD_CLOEXEC);
        if (memory[i] < 0 || ftruncate(memory[i], BYTES) != 0)
            return errno;
    }
    return 0;
}

static int set(tsr_libcamera_session *session, tsr_sensor_settings *settings)
{
    (void)session;
    settings->gain = fminf(settings->gain, MOST_GAIN);
    settings->balance = TSR_AUTOMATIC;
    pthread_mutex_lock(&lock);
    present = *settings;
    pthread_mutex_unlock(&lock);
    return 0;
}

static int start(tsr_libcamera_session *session, const tsr_libcamera_sink *to)
{
    (void)session;
    sink = *to;
    is_running = true;
    return pthread_create(&sensor, NULL, stream, NULL);
}

static void close_camera(tsr_libcamera_session *session, bool can_be_stopped)
{
    (void)session, (void)can_be_stopped;
    if (atomic_exchange(&is_running, false))
        pthread_join(sensor, NULL);
}

__attribute__((visibility("default")))
const tsr_libcamera_module TSR_LIBCAMERA_ENTRY = {.open = open_camera,
                                                  .list_modes = list_modes,
                                                  .configure = configure,
                                                  .allocate = allocate,
                                                  .set = set,
                                                  .start = start,
                                                  .requeue = requeue,
                                                  .close = close_camera};
