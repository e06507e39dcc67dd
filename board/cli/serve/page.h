/* The live page of --serve, as the rest of the command sees it. Without that option, all of these
 * but open_page() do nothing more than they must. Only the thread that processes frames calls them.
 */
#ifndef TARSIER_CLI_SERVE_PAGE_H
#define TARSIER_CLI_SERVE_PAGE_H

#include "board/cli/job.h"

/* Starts the server and prints its address. */
void open_page(cli_job *job);

/* Stops it at once. Otherwise it lasts until the program ends, and tells its viewers how. */
void close_page(void);

/* Adds to the news that the run has ended. */
void show_outcome(const char *text);

/* Before each try for a stream's next frame: takes in what the page has changed. */
void heed_page(cli_job *job);

/* Waits until a file's frame is due, so that people can follow the video. */
void keep_video_time(const cli_job *job);

/* Calls `work`. If it fails with settings that the page has just changed, they are taken back and
 * it is called again. */
void run_on_trial(cli_job *job, cli_work *work);

/* After still pictures: waits until the page needs them processed again, and prepares the job for
 * that. False after Ctrl-C. */
bool page_wants_repeat(cli_job *job);

/* In the place of that repeat: refuses the change, and tells those who wait for a picture. */
void decline_repeat(cli_job *job, const char *cause);

/* These go around each frame. The first sets job->is_watched, and gives whether the page wants
 * job->result. */
bool begin_page_frame(cli_job *job);
void end_page_frame(cli_job *job);

/* What the frame has come to. The mask is TSR_GRAY8, and has the region's size. */
void show_overlay(cli_job *job, const tsr_image *picture);
void show_mask(cli_job *job, const tsr_image *mask);
void show_results(json_object *results);

#endif
