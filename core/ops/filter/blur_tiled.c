/* Filters with many weights. Each source row is widened once, filtered along its length if the
 * kernel is separable, and kept in a ring, from which the last pass makes a row of results. A
 * stripe is cut into tiles side by side, so that the ring stays small however wide the image is. */
#include "core/ops/filter/blur_drivers.h"

enum {
    /* A tile is a whole number of the kernels' longest steps, in pixels. Its ring fits a small
     * first-level cache, unless that would make its rows too short to be worth a call. */
    TILE_STEP = 160,
    RING_BYTES = 20 << 10,
    LEAST_TILE_SAMPLES = 640,
    MOST_TILE_SAMPLES = 2048,
    /* Fewer pixels than this are too few for vectors, so the tile before takes them too. */
    SLIVER = 64,
    CACHE_LINE = 64
};

typedef struct tile_buffers {
    const tsr_blur_tiled_kernels *kernels;
    tsr_bordered_rows source;
    uint8_t *widened; /* this and the ring's rows point at the tile's first column */
    /* The ring's rows twice over, so that a window of them is in order wherever it starts. */
    union {
        uint8_t *bytes[2 * TSR_MAX_GAUSSIAN_SIDE];
        const uint16_t *integers[2 * TSR_MAX_GAUSSIAN_SIDE];
        const float *floats[2 * TSR_MAX_GAUSSIAN_SIDE];
    } ring;
} tile_buffers;

/* The columns to write, and those of the source that they need. */
typedef struct tile {
    tsr_window window;
    int32_t source_x0, source_x1;
    size_t count; /* samples in a row of the window */
} tile;

static int32_t value_bytes(const tsr_blur_job *job)
{
    return job->method == TSR_BLUR_GAUSSIAN ? sizeof(uint16_t) : sizeof(float);
}

static int32_t tile_width(const tsr_blur_job *job)
{
    const int32_t samples = tsr_clamp(RING_BYTES / (job->height * value_bytes(job)),
                                      LEAST_TILE_SAMPLES, MOST_TILE_SAMPLES);
    return (samples / job->channels + TILE_STEP / 2) / TILE_STEP * TILE_STEP;
}

static void take_buffers(const tsr_blur_job *job, tsr_arena *arena, tile_buffers *buffers)
{
    const int32_t count = (tile_width(job) + SLIVER) * job->channels;
    /* Room for the neighbours' columns, and for the padding beyond those. */
    const int32_t margin = 2 * job->width * job->channels;
    const int32_t ring_margin = job->method == TSR_BLUR_MATRIX ? margin : 0;
    const size_t bytes = (size_t)value_bytes(job);
    buffers->kernels = job->context->kernels->blur_tiled;
    buffers->source = tsr_take_bordered_rows(arena, job->source, job->border, job->border_value);
    buffers->widened = tsr_take_with_margin(arena, count, margin, bytes);
    /* One more line of the cache keeps rows of 2^n bytes from competing for the same sets. */
    for (int32_t i = 0; i < job->height; i++)
        buffers->ring.bytes[i] = buffers->ring.bytes[i + job->height] =
            tsr_take_with_margin(arena, count + 1, ring_margin, bytes);
}

/* tsr_pad_row() for wide margins, which cannot afford to look up the border for each pixel. */
TSR_INLINE void pad_row(const tsr_blur_job *job, void *row, int32_t width, size_t pixel_bytes,
                        const void *constant)
{
    const int32_t radius = job->width / 2;
    if (width <= radius) {
        tsr_pad_row(row, width, radius, pixel_bytes, job->border, constant);
        return;
    }
    uint8_t *first = row;
    uint8_t *last = first + (size_t)(width - 1) * pixel_bytes;
    const size_t margin = (size_t)radius * pixel_bytes;
    if (job->border == TSR_BORDER_REFLECT) {
        for (size_t distance = margin; distance > 0; distance -= pixel_bytes) {
            memcpy(first - distance, first + distance, pixel_bytes);
            memcpy(last + distance, last - distance, pixel_bytes);
        }
        return;
    }
    uint8_t ends[2][4 * sizeof(float)];
    memcpy(ends[0], job->border == TSR_BORDER_CONSTANT ? constant : first, pixel_bytes);
    memcpy(ends[1], job->border == TSR_BORDER_CONSTANT ? constant : last, pixel_bytes);
    for (const uint8_t *end = last + margin; last != end;) {
        memcpy(first -= pixel_bytes, ends[0], pixel_bytes);
        memcpy(last += pixel_bytes, ends[1], pixel_bytes);
    }
}

/* Widens the columns that the tile needs of a source row, and adds the border. A side that ends at
 * a neighbour gets padding too, which nothing reads. */
TSR_INLINE void widen_integers(const tsr_blur_job *job, const tile_buffers *buffers,
                               const tile *part, const uint8_t *pixels, int32_t channels)
{
    const uint16_t outside = (uint16_t)(job->border_value << 7);
    const uint16_t constant[4] = {outside, outside, outside, outside};
    const int32_t width = part->source_x1 - part->source_x0;
    uint16_t *first = (uint16_t *)buffers->widened + (part->source_x0 - part->window.x0) * channels;
    buffers->kernels->gaussian_widen(pixels + part->source_x0 * channels, first,
                                     (size_t)width * (size_t)channels);
    pad_row(job, first, width, (size_t)channels * sizeof *first, constant);
}

/* The same in floats, for source row y and into `row`. */
static void widen_floats(const tsr_blur_job *job, const tile_buffers *buffers, const tile *part,
                         int32_t y, float *row)
{
    const float outside = (float)job->border_value;
    const float constant[4] = {outside, outside, outside, outside};
    const uint8_t *pixels = tsr_bordered_row(&buffers->source, y);
    const int32_t width = part->source_x1 - part->source_x0;
    const size_t channels = (size_t)job->channels;
    float *first = row + (part->source_x0 - part->window.x0) * job->channels;
    buffers->kernels->float_widen(pixels + part->source_x0 * job->channels, first,
                                  (size_t)width * channels);
    if (channels == 1)
        pad_row(job, first, width, sizeof *first, constant);
    else
        pad_row(job, first, width, channels * sizeof *first, constant);
}

/* Where tiles lie side by side, a processor cannot foresee the jump from one row to the next. Each
 * call stands before a pass, which hides its wait. */
static void fetch_row_of_tile(const tsr_blur_job *job, const tile *part, const tsr_image *image,
                              int32_t y)
{
    const uint8_t *row =
        tsr_blur_pixel(job, image, part->window.x0, tsr_clamp(y, 0, image->height - 1));
    for (size_t x = 0; x < part->count; x += CACHE_LINE)
        __builtin_prefetch(row + x);
}

static int32_t next_slot(const tsr_blur_job *job, int32_t slot)
{
    return slot + 1 < job->height ? slot + 1 : 0;
}

TSR_INLINE void gaussian_tile(const tsr_blur_job *job, const tile_buffers *buffers,
                              const tile *part, int32_t channels)
{
    const tsr_window window = part->window;
    const tsr_iterator results = tsr_iterate_from(job->destination, window.x0);
    const int32_t radius = job->width / 2;
    const bool is_cut = tsr_window_width(window) < tsr_window_width(job->window);
    const uint8_t *last_pixels = NULL;
    int32_t slot = 0;
    for (int32_t y = window.y0 - 2 * radius; y < window.y1; y++) {
        const uint8_t *pixels = tsr_bordered_row(&buffers->source, y + radius);
        /* Most borders repeat one row above the image and one below. */
        if (pixels == last_pixels && radius > 0) {
            memcpy(buffers->ring.bytes[slot], buffers->ring.bytes[slot + 2 * radius],
                   part->count * sizeof(uint16_t));
        } else {
            widen_integers(job, buffers, part, pixels, channels);
            if (is_cut)
                fetch_row_of_tile(job, part, job->source, y + radius + 1);
            buffers->kernels->gaussian_pass((const uint16_t *)buffers->widened, (size_t)channels,
                                            job->gaussian, (size_t)radius,
                                            (uint16_t *)buffers->ring.bytes[slot], part->count);
        }
        last_pixels = pixels;
        slot = next_slot(job, slot);
        if (y < window.y0)
            continue;
        if (is_cut)
            fetch_row_of_tile(job, part, job->destination, y + 1);
        buffers->kernels->gaussian_last_pass(buffers->ring.integers + slot + radius, job->gaussian,
                                             (size_t)radius, tsr_row(results, y), part->count);
        if (channels == 4)
            tsr_restore_alpha(job, window.x0, window.x1, y);
    }
}

/* Puts source row y into a row of the ring, where the window of the tile's first column starts at
 * index 0. */
static void fill_float_row(const tsr_blur_job *job, const tile_buffers *buffers, const tile *part,
                           int32_t y, float *ring_row)
{
    const int32_t reach = job->width / 2 * job->channels;
    if (job->method == TSR_BLUR_MATRIX) {
        widen_floats(job, buffers, part, y, ring_row + reach);
        return;
    }
    const tsr_float_filter filter = {job->weights_x, (size_t)job->width, 1, (size_t)job->channels};
    const float *start = (const float *)buffers->widened - reach;
    widen_floats(job, buffers, part, y, (float *)buffers->widened);
    buffers->kernels->float_pass(&start, &filter, ring_row, part->count);
}

static void float_tile(const tsr_blur_job *job, const tile_buffers *buffers, const tile *part)
{
    const tsr_window window = part->window;
    const tsr_iterator results = tsr_iterate_from(job->destination, window.x0);
    const bool is_matrix = job->method == TSR_BLUR_MATRIX;
    const tsr_float_filter filter = {is_matrix ? job->weights : job->weights_y,
                                     is_matrix ? (size_t)job->width : 1, (size_t)job->height,
                                     (size_t)job->channels};
    int32_t slot = 0;
    for (int32_t y = window.y0 - (job->height - 1); y < window.y1; y++) {
        fill_float_row(job, buffers, part, y + (job->height - 1) / 2,
                       (float *)buffers->ring.bytes[slot]);
        slot = next_slot(job, slot);
        if (y < window.y0)
            continue;
        buffers->kernels->float_last_pass(buffers->ring.floats + slot, &filter, tsr_row(results, y),
                                          part->count);
        tsr_restore_alpha(job, window.x0, window.x1, y);
    }
}

/* The tile of `stripe` that starts at column x. */
static tile tile_at(const tsr_blur_job *job, tsr_window stripe, int32_t x)
{
    const int32_t width = tile_width(job);
    const int32_t end = stripe.x1 - x < width + SLIVER ? stripe.x1 : x + width;
    return (tile){{x, stripe.y0, end, stripe.y1},
                  tsr_max(x - job->width / 2, 0),
                  tsr_min(end + job->width / 2, job->source->width),
                  (size_t)(end - x) * (size_t)job->channels};
}

static void tiled_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_blur_job *job = argument;
    tile_buffers buffers;
    take_buffers(job, &stripe->scratch, &buffers);
    for (int32_t x = stripe->window.x0; x < stripe->window.x1;) {
        const tile part = tile_at(job, stripe->window, x);
        if (job->method != TSR_BLUR_GAUSSIAN)
            float_tile(job, &buffers, &part);
        else if (job->channels == 1)
            gaussian_tile(job, &buffers, &part, 1);
        else if (job->channels == 3)
            gaussian_tile(job, &buffers, &part, 3);
        else
            gaussian_tile(job, &buffers, &part, 4);
        x = part.window.x1;
    }
}

tsr_status tsr_run_tiled_blur(tsr_context *context, const tsr_blur_job *job)
{
    const bool is_matrix = job->method == TSR_BLUR_MATRIX;
    const int32_t taps = is_matrix ? job->width * job->height : job->width + job->height;
    const int32_t pixel_cost = (1 + taps * value_bytes(job) / 8) * job->channels;
    const int32_t halo_rows = is_matrix ? 1 : job->height / 2;
    const tsr_stripe_plan plan = tsr_plan_stripes(context, job->window, halo_rows, pixel_cost);
    tsr_arena needed = {0};
    tile_buffers unused;
    take_buffers(job, &needed, &unused);
    return tsr_run_stripes(context, &plan, needed.used, tiled_stripe, job);
}
