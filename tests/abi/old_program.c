/* A program written for version 1.0, with that version's structs and defaults. The digests are of
 * what its libraries gave. Where the changelog says that a result changed, only its sense is
 * checked.
 */
#include "tests/abi/version-1.0.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

enum {
    WIDTH = 320,
    HEIGHT = 240,
    ROOM = 100 /* of each list */
};

static tsr_context *context;
static tsr_image rgb, gray, out;
static char folder[] = "/tmp/tarsier-XXXXXX";

#define assert_ok(call) assert_int_equal(call, TSR_OK)

/* A copy that ends at a closed page, so a library that touches a newer field crashes. */
static void *fenced(const void *value, size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    return memcpy(pages + page - bytes, value, bytes);
}

#define FENCED(type, initialiser) ((type *)fenced((__typeof__(type)[]){initialiser}, sizeof(type)))

static uint32_t digest(const void *bytes, size_t count)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619u;
    return hash;
}

static uint32_t digest_of(const tsr_image *image)
{
    return digest(image->planes[0].data,
                  tsr_image_bytes(image->width, image->height, image->format));
}

static tsr_image new_image(int32_t width, int32_t height, tsr_format format)
{
    tsr_image image;
    assert_ok(tsr_image_allocate(width, height, format, &image, NULL));
    return image;
}

/* Squares of many colours on ramps, with a little noise. */
static void paint(const tsr_image *picture)
{
    uint8_t *sample = picture->planes[0].data;
    for (int32_t i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        const int32_t channel = i % 3, x = i / 3 % WIDTH, y = i / 3 / WIDTH;
        const int32_t square[] = {x / 32, y / 32, channel};
        const bool is_inside = x % 32 >= 12 && y % 32 >= 12;
        const uint32_t ramp = (uint32_t)(x + channel * y) / 8;
        const uint32_t level = is_inside ? 60 + digest(square, sizeof square) % 190 : ramp;
        sample[i] = (uint8_t)(level + digest(&i, sizeof i) % 5);
    }
}

static int set_up(void **state)
{
    (void)state;
    assert_ok(tsr_context_create(FENCED(tsr_context_params, TSR_CONTEXT_DEFAULTS), &context));
    rgb = new_image(WIDTH, HEIGHT, TSR_RGB);
    gray = new_image(WIDTH, HEIGHT, TSR_GRAY8);
    out = new_image(WIDTH, HEIGHT, TSR_GRAY8);
    paint(&rgb);
    assert_ok(tsr_convert(context, &rgb, &gray));
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int tear_down(void **state)
{
    (void)state;
    tsr_image_free(&rgb);
    tsr_image_free(&gray);
    tsr_image_free(&out);
    tsr_context_destroy(context);
    return rmdir(folder);
}

static void lists_of_devices_and_errors(void **state)
{
    (void)state;
    tsr_device_info *device = FENCED(tsr_device_info, TSR_DEVICE_INFO_INIT);
    assert_ok(tsr_describe_device(TSR_BACKEND_SCALAR, 0, device));
    assert_true(device->is_cpu && device->name[0]);
    assert_int_equal(tsr_describe_device(TSR_BACKEND_SCALAR, 1, device), TSR_END);
    assert_int_equal(strtol(tsr_version(), NULL, 10), TSR_VERSION_MAJOR);

    tsr_sobel_params even = TSR_SOBEL_DEFAULTS;
    even.gradient = 4;
    assert_int_equal(tsr_sobel(context, &gray, &even, &out, &rgb), TSR_ERROR_INVALID);
    assert_non_null(strstr(tsr_last_error(context), "gradient"));
    tsr_error *error = FENCED(tsr_error, {""});
    tsr_image absent;
    assert_int_equal(tsr_image_load("absent.png", NULL, &absent, error), TSR_ERROR_IO);
    assert_non_null(strstr(error->text, "absent.png"));
}

/* For an operation from `gray` to `out`. */
#define assert_filter(function, type, defaults, expected)                \
    do {                                                                 \
        const type params = defaults;                                    \
        assert_ok(function(context, &gray, FENCED(type, params), &out)); \
        assert_int_equal(digest_of(&out), expected);                     \
    } while (0)

static void filters(void **state)
{
    (void)state;
    assert_int_equal(digest_of(&gray), 0x6445C9AA);
    assert_filter(tsr_box_blur, tsr_box_blur_params, TSR_BOX_BLUR_DEFAULTS, 0x46BF4649);
    assert_filter(tsr_gaussian_blur, tsr_gaussian_blur_params, TSR_GAUSSIAN_BLUR_DEFAULTS,
                  0xF7EE3226);
    assert_filter(tsr_erode, tsr_morphology_params, TSR_MORPHOLOGY_DEFAULTS, 0x6BF35A77);
    assert_filter(tsr_dilate, tsr_morphology_params, TSR_MORPHOLOGY_DEFAULTS, 0xDF92DE9E);
    assert_filter(tsr_canny, tsr_canny_params, TSR_CANNY_DEFAULTS, 0x5788664D);
    assert_filter(tsr_clahe, tsr_clahe_params, TSR_CLAHE_DEFAULTS, 0x7DED8C07);
    assert_filter(tsr_in_range, tsr_in_range_params, TSR_IN_RANGE_DEFAULTS, 0x8FA43915);
    assert_ok(tsr_equalize(context, &gray, &out));
    assert_int_equal(digest_of(&out), 0x890ED6DC);

    tsr_convolve_params *sharpen = FENCED(tsr_convolve_params, TSR_CONVOLVE_DEFAULTS);
    sharpen->weights = (const float[]){0, -1, 0, -1, 5, -1, 0, -1, 0};
    assert_ok(tsr_convolve(context, &gray, sharpen, &out));
    assert_int_equal(digest_of(&out), 0xDE8E246A);
}

static void geometry(void **state)
{
    (void)state;
    tsr_image half = new_image(WIDTH / 2, HEIGHT / 2, TSR_GRAY8);
    assert_ok(
        tsr_pyramid_down(context, &gray, FENCED(tsr_pyramid_params, TSR_PYRAMID_DEFAULTS), &half));
    assert_int_equal(digest_of(&half), 0x33E30452);
    assert_ok(tsr_resize(context, &gray, FENCED(tsr_resize_params, TSR_RESIZE_DEFAULTS), &half));
    for (int32_t y = 0; y < half.height; y++) {
        const uint8_t *above = tsr_row(tsr_iterate(&gray), 2 * y), *below = above + WIDTH;
        const uint8_t *row = tsr_row(tsr_iterate(&half), y);
        for (int32_t x = 0; x < WIDTH; x += 2)
            assert_true(abs(above[x] + above[x + 1] + below[x] + below[x + 1] - 4 * row[x / 2]) <=
                        4);
    }
    tsr_image_free(&half);

    const tsr_point triangle[] = {{10, 200}, {150, 20}, {330, 230}};
    assert_ok(tsr_polygon_mask(context, triangle, 3,
                               FENCED(tsr_polygon_mask_params, TSR_POLYGON_MASK_DEFAULTS), &out));
    assert_int_equal(digest_of(&out), 0xC1E94749);
}

static void gradients_and_corners(void **state)
{
    (void)state;
    tsr_image dx = new_image(WIDTH, HEIGHT, TSR_S16), dy = new_image(WIDTH, HEIGHT, TSR_S16);
    tsr_image scores = new_image(WIDTH, HEIGHT, TSR_F32);
    assert_ok(tsr_sobel(context, &gray, FENCED(tsr_sobel_params, TSR_SOBEL_DEFAULTS), &dx, &dy));
    assert_int_equal(digest_of(&dx) ^ digest_of(&dy), 0x7473E6D9);
    assert_ok(tsr_harris(context, &gray, FENCED(tsr_harris_params, TSR_HARRIS_DEFAULTS), &scores));
    assert_int_equal(digest_of(&scores), 0xC245B861);
    tsr_extremes extremes;
    assert_ok(tsr_minmax(context, &scores, FENCED(tsr_minmax_params, TSR_MINMAX_DEFAULTS),
                         &extremes, NULL, NULL));
    assert_int_equal(digest(&extremes, sizeof extremes), 0xED7DEE1E);
    tsr_image_free(&dx);
    tsr_image_free(&dy);
    tsr_image_free(&scores);

    tsr_corner corners[ROOM];
    tsr_count count;
    assert_ok(tsr_fast(context, &gray, FENCED(tsr_fast_params, TSR_FAST_DEFAULTS), corners, ROOM,
                       &count));
    assert_int_equal(digest(corners, count.stored * sizeof *corners), 0xB52B2A71);
    assert_ok(tsr_corners(context, &gray, FENCED(tsr_corners_params, TSR_CORNERS_DEFAULTS), corners,
                          ROOM, &count));
    assert_int_equal(digest(corners, count.stored * sizeof *corners), 0xEEB7B425);
    const tsr_corner best = corners[0];
    assert_ok(tsr_subpixel(context, &gray, FENCED(tsr_subpixel_params, TSR_SUBPIXEL_DEFAULTS),
                           corners, 1));
    assert_true(corners[0].score == best.score && fabsf(corners[0].x - best.x) < 5);
}

static void the_red_ball_of_the_scene(void **state)
{
    (void)state;
    tsr_camera_params *params = FENCED(tsr_camera_params, TSR_CAMERA_DEFAULTS);
    params->width = WIDTH;
    params->height = HEIGHT;
    tsr_camera *camera = NULL;
    assert_ok(tsr_camera_open("scene", params, &camera, NULL));
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    assert_string_equal(mode->kind, "scene");
    assert_true(mode->width == WIDTH && mode->format == TSR_RGB && !mode->is_live);
    const tsr_frame *frame = NULL;
    assert_ok(tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL));
    assert_true(frame->sequence == 0 && !frame->path && frame->dma_buf[2].descriptor == -1);
    const tsr_in_range_params red = {
        sizeof red, TSR_CHANNELS_HSV, {170, 150, 150}, {10, 255, 255}, NULL};
    assert_ok(tsr_in_range(context, &frame->image, &red, &out));
    tsr_camera_release(camera, frame);
    tsr_camera_close(camera);

    tsr_blob blob;
    tsr_count count;
    float x = 0, y = 0;
    assert_ok(tsr_components(context, &out, FENCED(tsr_components_params, TSR_COMPONENTS_DEFAULTS),
                             &blob, 1, &count, NULL));
    assert_ok(tsr_scene_locate(TSR_SCENE_RED_BALL, WIDTH, HEIGHT, 0, &x, &y));
    assert_true(count.stored == 1 && hypot(blob.x - (double)x, blob.y - (double)y) < 0.5);
    assert_int_equal(digest(&blob, sizeof blob), 0x881E3FD2);
}

static void lines(void **state)
{
    (void)state;
    tsr_count count;
    memset(out.planes[0].data, 0, (size_t)WIDTH * HEIGHT);
    memset((uint8_t *)tsr_row(tsr_iterate(&out), 70) + 20, 255, 200);
    tsr_line line;
    assert_ok(tsr_hough_lines(
        context, &out, FENCED(tsr_hough_lines_params, TSR_HOUGH_LINES_DEFAULTS), &line, 1, &count));
    assert_true(count.stored == 1 && line.rho == 70 && line.votes == 200);
    tsr_segment segment;
    assert_ok(tsr_hough_segments(context, &out,
                                 FENCED(tsr_hough_segments_params, TSR_HOUGH_SEGMENTS_DEFAULTS),
                                 &segment, 1, &count));
    assert_int_equal(count.stored, 1);
    assert_memory_equal(&segment, (&(tsr_segment){20, 70, 219, 70, 200}), sizeof segment);
}

/* The second view lies 3 pixels to the right and 2 lower, so everything moves the other way. */
static void flow_and_tracks(void **state)
{
    (void)state;
    tsr_tracker *tracker = NULL;
    tsr_pyramid *pyramids[2];
    tsr_track tracks[ROOM];
    tsr_count count;
    tsr_tracker_params *params = FENCED(tsr_tracker_params, TSR_TRACKER_DEFAULTS);
    params->flow = FENCED(tsr_flow_params, TSR_FLOW_DEFAULTS);
    params->margin = 20;
    assert_ok(tsr_tracker_create(context, ROOM, &tracker));
    for (int32_t i = 0; i < 2; i++) {
        tsr_image view;
        assert_ok(tsr_image_view(&gray, (tsr_window){3 * i, 2 * i, 300 + 3 * i, 200 + 2 * i}, &view,
                                 NULL));
        assert_ok(tsr_tracker_update(context, tracker, &view, params, tracks, ROOM, &count));
        assert_ok(tsr_pyramid_create(context, view.width, view.height, 3, &pyramids[i]));
        assert_ok(tsr_pyramid_build(context, &view, NULL, pyramids[i]));
    }
    assert_true(count.stored > 20);
    for (const tsr_track *track = tracks; track < tracks + 10; track++) {
        const tsr_position start = {track->previous_x, track->previous_y};
        assert_true(track->age == 1 &&
                    hypotf(track->x + 3 - start.x, track->y + 2 - start.y) < 0.2f);
        tsr_flow_result end;
        assert_ok(tsr_flow(context, pyramids[0], pyramids[1], &start, NULL, 1, params->flow, &end));
        assert_int_equal(end.outcome, TSR_FLOW_FOUND);
        assert_true(hypotf(end.x + 3 - start.x, end.y + 2 - start.y) < 0.2f);
    }
    assert_true(tsr_tracker_drop(tracker, tracks[0].id));
    tsr_tracker_destroy(tracker);
    tsr_pyramid_destroy(pyramids[0]);
    tsr_pyramid_destroy(pyramids[1]);
}

/* The file is from the `tarsier train` of version 1.0. */
static void models(void **state)
{
    (void)state;
    tsr_model *model = NULL;
    assert_ok(tsr_model_load(context, OLD_MODEL, &model, NULL));
    assert_int_equal(tsr_model_class_count(model), 5);
    tsr_classify_params *params = FENCED(tsr_classify_params, TSR_CLASSIFY_DEFAULTS);
    assert_ok(tsr_classify(context, &rgb, model, params, &out));
    assert_int_equal(digest_of(&out), 0x0A960635);
    params->reject = 3;
    assert_ok(tsr_classify(context, &rgb, model, params, &out));
    assert_int_equal(digest_of(&out), 0x3D86BEFA);
    tsr_model_destroy(model);

    assert_ok(tsr_train_from_labels(context, &rgb, &out,
                                    FENCED(tsr_train_params, TSR_TRAIN_DEFAULTS), &model));
    assert_int_equal((uint32_t)tsr_model_checksum(model), 0x608E2220);
    tsr_model_destroy(model);
}

static void pictures_and_video(void **state)
{
    (void)state;
    tsr_image loaded;
    assert_ok(tsr_image_save("a.png", &rgb, NULL));
    assert_ok(tsr_image_load("a.png", FENCED(tsr_load_params, TSR_LOAD_DEFAULTS), &loaded, NULL));
    assert_int_equal(digest_of(&loaded), digest_of(&rgb));
    tsr_image_free(&loaded);

    tsr_video *video = NULL;
    assert_ok(tsr_video_open("a.y4m", 25, &video, NULL));
    assert_ok(tsr_video_write(video, &gray, NULL));
    assert_ok(tsr_video_write(video, &gray, NULL));
    assert_ok(tsr_video_commit(video, NULL));
    tsr_camera *camera = NULL;
    const tsr_frame *frame = NULL;
    assert_ok(tsr_camera_open("a.y4m", NULL, &camera, NULL));
    for (int64_t i = 0; i < 2; i++) {
        assert_ok(tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL));
        assert_int_equal(frame->timestamp_ns, i * 40000000);
        assert_ok(tsr_convert(context, &frame->image, &out));
        assert_int_equal(digest_of(&out), digest_of(&gray));
        tsr_camera_release(camera, frame);
    }
    assert_int_equal(tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL), TSR_END);
    tsr_camera_close(camera);
    assert_true(remove("a.png") == 0 && remove("a.y4m") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_of_devices_and_errors),
        cmocka_unit_test(filters),
        cmocka_unit_test(geometry),
        cmocka_unit_test(gradients_and_corners),
        cmocka_unit_test(the_red_ball_of_the_scene),
        cmocka_unit_test(lines),
        cmocka_unit_test(flow_and_tracks),
        cmocka_unit_test(models),
        cmocka_unit_test(pictures_and_video),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
