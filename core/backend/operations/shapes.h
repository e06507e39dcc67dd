/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_SHAPES_OPERATION(CPU, ANY, JOB) \
    CPU(contours, contours, CONTOURS) \
    ANY(convex_hull, enclose, ENCLOSE) \
    ANY(enclosing_box, enclose, ENCLOSE) \
    ANY(enclosing_circle, enclose, ENCLOSE) \
    CPU(hough_circles, hough_circles, HOUGH_CIRCLES) \
    ANY(measure_shape, measure_shape, MEASURE_SHAPE) \
    ANY(simplify, simplify, SIMPLIFY)
/* clang-format on */
