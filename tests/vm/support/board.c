#include "tests/vm/support/board.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <spawn.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

const char *assert_command(const char *line, int status, const char *words)
{
    static char printed[1 << 20];
    int output = memfd_create("output", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    char *arguments[] = {"sh", "-c", (char *)line, NULL};
    pid_t child = 0;
    int outcome = 0;
    assert_int_equal(posix_spawn(&child, "/bin/sh", &actions, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &outcome, 0), child);
    ssize_t count = pread(output, printed, sizeof printed - 1, 0);
    printed[count > 0 ? count : 0] = '\0';
    posix_spawn_file_actions_destroy(&actions);
    close(output);
    if (!WIFEXITED(outcome) || WEXITSTATUS(outcome) != status || !strstr(printed, words))
        fail_msg("`%s` should give %d \"%s\", but gave %#x: %.700s", line, status, words,
                 (unsigned)outcome, printed);
    return printed;
}

void wait_for_file(const char *path, bool exists)
{
    for (int tries = 0; (access(path, F_OK) == 0) != exists; tries++) {
        if (tries == 1500)
            fail_msg("%s did not %s", path, exists ? "appear" : "go");
        usleep(20000);
    }
}

void set_vivid(const char *node, const char *name, int value)
{
    int device = open(node, O_RDWR | O_CLOEXEC);
    struct v4l2_queryctrl query = {0};
    do {
        query.id |= V4L2_CTRL_FLAG_NEXT_CTRL;
        if (ioctl(device, VIDIOC_QUERYCTRL, &query) != 0)
            fail_msg("%s has no control \"%s\"", node, name);
    } while (strcmp((const char *)query.name, name) != 0);
    assert_int_equal(ioctl(device, VIDIOC_S_CTRL, &(struct v4l2_control){query.id, value}), 0);
    close(device);
}

void act_as_stranger(bool stranger)
{
    uid_t user = stranger ? 65534 : 0;
    assert_int_equal(setresuid(user, user, 0), 0);
}

int count_open_files(void)
{
    DIR *folder = opendir("/proc/self/fd");
    int count = 0;
    while (folder && readdir(folder))
        count++;
    assert_true(folder && closedir(folder) == 0);
    return count;
}

const char *find_source(const char *words)
{
    static tsr_camera_info info = TSR_CAMERA_INFO_INIT;
    for (int32_t i = 0; tsr_describe_camera(i, &info) == TSR_OK; i++)
        if (strstr(info.description, words))
            return info.name;
    return NULL;
}

uint64_t pass_frames(tsr_camera *camera, int count)
{
    tsr_frame before = {0};
    uint64_t dropped = 0;
    for (int i = 0; i < count; i++) {
        const tsr_frame *frame = take_frame(camera);
        assert_true(frame->timestamp_ns > before.timestamp_ns);
        assert_true(frame->timestamp_ns <= tsr_camera_clock_ns());
        if (i > 0) {
            assert_int_equal(frame->sequence, before.sequence + 1 + frame->dropped);
            dropped += frame->dropped;
        }
        before = *frame;
        tsr_camera_release(camera, frame);
    }
    return dropped;
}

void adjust(tsr_camera *camera, const tsr_camera_params *params)
{
    tsr_error error;
    if (tsr_camera_adjust(camera, params, &error) != TSR_OK)
        fail_msg("%s", error.text);
}

void assert_stream_fails(tsr_camera *camera, const char *words)
{
    const tsr_frame *frame = NULL;
    tsr_error error = {""};
    tsr_status status = TSR_OK;
    for (int i = 0; i < 50 && status == TSR_OK; i++) {
        status = tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, &error);
        tsr_camera_release(camera, frame);
    }
    assert_error(status, TSR_ERROR_DEVICE, error, words);
}

void assert_dma_bufs_hold(const tsr_frame *frame)
{
    const tsr_image *image = &frame->image;
    for (int p = 0; p < tsr_format_planes(image->format); p++) {
        size_t offset = frame->dma_buf[p].offset;
        size_t bytes = (size_t)(image->planes[p].stride *
                                (tsr_plane_rows(image->format, p, image->height) - 1)) +
                       tsr_plane_row_bytes(image->format, p, image->width);
        uint8_t *memory =
            mmap(NULL, offset + bytes, PROT_READ, MAP_SHARED, frame->dma_buf[p].descriptor, 0);
        assert_ptr_not_equal(memory, MAP_FAILED);
        assert_int_equal(memcmp(memory + offset, image->planes[p].data, bytes), 0);
        munmap(memory, offset + bytes);
    }
}

/* A driver that nobody empties has filled all its buffers within a fifth of a second. */
void assert_slow_reader_gets_newest(tsr_camera *camera)
{
    const tsr_frame *frame = take_frame(camera);
    uint64_t sequence = frame->sequence;
    int64_t pause_ns = tsr_camera_clock_ns();
    usleep(1500000);
    tsr_camera_release(camera, frame);
    frame = take_frame(camera);
    assert_true(frame->timestamp_ns > pause_ns + 500000000);
    assert_true(frame->dropped >= 5);
    assert_int_equal(frame->sequence, sequence + 1 + frame->dropped);
    tsr_camera_release(camera, frame);
}
