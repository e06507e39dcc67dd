/* Every operation, on a line of its own:
 *
 *   CPU(name, params, DEFAULTS)  tsr_name() needs a CPU context. It takes a tsr_params_params that
 *                                starts from TSR_DEFAULTS_DEFAULTS, or `no, NO` for none.
 *   ANY(name, params, DEFAULTS)  the same for one that any context takes
 *   JOB(entry, job)              it hands a tsr_job_job to tsr_cl_entry() in cl/ops/
 */
#ifndef TARSIER_CORE_BACKEND_OPERATIONS_H
#define TARSIER_CORE_BACKEND_OPERATIONS_H

/* clang-format off */
#define TSR_FOR_EACH_OPERATION(CPU, ANY, JOB) \
    ANY(absdiff, arithmetic, ARITHMETIC) JOB(combine, combine) \
    ANY(adaptive_threshold, adaptive_threshold, ADAPTIVE_THRESHOLD) JOB(adaptive_threshold, adaptive_threshold) \
    ANY(add, arithmetic, ARITHMETIC) \
    CPU(auto_range_update, auto_range, AUTO_RANGE) \
    ANY(bitwise_and, arithmetic, ARITHMETIC) \
    ANY(bitwise_not, arithmetic, ARITHMETIC) \
    ANY(bitwise_or, arithmetic, ARITHMETIC) \
    ANY(bitwise_xor, arithmetic, ARITHMETIC) \
    ANY(blend, blend, BLEND) \
    CPU(blob_tracker_update, blob_tracker, BLOB_TRACKER) \
    ANY(box_blur, box_blur, BOX_BLUR) JOB(blur, blur) JOB(deep_blur, deep_blur) \
    ANY(calibrate, calibrate, CALIBRATE) \
    ANY(canny, canny, CANNY) JOB(canny, canny) \
    CPU(chessboard, chessboard, CHESSBOARD) \
    ANY(clahe, clahe, CLAHE) JOB(clahe, clahe) \
    ANY(classify, classify, CLASSIFY) JOB(classify, classify) \
    CPU(color_gradients, color_field, COLOR_FIELD) \
    CPU(color_map, color_map, COLOR_MAP) \
    CPU(color_scores, color_field, COLOR_FIELD) \
    CPU(components, components, COMPONENTS) \
    ANY(context_create, context, CONTEXT) \
    CPU(contours, contours, CONTOURS) \
    ANY(convert, no, NO) JOB(convert, convert) JOB(yuv, yuv) \
    ANY(convex_hull, enclose, ENCLOSE) \
    ANY(convolve, convolve, CONVOLVE) \
    ANY(corners, corners, CORNERS) JOB(corners, corners) \
    ANY(demosaic, demosaic, DEMOSAIC) JOB(demosaic, demosaic) \
    ANY(dilate, morphology, MORPHOLOGY) \
    ANY(draw_box, draw, DRAW) \
    ANY(draw_circle, draw, DRAW) \
    ANY(draw_line, draw, DRAW) \
    ANY(draw_points, draw, DRAW) \
    ANY(draw_polygon, draw, DRAW) \
    ANY(draw_polyline, draw, DRAW) \
    ANY(draw_text, text, TEXT) \
    ANY(enclosing_box, enclose, ENCLOSE) \
    ANY(enclosing_circle, enclose, ENCLOSE) \
    ANY(equalize, no, NO) JOB(equalize, equalize) \
    ANY(erode, morphology, MORPHOLOGY) JOB(morphology, morphology) \
    ANY(extract_channel, channel, CHANNEL) JOB(channel, channel) \
    ANY(fast, fast, FAST) JOB(fast, fast) \
    CPU(find_page, find_page, FIND_PAGE) \
    ANY(find_pose, find_pose, FIND_POSE) \
    ANY(fit, fit, FIT) \
    CPU(flow, flow, FLOW) \
    ANY(gaussian_blur, gaussian_blur, GAUSSIAN_BLUR) \
    ANY(harris, harris, HARRIS) JOB(harris, harris) \
    ANY(harris_from_gradients, harris, HARRIS) \
    ANY(histogram, statistics, STATISTICS) JOB(histogram, histogram) \
    ANY(homography_from_quad, no, NO) \
    CPU(hough_circles, hough_circles, HOUGH_CIRCLES) \
    ANY(hough_lines, hough_lines, HOUGH_LINES) JOB(hough_lines, lines) \
    ANY(hough_segments, hough_segments, HOUGH_SEGMENTS) JOB(hough_segments, segments) \
    ANY(in_range, in_range, IN_RANGE) JOB(in_range, range) \
    ANY(insert_channel, channel, CHANNEL) \
    CPU(integral, integral, INTEGRAL) \
    ANY(lens_scale, no, NO) \
    ANY(line_counter_update, line_counter, LINE_COUNTER) \
    ANY(look_up, arithmetic, ARITHMETIC) JOB(look_up, look_up) \
    ANY(map_create, map, MAP) \
    ANY(map_from_lens, map, MAP) \
    ANY(masked_copy, arithmetic, ARITHMETIC) JOB(masked_copy, masked_copy) \
    ANY(mean_deviation, statistics, STATISTICS) \
    ANY(measure_shape, measure_shape, MEASURE_SHAPE) \
    ANY(median, median, MEDIAN) JOB(median, median) \
    ANY(minmax, minmax, MINMAX) JOB(minmax, minmax) \
    ANY(model_create, no, NO) \
    ANY(model_decode, no, NO) \
    ANY(motion_detector_update, motion, MOTION) JOB(motion, motion) \
    ANY(orient, orient, ORIENT) JOB(orient, orient) \
    ANY(otsu, otsu, OTSU) \
    ANY(percentiles, statistics, STATISTICS) \
    ANY(pinhole_from_lens, pinhole_from_lens, PINHOLE_FROM_LENS) \
    CPU(polygon_mask, polygon_mask, POLYGON_MASK) \
    ANY(project, project, PROJECT) \
    ANY(pyramid_build, pyramid, PYRAMID) \
    ANY(pyramid_down, pyramid, PYRAMID) JOB(pyramid, pyramid) \
    ANY(remap, remap, REMAP) JOB(remap, remap) \
    ANY(resize, resize, RESIZE) JOB(resize, resize) \
    ANY(simplify, simplify, SIMPLIFY) \
    ANY(sobel, sobel, SOBEL) JOB(sobel, sobel) \
    CPU(stretch, stretch, STRETCH) \
    CPU(subpixel, subpixel, SUBPIXEL) \
    ANY(subtract, arithmetic, ARITHMETIC) \
    ANY(tag_pose, tag_pose, TAG_POSE) \
    CPU(tags, tags, TAGS) \
    ANY(threshold, threshold, THRESHOLD) \
    CPU(tracker_update, tracker, TRACKER) \
    ANY(train, train, TRAIN) \
    ANY(train_from_labels, train, TRAIN) \
    ANY(undistort_points, undistort_points, UNDISTORT_POINTS) \
    ANY(unproject, unproject, UNPROJECT) \
    ANY(view_picker_update, view_picker, VIEW_PICKER) \
    ANY(warp_affine, warp, WARP) JOB(warp, warp) \
    ANY(warp_perspective, warp, WARP)
/* clang-format on */

#define TSR_LEAVE_OUT(...)
#define TSR_FOR_EACH_DEVICE_OPERATION(DO) TSR_FOR_EACH_OPERATION(TSR_LEAVE_OUT, TSR_LEAVE_OUT, DO)

#endif
