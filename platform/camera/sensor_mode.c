#include "platform/camera/sensor_mode.h"

#include "platform/common/errors.h"

#include <stdio.h>
#include <string.h>

enum {
    USUAL_WIDTH = 800, /* that of libcamera's preview */
    USUAL_FPS = 30
};

/* What counts against a mode, in order of weight. */
enum {
    MISSING_WISHED_FPS,
    LOST_VIEW,
    ENLARGEMENT,
    MISSING_USUAL_FPS,
    PIXELS,
    MISSING_BITS,
    COST_COUNT
};

typedef struct costs {
    double of[COST_COUNT];
} costs;

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static double missing_fps(const tsr_sensor_mode *mode, double fps)
{
    return mode->most_fps > 0 ? larger(0, fps * 0.99 - mode->most_fps) : 0; /* 29.97 is 30 */
}

static void fill_in_size(const tsr_sensor_mode *mode, tsr_camera_params *wishes)
{
    if (wishes->width)
        return;
    wishes->width = mode->width < USUAL_WIDTH ? mode->width : USUAL_WIDTH;
    wishes->height = 2 * (int32_t)(0.5 * wishes->width * mode->height / mode->width + 0.5);
}

static costs costs_of(const tsr_sensor_mode *mode, tsr_camera_params wishes)
{
    /* The image processor crops the mode to the shape of the output, and scales that. */
    double scale = 0, share = 1;
    if (wishes.width) {
        scale = larger((double)wishes.width / mode->width, (double)wishes.height / mode->height);
        share = wishes.width / (scale * mode->width) * wishes.height / (scale * mode->height);
    }
    return (costs){{[MISSING_WISHED_FPS] = missing_fps(mode, wishes.fps),
                    [LOST_VIEW] = -share * mode->view_width * mode->view_height,
                    [ENLARGEMENT] = larger(scale, 1),
                    [MISSING_USUAL_FPS] = wishes.fps > 0 ? 0 : missing_fps(mode, USUAL_FPS),
                    [PIXELS] = (double)mode->width * mode->height,
                    [MISSING_BITS] = -mode->bits}};
}

/* Costs within 2% are equal: binning often leaves out a few rows or columns. */
static bool is_better(costs a, costs b)
{
    for (int i = 0; i < COST_COUNT; i++) {
        const double margin = 0.02 * larger(b.of[i], -b.of[i]);
        if (a.of[i] < b.of[i] - margin || a.of[i] > b.of[i] + margin)
            return a.of[i] < b.of[i];
    }
    return false;
}

static bool is_allowed(const tsr_sensor_mode *mode, const tsr_camera_params *wishes)
{
    return !wishes->sensor_width ||
           (mode->width == wishes->sensor_width && mode->height == wishes->sensor_height &&
            (!wishes->sensor_bits || mode->bits == wishes->sensor_bits));
}

static tsr_status no_such_mode(const tsr_sensor_mode *modes, int count, tsr_error *error)
{
    char list[sizeof error->text] = "";
    for (int i = 0; i < count; i++) {
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s%dx%d:%d (%.0f fps)", i ? ", " : "",
                       modes[i].width, modes[i].height, modes[i].bits, modes[i].most_fps);
    }
    return tsr_error_set(error, TSR_ERROR_INVALID, "the sensor has no such mode; it has %s", list);
}

tsr_status tsr_choose_sensor_mode(const tsr_sensor_mode *modes, int count,
                                  tsr_camera_params *wishes, tsr_sensor_mode *chosen,
                                  tsr_error *error)
{
    const tsr_sensor_mode *best = NULL;
    for (const tsr_sensor_mode *mode = modes; mode < modes + count; mode++)
        if (is_allowed(mode, wishes) &&
            (!best || is_better(costs_of(mode, *wishes), costs_of(best, *wishes))))
            best = mode;
    if (!best)
        return no_such_mode(modes, count, error);
    *chosen = *best;
    fill_in_size(best, wishes);
    return TSR_OK;
}
