/* What the suites of the virtual board share. */
#ifndef TARSIER_TESTS_VM_SUPPORT_BOARD_H
#define TARSIER_TESTS_VM_SUPPORT_BOARD_H

#include "tests/camera/frames.h"

#define SINGLE_PLANAR "/dev/video0"
#define MULTI_PLANAR "/dev/video1"

/* Runs a line of shell, which must end with `status` and print `words` on one of its two outputs.
 * Returns all that it printed, which lasts until the next call. */
const char *assert_command(const char *line, int status, const char *words);

void wait_for_file(const char *path, bool exists);

/* Sets a control of vivid's by its name, as another program would. */
void set_vivid(const char *node, const char *name, int value);

/* Gives up root until the next call with false. */
void act_as_stranger(bool stranger);

int count_open_files(void);

/* The name of the source whose description has `words`, or NULL. */
const char *find_source(const char *words);

/* Takes and releases frames, and returns how many were dropped between them. */
uint64_t pass_frames(tsr_camera *camera, int count);

void adjust(tsr_camera *camera, const tsr_camera_params *params);

/* Takes frames until the camera fails with TSR_ERROR_DEVICE and `words`. */
void assert_stream_fails(tsr_camera *camera, const char *words);

/* Each plane of the frame is in its dma-buf, at its offset. */
void assert_dma_bufs_hold(const tsr_frame *frame);

/* After a long pause, the frame is a recent one and the others are counted. */
void assert_slow_reader_gets_newest(tsr_camera *camera);

#endif
