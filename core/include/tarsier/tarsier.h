/* All of libtarsier. Files and cameras are libraries of their own, with <tarsier/io.h> and
 * <tarsier/camera.h>. */
#ifndef TARSIER_TARSIER_H
#define TARSIER_TARSIER_H

#include <tarsier/arithmetic.h>
#include <tarsier/bayer.h>
#include <tarsier/blob_tracker.h>
#include <tarsier/blur.h>
#include <tarsier/calibrate.h>
#include <tarsier/canny.h>
#include <tarsier/channels.h>
#include <tarsier/chessboard.h>
#include <tarsier/circles.h>
#include <tarsier/classify.h>
#include <tarsier/color_map.h>
#include <tarsier/components.h>
#include <tarsier/context.h>
#include <tarsier/contours.h>
#include <tarsier/convert.h>
#include <tarsier/corners.h>
#include <tarsier/device.h>
#include <tarsier/draw.h>
#include <tarsier/equalize.h>
#include <tarsier/fast.h>
#include <tarsier/fit.h>
#include <tarsier/flow.h>
#include <tarsier/harris.h>
#include <tarsier/hough.h>
#include <tarsier/image.h>
#include <tarsier/iterator.h>
#include <tarsier/lens.h>
#include <tarsier/median.h>
#include <tarsier/minmax.h>
#include <tarsier/model.h>
#include <tarsier/morphology.h>
#include <tarsier/motion.h>
#include <tarsier/orient.h>
#include <tarsier/points.h>
#include <tarsier/polygon.h>
#include <tarsier/pose.h>
#include <tarsier/pyramid.h>
#include <tarsier/range.h>
#include <tarsier/remap.h>
#include <tarsier/resize.h>
#include <tarsier/shapes.h>
#include <tarsier/sobel.h>
#include <tarsier/statistics.h>
#include <tarsier/status.h>
#include <tarsier/stretch.h>
#include <tarsier/subpixel.h>
#include <tarsier/tags.h>
#include <tarsier/threshold.h>
#include <tarsier/tracker.h>
#include <tarsier/warp.h>
#include <tarsier/window.h>

#endif
