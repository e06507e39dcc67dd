/* Each allocation fails in turn while files are read and written, also those of the C library and
 * of the codecs. For that this program has a malloc() of its own, which rules out sanitizers. */
#include "tests/io/makers.h"
#include "tests/support/images.h"
#include "tests/support/models.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/camera.h>
#include <tarsier/draft.h>
#include <tarsier/events.h>
#include <tarsier/lens_file.h>
#include <tarsier/video.h>

enum {
    NEVER = -1
};

static struct ledger {
    long calls, failing_call, live;
} book = {0, NEVER, 0};

/* Labels give the functions their reserved names. */
#define EXPORTED __attribute__((visibility("default")))
void *system_realloc(void *memory, size_t bytes) __asm__("__libc_realloc");
void system_free(void *memory) __asm__("__libc_free");
EXPORTED void *rationed_realloc(void *memory, size_t bytes) __asm__("realloc");
EXPORTED void *rationed_malloc(size_t bytes) __asm__("malloc");
EXPORTED void *rationed_calloc(size_t count, size_t bytes) __asm__("calloc");
EXPORTED void rationed_free(void *memory) __asm__("free");

void *rationed_realloc(void *memory, size_t bytes)
{
    if (book.calls++ == book.failing_call) {
        errno = ENOMEM;
        return NULL;
    }
    book.live += !memory;
    return system_realloc(memory, bytes);
}

void *rationed_malloc(size_t bytes)
{
    return rationed_realloc(NULL, bytes);
}

void *rationed_calloc(size_t count, size_t bytes)
{
    void *memory = rationed_realloc(NULL, count * bytes);
    return memory ? memset(memory, 0, count * bytes) : NULL;
}

void rationed_free(void *memory)
{
    book.live -= memory != NULL;
    system_free(memory);
}

static tsr_error error;
static tsr_image picture;
static tsr_context *context;
static tsr_model *model;
static uint64_t digest_of_loaded;

typedef tsr_status (*file_task)(const char *path);

static tsr_status save_picture(const char *path)
{
    return tsr_image_save(path, &picture, &error);
}

static tsr_status save_model(const char *path)
{
    return tsr_model_save(path, model, &error);
}

static tsr_status save_video(const char *path)
{
    tsr_video *video = NULL;
    tsr_status status = tsr_video_open(path, 25, &video, &error);
    for (int i = 0; i < 2 && status == TSR_OK; i++)
        status = tsr_video_write(video, &picture, &error);
    if (status == TSR_OK)
        return tsr_video_commit(video, &error);
    tsr_video_discard(video);
    return status;
}

/* The frames come faster than the recorder expects, so its ring grows. */
static tsr_status record_events(const char *pattern)
{
    const tsr_event_recorder_params params = {sizeof params, 1, 1, 1};
    tsr_event_recorder *recorder = NULL;
    tsr_status status = tsr_event_recorder_create(pattern, &params, &recorder, &error);
    for (int i = 1; i <= 3 && status == TSR_OK; i++)
        status = tsr_event_recorder_update(recorder, &picture, i == 3, i, &error);
    if (status == TSR_OK)
        status = tsr_event_recorder_finish(recorder, &error);
    tsr_event_recorder_destroy(recorder);
    return status;
}

/* A recording that ends early. It stays beside the older file, whose place it takes here. */
static tsr_status salvage_video(const char *path)
{
    tsr_video *video = NULL;
    tsr_status status = tsr_video_open(path, 25, &video, &error);
    if (status == TSR_OK)
        status = tsr_video_write_at(video, &picture, 1000, &error);
    if (status != TSR_OK) {
        tsr_video_discard(video);
        return status;
    }
    char kept[64];
    status = tsr_video_salvage(video, kept, sizeof kept, &error);
    assert_int_equal(rename(kept, path), 0);
    return status;
}

static tsr_status save_through_draft(const char *path)
{
    tsr_output *output = NULL;
    const tsr_status status = tsr_output_open_draft(path, TSR_DRAFT_IN_PLACE, &output, &error);
    if (status != TSR_OK)
        return status;
    fputs("new", tsr_output_stream(output));
    return tsr_output_commit(output, &error);
}

static tsr_status load_details(const char *path)
{
    tsr_file_details *details = NULL;
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.details = &details;
    tsr_image image = {0};
    const tsr_status status = tsr_image_load(path, &params, &image, &error);
    if (status == TSR_OK)
        digest_of_loaded =
            image_digest(&image) +
            image_digest(details->alpha.width ? &details->alpha : &details->deep_color[2]);
    tsr_file_details_free(details);
    tsr_image_free(&image);
    return status;
}

static tsr_status load_model(const char *path)
{
    tsr_model *loaded = NULL;
    const tsr_status status = tsr_model_load(context, path, &loaded, &error);
    digest_of_loaded += loaded ? tsr_model_checksum(loaded) : 0;
    tsr_model_destroy(loaded);
    return status;
}

static tsr_status save_lens(const char *path)
{
    const tsr_lens lens = {640, 480, .fx = 500, .fy = 501, .distortion = {-0.25}};
    return tsr_lens_save(path, &lens, NULL, &error);
}

static tsr_status load_lens(const char *path)
{
    tsr_lens lens = {0};
    const tsr_status status = tsr_lens_load(path, NULL, &lens, NULL, &error);
    digest_of_loaded += digest(lens.distortion, sizeof lens.distortion) + (uint64_t)lens.width;
    return status;
}

/* The second frame is flipped. */
static tsr_status load_frames(const char *name)
{
    tsr_camera_params params = TSR_CAMERA_DEFAULTS;
    params.width = params.height = 16;
    tsr_camera *camera = NULL;
    tsr_status status = tsr_camera_open(name, &params, &camera, &error);
    for (int i = 0; i < 2 && status == TSR_OK; i++) {
        const tsr_frame *frame = NULL;
        status = tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, &error);
        digest_of_loaded += frame ? image_digest(&frame->image) : 0;
        tsr_camera_release(camera, frame);
        params.flip = TSR_CAMERA_FLIP_HV;
        if (status == TSR_OK)
            status = tsr_camera_adjust(camera, &params, &error);
    }
    tsr_camera_close(camera);
    return status == TSR_END ? TSR_OK : status;
}

/* An error must name memory as its cause. The C library may also do without a buffer. */
static tsr_status run_short(file_task task, const char *path, long failing_call)
{
    digest_of_loaded = 0;
    book = (struct ledger){0, failing_call, 0};
    const tsr_status status = task(path);
    book.failing_call = NEVER;
    const long leaked = book.live;
    if (leaked ||
        (status != TSR_OK && (status != TSR_ERROR_MEMORY || !strstr(error.text, "memory"))))
        fail_msg("%s, allocation %ld: %ld leaked; %s: %s", path, failing_call, leaked,
                 tsr_status_text(status), status == TSR_OK ? "" : error.text);
    return status;
}

/* A first run lets the libraries make what they keep for good. */
static long count_allocations(file_task task, const char *path)
{
    assert_int_equal(task(path), TSR_OK);
    assert_int_equal(run_short(task, path, NEVER), TSR_OK);
    assert_true(book.calls > 0);
    return book.calls;
}

static void check_loading(file_task load, const char *path)
{
    const long allocations = count_allocations(load, path);
    const uint64_t expected = digest_of_loaded;
    for (long call = 0; call < allocations; call++)
        if (run_short(load, path, call) == TSR_OK && digest_of_loaded != expected)
            fail_msg("%s is misread when allocation %ld fails", path, call);
}

static uint64_t digest_of_file(const char *path)
{
    size_t count = 0;
    char *bytes = read_file(path, &count);
    const uint64_t result = digest(bytes, count);
    free(bytes);
    return result;
}

/* Leaves the file whole. */
static void check_saving(file_task save, const char *path)
{
    const long allocations = count_allocations(save, path);
    const uint64_t whole = digest_of_file(path);
    for (long call = 0; call <= allocations; call++) {
        write_literal(path, "old");
        if (run_short(save, path, call) == TSR_OK)
            assert_int_equal(digest_of_file(path), whole);
        else
            assert_file_holds(path, "old");
        assert_int_equal(count_files(".tarsier*") + count_files("*.partial*"), 0);
    }
}

static void pictures_and_video(void **state)
{
    (void)state;
    static const char *const paths[] = {"a.png",  "a.jpg", "a.ppm", "a.npy",
                                        "a.data", "0.ppm", "1.ppm"};
    picture = image_create(13, 7, TSR_RGB);
    image_fill_noise(&picture, &(random_state){1});
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        check_saving(save_picture, paths[i]);
        check_loading(load_frames, paths[i]);
    }
    check_saving(save_through_draft, "a.txt");
    check_saving(salvage_video, "a.y4m");
    check_saving(save_video, "a.y4m");
    check_loading(load_frames, "a.y4m");
    check_loading(record_events, "event%d.y4m");
    check_loading(load_frames, "%d.ppm");
    check_loading(load_frames, "scene");
    image_destroy(&picture);
}

static void a_turned_jpeg(void **state)
{
    (void)state;
    static const char start[] = "\xff\xd8\xff\xe1\0\x22"
                                "Exif\0\0MM\0*\0\0\0\x08"
                                "\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0";
    uint8_t pixels[] = {0, 80, 160, 240};
    tsr_image image = tsr_image_wrap(pixels, 4, 1, 0, TSR_GRAY8);
    assert_int_equal(tsr_image_save("plain.jpg", &image, &error), TSR_OK);
    size_t count = 0;
    char *plain = read_file("plain.jpg", &count);
    FILE *file = fopen("turned.jpg", "wb");
    assert_int_equal(fwrite(start, sizeof start - 1, 1, file), 1);
    assert_int_equal(fwrite(plain + 2, count - 2, 1, file), 1);
    fclose(file);
    free(plain);
    assert_int_equal(tsr_image_load("turned.jpg", NULL, &image, &error), TSR_OK);
    assert_int_equal(image.height, 4);
    tsr_image_free(&image);
    check_loading(load_frames, "turned.jpg");
}

static void deep_color_and_transparency(void **state)
{
    (void)state;
    static const uint16_t samples[] = {10, 20, 30, 40, 50, 60};
    write_png("deep.png", (png_kind){PNG_COLOR_TYPE_RGB, .bits = 16}, 2, 1, samples);
    write_png("alpha.png", (png_kind){PNG_COLOR_TYPE_GRAY_ALPHA, .bits = 16}, 3, 1, samples);
    write_npy("deep.npy", "<u2", "(1, 2, 3)", samples, sizeof samples);
    write_literal("deep.ppm", "P3 1 1 1023 1 500 1000\n");
    static const char *const paths[] = {"deep.png", "alpha.png", "deep.npy", "deep.ppm"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        check_loading(load_details, paths[i]);
}

static void models(void **state)
{
    (void)state;
    const tsr_context_params params = {sizeof params, .threads = 1};
    assert_int_equal(tsr_context_create(&params, &context), TSR_OK);
    model = model_random(context, MODEL_BROAD, 1, &(random_state){1});
    check_saving(save_model, "a.model");
    check_loading(load_model, "a.model");
    tsr_model_destroy(model);
    tsr_context_destroy(context);
}

static void lenses(void **state)
{
    (void)state;
    check_saving(save_lens, "a.yaml");
    check_loading(load_lens, "a.yaml");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_and_video),
        cmocka_unit_test(a_turned_jpeg),
        cmocka_unit_test(deep_color_and_transparency),
        cmocka_unit_test(models),
        cmocka_unit_test(lenses),
    };
    return run_in_scratch_folder(tests);
}
