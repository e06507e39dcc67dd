/* The public headers of version 1.0, without their comments. Programs were compiled with these, so
 * they never change. */
#ifndef TARSIER_TESTS_ABI_VERSION_1_0_H
#define TARSIER_TESTS_ABI_VERSION_1_0_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* status.h */
#define TSR_VERSION_MAJOR 1
#define TSR_VERSION_MINOR 0
#define TSR_VERSION_PATCH 0
typedef enum tsr_status {
    TSR_OK = 0,
    TSR_NO_VALUE = 1,
    TSR_END = 2,
    TSR_ERROR_INVALID = -1,
    TSR_ERROR_UNSUPPORTED = -2,
    TSR_ERROR_MEMORY = -3,
    TSR_ERROR_DEVICE = -4,
    TSR_ERROR_IO = -5,
    TSR_ERROR_FORMAT = -6,
    TSR_ERROR_TIMEOUT = -7
} tsr_status;
typedef struct tsr_error {
    char text[512];
} tsr_error;
typedef struct tsr_count {
    size_t stored;
    bool more;
} tsr_count;
const char *tsr_status_text(tsr_status status);
const char *tsr_version(void);

/* window.h */
typedef struct tsr_point {
    int32_t x, y;
} tsr_point;
typedef struct tsr_window {
    int32_t x0, y0, x1, y1;
} tsr_window;
typedef enum tsr_border {
    TSR_BORDER_REFLECT = 0,
    TSR_BORDER_REPLICATE = 1,
    TSR_BORDER_CONSTANT = 2,
    TSR_BORDER_UNDEFINED = 3
} tsr_border;
static inline int32_t tsr_window_width(tsr_window window)
{
    return window.x1 - window.x0;
}
static inline int32_t tsr_window_height(tsr_window window)
{
    return window.y1 - window.y0;
}
static inline bool tsr_window_is_empty(tsr_window window)
{
    return window.x1 <= window.x0 || window.y1 <= window.y0;
}
tsr_window tsr_window_shrink(tsr_window window, int32_t margin_x, int32_t margin_y);
tsr_window tsr_window_stripe(tsr_window window, int32_t index, int32_t count);

/* image.h */
#define TSR_MAX_SIDE 65535
typedef enum tsr_format {
    TSR_GRAY8 = 1,
    TSR_GRAY16 = 2,
    TSR_S16 = 3,
    TSR_S32 = 4,
    TSR_F32 = 5,
    TSR_RGB = 6,
    TSR_BGR = 7,
    TSR_RGBA = 8,
    TSR_BGRA = 9,
    TSR_NV12 = 10,
    TSR_NV21 = 11,
    TSR_I420 = 12,
    TSR_YUYV = 13,
    TSR_UYVY = 14
} tsr_format;
typedef enum tsr_color_space {
    TSR_BT601_LIMITED = 0,
    TSR_BT601_FULL = 1,
    TSR_BT709_LIMITED = 2,
    TSR_BT709_FULL = 3
} tsr_color_space;
typedef struct tsr_device_memory tsr_device_memory;
typedef struct tsr_dma_buf {
    int descriptor;
    size_t offset;
} tsr_dma_buf;
typedef struct tsr_plane {
    void *data;
    ptrdiff_t stride;
    size_t offset;
} tsr_plane;
typedef struct tsr_image {
    int32_t width, height;
    tsr_format format;
    tsr_color_space color_space;
    tsr_plane planes[3];
    tsr_device_memory *memory;
} tsr_image;
tsr_image tsr_image_wrap(void *pixels, int32_t width, int32_t height, ptrdiff_t stride,
                         tsr_format format);
size_t tsr_image_bytes(int32_t width, int32_t height, tsr_format format);
tsr_status tsr_image_view(const tsr_image *image, tsr_window region, tsr_image *view,
                          tsr_error *error);
tsr_status tsr_image_luma(const tsr_image *image, tsr_image *luma, tsr_error *error);
static inline tsr_window tsr_image_window(const tsr_image *image)
{
    tsr_window whole = {0, 0, image->width, image->height};
    return whole;
}
const char *tsr_format_name(tsr_format format);
int32_t tsr_format_planes(tsr_format format);
size_t tsr_plane_row_bytes(tsr_format format, int32_t plane, int32_t width);
int32_t tsr_plane_rows(tsr_format format, int32_t plane, int32_t height);

/* iterator.h */
typedef struct tsr_iterator {
    uint8_t *first_row;
    ptrdiff_t stride;
    int32_t row_mask;
} tsr_iterator;
static inline tsr_iterator tsr_iterate_plane(const tsr_image *image, int32_t plane)
{
    tsr_iterator rows = {(uint8_t *)image->planes[plane].data, image->planes[plane].stride, -1};
    return rows;
}
static inline tsr_iterator tsr_iterate(const tsr_image *image)
{
    return tsr_iterate_plane(image, 0);
}
static inline tsr_iterator tsr_iterate_ring(void *memory, ptrdiff_t stride, int32_t row_count)
{
    tsr_iterator rows = {(uint8_t *)memory, stride, row_count - 1};
    return rows;
}
static inline void *tsr_row(tsr_iterator rows, int32_t y)
{
    return rows.first_row + (ptrdiff_t)(y & rows.row_mask) * rows.stride;
}

/* context.h */
#define TSR_MAX_THREADS 256
typedef struct tsr_context tsr_context;
typedef enum tsr_backend {
    TSR_BACKEND_AUTO = 0,
    TSR_BACKEND_SCALAR = 1,
    TSR_BACKEND_NEON = 2,
    TSR_BACKEND_OPENCL = 3
} tsr_backend;
typedef struct tsr_allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    void *user;
} tsr_allocator;
typedef void (*tsr_task)(void *argument, int32_t index);
typedef struct tsr_parallel_for {
    void (*run)(void *user, int32_t count, tsr_task task, void *argument);
    void *user;
} tsr_parallel_for;
typedef struct tsr_context_params {
    uint32_t size;
    tsr_backend backend;
    int32_t threads;
    const char *device;
    const tsr_allocator *allocator;
    const tsr_parallel_for *parallel_for;
    tsr_error *error;
} tsr_context_params;
#define TSR_CONTEXT_DEFAULTS                                                    \
    {                                                                           \
        sizeof(tsr_context_params), TSR_BACKEND_AUTO, 0, NULL, NULL, NULL, NULL \
    }
tsr_status tsr_context_create(const tsr_context_params *params, tsr_context **context);
void tsr_context_destroy(tsr_context *context);
const char *tsr_last_error(const tsr_context *context);
tsr_backend tsr_context_backend(const tsr_context *context);
const char *tsr_context_device(const tsr_context *context);
int32_t tsr_context_threads(const tsr_context *context);
size_t tsr_context_scratch_bytes(const tsr_context *context);
const char *tsr_backend_name(tsr_backend backend);
typedef struct tsr_device_info {
    uint32_t size;
    bool is_cpu;
    char name[256];
    char description[256];
} tsr_device_info;
#define TSR_DEVICE_INFO_INIT                   \
    {                                          \
        sizeof(tsr_device_info), false, "", "" \
    }
tsr_status tsr_describe_device(tsr_backend backend, int32_t index, tsr_device_info *info);
typedef void (*tsr_stripe_function)(void *user, tsr_window stripe, int32_t worker);
tsr_status tsr_for_each_stripe(tsr_context *context, tsr_window window,
                               tsr_stripe_function function, void *user);

/* device.h */
tsr_status tsr_device_image_create(tsr_context *context, int32_t width, int32_t height,
                                   tsr_format format, tsr_image *image);
void tsr_device_image_destroy(tsr_context *context, tsr_image *image);
typedef enum tsr_access {
    TSR_ACCESS_READ = 1,
    TSR_ACCESS_WRITE = 2,
    TSR_ACCESS_READ_WRITE = 3
} tsr_access;
tsr_status tsr_device_image_map(tsr_context *context, const tsr_image *image, tsr_access access,
                                tsr_image *mapped);
tsr_status tsr_device_image_unmap(tsr_context *context, const tsr_image *image);
tsr_status tsr_upload(tsr_context *context, const tsr_image *source, const tsr_image *destination);
tsr_status tsr_download(tsr_context *context, const tsr_image *source,
                        const tsr_image *destination);
tsr_status tsr_device_image_import(tsr_context *context, const tsr_image *frame,
                                   const tsr_dma_buf *dma_buf, tsr_image *image, bool *is_shared);
tsr_status tsr_set_tuning(tsr_context *context, bool is_on);
tsr_status tsr_wait(tsr_context *context);

/* blur.h */
#define TSR_MAX_BOX_SIDE 255
#define TSR_MAX_GAUSSIAN_SIDE 63
#define TSR_MAX_CONVOLVE_SIDE 31
typedef struct tsr_box_blur_params {
    uint32_t size;
    int32_t width, height;
    tsr_border border;
    int32_t border_value;
    int32_t keep_alpha;
} tsr_box_blur_params;
#define TSR_BOX_BLUR_DEFAULTS                                       \
    {                                                               \
        sizeof(tsr_box_blur_params), 3, 3, TSR_BORDER_REFLECT, 0, 0 \
    }
tsr_status tsr_box_blur(tsr_context *context, const tsr_image *source,
                        const tsr_box_blur_params *params, const tsr_image *destination);
tsr_window tsr_box_blur_valid_region(const tsr_image *source, const tsr_box_blur_params *params);
typedef struct tsr_gaussian_blur_params {
    uint32_t size;
    int32_t side;
    float sigma;
    tsr_border border;
    int32_t border_value;
    int32_t keep_alpha;
} tsr_gaussian_blur_params;
#define TSR_GAUSSIAN_BLUR_DEFAULTS                                          \
    {                                                                       \
        sizeof(tsr_gaussian_blur_params), 0, 0.0f, TSR_BORDER_REFLECT, 0, 0 \
    }
tsr_status tsr_gaussian_blur(tsr_context *context, const tsr_image *source,
                             const tsr_gaussian_blur_params *params, const tsr_image *destination);
tsr_window tsr_gaussian_blur_valid_region(const tsr_image *source,
                                          const tsr_gaussian_blur_params *params);
typedef struct tsr_convolve_params {
    uint32_t size;
    int32_t width, height;
    tsr_border border;
    int32_t border_value;
    int32_t keep_alpha;
    const float *weights;
    const float *weights_x;
    const float *weights_y;
} tsr_convolve_params;
#define TSR_CONVOLVE_DEFAULTS                                                         \
    {                                                                                 \
        sizeof(tsr_convolve_params), 3, 3, TSR_BORDER_REFLECT, 0, 0, NULL, NULL, NULL \
    }
tsr_status tsr_convolve(tsr_context *context, const tsr_image *source,
                        const tsr_convolve_params *params, const tsr_image *destination);
tsr_window tsr_convolve_valid_region(const tsr_image *source, const tsr_convolve_params *params);

/* canny.h */
typedef enum tsr_magnitude {
    TSR_MAGNITUDE_L1 = 0,
    TSR_MAGNITUDE_L2 = 1
} tsr_magnitude;
typedef struct tsr_canny_params {
    uint32_t size;
    float low;
    float high;
    tsr_magnitude magnitude;
    tsr_border border;
    int32_t border_value;
} tsr_canny_params;
#define TSR_CANNY_DEFAULTS                                                                 \
    {                                                                                      \
        sizeof(tsr_canny_params), 50.0f, 150.0f, TSR_MAGNITUDE_L1, TSR_BORDER_REPLICATE, 0 \
    }
tsr_status tsr_canny(tsr_context *context, const tsr_image *source, const tsr_canny_params *params,
                     const tsr_image *edges);

/* model.h */
#define TSR_MAX_CLASSES 32
#define TSR_UNKNOWN 255
typedef struct tsr_model tsr_model;
typedef struct tsr_class {
    double mean[3];
    double covariance[3][3];
    uint32_t samples;
    bool is_regularized;
} tsr_class;
typedef struct tsr_sample {
    int32_t x, y;
    int32_t label;
} tsr_sample;
typedef struct tsr_train_params {
    uint32_t size;
    int32_t classes;
} tsr_train_params;
#define TSR_TRAIN_DEFAULTS          \
    {                               \
        sizeof(tsr_train_params), 0 \
    }
tsr_status tsr_train(tsr_context *context, const tsr_image *source, const tsr_sample *samples,
                     size_t sample_count, const tsr_train_params *params, tsr_model **model);
tsr_status tsr_train_from_labels(tsr_context *context, const tsr_image *source,
                                 const tsr_image *labels, const tsr_train_params *params,
                                 tsr_model **model);
tsr_status tsr_model_create(tsr_context *context, const tsr_class *classes, int32_t count,
                            tsr_model **model);
void tsr_model_destroy(tsr_model *model);
int32_t tsr_model_class_count(const tsr_model *model);
const tsr_class *tsr_model_class(const tsr_model *model, int32_t label);
uint64_t tsr_model_checksum(const tsr_model *model);
#define TSR_MAX_MODEL_BYTES 2584
tsr_status tsr_model_encode(const tsr_model *model, void *bytes, size_t capacity, size_t *size,
                            tsr_error *error);
tsr_status tsr_model_decode(tsr_context *context, const void *bytes, size_t size,
                            tsr_model **model);

/* classify.h */
typedef struct tsr_classify_params {
    uint32_t size;
    float reject;
} tsr_classify_params;
#define TSR_CLASSIFY_DEFAULTS             \
    {                                     \
        sizeof(tsr_classify_params), 0.0f \
    }
tsr_status tsr_classify(tsr_context *context, const tsr_image *source, const tsr_model *model,
                        const tsr_classify_params *params, const tsr_image *labels);

/* components.h */
typedef struct tsr_blob {
    double x, y;
    double xx, xy, yy;
    tsr_window box;
    uint32_t area;
    int32_t first_x;
} tsr_blob;
typedef struct tsr_components_params {
    uint32_t size;
    int32_t min_area;
    const tsr_image *mask;
} tsr_components_params;
#define TSR_COMPONENTS_DEFAULTS                \
    {                                          \
        sizeof(tsr_components_params), 1, NULL \
    }
tsr_status tsr_components(tsr_context *context, const tsr_image *source,
                          const tsr_components_params *params, tsr_blob *blobs, size_t capacity,
                          tsr_count *count, const tsr_image *labels);

/* convert.h */
tsr_status tsr_convert(tsr_context *context, const tsr_image *source, const tsr_image *destination);

/* corners.h */
typedef enum tsr_corner_score {
    TSR_SCORE_HARRIS = 0,
    TSR_SCORE_SHI_TOMASI = 1
} tsr_corner_score;
typedef struct tsr_corner {
    float x, y;
    float score;
} tsr_corner;
typedef struct tsr_corners_params {
    uint32_t size;
    tsr_corner_score score;
    int32_t block;
    int32_t gradient;
    float k;
    float quality;
    float threshold;
    float min_distance;
    tsr_border border;
    int32_t border_value;
    const tsr_image *mask;
} tsr_corners_params;
#define TSR_CORNERS_DEFAULTS                                                          \
    {                                                                                 \
        sizeof(tsr_corners_params), TSR_SCORE_HARRIS, 3, 3, 0.04f, 0.01f, 0.0f, 5.0f, \
            TSR_BORDER_REFLECT, 0, NULL                                               \
    }
tsr_status tsr_corners(tsr_context *context, const tsr_image *source,
                       const tsr_corners_params *params, tsr_corner *corners, size_t capacity,
                       tsr_count *count);

/* equalize.h */
tsr_status tsr_equalize(tsr_context *context, const tsr_image *source,
                        const tsr_image *destination);
#define TSR_MAX_CLAHE_TILES 256
typedef struct tsr_clahe_params {
    uint32_t size;
    float clip_limit;
    int32_t grid_columns, grid_rows;
} tsr_clahe_params;
#define TSR_CLAHE_DEFAULTS                    \
    {                                         \
        sizeof(tsr_clahe_params), 40.0f, 8, 8 \
    }
tsr_status tsr_clahe(tsr_context *context, const tsr_image *source, const tsr_clahe_params *params,
                     const tsr_image *destination);

/* fast.h */
typedef struct tsr_fast_params {
    uint32_t size;
    int32_t threshold;
    float min_distance;
    const tsr_image *mask;
} tsr_fast_params;
#define TSR_FAST_DEFAULTS                       \
    {                                           \
        sizeof(tsr_fast_params), 20, 0.0f, NULL \
    }
tsr_status tsr_fast(tsr_context *context, const tsr_image *source, const tsr_fast_params *params,
                    tsr_corner *corners, size_t capacity, tsr_count *count);

/* pyramid.h */
#define TSR_MAX_LEVELS 16
typedef struct tsr_pyramid_params {
    uint32_t size;
    tsr_border border;
    int32_t border_value;
} tsr_pyramid_params;
#define TSR_PYRAMID_DEFAULTS                              \
    {                                                     \
        sizeof(tsr_pyramid_params), TSR_BORDER_REFLECT, 0 \
    }
tsr_status tsr_pyramid_down(tsr_context *context, const tsr_image *source,
                            const tsr_pyramid_params *params, const tsr_image *destination);
typedef struct tsr_pyramid tsr_pyramid;
tsr_status tsr_pyramid_create(tsr_context *context, int32_t width, int32_t height, int32_t levels,
                              tsr_pyramid **pyramid);
void tsr_pyramid_destroy(tsr_pyramid *pyramid);
tsr_status tsr_pyramid_build(tsr_context *context, const tsr_image *source,
                             const tsr_pyramid_params *params, tsr_pyramid *pyramid);
const tsr_image *tsr_pyramid_level(const tsr_pyramid *pyramid, int32_t level);

/* flow.h */
typedef struct tsr_position {
    float x, y;
} tsr_position;
typedef enum tsr_flow_outcome {
    TSR_FLOW_FOUND = 0,
    TSR_FLOW_OUTSIDE = 1,
    TSR_FLOW_FLAT = 2,
    TSR_FLOW_MISMATCH = 3,
    TSR_FLOW_INCONSISTENT = 4
} tsr_flow_outcome;
typedef struct tsr_flow_result {
    float x, y;
    float correlation;
    tsr_flow_outcome outcome;
} tsr_flow_result;
typedef struct tsr_flow_params {
    uint32_t size;
    int32_t window;
    int32_t levels;
    int32_t iterations;
    float epsilon;
    float min_eigenvalue;
    float min_correlation;
    float max_round_trip;
} tsr_flow_params;
#define TSR_FLOW_DEFAULTS                                            \
    {                                                                \
        sizeof(tsr_flow_params), 21, 4, 30, 0.01f, 1e-4f, 0.5f, 1.0f \
    }
tsr_status tsr_flow(tsr_context *context, const tsr_pyramid *from, const tsr_pyramid *to,
                    const tsr_position *points, const tsr_position *guesses, size_t count,
                    const tsr_flow_params *params, tsr_flow_result *results);

/* harris.h */
#define TSR_HARRIS_SCALE_AUTO (-1.0f)
#define TSR_HARRIS_NO_THRESHOLD (-FLT_MAX)
typedef struct tsr_harris_params {
    uint32_t size;
    int32_t block;
    int32_t gradient;
    float k;
    float scale;
    float threshold;
    tsr_border border;
    int32_t border_value;
} tsr_harris_params;
#define TSR_HARRIS_DEFAULTS                                                                     \
    {                                                                                           \
        sizeof(tsr_harris_params), 3, 3, 0.04f, TSR_HARRIS_SCALE_AUTO, TSR_HARRIS_NO_THRESHOLD, \
            TSR_BORDER_REFLECT, 0                                                               \
    }
tsr_status tsr_harris(tsr_context *context, const tsr_image *source,
                      const tsr_harris_params *params, const tsr_image *scores);
tsr_status tsr_harris_from_gradients(tsr_context *context, const tsr_image *dx, const tsr_image *dy,
                                     const tsr_harris_params *params, const tsr_image *scores);
tsr_window tsr_harris_valid_region(const tsr_image *source, const tsr_harris_params *params);
tsr_window tsr_harris_from_gradients_valid_region(const tsr_image *dx,
                                                  const tsr_harris_params *params);

/* hough.h */
#define TSR_DEGREE 0.017453292519943295f
typedef struct tsr_line {
    float rho;
    float theta;
    uint32_t votes;
} tsr_line;
typedef struct tsr_hough_lines_params {
    uint32_t size;
    int32_t min_votes;
    float rho_step;
    float theta_step;
    float min_theta, max_theta;
    float min_distance;
    float max_deviation;
    const tsr_image *mask;
    const tsr_image *dx, *dy;
} tsr_hough_lines_params;
#define TSR_HOUGH_LINES_DEFAULTS                                                             \
    {                                                                                        \
        sizeof(tsr_hough_lines_params), 100, 1.0f, TSR_DEGREE, 0.0f, 180 * TSR_DEGREE, 0.0f, \
            10 * TSR_DEGREE, NULL, NULL, NULL                                                \
    }
tsr_status tsr_hough_lines(tsr_context *context, const tsr_image *edges,
                           const tsr_hough_lines_params *params, tsr_line *lines, size_t capacity,
                           tsr_count *count);
typedef struct tsr_segment {
    int32_t x0, y0, x1, y1;
    uint32_t votes;
} tsr_segment;
typedef struct tsr_hough_segments_params {
    uint32_t size;
    int32_t min_votes;
    float rho_step;
    float theta_step;
    float min_theta, max_theta;
    float min_distance;
    float max_deviation;
    float min_length;
    float max_gap;
    const tsr_image *mask;
    const tsr_image *dx, *dy;
} tsr_hough_segments_params;
#define TSR_HOUGH_SEGMENTS_DEFAULTS                                                            \
    {                                                                                          \
        sizeof(tsr_hough_segments_params), 30, 1.0f, TSR_DEGREE, 0.0f, 180 * TSR_DEGREE, 3.0f, \
            10 * TSR_DEGREE, 30.0f, 10.0f, NULL, NULL, NULL                                    \
    }
tsr_status tsr_hough_segments(tsr_context *context, const tsr_image *edges,
                              const tsr_hough_segments_params *params, tsr_segment *segments,
                              size_t capacity, tsr_count *count);

/* minmax.h */
typedef struct tsr_minmax_params {
    uint32_t size;
    const tsr_image *mask;
} tsr_minmax_params;
#define TSR_MINMAX_DEFAULTS             \
    {                                   \
        sizeof(tsr_minmax_params), NULL \
    }
typedef struct tsr_extremes {
    double min, max;
} tsr_extremes;
typedef struct tsr_occurrences {
    tsr_point *locations;
    size_t capacity;
    tsr_count count;
    size_t total;
} tsr_occurrences;
tsr_status tsr_minmax(tsr_context *context, const tsr_image *source,
                      const tsr_minmax_params *params, tsr_extremes *extremes,
                      tsr_occurrences *of_min, tsr_occurrences *of_max);

/* morphology.h */
#define TSR_MAX_MORPHOLOGY_SIDE 255
typedef enum tsr_shape {
    TSR_SHAPE_RECTANGLE = 0,
    TSR_SHAPE_CROSS = 1,
    TSR_SHAPE_ELLIPSE = 2
} tsr_shape;
typedef struct tsr_morphology_params {
    uint32_t size;
    int32_t width, height;
    tsr_shape shape;
    tsr_border border;
    int32_t border_value;
} tsr_morphology_params;
#define TSR_MORPHOLOGY_DEFAULTS                                                         \
    {                                                                                   \
        sizeof(tsr_morphology_params), 3, 3, TSR_SHAPE_RECTANGLE, TSR_BORDER_REFLECT, 0 \
    }
tsr_status tsr_erode(tsr_context *context, const tsr_image *source,
                     const tsr_morphology_params *params, const tsr_image *destination);
tsr_status tsr_dilate(tsr_context *context, const tsr_image *source,
                      const tsr_morphology_params *params, const tsr_image *destination);
tsr_window tsr_morphology_valid_region(const tsr_image *source,
                                       const tsr_morphology_params *params);

/* polygon.h */
#define TSR_MAX_VERTEX_COORDINATE 1000000
#define TSR_KEEP_PIXELS (-1)
typedef struct tsr_polygon_mask_params {
    uint32_t size;
    int32_t inside, outside;
} tsr_polygon_mask_params;
#define TSR_POLYGON_MASK_DEFAULTS               \
    {                                           \
        sizeof(tsr_polygon_mask_params), 255, 0 \
    }
tsr_status tsr_polygon_mask(tsr_context *context, const tsr_point *vertices, size_t vertex_count,
                            const tsr_polygon_mask_params *params, const tsr_image *destination);

/* range.h */
#define TSR_MAX_HUE 179
typedef enum tsr_channels {
    TSR_CHANNELS_GRAY = 0,
    TSR_CHANNELS_RGB = 1,
    TSR_CHANNELS_YUV = 2,
    TSR_CHANNELS_HSV = 3
} tsr_channels;
typedef struct tsr_in_range_params {
    uint32_t size;
    tsr_channels channels;
    int32_t low[3], high[3];
    const tsr_image *mask;
} tsr_in_range_params;
#define TSR_IN_RANGE_DEFAULTS                                                              \
    {                                                                                      \
        sizeof(tsr_in_range_params), TSR_CHANNELS_GRAY, {128, 0, 0}, {255, 255, 255}, NULL \
    }
tsr_status tsr_in_range(tsr_context *context, const tsr_image *source,
                        const tsr_in_range_params *params, const tsr_image *destination);

/* resize.h */
typedef enum tsr_resize_method {
    TSR_RESIZE_BILINEAR = 0,
    TSR_RESIZE_AREA = 1
} tsr_resize_method;
typedef struct tsr_resize_params {
    uint32_t size;
    tsr_resize_method method;
} tsr_resize_params;
#define TSR_RESIZE_DEFAULTS                            \
    {                                                  \
        sizeof(tsr_resize_params), TSR_RESIZE_BILINEAR \
    }
tsr_status tsr_resize(tsr_context *context, const tsr_image *source,
                      const tsr_resize_params *params, const tsr_image *destination);

/* sobel.h */
typedef struct tsr_sobel_params {
    uint32_t size;
    int32_t gradient;
    tsr_border border;
    int32_t border_value;
} tsr_sobel_params;
#define TSR_SOBEL_DEFAULTS                                 \
    {                                                      \
        sizeof(tsr_sobel_params), 3, TSR_BORDER_REFLECT, 0 \
    }
tsr_status tsr_sobel(tsr_context *context, const tsr_image *source, const tsr_sobel_params *params,
                     const tsr_image *dx, const tsr_image *dy);
tsr_window tsr_sobel_valid_region(const tsr_image *source, const tsr_sobel_params *params);

/* subpixel.h */
typedef struct tsr_subpixel_params {
    uint32_t size;
    int32_t window;
    int32_t iterations;
    float epsilon;
} tsr_subpixel_params;
#define TSR_SUBPIXEL_DEFAULTS                      \
    {                                              \
        sizeof(tsr_subpixel_params), 11, 30, 0.01f \
    }
tsr_status tsr_subpixel(tsr_context *context, const tsr_image *source,
                        const tsr_subpixel_params *params, tsr_corner *corners, size_t count);

/* tracker.h */
#define TSR_MAX_TRACKS 65535
#define TSR_MAX_GRID 64
typedef struct tsr_tracker tsr_tracker;
typedef struct tsr_track {
    uint64_t id;
    float x, y;
    float previous_x, previous_y;
    float correlation;
    uint32_t age;
} tsr_track;
typedef struct tsr_tracker_params {
    uint32_t size;
    int32_t grid_columns, grid_rows;
    int32_t min_tracks;
    float min_distance;
    float quality;
    float threshold;
    int32_t margin;
    const tsr_flow_params *flow;
    const tsr_image *mask;
} tsr_tracker_params;
#define TSR_TRACKER_DEFAULTS                                                    \
    {                                                                           \
        sizeof(tsr_tracker_params), 8, 6, 0, 10.0f, 0.01f, 2e-4f, 5, NULL, NULL \
    }
tsr_status tsr_tracker_create(tsr_context *context, int32_t max_tracks, tsr_tracker **tracker);
void tsr_tracker_destroy(tsr_tracker *tracker);
tsr_status tsr_tracker_update(tsr_context *context, tsr_tracker *tracker, const tsr_image *frame,
                              const tsr_tracker_params *params, tsr_track *tracks, size_t capacity,
                              tsr_count *count);
bool tsr_tracker_drop(tsr_tracker *tracker, uint64_t id);
void tsr_tracker_reset(tsr_tracker *tracker);

/* io.h */
typedef enum tsr_file_type {
    TSR_FILE_UNKNOWN = 0,
    TSR_FILE_PNG = 1,
    TSR_FILE_JPEG = 2,
    TSR_FILE_PGM = 3,
    TSR_FILE_PPM = 4,
    TSR_FILE_PNM = 5,
    TSR_FILE_NPY = 6,
    TSR_FILE_DATA = 7,
    TSR_FILE_Y4M = 8
} tsr_file_type;
tsr_file_type tsr_file_type_of(const char *path);
tsr_status tsr_image_allocate(int32_t width, int32_t height, tsr_format format, tsr_image *image,
                              tsr_error *error);
void tsr_image_free(tsr_image *image);
#define TSR_DEFAULT_MAX_PIXELS (UINT64_C(1) << 28)
typedef struct tsr_load_params {
    uint32_t size;
    tsr_file_type type;
    bool unscaled;
    int32_t *gray16_white;
    uint64_t max_pixels;
} tsr_load_params;
#define TSR_LOAD_DEFAULTS                                                              \
    {                                                                                  \
        sizeof(tsr_load_params), TSR_FILE_UNKNOWN, false, NULL, TSR_DEFAULT_MAX_PIXELS \
    }
tsr_status tsr_image_load(const char *path, const tsr_load_params *params, tsr_image *image,
                          tsr_error *error);
tsr_status tsr_image_decode(const void *bytes, size_t size, const tsr_load_params *params,
                            tsr_image *image, tsr_error *error);
tsr_status tsr_image_save(const char *path, const tsr_image *image, tsr_error *error);
tsr_status tsr_image_write(FILE *stream, tsr_file_type type, const tsr_image *images, size_t count,
                           tsr_error *error);
tsr_status tsr_model_load(tsr_context *context, const char *path, tsr_model **model,
                          tsr_error *error);
tsr_status tsr_model_save(const char *path, const tsr_model *model, tsr_error *error);
typedef struct tsr_output tsr_output;
tsr_status tsr_output_open(const char *path, tsr_output **output, tsr_error *error);
FILE *tsr_output_stream(const tsr_output *output);
tsr_status tsr_output_commit(tsr_output *output, tsr_error *error);
void tsr_output_discard(tsr_output *output);
tsr_status tsr_file_save(const char *path, const void *bytes, size_t size, tsr_error *error);
bool tsr_path_is_stdout(const char *path);
bool tsr_numbered_path(const char *pattern, uint64_t number, char *path, size_t capacity);

/* camera.h */
typedef struct tsr_camera tsr_camera;
typedef struct tsr_camera_info {
    uint32_t size;
    char name[256];
    char kind[32];
    char description[256];
} tsr_camera_info;
#define TSR_CAMERA_INFO_INIT                \
    {                                       \
        sizeof(tsr_camera_info), "", "", "" \
    }
tsr_status tsr_describe_camera(int32_t index, tsr_camera_info *info);
typedef struct tsr_camera_params {
    uint32_t size;
    int32_t width, height;
    tsr_format format;
    double fps;
    int32_t exposure_us;
    float gain;
    uint64_t max_pixels;
    int32_t open_timeout_ms;
    int32_t patience_ms;
} tsr_camera_params;
#define TSR_CAMERA_DEFAULTS                                                                        \
    {                                                                                              \
        sizeof(tsr_camera_params), 0, 0, (tsr_format)0, 0.0, 0, 0.0f, TSR_DEFAULT_MAX_PIXELS, 0, 0 \
    }
tsr_status tsr_camera_open(const char *name, const tsr_camera_params *params, tsr_camera **camera,
                           tsr_error *error);
void tsr_camera_close(tsr_camera *camera);
typedef struct tsr_camera_mode {
    const char *kind;
    bool is_live;
    bool is_still;
    int32_t width, height;
    tsr_format format;
    tsr_color_space color_space;
    double fps;
    int32_t exposure_us;
    float gain;
} tsr_camera_mode;
const tsr_camera_mode *tsr_camera_granted(const tsr_camera *camera);
typedef struct tsr_frame {
    tsr_image image;
    int64_t timestamp_ns;
    uint64_t sequence;
    uint64_t dropped;
    tsr_dma_buf dma_buf[3];
    const char *path;
    int32_t gray16_white;
} tsr_frame;
#define TSR_WAIT_FOREVER (-1)
tsr_status tsr_camera_acquire(tsr_camera *camera, int32_t timeout_ms, const tsr_frame **frame,
                              tsr_error *error);
void tsr_camera_release(tsr_camera *camera, const tsr_frame *frame);
int64_t tsr_camera_clock_ns(void);

/* scene.h */
#define TSR_SCENE_PERIOD 240
typedef enum tsr_scene_object {
    TSR_SCENE_RED_BALL = 0,
    TSR_SCENE_BLUE_SQUARE = 1,
    TSR_SCENE_GREEN_TRIANGLE = 2
} tsr_scene_object;
tsr_status tsr_scene_locate(tsr_scene_object object, int32_t width, int32_t height,
                            uint64_t sequence, float *x, float *y);

/* video.h */
typedef struct tsr_video tsr_video;
tsr_status tsr_video_open(const char *path, double fps, tsr_video **video, tsr_error *error);
tsr_status tsr_video_write(tsr_video *video, const tsr_image *image, tsr_error *error);
tsr_status tsr_video_commit(tsr_video *video, tsr_error *error);
void tsr_video_discard(tsr_video *video);

#endif
