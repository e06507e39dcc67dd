/* The options that set up a camera. */
#include "board/cli/command.h"

#include <string.h>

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

void add_camera_options(tsr_camera_params *params)
{
    const cli_option options[] = {
        {"size", "WxH", "the size of a camera or the scene, 1 to 65535 a side",
         .parse = parse_size},
        {"fps", "N", "the frame rate of a camera or the scene", .parse = parse_fps},
        {"exposure", "MICROSECONDS", "of a camera; automatic unless given",
         .integer = &params->exposure_us, .least = 1, .most = INT32_MAX},
        {"gain", "FACTOR", "of a camera; automatic unless given", .real = &params->gain, .least = 1,
         .most = 1e6},
        {0}};
    static cli_option table[COUNT_OF(options)];
    wishes = params;
    add_options(memcpy(table, options, sizeof table));
}

/* Otherwise a setting that the source lacks would pass for done. */
void warn_of_lacking_controls(const tsr_camera_mode *mode, const char *name)
{
    const bool is_file = !mode->is_live && strcmp(mode->kind, "scene") != 0;
    const char *const lacking[] = {
        wishes->width > 0 && is_file ? "size" : NULL,
        wishes->fps > 0 && mode->is_live && mode->fps == 0 ? "frame rate" : NULL,
        wishes->exposure_us > 0 && mode->exposure_us == 0 ? "exposure" : NULL,
        wishes->gain > 0 && mode->gain == 0 ? "gain" : NULL};
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        if (lacking[i])
            fprintf(stderr, "tarsier: %s has no %s to set; going on without\n", name, lacking[i]);
}
