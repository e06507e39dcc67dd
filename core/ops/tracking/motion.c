/* A frame takes two passes: each pixel votes, and then the votes around it decide what it teaches.
 * Each pass reads neighbours only in planes that the other writes. */
#include "core/ops/tracking/motion.h"

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/stripes.h"

#include <math.h>
#include <stdlib.h>

enum {
    VOTE_COST = 2,
    LEARN_COST = 4,
    LEAST_PATIENCE = 3,
    LEAST_MAJORITY = 8,
    WARM_UP_FRAMES = 100
};

struct tsr_motion_detector {
    tsr_allocator allocator;
    tsr_motion_model *model; /* NULL until the first frame */
};

typedef struct motion_job {
    const tsr_kernels *kernels;
    tsr_motion_model *model;
    const tsr_image *frame, *mask, *foreground;
    const tsr_motion_params *params;
    tsr_motion_step step;
} motion_job;

tsr_status tsr_motion_detector_create(tsr_context *context, tsr_motion_detector **detector)
{
    if (detector)
        *detector = NULL;
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_check_pointer(&context->error, "detector", detector));
    *detector =
        tsr_allocate_object(context, "the motion detector", sizeof **detector, &(tsr_arena){0});
    if (!*detector)
        return TSR_ERROR_MEMORY;
    (*detector)->allocator = context->allocator;
    return TSR_OK;
}

static void release_model(tsr_motion_detector *detector)
{
    if (detector->model)
        tsr_let_go(&detector->model->lease);
    detector->model = NULL;
}

void tsr_motion_detector_destroy(tsr_motion_detector *detector)
{
    if (!detector)
        return;
    release_model(detector);
    detector->allocator.release(detector->allocator.user, detector);
}

void tsr_motion_detector_reset(tsr_motion_detector *detector)
{
    if (detector && detector->model)
        detector->model->frames = 0;
}

/* A model on a device goes with its context. */
static bool is_lost(const tsr_motion_model *model)
{
    return !model || (model->device && !tsr_is_held_by_both(&model->lease));
}

const tsr_image *tsr_motion_detector_background(const tsr_motion_detector *detector)
{
    const tsr_motion_model *model = detector ? detector->model : NULL;
    return !is_lost(model) && model->frames > 0 ? &model->picture : NULL;
}

static tsr_iterator take_plane(tsr_arena *arena, const tsr_image *frame, size_t item_bytes)
{
    const size_t margin = 16; /* more than is needed, to keep the rows aligned */
    const size_t pitch = (size_t)tsr_round_up(frame->width, 16) + margin;
    uint8_t *memory =
        tsr_take(arena, (uint64_t)pitch * (uint64_t)frame->height + margin, item_bytes);
    return (tsr_iterator){memory ? memory + margin * item_bytes : NULL,
                          (ptrdiff_t)(pitch * item_bytes), -1};
}

static void take_planes(tsr_arena *arena, const tsr_image *frame, tsr_motion_model *model)
{
    model->background = take_plane(arena, frame, sizeof(int16_t));
    model->noise = take_plane(arena, frame, sizeof(int16_t));
    model->stay = take_plane(arena, frame, sizeof(uint16_t));
    model->previous = take_plane(arena, frame, 1);
    model->levels = take_plane(arena, frame, 1);
    model->former = take_plane(arena, frame, 1);
    model->votes = take_plane(arena, frame, 1);
}

static void destroy_abandoned_models(tsr_context *context)
{
    for (tsr_device_memory *memory = context->device_memories, *next; memory; memory = next) {
        next = memory->next;
        if (memory->lease && !tsr_is_held_by_both(memory->lease))
            context->device->destroy_memory(context, memory);
    }
}

static tsr_status create_on_device(tsr_context *context, const tsr_image *frame,
                                   tsr_motion_model *model)
{
    model->device = context;
    model->state = (tsr_image){.width = frame->width,
                               .height = TSR_MOTION_STATE_LAYERS * frame->height,
                               .format = TSR_GRAY8};
    TSR_TRY(context->device->create_image(context, &model->state));
    model->state.memory->lease = &model->lease;
    model->lease.holders++;
    model->picture = model->state;
    model->picture.height = frame->height;
    return TSR_OK;
}

static tsr_status replace_model(tsr_context *context, tsr_motion_detector *detector,
                                const tsr_image *frame)
{
    tsr_motion_model measured;
    tsr_arena arena = {0};
    if (!context->device)
        take_planes(&arena, frame, &measured);
    tsr_motion_model *model = tsr_allocate_object(context, "the background", sizeof *model, &arena);
    if (!model)
        return TSR_ERROR_MEMORY;
    model->lease = (tsr_lease){context->allocator, 1};
    if (context->device) {
        const tsr_status status = create_on_device(context, frame, model);
        if (status != TSR_OK) {
            tsr_let_go(&model->lease);
            return status;
        }
    } else {
        take_planes(&arena, frame, model);
        model->picture = tsr_image_wrap(model->levels.first_row, frame->width, frame->height,
                                        model->levels.stride, TSR_GRAY8);
    }
    release_model(detector);
    detector->model = model;
    return TSR_OK;
}

static tsr_status prepare_model(tsr_context *context, tsr_motion_detector *detector,
                                const tsr_image *frame)
{
    const tsr_motion_model *old = detector->model;
    if (is_lost(old))
        return replace_model(context, detector, frame);
    const bool is_here = old->device == (context->device ? context : NULL);
    if (!is_here && old->frames > 0)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "detector has its background %s; reset it to go on with this context",
                        old->device ? "on another context's device" : "on the CPU");
    if (!is_here || old->picture.width != frame->width || old->picture.height != frame->height)
        return replace_model(context, detector, frame);
    return old->device ? tsr_check_image(context, "the background", &old->picture, TSR_ALL_FORMATS)
                       : TSR_OK;
}

static tsr_motion_row row_of(const motion_job *job, int32_t y)
{
    const tsr_motion_model *model = job->model;
    const int32_t above = tsr_max(y - 1, 0), below = tsr_min(y + 1, job->frame->height - 1);
    return (tsr_motion_row){
        tsr_row(tsr_iterate(job->frame), y),
        tsr_row(model->background, y),
        tsr_row(model->noise, y),
        tsr_row(model->stay, y),
        tsr_row(model->previous, y),
        {tsr_row(model->levels, above), tsr_row(model->levels, y), tsr_row(model->levels, below)},
        {tsr_row(model->votes, above), tsr_row(model->votes, y), tsr_row(model->votes, below)},
        tsr_row(tsr_iterate(job->foreground), y)};
}

static void replicate_ends(uint8_t *row, int32_t width)
{
    row[-1] = row[0];
    row[width] = row[width - 1];
}

/* Takes pixels that the model has not seen for background. Those that a sway brings into view may
 * show something that moves, so they raise no alarm until they have been watched for a while. */
static void adopt(const motion_job *job, int32_t y, int32_t start, int32_t end)
{
    const tsr_motion_row row = row_of(job, y);
    uint8_t *former = tsr_row(job->model->former, y);
    for (int32_t x = start; x < end; x++) {
        row.background[x] = (int16_t)(row.frame[x] << TSR_MOTION_BITS);
        row.levels[1][x] = row.previous[x] = row.frame[x];
        row.noise[x] = job->model->frames > 0 ? TSR_NEWCOMER_NOISE : 0;
        row.stay[x] = 0;
        row.votes[1][x] = row.foreground[x] = former[x] = 0;
    }
    replicate_ends(row.levels[1], job->frame->width);
}

static void start_stripe(const void *argument, tsr_stripe *stripe)
{
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++)
        adopt(argument, y, 0, stripe->window.x1);
}

static void shift_plane(tsr_iterator plane, ptrdiff_t item_bytes, int32_t height, tsr_point shift)
{
    const ptrdiff_t step = shift.y * plane.stride + shift.x * item_bytes;
    const ptrdiff_t bytes = height * plane.stride - (step < 0 ? -step : step);
    if (bytes > 0)
        memmove(plane.first_row + (step > 0 ? step : 0), plane.first_row - (step < 0 ? step : 0),
                (size_t)bytes);
}

static void shift_model(const motion_job *job, tsr_point shift)
{
    const tsr_motion_model *model = job->model;
    const int32_t width = job->frame->width, height = job->frame->height;
    shift_plane(model->background, sizeof(int16_t), height, shift);
    shift_plane(model->noise, sizeof(int16_t), height, shift);
    shift_plane(model->stay, sizeof(uint16_t), height, shift);
    shift_plane(model->previous, 1, height, shift);
    shift_plane(model->former, 1, height, shift);
    shift_plane(model->levels, 1, height, shift);
    for (int32_t y = 0; y < height; y++) {
        if (y < shift.y || y >= height + shift.y)
            adopt(job, y, 0, width);
        else if (shift.x < 0)
            adopt(job, y, tsr_max(width + shift.x, 0), width);
        else
            adopt(job, y, 0, tsr_min(shift.x, width));
    }
}

static void allow_for_misfits(const tsr_motion_row *row, const int16_t *misfits, int32_t width)
{
    const uint8_t *levels = row->levels[1];
    int16_t *noise = row->noise;
    for (int32_t x = 0; x < width; x++)
        noise[x] = (int16_t)tsr_max(noise[x], misfits[levels[x] / (256 / TSR_LEVEL_BANDS)]);
}

static void vote_stripe(const void *argument, tsr_stripe *stripe)
{
    const motion_job *job = argument;
    const int32_t width = job->frame->width;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        const tsr_motion_row row = row_of(job, y);
        if (job->step.relights)
            job->kernels->motion->relight(&row, &job->step.rules, (size_t)width);
        if (job->step.has_misfits)
            allow_for_misfits(&row, job->step.misfits, width);
        job->kernels->motion->vote(&row, &job->step.rules, (size_t)width);
        if (job->mask)
            job->kernels->range->apply_mask(tsr_row(tsr_iterate(job->mask), y), row.votes[1],
                                            (size_t)width);
        replicate_ends(row.votes[1], width);
    }
}

static void learn_stripe(const void *argument, tsr_stripe *stripe)
{
    const motion_job *job = argument;
    const int32_t width = job->frame->width;
    tsr_run *runs = tsr_take(&stripe->scratch, tsr_most_runs(width), sizeof *runs);
    uint64_t *bits = tsr_take_run_bits(&stripe->scratch, width);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        const tsr_motion_row row = row_of(job, y);
        if (job->kernels->motion->learn(&row, &job->step.rules, (size_t)width) &&
            job->step.patience > 0) {
            job->kernels->bits->pack(row.foreground, row.foreground, bits, (size_t)width);
            const tsr_ghost_row ghosts = {&row,
                                          tsr_row(job->model->former, y),
                                          width,
                                          job->step.patience,
                                          job->step.majority,
                                          job->step.rules.still};
            tsr_absorb_ghosts(&ghosts, runs, tsr_find_runs(bits, width, runs));
        }
        replicate_ends(row.levels[1], width);
    }
}

static int32_t rounded_within(double value, int32_t low, int32_t high)
{
    return value <= low ? low : value >= high ? high : (int32_t)floor(value + 0.5);
}

static int16_t factor_of(double value)
{
    return (int16_t)rounded_within(value * 32768, -INT16_MAX, INT16_MAX);
}

/* The first frames are averaged, and a ghost must have been still for as long as the
 * background can have been seen before it. */
static void set_rules(motion_job *job, const tsr_motion_params *params,
                      const tsr_camera_change *change)
{
    const double threshold = (double)params->threshold, rate = (double)params->rate;
    const double adaptation = (double)params->adaptation, share = 1 / (job->model->frames + 1.0);
    const int32_t least =
        rounded_within(threshold * change->deviation, params->min_contrast, UINT8_MAX);
    const int32_t hold =
        rate * UINT16_MAX > 1 ? rounded_within(1 / rate, 1, UINT16_MAX) : UINT16_MAX;
    job->step.rules = (tsr_motion_rules){
        .gain = factor_of((change->gain - 1) / 8),
        .offset = (int16_t)rounded_within(change->offset * 16, INT16_MIN, INT16_MAX),
        .noise_factor = factor_of(threshold * 1.25 / 32), /* a deviation is 1.25 mean distances */
        .level_factor = factor_of((double)params->min_share / 32),
        .least = (uint8_t)least,
        .shake = (uint8_t)rounded_within(change->shake * 256, 0, UINT8_MAX),
        .still = (uint8_t)tsr_min(2 * least, UINT8_MAX),
        .background_rate = factor_of(share > adaptation && adaptation > 0 ? share : adaptation),
        .noise_rate = factor_of(adaptation),
        .flicker_rate = factor_of(rate < adaptation ? rate : adaptation),
        .hold = (uint16_t)hold};
    job->step.has_misfits = change->has_jumped;
    memcpy(job->step.misfits, change->misfits, sizeof change->misfits);
    job->step.relights =
        fabs(change->offset) >= 1 || fabs((change->gain - 1) * UINT8_MAX + change->offset) >= 1;
    job->step.patience =
        hold == UINT16_MAX
            ? 0
            : tsr_max(tsr_min((int32_t)job->model->frames / 2, hold / 4), LEAST_PATIENCE);
    job->step.majority = job->model->frames <= WARM_UP_FRAMES
                             ? tsr_max((int32_t)job->model->frames / 2, LEAST_MAJORITY)
                             : INT32_MAX;
}

static void decide(void *argument, const tsr_motion_probes *probes, tsr_motion_step *step)
{
    motion_job *job = argument;
    const tsr_camera_change change = tsr_survey_camera(job->model, job->frame, probes, job->params);
    job->model->deviation = change.deviation;
    job->step = (tsr_motion_step){.starts = change.has_opened, .shift = change.shift};
    if (change.has_opened)
        job->model->frames = 0;
    else
        set_rules(job, job->params, &change);
    *step = job->step;
}

/* A failure may leave the model half changed, so the next frame is the first. */
static tsr_status advance_on_device(tsr_context *context, motion_job *job)
{
    tsr_motion_model *model = job->model;
    const tsr_status status = context->device->motion(
        context, &(tsr_motion_job){job->frame, job->mask, job->foreground, &model->state,
                                   job->params->max_sway, model->frames > 0 ? decide : NULL, job});
    destroy_abandoned_models(context);
    if (status != TSR_OK && status != TSR_ERROR_INVALID)
        model->frames = 0;
    return status;
}

static tsr_status advance_on_cpu(tsr_context *context, motion_job *job)
{
    const tsr_window whole = tsr_image_window(job->frame);
    const tsr_stripe_plan voting = tsr_plan_stripes(context, whole, 0, VOTE_COST);
    const tsr_stripe_plan learning = tsr_plan_stripes(context, whole, 0, LEARN_COST);
    tsr_arena arena = {0};
    tsr_take(&arena, tsr_most_runs(job->frame->width), sizeof(tsr_run));
    tsr_take_run_bits(&arena, job->frame->width);
    TSR_TRY(tsr_reserve_worker_scratch(context, learning.workers, arena.used));
    tsr_motion_step step = {.starts = true};
    if (job->model->frames > 0) {
        tsr_motion_probe grid[TSR_MOTION_PROBES];
        tsr_probe_model(job->model, job->frame, job->mask, grid);
        decide(job, &(tsr_motion_probes){.grid = grid}, &step);
    }
    if (step.starts)
        return tsr_run_stripes(context, &learning, arena.used, start_stripe, job);
    if (step.shift.x != 0 || step.shift.y != 0)
        shift_model(job, step.shift);
    TSR_TRY(tsr_run_stripes(context, &voting, 0, vote_stripe, job));
    return tsr_run_stripes(context, &learning, arena.used, learn_stripe, job);
}

static tsr_status check_params(tsr_error *error, const tsr_motion_params *params)
{
    TSR_TRY(tsr_check_float(error, "threshold", params->threshold, 0, 16));
    TSR_TRY(tsr_check_int(error, "min_contrast", params->min_contrast, 0, UINT8_MAX));
    TSR_TRY(tsr_check_float(error, "min_share", params->min_share, 0, 1));
    TSR_TRY(tsr_check_float(error, "rate", params->rate, 0, 1));
    TSR_TRY(tsr_check_float(error, "adaptation", params->adaptation, 0, 1));
    return tsr_check_int(error, "max_sway", params->max_sway, 0, TSR_MAX_SWAY);
}

static tsr_status check_images(tsr_context *context, const motion_job *job)
{
    const uint32_t gray = TSR_FORMAT_BIT(TSR_GRAY8);
    TSR_TRY(tsr_check_image(context, "frame", job->frame, gray));
    TSR_TRY(tsr_check_destination(context, "foreground", job->foreground, gray, job->frame));
    TSR_TRY(tsr_check_mask(context, job->mask, job->frame));
    return job->mask ? tsr_check_disjoint(&context->error, "foreground", job->foreground, "mask",
                                          job->mask)
                     : TSR_OK;
}

tsr_status tsr_motion_detector_update(tsr_context *context, tsr_motion_detector *detector,
                                      const tsr_image *frame, const tsr_motion_params *params,
                                      const tsr_image *foreground)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_motion_params settings = TSR_MOTION_DEFAULTS;
    TSR_TRY(tsr_check_pointer(&context->error, "detector", detector));
    TSR_TRY(tsr_read_params(&context->error, params, &settings, sizeof settings));
    TSR_TRY(check_params(&context->error, &settings));
    motion_job job = {context->kernels, .frame = frame, settings.mask, foreground, &settings};
    TSR_TRY(check_images(context, &job));
    TSR_TRY(prepare_model(context, detector, frame));
    tsr_motion_model *model = detector->model;
    job.model = model;
    if (model->frames == 0)
        model->deviation = 0;
    TSR_TRY(context->device ? advance_on_device(context, &job) : advance_on_cpu(context, &job));
    model->frames += model->frames < INT32_MAX;
    return TSR_OK;
}
