/* A thermal alarm: lists what is warmer than the scene, and can record it in colour.
 *   hot_spots SOURCE [RISE [VIDEO]]    a camera, Y4M video or pictures, in 16-bit grey
 * RISE counts from the median, in the camera's units: 500, the default, is 5 K on a Lepton. */
#include <stdlib.h>
#include <tarsier/camera.h>
#include <tarsier/tarsier.h>
#include <tarsier/video.h>
#include <unistd.h>

static tsr_context *context;
static tsr_auto_range *steady;
static tsr_image bytes, picture;

static void fail(const char *cause)
{
    fprintf(stderr, "%s\n", cause);
    exit(EXIT_FAILURE); /* the frames so far still play */
}

static tsr_status check(tsr_status status)
{
    if (status < TSR_OK)
        fail(tsr_error_text());
    return status;
}

static void paint(const tsr_image *heat)
{
    tsr_value_range range;
    check(tsr_auto_range_update(context, steady, heat, 1, NULL, &range));
    const tsr_stretch_params ends = {sizeof ends, range.low, range.high};
    check(tsr_stretch(context, heat, &ends, &bytes));
    check(tsr_color_map(context, &bytes, NULL, &picture));
}

static void find_spots(const tsr_frame *frame, double rise)
{
    double median = 0;
    check(tsr_percentiles(context, &frame->image, NULL, (const double[]){50}, 1, &median));
    tsr_in_range_params hot = TSR_IN_RANGE_DEFAULTS;
    hot.low[0] = (int32_t)(median + rise < UINT16_MAX ? median + rise : UINT16_MAX);
    check(tsr_in_range(context, &frame->image, &hot, &bytes));
    const tsr_components_params params = {sizeof params, .min_area = 5}; /* no stuck pixels */
    tsr_blob spots[32];
    tsr_count count;
    check(tsr_components(context, &bytes, &params, spots, 32, &count, NULL));
    printf("frame %llu: %s", (unsigned long long)frame->sequence, count.stored ? "ALARM" : "clear");
    for (const tsr_blob *spot = spots; spot < spots + count.stored; spot++) {
        const tsr_window at = spot->box, around = {at.x0 - 3, at.y0 - 3, at.x1 + 3, at.y1 + 3};
        tsr_image box;
        tsr_extremes values;
        check(tsr_image_view(&frame->image, at, &box, NULL));
        check(tsr_minmax(context, &box, NULL, &values, NULL, NULL));
        printf("; +%.0f at %.1f,%.1f", values.max - median, spot->x, spot->y);
        check(tsr_draw_box(context, &picture, around, tsr_color_hex(0x00FFFF), NULL));
    }
    puts(count.more ? "; and more" : "");
    fflush(stdout);
}

int main(int argc, char **argv)
{
    char *rest = NULL;
    const double rise = argc > 2 ? strtod(argv[2], &rest) : 500;
    if (argc < 2 || argc > 4 || !(rise >= 1) || (rest && *rest))
        fail("usage: hot_spots SOURCE [RISE [VIDEO]]");
    if (argc > 3 && access(argv[3], F_OK) == 0) /* it may be the source, or the last alarm */
        fail("the video exists already; give it another name");
    tsr_camera *camera = NULL;
    tsr_camera_params wishes = TSR_CAMERA_DEFAULTS;
    wishes.format = TSR_GRAY16;
    check(tsr_camera_open(argv[1], &wishes, &camera, NULL));
    const tsr_camera_mode *mode = tsr_camera_granted(camera);
    if (mode->format != TSR_GRAY16)
        fail("the source does not give 16-bit grey");
    check(tsr_context_create(NULL, &context));
    check(tsr_auto_range_create(context, &steady));
    check(tsr_image_allocate(mode->width, mode->height, TSR_GRAY8, &bytes, NULL));
    check(tsr_image_allocate(mode->width, mode->height, TSR_RGB, &picture, NULL));
    tsr_video *video = NULL;
    if (argc > 3)
        check(tsr_video_open(argv[3], mode->fps, &video, NULL));
    const tsr_frame *frame = NULL;
    while (check(tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL)) != TSR_END) {
        paint(&frame->image);
        find_spots(frame, rise);
        if (video)
            check(tsr_video_write_at(video, &picture, frame->timestamp_ns, NULL));
        tsr_camera_release(camera, frame);
    }
    if (video)
        check(tsr_video_commit(video, NULL));
    tsr_camera_close(camera);
    tsr_image_free(&bytes);
    tsr_image_free(&picture);
    tsr_auto_range_destroy(steady);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
