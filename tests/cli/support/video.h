/* For the suites that make and judge video with other programs. */
#ifndef TARSIER_TESTS_CLI_SUPPORT_VIDEO_H
#define TARSIER_TESTS_CLI_SUPPORT_VIDEO_H

#include "tests/cli/support/shell.h"

#include <stdlib.h>
#include <tarsier/video.h>

#define FFMPEG "ffmpeg -v error -y "

/* Passes a picture on as it is. */
#define COPY "tarsier blur --box 1 "

/* The test programs lie beside the command, and so find the same modules. */
static inline bool has_ffmpeg_module(void)
{
    tsr_video *video = NULL;
    const tsr_status status = tsr_video_open("/dev/null/a.mp4", 0, &video, NULL);
    return status != TSR_ERROR_UNSUPPORTED;
}

#define run_with_ffmpeg_module(tests) \
    (has_ffmpeg_module() ? run_in_scratch_folder(tests) : skip_suite("there is no FFmpeg module"))

/* What ffprobe says of a video once it has decoded all frames, apart by commas. */
static inline const char *probe(const char *path, const char *fields)
{
    return run_ok("ffprobe -v error -count_frames -show_entries stream=%s -of csv=p=0 %s", fields,
                  path);
}

/* Orange and blue above green and grey: any turn, mirror, matrix or range shows. */
static const uint8_t quarter_colors[4][3] = {
    {255, 128, 0}, {20, 60, 230}, {30, 200, 60}, {40, 40, 40}};

static inline void save_quarters(const char *path, int32_t width, int32_t height)
{
    tsr_image image = image_create(width, height, TSR_RGB);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < 3 * width; x++)
            image_set(&image, x, y,
                      quarter_colors[2 * (y >= height / 2) + (x / 3 >= width / 2)][x % 3]);
    save_picture(path, image);
}

/* `order` gives the colour in each quarter of the picture, by rows: "0123" as it was saved. The
 * wrong matrix would be off by 12 levels or more. */
static inline void assert_quarters(const char *path, int32_t width, int32_t height,
                                   const char *order, const char *story)
{
    enum {
        TOLERANCE = 4
    };
    tsr_image image = load_picture(path);
    if (image.width != width || image.height != height)
        fail_msg("%s: %dx%d", story, image.width, image.height);
    const int channels = (int)tsr_plane_row_bytes(image.format, 0, 1);
    for (int i = 0; i < 12; i++) {
        const int quarter = i / 3;
        const int32_t x = width * (1 + 2 * (quarter % 2)) / 4;
        const int32_t y = height * (1 + 2 * (quarter / 2)) / 4;
        const int level = (int)image_get(&image, channels * x + i % 3, y);
        const int expected = quarter_colors[order[quarter] - '0'][i % 3];
        if (abs(level - expected) > TOLERANCE)
            fail_msg("%s: channel %d of quarter %d is %d, not %d", story, i % 3, quarter, level,
                     expected);
    }
    tsr_image_free(&image);
}

#endif
