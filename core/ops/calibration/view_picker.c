/* Choosing a stream's views for a calibration. They are judged by their corners alone, since no
 * lens is known yet. */
#include "core/base/check.h"
#include "core/base/vector2.h"
#include "core/ops/calibration/calibrate.h"
#include "core/ops/calibration/chessboard.h"

enum {
    CELLS = TSR_PICKER_GRID * TSR_PICKER_GRID,
    ALL_CELLS = (1 << CELLS) - 1,
    TILTS = 4,
    LEAST_VIEWS = 12,
    /* Views that add no cell and no tilt are taken up to these counts, which leaves room for those
     * that do. From the second on, any lens that tsr_calibrate() gives is good enough. */
    MOST_FLAT_VIEWS = 20,
    AMPLE_VIEWS = 32,
    /* Frames with a board but no new cell or tilt, after which the rest counts as out of reach: a
     * fisheye has black corners, and a robot sees parts of itself. */
    PATIENCE = 450
};

static const float tilted_ratio = 0.94f;   /* of a square's width to its length: 20 degrees */
static const float least_novelty = 0.035f; /* in diagonals of the picture */
static const float blur_factor = 2;        /* over that of the sharpest recent frame */
static const float sharp_blur = 0.6f;
static const float blur_forgetting = 1.01f; /* each frame, as near boards may all be soft */
static const float most_step = 20;          /* in pixels; more may as well be a cut */
static const double fine_uncertainty = 0.001;

typedef struct outline {
    tsr_position corners[4]; /* around the board */
} outline;

typedef struct view {
    outline outline;
    uint32_t marks; /* a bit for each cell with a corner, and above those one for its tilt */
    float flaw;     /* its blur, and something for its motion */
} view;

struct tsr_view_picker {
    tsr_allocator allocator;
    tsr_view_picker_params params;
    int32_t width, height;
    view views[TSR_MAX_PICKED_VIEWS];
    tsr_position *corners;
    int32_t count;
    bool is_done;
    int32_t idle_frames;
    float least_blur;
    bool has_previous; /* the frame before had a board */
    outline previous;
    int64_t previous_ns;
};

static size_t corners_per_view(const tsr_view_picker *picker)
{
    return (size_t)picker->params.columns * (size_t)picker->params.rows;
}

static float diagonal_of(const tsr_view_picker *picker)
{
    return tsr_length2f((tsr_position){(float)picker->width, (float)picker->height});
}

static tsr_position position_at(tsr_points points, size_t index)
{
    const tsr_xy point = tsr_point_at(points, index);
    return (tsr_position){(float)point.x, (float)point.y};
}

/* The mean distance from each corner to the other outline's nearest, whatever their order. */
static float distance_between(const outline *a, const outline *b)
{
    float sum = 0;
    for (int32_t i = 0; i < 4; i++) {
        float nearest = INFINITY;
        for (int32_t j = 0; j < 4; j++)
            nearest = fminf(nearest, tsr_length2f(tsr_subtract2f(a->corners[i], b->corners[j])));
        sum += nearest;
    }
    return sum / 4;
}

/* The diagonals cross on the far side of the corners' mean, by the slope along each of the board's
 * axes times its squared length. `u` and `v` are a square's sides. */
static uint32_t far_side(const tsr_view_picker *picker, const tsr_position c[4], tsr_position u,
                         tsr_position v)
{
    const tsr_position falling = tsr_subtract2f(c[2], c[0]), rising = tsr_subtract2f(c[1], c[3]);
    const float share =
        tsr_cross2f(tsr_subtract2f(c[3], c[0]), rising) / tsr_cross2f(falling, rising);
    tsr_position offset = tsr_add_scaled2f(c[0], share, falling);
    for (int32_t i = 0; i < 4; i++)
        offset = tsr_add_scaled2f(offset, -0.25f, c[i]);
    const float across = (float)(picker->params.columns - 1),
                down = (float)(picker->params.rows - 1);
    const float area = tsr_cross2f(u, v);
    const tsr_position away =
        tsr_add_scaled2f(tsr_scale2f(u, tsr_cross2f(offset, v) / area / across / across),
                         tsr_cross2f(u, offset) / area / down / down, v);
    if (fabsf(away.x) > fabsf(away.y))
        return away.x < 0 ? TSR_TILT_LEFT : TSR_TILT_RIGHT;
    return away.y < 0 ? TSR_TILT_TOP : TSR_TILT_BOTTOM;
}

/* Foreshortening tells how far a board is tilted, whatever the focal length. */
static uint32_t tilt_of(const tsr_view_picker *picker, const tsr_position c[4])
{
    const tsr_position falling = tsr_subtract2f(c[2], c[0]), rising = tsr_subtract2f(c[1], c[3]);
    const tsr_position u =
        tsr_scale2f(tsr_add_scaled2f(falling, 1, rising), 1 / (float)(picker->params.columns - 1));
    const tsr_position v =
        tsr_scale2f(tsr_subtract2f(falling, rising), 1 / (float)(picker->params.rows - 1));
    /* Each side is r / (1 + r^2), for a circle that is seen with its axes in the ratio r. */
    const bool is_tilted = fabsf(tsr_cross2f(u, v)) / (tsr_dot2f(u, u) + tsr_dot2f(v, v)) <
                           tilted_ratio / (1 + tilted_ratio * tilted_ratio);
    return is_tilted ? far_side(picker, c, u, v) : 0;
}

static int32_t cell_of(double coordinate, int32_t side)
{
    return (int32_t)fmin(fmax((coordinate + 0.5) * TSR_PICKER_GRID / side, 0), TSR_PICKER_GRID - 1);
}

static view describe(const tsr_view_picker *picker, tsr_points corners)
{
    const size_t columns = (size_t)picker->params.columns;
    view seen = {.outline = {{position_at(corners, 0), position_at(corners, columns - 1),
                              position_at(corners, corners.count - 1),
                              position_at(corners, corners.count - columns)}}};
    seen.marks = tilt_of(picker, seen.outline.corners) << CELLS;
    for (size_t i = 0; i < corners.count; i++) {
        const tsr_xy at = tsr_point_at(corners, i);
        seen.marks |=
            1u << (cell_of(at.y, picker->height) * TSR_PICKER_GRID + cell_of(at.x, picker->width));
    }
    return seen;
}

/* `left_out` is a view's place, or -1. */
static uint32_t missing_marks(const tsr_view_picker *picker, int32_t left_out)
{
    uint32_t missing = (1u << (CELLS + TILTS)) - 1;
    for (int32_t i = 0; i < picker->count; i++)
        if (i != left_out)
            missing &= ~picker->views[i].marks;
    return missing;
}

/* Three of the four tilts will do, since a trial calibration has the last word. */
static bool is_covered(const tsr_view_picker *picker)
{
    const uint32_t missing = missing_marks(picker, -1);
    if (picker->idle_frames >= PATIENCE)
        return __builtin_popcount(missing) < CELLS / 2;
    return !(missing & ALL_CELLS) && __builtin_popcount(missing) <= 1;
}

/* The place of the nearest view that is like this one, or -1. */
static int32_t find_twin(const tsr_view_picker *picker, const view *seen)
{
    int32_t twin = -1;
    float nearest = least_novelty * diagonal_of(picker);
    for (int32_t i = 0; i < picker->count; i++) {
        const float distance = distance_between(&seen->outline, &picker->views[i].outline);
        if (distance < nearest) {
            nearest = distance;
            twin = i;
        }
    }
    return twin;
}

/* Where to keep the view, or -1. */
static int32_t choose_place(const tsr_view_picker *picker, const view *seen)
{
    const uint32_t missing = missing_marks(picker, -1);
    const int32_t twin = find_twin(picker, seen);
    if (twin >= 0) {
        const bool is_better =
            seen->flaw < (seen->marks & missing ? 1.2f : 0.9f) * picker->views[twin].flaw;
        const bool loses_marks = missing_marks(picker, twin) & ~seen->marks & ~missing;
        if (is_better && !loses_marks)
            return twin;
    }
    const int32_t most = !(seen->marks >> CELLS) ? MOST_FLAT_VIEWS
                         : is_covered(picker)    ? TSR_MAX_PICKED_VIEWS
                                                 : AMPLE_VIEWS;
    return (seen->marks & missing) || (twin < 0 && picker->count < most) ? picker->count : -1;
}

/* Sets the view's flaw. TSR_VIEW_KEPT stands for one that is good enough. */
static tsr_view_verdict judge(tsr_view_picker *picker, view *seen, float blur, int64_t time_ns)
{
    const float step =
        picker->has_previous ? distance_between(&seen->outline, &picker->previous) : INFINITY;
    const float seconds = (float)(((double)time_ns - (double)picker->previous_ns) / 1e9);
    const float max_speed = picker->params.max_speed;
    picker->previous = seen->outline;
    picker->previous_ns = time_ns;
    picker->least_blur = fminf(picker->least_blur * blur_forgetting, fmaxf(blur, sharp_blur));
    seen->flaw = blur + 0.1f * fminf(step, most_step);
    if (max_speed > 0 && !(step / diagonal_of(picker) / max_speed <= seconds))
        return TSR_VIEW_MOVING;
    return blur > blur_factor * picker->least_blur ? TSR_VIEW_BLURRED : TSR_VIEW_KEPT;
}

static void keep(tsr_view_picker *picker, int32_t place, const view *seen, tsr_points corners)
{
    if (seen->marks & missing_marks(picker, -1))
        picker->idle_frames = 0;
    picker->views[place] = *seen;
    picker->count += place == picker->count;
    for (size_t i = 0; i < corners.count; i++)
        picker->corners[(size_t)place * corners.count + i] = position_at(corners, i);
}

static tsr_status decide_if_done(tsr_context *context, tsr_view_picker *picker)
{
    picker->is_done = picker->count == TSR_MAX_PICKED_VIEWS;
    if (picker->is_done || picker->count < LEAST_VIEWS || !is_covered(picker))
        return TSR_OK;
    const tsr_calibrate_params params = {sizeof params, picker->params.columns, picker->params.rows,
                                         picker->params.model, 1};
    tsr_calibration trial;
    const tsr_status status = tsr_calibrate(context, tsr_view_picker_corners(picker), picker->width,
                                            picker->height, &params, &trial, NULL);
    picker->is_done =
        status == TSR_OK && (picker->count >= AMPLE_VIEWS || picker->idle_frames >= PATIENCE ||
                             trial.uncertainty.fx < fine_uncertainty * trial.lens.fx);
    return status == TSR_NO_VALUE ? TSR_OK : status;
}

static tsr_status offer(tsr_context *context, tsr_view_picker *picker, tsr_points corners,
                        float blur, int64_t timestamp_ns, tsr_picker_progress *progress)
{
    const int32_t count_before = picker->count;
    const uint32_t missing_before = missing_marks(picker, -1);
    view seen = describe(picker, corners);
    progress->verdict = judge(picker, &seen, blur, timestamp_ns);
    if (progress->verdict != TSR_VIEW_KEPT)
        return TSR_OK;
    progress->place = choose_place(picker, &seen);
    const bool runs_out = picker->idle_frames == PATIENCE - 1;
    picker->idle_frames = tsr_min(picker->idle_frames + 1, PATIENCE);
    if (progress->place >= 0)
        keep(picker, progress->place, &seen, corners);
    else
        progress->verdict = TSR_VIEW_NOT_NEEDED;
    const bool has_more =
        picker->count > count_before || missing_marks(picker, -1) != missing_before;
    return has_more || runs_out ? decide_if_done(context, picker) : TSR_OK;
}

tsr_status tsr_view_picker_update(tsr_context *context, tsr_view_picker *picker, tsr_points corners,
                                  float blur, int64_t timestamp_ns, tsr_picker_progress *progress)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    TSR_TRY(tsr_check_pointer(error, "picker", picker));
    TSR_TRY(tsr_check_pointer(error, "progress", progress));
    if (corners.count != 0 && corners.count != corners_per_view(picker))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "there are %zu corners, but the board has %zu",
                        corners.count, corners_per_view(picker));
    TSR_TRY(tsr_check_finite_points(error, "corners", corners));
    TSR_TRY(tsr_check_float(error, "blur", blur, 0, TSR_MAX_SIDE));

    memset(progress, 0, sizeof *progress);
    progress->verdict = corners.count ? TSR_VIEW_NOT_NEEDED : TSR_VIEW_NO_BOARD;
    progress->place = -1;
    const tsr_status status = corners.count && !picker->is_done
                                  ? offer(context, picker, corners, blur, timestamp_ns, progress)
                                  : TSR_OK;
    picker->has_previous = corners.count != 0;
    progress->views = picker->count;
    progress->missing_cells = missing_marks(picker, -1) & ALL_CELLS;
    progress->missing_tilts = missing_marks(picker, -1) >> CELLS;
    progress->is_done = picker->is_done;
    return status;
}

tsr_status tsr_view_picker_create(tsr_context *context, int32_t width, int32_t height,
                                  const tsr_view_picker_params *params, tsr_view_picker **picker)
{
    if (picker)
        *picker = NULL;
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_view_picker_params own = TSR_VIEW_PICKER_DEFAULTS;
    TSR_TRY(tsr_check_pointer(error, "picker", picker));
    TSR_TRY(tsr_read_params(error, params, &own, sizeof own));
    TSR_TRY(tsr_check_calibration(error, width, height, own.columns, own.rows, own.model));
    TSR_TRY(tsr_check_float(error, "max_speed", own.max_speed, 0, 1000));

    const uint64_t corners = (uint64_t)(TSR_MAX_PICKED_VIEWS * own.columns * own.rows);
    tsr_arena arena = {0};
    tsr_take(&arena, corners, sizeof(tsr_position));
    tsr_view_picker *made = tsr_allocate_object(context, "the view picker", sizeof *made, &arena);
    if (!made)
        return TSR_ERROR_MEMORY;
    made->corners = tsr_take(&arena, corners, sizeof(tsr_position));
    made->allocator = context->allocator;
    made->params = own;
    made->width = width;
    made->height = height;
    made->least_blur = TSR_MAX_SIDE;
    *picker = made;
    return TSR_OK;
}

void tsr_view_picker_destroy(tsr_view_picker *picker)
{
    if (picker)
        picker->allocator.release(picker->allocator.user, picker);
}

tsr_points tsr_view_picker_corners(const tsr_view_picker *picker)
{
    if (!picker)
        return (tsr_points){0};
    return TSR_POINTS(picker->corners, (size_t)picker->count * corners_per_view(picker));
}
