#include "platform/camera/pixel_formats.h"

#include <linux/videodev2.h>

/* Spelt out, since the headers of older boards lack some of the names. */
#define CODE v4l2_fourcc

/* libcamera names RGB channels from the top of a little-endian word: RG24 is B, G, R in memory. */
const tsr_pixel_format tsr_pixel_formats[TSR_PIXEL_FORMAT_COUNT] = {
    {CODE('N', 'V', '1', '2'), CODE('N', 'V', '1', '2'), .format = TSR_NV12},
    {CODE('N', 'M', '1', '2'), 0, .format = TSR_NV12},
    {CODE('Y', 'U', '1', '2'), CODE('Y', 'U', '1', '2'), .format = TSR_I420},
    {CODE('Y', 'M', '1', '2'), 0, .format = TSR_I420},
    {CODE('N', 'V', '2', '1'), CODE('N', 'V', '2', '1'), .format = TSR_NV21},
    {CODE('N', 'M', '2', '1'), 0, .format = TSR_NV21},
    {CODE('Y', 'V', '1', '2'), CODE('Y', 'V', '1', '2'), .format = TSR_I420, .v_before_u = true},
    {CODE('Y', 'M', '2', '1'), 0, .format = TSR_I420, .v_before_u = true},
    {CODE('Y', 'U', 'Y', 'V'), CODE('Y', 'U', 'Y', 'V'), .format = TSR_YUYV},
    {CODE('U', 'Y', 'V', 'Y'), CODE('U', 'Y', 'V', 'Y'), .format = TSR_UYVY},
    {CODE('R', 'G', 'B', '3'), CODE('B', 'G', '2', '4'), .format = TSR_RGB},
    {CODE('B', 'G', 'R', '3'), CODE('R', 'G', '2', '4'), .format = TSR_BGR},
    {CODE('A', 'B', '2', '4'), CODE('A', 'B', '2', '4'), .format = TSR_RGBA},
    {CODE('X', 'B', '2', '4'), CODE('X', 'B', '2', '4'), .format = TSR_RGBA},
    {CODE('A', 'R', '2', '4'), CODE('A', 'R', '2', '4'), .format = TSR_BGRA},
    {CODE('X', 'R', '2', '4'), CODE('X', 'R', '2', '4'), .format = TSR_BGRA},
    {CODE('G', 'R', 'E', 'Y'), CODE('R', '8', ' ', ' '), .format = TSR_GRAY8},
    {CODE('M', 'J', 'P', 'G'), CODE('M', 'J', 'P', 'G'), .format = TSR_RGB, .is_jpeg = true},
    {CODE('J', 'P', 'E', 'G'), 0, .format = TSR_RGB, .is_jpeg = true},
    {CODE('Y', '1', '6', ' '), CODE('R', '1', '6', ' '), .format = TSR_GRAY16},
    {CODE('Y', '1', '4', ' '), 0, .format = TSR_GRAY16, .unused_bits = 2},
    {CODE('Y', '1', '2', ' '), CODE('R', '1', '2', ' '), .format = TSR_GRAY16, .unused_bits = 4},
    {CODE('Y', '1', '0', ' '), CODE('R', '1', '0', ' '), .format = TSR_GRAY16, .unused_bits = 6},
};
