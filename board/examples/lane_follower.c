/* Prints the lines on both sides of the lane ahead, each from the bottom row to the far end, and
 * how many pixels right of the lane's centre the camera is.
 *
 *   lane_follower [SOURCE [OVERLAYS]]    such as camera (the default) or road.jpg, and out%03d.png
 *   ffmpeg -i drive.mp4 -pix_fmt yuv420p -f yuv4mpegpipe - | lane_follower - */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <tarsier/camera.h>
#include <tarsier/tarsier.h>

enum {
    FAR_PERCENT = 62,   /* of the height: a little below the horizon */
    LEAST_CONTRAST = 60 /* in grey levels, between paint and the darkest of the road */
};

static tsr_context *context;
static tsr_image road, gray, paint, overlay;

static void check(tsr_status status)
{
    if (status >= TSR_OK)
        return;
    fprintf(stderr, "%s\n", tsr_error_text());
    exit(EXIT_FAILURE);
}

/* Marks the middle of each stretch of paint, so that a thick line votes for one direction. */
static void find_paint(const tsr_image *image, int32_t far)
{
    tsr_minmax_params on_road = TSR_MINMAX_DEFAULTS;
    on_road.mask = &road;
    tsr_extremes levels;
    check(tsr_convert(context, image, &gray));
    check(tsr_minmax(context, &gray, &on_road, &levels, NULL, NULL));
    tsr_in_range_params bright = TSR_IN_RANGE_DEFAULTS;
    bright.low[0] =
        (int32_t)fmin(levels.min + fmax((levels.max - levels.min) / 2, LEAST_CONTRAST), 255);
    bright.mask = &road;
    check(tsr_in_range(context, &gray, &bright, &paint));
    for (int32_t y = far; y < paint.height; y++) {
        uint8_t *row = tsr_row(tsr_iterate(&paint), y);
        for (int32_t x = 0; x < paint.width; x++) {
            const int32_t start = x;
            while (x < paint.width && row[x])
                row[x++] = 0;
            if (x > start && x - start < paint.width / 16) /* anything wider is no line */
                row[(start + x - 1) / 2] = 255;
        }
    }
}

/* Prints and draws the strongest line that leans by `degrees`, give or take 20. Gives its x in the
 * bottom row, or NaN if there is none. */
static float follow_line(const char *side, float degrees, int32_t far)
{
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    params.min_votes = 3 + paint.height / 60;
    params.min_distance = 0; /* the strongest peak, however faint */
    params.rho_step = fmaxf((float)paint.width / 320, 1);
    params.theta_step = TSR_DEGREE / 2;
    params.min_theta = (degrees - 20) * TSR_DEGREE;
    params.max_theta = (degrees + 20) * TSR_DEGREE;
    tsr_line line;
    tsr_count count;
    check(tsr_hough_lines(context, &paint, &params, &line, 1, &count));
    if (count.stored == 0) {
        printf(" %s none;", side);
        return NAN;
    }
    const float slope = -tanf(line.theta), top_x = line.rho / cosf(line.theta);
    const float near_x = top_x + slope * (float)(paint.height - 1);
    const tsr_position from = {near_x, (float)(paint.height - 1)};
    const tsr_position to = {top_x + slope * (float)far, (float)far};
    const tsr_draw_params pen = {sizeof pen, .thickness = 4};
    printf(" %s %.1f,%d to %.1f,%d;", side, (double)from.x, paint.height - 1, (double)to.x, far);
    if (overlay.width > 0)
        check(tsr_draw_line(context, &overlay, from, to, tsr_color_hex(0xff0000), &pen));
    return near_x;
}

static void follow_lane(const tsr_frame *frame, int32_t far, const char *overlays)
{
    if (overlays)
        check(tsr_convert(context, &frame->image, &overlay));
    find_paint(&frame->image, far);
    printf("frame %" PRIu64 ":", frame->sequence);
    const float left = follow_line("left", 45, far);
    const float right = follow_line("right", 135, far);
    if (left < right)
        printf(" offset %+.1f\n", (double)((float)(paint.width - 1) - left - right) / 2);
    else
        printf(" offset none\n");
    fflush(stdout);
    char path[4096];
    if (overlays && tsr_numbered_path(overlays, frame->sequence, path, sizeof path))
        check(tsr_image_save(path, &overlay, NULL));
}

int main(int argc, char **argv)
{
    char path[4000];
    if (argc > 3 || (argc > 2 && !tsr_numbered_path(argv[2], 0, path, sizeof path))) {
        fprintf(stderr, "usage: lane_follower [SOURCE [OVERLAYS, like out%%03d.png]]\n");
        return 2;
    }
    tsr_camera *camera = NULL;
    check(tsr_context_create(NULL, &context));
    check(tsr_camera_open(argc > 1 ? argv[1] : "camera", NULL, &camera, NULL));
    const int32_t width = tsr_camera_granted(camera)->width;
    const int32_t height = tsr_camera_granted(camera)->height;
    tsr_image *const images[] = {&road, &gray, &paint, &overlay};
    for (int i = 0; i < (argc > 2 ? 4 : 3); i++)
        check(tsr_image_allocate(width, height, i < 3 ? TSR_GRAY8 : TSR_RGB, images[i], NULL));
    const int32_t far = height * FAR_PERCENT / 100;
    const tsr_point ahead[] = {
        {width / 20, height}, {width * 2 / 5, far}, {width * 3 / 5, far}, {width, height}};
    check(tsr_polygon_mask(context, ahead, 4, NULL, &road));

    const tsr_frame *frame = NULL;
    tsr_status status = TSR_OK;
    while ((status = tsr_camera_acquire(camera, TSR_WAIT_FOREVER, &frame, NULL)) == TSR_OK) {
        follow_lane(frame, far, argc > 2 ? argv[2] : NULL);
        tsr_camera_release(camera, frame);
    }
    check(status);
    for (int i = 0; i < 4; i++)
        tsr_image_free(images[i]);
    tsr_camera_close(camera);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
