/* page.h in a build without libmicrohttpd. */
#include "board/cli/serve/page.h"

void open_page(cli_job *job)
{
    (void)job;
    fail("this build has no live page; install libmicrohttpd-dev, and build again with "
         "TARSIER_PAGE on");
}

void close_page(void)
{
}

void show_outcome(const char *text)
{
    (void)text;
}

void heed_page(cli_job *job)
{
    (void)job;
}

void keep_video_time(const cli_job *job)
{
    (void)job;
}

void run_on_trial(cli_job *job, cli_work *work)
{
    work(job);
}

bool page_wants_repeat(cli_job *job)
{
    (void)job;
    return false;
}

void decline_repeat(cli_job *job, const char *cause)
{
    (void)job, (void)cause;
}

bool begin_page_frame(cli_job *job)
{
    (void)job;
    return false;
}

void end_page_frame(cli_job *job)
{
    (void)job;
}

void show_overlay(cli_job *job, const tsr_image *picture)
{
    (void)job, (void)picture;
}

void show_mask(cli_job *job, const tsr_image *mask)
{
    (void)job, (void)mask;
}

void show_results(json_object *results)
{
    (void)results;
}
