/* tsr_error_text() after failures in all three libraries, and in the module for video files. */
#include "tests/cli/support/shell.h"

#include <pthread.h>
#include <tarsier/camera.h>
#include <tarsier/video.h>

/* `call` passes on `error`. The thread's text must be the same with and without one. */
#define assert_text(call, words)                           \
    do {                                                   \
        tsr_error given, *error = &given;                  \
        assert_true((call) < TSR_OK);                      \
        assert_contains(given.text, words);                \
        assert_string_equal(tsr_error_text(), given.text); \
        tsr_thread_error()->text[0] = '\0';                \
        error = NULL;                                      \
        assert_true((call) < TSR_OK);                      \
        assert_string_equal(tsr_error_text(), given.text); \
    } while (0)

static void files_and_cameras_name_the_file_and_the_cause(void **state)
{
    (void)state;
    tsr_image image;
    tsr_camera *camera = NULL;
    tsr_video *video = NULL;
    write_literal("cut.pgm", "P5 9 9 255 abc");
    run_ok("ffmpeg -v error -f lavfi -i testsrc=d=1 whole.mp4 && head -c 900 whole.mp4 >cut.mp4");
    assert_text(tsr_image_load("cut.pgm", NULL, &image, error), "cut.pgm: ");
    assert_text(tsr_camera_open("cut.mp4", NULL, &camera, error), "cut.mp4: ");
    assert_text(tsr_camera_open("gone.y4m", NULL, &camera, error), "No such file");
    assert_text(tsr_video_open("out.txt", 0, &video, error), "out.txt: ");
}

static void *fail_without_a_context(void *unused)
{
    assert_int_equal(tsr_convert(NULL, NULL, NULL), TSR_ERROR_INVALID);
    assert_string_equal(tsr_error_text(), "context is NULL");
    return unused;
}

static void each_thread_has_its_own(void **state)
{
    (void)state;
    tsr_context *context = NULL;
    tsr_context_params params = {sizeof params, .threads = -1};
    assert_int_equal(tsr_context_create(&params, &context), TSR_ERROR_INVALID);
    assert_contains(tsr_error_text(), "threads is -1");
    assert_int_equal(tsr_context_create(NULL, &context), TSR_OK);
    assert_int_equal(tsr_convert(context, NULL, NULL), TSR_ERROR_INVALID);
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, fail_without_a_context, NULL), 0);
    assert_int_equal(pthread_join(other, NULL), 0);
    assert_string_equal(tsr_error_text(), "source is NULL");
    assert_string_equal(tsr_last_error(context), "source is NULL");
    tsr_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_and_cameras_name_the_file_and_the_cause),
        cmocka_unit_test(each_thread_has_its_own),
    };
    return run_in_scratch_folder(tests);
}
