/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_FRAMES_OPERATION(CPU, ANY, JOB) \
    CPU(auto_range_update, auto_range, AUTO_RANGE) \
    CPU(demosaic, demosaic, DEMOSAIC) \
    CPU(extract_channel, channel, CHANNEL) \
    CPU(insert_channel, channel, CHANNEL) \
    CPU(orient, orient, ORIENT) \
    CPU(stretch, stretch, STRETCH)
/* clang-format on */
