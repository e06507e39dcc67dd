/* For kernels that read any colour format through convert_pixels.cl. */
#ifndef TARSIER_CL_CONVERT_H
#define TARSIER_CL_CONVERT_H

#include "cl/runtime/call.h"

/* The luma's gain and offset, then the chroma's two gains for each channel. */
static inline cl_int8 tsr_cl_gains_of(const tsr_conversion *conversion)
{
    cl_int8 gains = {{conversion->luma_gain, conversion->luma_offset}};
    for (int32_t i = 0; i < 6; i++)
        gains.s[2 + i] = conversion->chroma[i / 2][i % 2];
    return gains;
}

/* What a kernel declares as SOURCE_ARGUMENTS. */
#define TSR_CL_SOURCE(image, conversion, gains)                             \
    TSR_CL_PLANE(image, 0), TSR_CL_PLANE(image, 1), TSR_CL_PLANE(image, 2), \
        TSR_CL_INT((conversion).layout), TSR_CL_VALUE(gains)

#endif
