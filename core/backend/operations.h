/* Every operation, on a line of its own:
 *
 *   CPU(name, params, DEFAULTS)  tsr_name() needs a CPU context. It takes a tsr_params_params that
 *                                starts from TSR_DEFAULTS_DEFAULTS, or `no, NO` for none.
 *   ANY(name, params, DEFAULTS)  the same for one that any context takes
 *   JOB(entry, job)              it hands a tsr_job_job to tsr_cl_entry() in cl/ops/
 */
#ifndef TARSIER_CORE_BACKEND_OPERATIONS_H
#define TARSIER_CORE_BACKEND_OPERATIONS_H

#include "core/backend/operations/calibration.h"
#include "core/backend/operations/fits.h"
#include "core/backend/operations/frames.h"
#include "core/backend/operations/lens.h"
#include "core/backend/operations/motion.h"
#include "core/backend/operations/pixels.h"
#include "core/backend/operations/shapes.h"
#include "core/backend/operations/tags.h"

/* clang-format off */
#define TSR_FOR_EACH_OPERATION(CPU, ANY, JOB) \
    TSR_FOR_EACH_PIXELS_OPERATION(CPU, ANY, JOB) \
    TSR_FOR_EACH_FRAMES_OPERATION(CPU, ANY, JOB) \
    TSR_FOR_EACH_MOTION_OPERATION(CPU, ANY, JOB) \
    TSR_FOR_EACH_SHAPES_OPERATION(CPU, ANY, JOB) \
    TSR_FOR_EACH_LENS_OPERATION(CPU, ANY, JOB) \
    TSR_FOR_EACH_FITS_OPERATION(CPU, ANY, JOB) \
    TSR_FOR_EACH_CALIBRATION_OPERATION(CPU, ANY, JOB) \
    TSR_FOR_EACH_TAGS_OPERATION(CPU, ANY, JOB) \
    ANY(box_blur, box_blur, BOX_BLUR) JOB(blur, blur) JOB(deep_blur, deep_blur) \
    ANY(canny, canny, CANNY) JOB(canny, canny) \
    CPU(clahe, clahe, CLAHE) \
    ANY(classify, classify, CLASSIFY) JOB(classify, classify) \
    CPU(components, components, COMPONENTS) \
    ANY(context_create, context, CONTEXT) \
    ANY(convert, no, NO) JOB(convert, convert) \
    ANY(convolve, convolve, CONVOLVE) \
    ANY(corners, corners, CORNERS) JOB(corners, corners) \
    CPU(dilate, morphology, MORPHOLOGY) \
    CPU(equalize, no, NO) \
    CPU(erode, morphology, MORPHOLOGY) \
    CPU(fast, fast, FAST) \
    CPU(flow, flow, FLOW) \
    ANY(gaussian_blur, gaussian_blur, GAUSSIAN_BLUR) \
    ANY(harris, harris, HARRIS) JOB(harris, harris) \
    ANY(harris_from_gradients, harris, HARRIS) \
    ANY(hough_lines, hough_lines, HOUGH_LINES) JOB(hough_lines, lines) \
    ANY(hough_segments, hough_segments, HOUGH_SEGMENTS) JOB(hough_segments, segments) \
    CPU(in_range, in_range, IN_RANGE) \
    ANY(minmax, minmax, MINMAX) JOB(minmax, minmax) \
    ANY(model_create, no, NO) \
    ANY(model_decode, no, NO) \
    CPU(polygon_mask, polygon_mask, POLYGON_MASK) \
    CPU(pyramid_build, pyramid, PYRAMID) \
    CPU(pyramid_down, pyramid, PYRAMID) \
    CPU(resize, resize, RESIZE) \
    ANY(sobel, sobel, SOBEL) JOB(sobel, sobel) \
    CPU(subpixel, subpixel, SUBPIXEL) \
    CPU(tracker_update, tracker, TRACKER) \
    ANY(train, train, TRAIN) \
    ANY(train_from_labels, train, TRAIN)
/* clang-format on */

#define TSR_LEAVE_OUT(...)
#define TSR_FOR_EACH_DEVICE_OPERATION(DO) TSR_FOR_EACH_OPERATION(TSR_LEAVE_OUT, TSR_LEAVE_OUT, DO)

#endif
