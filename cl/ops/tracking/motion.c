/* The model stays on the device. The host waits once for its probes, and once more for the patches
 * around them if the camera seems to have swayed. */
#include "cl/runtime/call.h"

enum {
    PROBE_BYTES = TSR_MOTION_PROBES * sizeof(tsr_motion_probe)
};

typedef enum kernel_index {
    PROBE,
    CUT_PATCHES,
    SHIFT,
    VOTE,
    LEARN,
    ABSORB_GHOSTS,
    KERNEL_COUNT
} kernel_index;

typedef struct update {
    tsr_cl_call call;
    const tsr_motion_job *job;
    tsr_cl_kernel *kernels[KERNEL_COUNT];
    tsr_cl_image frame, mask, foreground, state;
    tsr_cl_image spare; /* of the state's size: first for a shifted one, and then for the votes */
    cl_mem samples;
    uint8_t *on_host; /* the probes, and then the patches */
    size_t patch_bytes;
} update;

static const tsr_cl_range grid_range = {.items = {TSR_MOTION_GRID, TSR_MOTION_GRID},
                                        .item_cost = 3000};

static const uint8_t *fetch_patches(void *argument)
{
    update *self = argument;
    uint8_t *patches = self->on_host + PROBE_BYTES;
    TSR_CL_LAUNCH(&self->call, self->kernels[CUT_PATCHES], grid_range, TSR_CL_IMAGE(self->frame),
                  TSR_CL_INT(self->job->max_sway), TSR_CL_BUFFER(self->samples));
    if (!tsr_cl_read(&self->call, self->samples, 0, patches, self->patch_bytes))
        memset(patches, 0, self->patch_bytes);
    return patches;
}

static void survey(update *self, tsr_motion_step *step)
{
    TSR_CL_LAUNCH(&self->call, self->kernels[PROBE], grid_range, TSR_CL_IMAGE(self->frame),
                  TSR_CL_IMAGE(self->state), TSR_CL_IMAGE(self->mask),
                  TSR_CL_BUFFER(self->samples));
    const tsr_motion_probes probes = {(const void *)self->on_host, fetch_patches, self};
    if (tsr_cl_read(&self->call, self->samples, 0, self->on_host, PROBE_BYTES))
        self->job->decide(self->job->argument, &probes, step);
}

/* What has no counterpart in `from` is taken from the frame, with that noise. */
static void shift(update *self, const tsr_cl_image *from, const tsr_cl_image *to, tsr_point by,
                  int32_t noise)
{
    TSR_CL_LAUNCH(&self->call, self->kernels[SHIFT], tsr_cl_tiles(self->job->frame, 1, 1, 60),
                  TSR_CL_IMAGE(self->frame), TSR_CL_IMAGE(*from), TSR_CL_IMAGE(*to),
                  TSR_CL_IMAGE(self->foreground), TSR_CL_SIZE(by), TSR_CL_INT(noise));
}

static void advance(update *self, const tsr_motion_step *step)
{
    tsr_cl_call *call = &self->call;
    const tsr_motion_rules *r = &step->rules;
    if (step->shift.x != 0 || step->shift.y != 0) {
        shift(self, &self->state, &self->spare, step->shift, TSR_NEWCOMER_NOISE);
        shift(self, &self->spare, &self->state, (tsr_point){0, 0}, 0);
    }
    tsr_cl_range range = tsr_cl_tiles(self->job->frame, 4, 1, 80);
    range.is_tunable = false;
    const cl_int8 voting = {{r->gain, r->offset, r->noise_factor, r->level_factor, r->least,
                             r->shake, step->relights, step->has_misfits}};
    TSR_CL_LAUNCH(call, self->kernels[VOTE], range, TSR_CL_IMAGE(self->frame),
                  TSR_CL_IMAGE(self->state), TSR_CL_IMAGE(self->mask), TSR_CL_IMAGE(self->spare),
                  TSR_CL_VALUE(voting), TSR_CL_VALUE(step->misfits));
    const cl_int8 learning = {
        {r->background_rate, r->noise_rate, r->flicker_rate, r->still, r->hold}};
    TSR_CL_LAUNCH(call, self->kernels[LEARN], range, TSR_CL_IMAGE(self->frame),
                  TSR_CL_IMAGE(self->state), TSR_CL_IMAGE(self->spare),
                  TSR_CL_IMAGE(self->foreground), TSR_CL_VALUE(learning));
    if (step->patience == 0)
        return;
    const tsr_cl_range rows = {.items = {1, self->job->frame->height},
                               .group = {1, 8},
                               .item_cost = 60 * (int64_t)self->job->frame->width};
    TSR_CL_LAUNCH(call, self->kernels[ABSORB_GHOSTS], rows, TSR_CL_IMAGE(self->frame),
                  TSR_CL_IMAGE(self->state), TSR_CL_IMAGE(self->foreground),
                  TSR_CL_AS(cl_int4, {step->patience, step->majority, r->still}));
}

/* Every frame takes all that any may need, so that a later one makes no heap call. */
static void prepare(update *self)
{
    static const char *const names[] = {"probe", "cut_patches", "shift",
                                        "vote",  "learn",       "absorb_ghosts"};
    tsr_cl_call *call = &self->call;
    const tsr_motion_job *job = self->job;
    const size_t side = 2 * (size_t)job->max_sway + 1, most_side = 2 * TSR_MAX_SWAY + 1;
    const size_t most_bytes = TSR_MOTION_PROBES * most_side * most_side;
    for (size_t i = 0; i < KERNEL_COUNT; i++)
        self->kernels[i] = tsr_cl_find_kernel(call, "motion", names[i], TSR_CL_NO_OPTIONS);
    self->state = tsr_cl_input(call, job->state);
    self->spare = tsr_cl_scratch_image(call, job->state->width, job->state->height, TSR_GRAY8);
    self->samples = tsr_cl_scratch(call, most_bytes);
    self->on_host = tsr_cl_host_scratch(call, PROBE_BYTES + most_bytes);
    self->patch_bytes = TSR_MOTION_PROBES * side * side;
    self->frame = tsr_cl_input(call, job->frame);
    self->mask = tsr_cl_input(call, job->mask);
    self->foreground = tsr_cl_whole_output(call, job->foreground);
}

tsr_status tsr_cl_motion(tsr_context *context, const tsr_motion_job *job)
{
    update self = {.call = tsr_cl_begin(context), .job = job};
    tsr_motion_step step = {.starts = true};
    prepare(&self);
    if (job->decide)
        survey(&self, &step);
    if (step.starts)
        shift(&self, &self.spare, &self.state, (tsr_point){job->frame->width, 0}, 0);
    else
        advance(&self, &step);
    return tsr_cl_end(&self.call);
}
