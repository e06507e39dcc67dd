/* The table through which drivers reach a CPU back end.
 *
 * Each group NAME is a struct of nothing but function pointers, tsr_NAME_kernels, declared in
 * kernels/NAME.h. core/scalar/NAME.c defines the results, neon/NAME.c gives the same bits faster,
 * and tests/kernels/NAME.c compares the two. A kernel sees row pointers and a count, touches
 * nothing outside what its comment names, and accepts any count from 0 up. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_H
#define TARSIER_CORE_BACKEND_KERNELS_H

#include "core/backend/kernels/bits.h"
#include "core/backend/kernels/blur.h"
#include "core/backend/kernels/blur_box.h"
#include "core/backend/kernels/blur_tiled.h"
#include "core/backend/kernels/canny.h"
#include "core/backend/kernels/classify.h"
#include "core/backend/kernels/convert.h"
#include "core/backend/kernels/corners.h"
#include "core/backend/kernels/equalize.h"
#include "core/backend/kernels/fast.h"
#include "core/backend/kernels/flow.h"
#include "core/backend/kernels/harris.h"
#include "core/backend/kernels/harris_float.h"
#include "core/backend/kernels/hough.h"
#include "core/backend/kernels/minmax.h"
#include "core/backend/kernels/morphology.h"
#include "core/backend/kernels/pyramid.h"
#include "core/backend/kernels/range.h"
#include "core/backend/kernels/resize.h"
#include "core/backend/kernels/sobel.h"
#include "core/backend/kernels/subpixel.h"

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
