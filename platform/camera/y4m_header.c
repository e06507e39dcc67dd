#include "platform/camera/y4m_header.h"
#include "platform/camera/color_space.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The kinds of 4:2:0 differ only in where chroma samples sit, by less than a pixel. */
static const tsr_y4m_layout layouts[] = {
    {"420", TSR_I420, 2, 2, 3, 8},       {"420jpeg", TSR_I420, 2, 2, 3, 8},
    {"420mpeg2", TSR_I420, 2, 2, 3, 8},  {"420paldv", TSR_I420, 2, 2, 3, 8},
    {"411", TSR_I420, 4, 1, 3, 8},       {"422", TSR_I420, 2, 1, 3, 8},
    {"444", TSR_I420, 1, 1, 3, 8},       {"444alpha", TSR_I420, 1, 1, 4, 8},
    {"mono", TSR_GRAY8, 1, 1, 1, 8},     {"mono9", TSR_GRAY16, 1, 1, 1, 9},
    {"mono10", TSR_GRAY16, 1, 1, 1, 10}, {"mono12", TSR_GRAY16, 1, 1, 1, 12},
    {"mono14", TSR_GRAY16, 1, 1, 1, 14}, {"mono16", TSR_GRAY16, 1, 1, 1, 16},
};

static tsr_status parse_layout(const char *tag, tsr_y4m_layout *layout, tsr_error *error)
{
    for (size_t i = 0; i < sizeof layouts / sizeof layouts[0]; i++) {
        if (strcasecmp(tag, layouts[i].tag) == 0) {
            *layout = layouts[i];
            return TSR_OK;
        }
    }
    return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                         "Y4M of the kind C%.20s cannot be read; give ffmpeg -pix_fmt yuv420p",
                         tag);
}

/* 0 unless the text is a number and nothing else. */
static int64_t parse_side(const char *text)
{
    char *end = NULL;
    int64_t side = strtoll(text, &end, 10);
    return *end ? 0 : side;
}

static double parse_rate(const char *text)
{
    char *end = NULL;
    double frames = (double)strtoll(text, &end, 10);
    double seconds = *end == ':' ? (double)strtoll(end + 1, NULL, 10) : 0;
    double fps = seconds > 0 ? frames / seconds : 0;
    return fps >= 1e-3 && fps <= 1e6 ? fps : 0;
}

tsr_status tsr_y4m_parse_header(char *fields, uint64_t max_pixels, tsr_y4m_header *header,
                                tsr_error *error)
{
    int64_t width = 0;
    int64_t height = 0;
    const char *tag = "420";
    bool is_full = false;
    bool says_bt601 = false;
    bool says_bt709 = false;
    char *rest = NULL;
    *header = (tsr_y4m_header){.is_from_gstreamer = strncmp(fields, " C4", 3) == 0};
    for (char *field = strtok_r(fields, " \n", &rest); field;
         field = strtok_r(NULL, " \n", &rest)) {
        if (field[0] == 'W')
            width = parse_side(field + 1);
        else if (field[0] == 'H')
            height = parse_side(field + 1);
        else if (field[0] == 'F')
            header->fps = parse_rate(field + 1);
        else if (field[0] == 'C')
            tag = field + 1;
        else if (strcasecmp(field, "XCOLORRANGE=FULL") == 0)
            is_full = true;
        else if (strcasecmp(field, "XCOLORRANGE=LIMITED") == 0)
            header->says_limited = true;
        else if (strcasecmp(field, TSR_Y4M_BT601_FIELD) == 0)
            says_bt601 = true;
        else if (strcasecmp(field, TSR_Y4M_BT709_FIELD) == 0)
            says_bt709 = true;
    }
    header->color_space =
        tsr_color_space_of(says_bt709 || (!says_bt601 && tsr_usually_bt709(height)), is_full);
    tsr_status status = tsr_check_picture_size(width, height, max_pixels, error);
    if (status != TSR_OK)
        return status;
    header->width = (int32_t)width;
    header->height = (int32_t)height;
    return parse_layout(tag, &header->layout, error);
}
