/* Time and waiting, for all sources. */
#include "platform/camera/source.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <time.h>

int64_t tsr_camera_clock_ns(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * TSR_NS_PER_SECOND + now.tv_nsec;
}

int64_t tsr_frame_time_ns(uint64_t sequence, double fps)
{
    const double longest = 0x1p62;
    double time = fps > 0 ? (double)sequence * TSR_NS_PER_SECOND / fps : 0;
    return (int64_t)(time < longest ? time : longest);
}

tsr_status tsr_timed_out(tsr_error *error)
{
    return tsr_error_set(error, TSR_ERROR_TIMEOUT, "no frame came in time");
}

tsr_status tsr_wait_readable(int descriptor, int64_t deadline_ns, tsr_error *error)
{
    int64_t left_ns = deadline_ns - tsr_camera_clock_ns();
    int64_t left_ms = left_ns > 0 ? (left_ns - 1) / TSR_NS_PER_MS + 1 : 0;
    struct pollfd request = {.fd = descriptor, .events = POLLIN};
    int ready = poll(&request, 1, left_ms > INT_MAX ? -1 : (int)left_ms);
    if (ready < 0 && errno != EINTR)
        return tsr_error_set(error, TSR_ERROR_IO, "cannot wait: %s", strerror(errno));
    return ready > 0 ? TSR_OK : tsr_timed_out(error);
}
