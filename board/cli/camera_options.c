/* The options that set up a camera. */
#include "board/cli/command.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static tsr_camera_params *wishes;

static bool parse_size(const char *text)
{
    return parse_size_option(text, &wishes->width, &wishes->height);
}

static bool parse_fps(const char *text)
{
    double fraction[2] = {0, 1};
    if (!parse_numbers(text, strchr(text, '/') ? "/" : "", fraction) || fraction[1] <= 0)
        return false;
    wishes->fps = fraction[0] / fraction[1];
    return fraction[0] > 0;
}

/* "auto", "lock", or a number of at least `least`. */
static bool parse_control(const char *text, double least, double *value)
{
    const bool is_lock = strcasecmp(text, "lock") == 0;
    *value = is_lock ? TSR_CAMERA_LOCK : 0;
    return is_lock || strcasecmp(text, "auto") == 0 ||
           (parse_numbers(text, "", value) && *value >= least);
}

static bool parse_focus(const char *text)
{
    double metres = TSR_CAMERA_INFINITY;
    if (strcasecmp(text, "infinity") != 0 && !parse_control(text, 0.01, &metres))
        return false;
    wishes->focus_m = (float)fmin(metres, TSR_CAMERA_INFINITY);
    return true;
}

static bool parse_white_balance(const char *text)
{
    double kelvin = 0;
    if (!parse_control(text, 1000, &kelvin) || kelvin > 100000)
        return false;
    wishes->white_balance_k = (int32_t)kelvin;
    return true;
}

static bool parse_sensor_mode(const char *text)
{
    int32_t numbers[3] = {0};
    const bool has_bits = strchr(text, ':');
    if (!parse_integers(text, has_bits ? "x:" : "x", numbers))
        return false;
    wishes->sensor_width = numbers[0];
    wishes->sensor_height = numbers[1];
    wishes->sensor_bits = numbers[2];
    return numbers[0] > 0 && numbers[1] > 0 && (!has_bits || numbers[2] > 0);
}

void add_camera_options(tsr_camera_params *params)
{
    const cli_option options[] = {
        {"size", "WxH", "the size of a camera or the scene, 1 to 65535 a side", .parse = parse_size,
         .is_fixed = true},
        {"fps", "N", "the frame rate of a camera or the scene", .parse = parse_fps,
         PARSED_INTO(params->fps)},
        {"exposure", "MICROSECONDS", "automatic unless given", .integer = &params->exposure_us,
         .least = 1, .most = INT32_MAX, .slider = {100, 66000, 100}},
        {"gain", "FACTOR", "automatic unless given", .real = &params->gain, .least = 1, .most = 1e6,
         .slider = {1, 16, 0.1}},
        {"focus", "auto|lock|infinity|METRES", "from 0.01 metres", .parse = parse_focus,
         PARSED_INTO(params->focus_m), .slider = {0.1, 3, 0.01}},
        {"white-balance", "auto|lock|KELVIN", "1000 to 100000 kelvin", .parse = parse_white_balance,
         PARSED_INTO(params->white_balance_k), .slider = {2000, 10000, 50}},
        {"sensor-mode", "WxH[:BITS]", "of a camera module; the widest view unless given",
         .parse = parse_sensor_mode, .is_fixed = true},
        {0}};
    static cli_option table[COUNT_OF(options)];
    wishes = params;
    add_options(memcpy(table, options, sizeof table));
}

bool is_idle_camera_option(const cli_job *job, const char *name)
{
    static const char *const of_sensors[] = {"fps", "exposure", "gain", "focus", "white-balance"};
    for (size_t i = 0; i < COUNT_OF(of_sensors); i++)
        if (strcmp(name, of_sensors[i]) == 0)
            return !job->mode->is_live || strcmp(job->mode->kind, "scene") == 0;
    return strcmp(name, "flip") == 0 && job->mode->is_still && job->is_piped;
}

tsr_format gray_work_format(const cli_job *job)
{
    return job->output || job->serve_address ? TSR_I420 : TSR_GRAY8;
}

const char *lacking_control(const tsr_camera_mode *mode, size_t index)
{
    const bool is_file = !mode->is_live && strcmp(mode->kind, "scene") != 0;
    const char *const lacking[] = {
        wishes->width > 0 && is_file ? "size" : NULL,
        wishes->fps > 0 && mode->is_live && mode->fps == 0 ? "frame rate" : NULL,
        wishes->exposure_us > 0 && mode->exposure_us == 0 ? "exposure" : NULL,
        wishes->gain > 0 && mode->gain == 0 ? "gain" : NULL,
        wishes->focus_m != 0 && option_given("focus") && mode->focus_m == 0 ? "focus" : NULL,
        wishes->white_balance_k != 0 && mode->white_balance_k == 0 ? "white balance" : NULL,
        wishes->white_balance_k > 0 && mode->white_balance_k < 0 ? "colour temperature" : NULL,
        wishes->sensor_width > 0 && mode->sensor_width == 0 ? "sensor mode" : NULL};
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        if (lacking[i] && index-- == 0)
            return lacking[i];
    return NULL;
}

/* Otherwise a setting that the source lacks would pass for done. */
void warn_of_lacking_controls(const tsr_camera_mode *mode, const char *name)
{
    const char *control = NULL;
    for (size_t i = 0; (control = lacking_control(mode, i)); i++)
        fprintf(stderr, "tarsier: %s has no %s to set; going on without\n", name, control);
}
