/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_MOTION_OPERATION(CPU, ANY, JOB) \
    CPU(blob_tracker_update, blob_tracker, BLOB_TRACKER) \
    CPU(color_gradients, color_field, COLOR_FIELD) \
    CPU(color_map, color_map, COLOR_MAP) \
    CPU(color_scores, color_field, COLOR_FIELD) \
    ANY(draw_box, draw, DRAW) \
    ANY(draw_circle, draw, DRAW) \
    ANY(draw_line, draw, DRAW) \
    ANY(draw_points, draw, DRAW) \
    ANY(draw_polygon, draw, DRAW) \
    ANY(draw_polyline, draw, DRAW) \
    ANY(draw_text, text, TEXT) \
    CPU(motion_detector_update, motion, MOTION)
/* clang-format on */
