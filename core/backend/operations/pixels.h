/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_PIXELS_OPERATION(CPU, ANY, JOB) \
    CPU(absdiff, arithmetic, ARITHMETIC) \
    CPU(adaptive_threshold, adaptive_threshold, ADAPTIVE_THRESHOLD) \
    CPU(add, arithmetic, ARITHMETIC) \
    CPU(bitwise_and, arithmetic, ARITHMETIC) \
    CPU(bitwise_not, arithmetic, ARITHMETIC) \
    CPU(bitwise_or, arithmetic, ARITHMETIC) \
    CPU(bitwise_xor, arithmetic, ARITHMETIC) \
    CPU(blend, blend, BLEND) \
    CPU(histogram, statistics, STATISTICS) \
    CPU(integral, integral, INTEGRAL) \
    CPU(look_up, arithmetic, ARITHMETIC) \
    CPU(masked_copy, arithmetic, ARITHMETIC) \
    CPU(mean_deviation, statistics, STATISTICS) \
    CPU(median, median, MEDIAN) \
    CPU(otsu, otsu, OTSU) \
    CPU(percentiles, statistics, STATISTICS) \
    CPU(subtract, arithmetic, ARITHMETIC) \
    CPU(threshold, threshold, THRESHOLD)
/* clang-format on */
