#include "board/cli/job.h"
#include "board/cli/stop.h"

#include <stdlib.h>

static int compare_doubles(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static size_t started;

void abandon_timed_run(void)
{
    started = 0;
}

bool timed_run(cli_job *job)
{
    static double *times_ms;
    static int64_t start_ns;
    check(job->context, tsr_wait(job->context));
    int64_t now_ns = tsr_camera_clock_ns();
    if (!times_ms)
        times_ms = check_memory(calloc((size_t)job->repeat, sizeof *times_ms));
    if (started > 0) {
        times_ms[started - 1] = (double)(now_ns - start_ns) / 1e6;
        if (started == (size_t)job->repeat || stop_requested()) {
            job->time_ms += median(times_ms, started);
            started = 0;
            return false;
        }
    }
    started++;
    start_ns = tsr_camera_clock_ns();
    return true;
}
