/* The table through which drivers reach a CPU back end.
 *
 * Each group NAME is a struct of nothing but function pointers, tsr_NAME_kernels, declared in
 * kernels/NAME.h. core/scalar/NAME.c defines the results, neon/NAME.c gives the same bits faster,
 * and tests/kernels/NAME.c compares the two. A kernel sees row pointers and a count, touches
 * nothing outside what its comment names, and accepts any count from 0 up. */
#ifndef TARSIER_CORE_BASE_KERNELS_H
#define TARSIER_CORE_BASE_KERNELS_H

#include "core/base/kernels/bits.h"
#include "core/base/kernels/blur.h"
#include "core/base/kernels/blur_box.h"
#include "core/base/kernels/blur_tiled.h"
#include "core/base/kernels/canny.h"
#include "core/base/kernels/classify.h"
#include "core/base/kernels/convert.h"
#include "core/base/kernels/corners.h"
#include "core/base/kernels/equalize.h"
#include "core/base/kernels/fast.h"
#include "core/base/kernels/flow.h"
#include "core/base/kernels/harris.h"
#include "core/base/kernels/harris_float.h"
#include "core/base/kernels/hough.h"
#include "core/base/kernels/minmax.h"
#include "core/base/kernels/morphology.h"
#include "core/base/kernels/pyramid.h"
#include "core/base/kernels/range.h"
#include "core/base/kernels/resize.h"
#include "core/base/kernels/sobel.h"
#include "core/base/kernels/subpixel.h"

/* clang-format off */
#define TSR_FOR_EACH_KERNEL_GROUP(DO) \
    DO(bits) \
    DO(blur) \
    DO(blur_box) \
    DO(blur_tiled) \
    DO(canny) \
    DO(classify) \
    DO(convert) \
    DO(corners) \
    DO(equalize) \
    DO(fast) \
    DO(flow) \
    DO(harris) \
    DO(harris_float) \
    DO(hough) \
    DO(minmax) \
    DO(morphology) \
    DO(pyramid) \
    DO(range) \
    DO(resize) \
    DO(sobel) \
    DO(subpixel)
/* clang-format on */

#define TSR_GROUP_FIELD(name) const tsr_##name##_kernels *name;
typedef struct tsr_kernels {
    TSR_FOR_EACH_KERNEL_GROUP(TSR_GROUP_FIELD)
} tsr_kernels;

#endif
