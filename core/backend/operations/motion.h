/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_MOTION_OPERATION(CPU, ANY, JOB) \
    ANY(draw_box, draw, DRAW) \
    ANY(draw_circle, draw, DRAW) \
    ANY(draw_line, draw, DRAW) \
    ANY(draw_points, draw, DRAW) \
    ANY(draw_polygon, draw, DRAW) \
    ANY(draw_polyline, draw, DRAW) \
    ANY(draw_text, text, TEXT)
/* clang-format on */
