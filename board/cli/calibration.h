/* What the command calibrate tells its user: guidance while it runs, and the result. */
#ifndef TARSIER_CLI_CALIBRATION_H
#define TARSIER_CLI_CALIBRATION_H

#include "board/cli/job.h"

/* A picture, or a frame that was picked from a stream. */
typedef struct board_source {
    char *name;
    uint64_t frame;
    bool is_still;
    int32_t view; /* its place among the views; -1 if it shows no board */
} board_source;

typedef struct calibration_result {
    tsr_calibration fit;
    const tsr_calibration_view *views;
    size_t view_count;
    const board_source *sources;
    size_t source_count;
    const tsr_picker_progress *progress; /* NULL without a stream */
    float focus_m;                       /* as in tsr_camera_mode */
} calibration_result;

/* Sums up a stream's frame, and prints a line if it brought progress. */
void guide_user(cli_job *job, const tsr_picker_progress *progress);

/* What separate pictures of that size have covered. Tilts are not judged. */
tsr_picker_progress coverage_of(tsr_points corners, int32_t views, int32_t width, int32_t height);

/* A frame's results for the live page. */
void put_progress(json_object *result, const tsr_picker_progress *progress, bool has_board);

/* The board's corners by rows, with a ring at the first. */
void draw_board(const tsr_image *canvas, tsr_points corners, int32_t columns, uint32_t color);

/* The corners kept so far, the cells that lack one, and what to do next. */
void draw_guidance(const cli_job *job, const tsr_image *canvas, const tsr_picker_progress *progress,
                   tsr_points kept);

/* Such as "7 of 25 parts of the picture, tilts to the left, top"; or empty. */
const char *what_is_missing(const tsr_picker_progress *progress);

void report_calibration(const cli_job *job, const calibration_result *result);

#endif
