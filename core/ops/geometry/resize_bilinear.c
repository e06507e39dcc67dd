/* The bilinear method on 8 bits. Sixteen neighbouring results come from a short window of two
 * source rows, so the kernel fetches their taps by table lookups. */
#include "core/ops/geometry/resize.h"

#include "core/base/stripes.h"

#include <string.h>

typedef struct bilinear_job {
    const tsr_resize_kernels *kernels;
    const tsr_grid *source, *destination;
    size_t channels, samples; /* of a pixel, and of a row of the destination */
    size_t reach;
    bool packs; /* the taps of each pixel are first copied side by side, to come within reach */
    uint32_t *columns, *rows; /* where the destination's centres lie in the source */
    uint32_t *pairs;          /* the byte at which each pixel's taps are copied from */
    tsr_lerp_group *groups;
    size_t group_count;
} bilinear_job;

/* What a stripe needs for one of the rows that the kernel makes at once. */
typedef struct staging {
    uint8_t *packed[2];
    uint8_t *result; /* for a row that is shorter than a group */
} staging;

/* The quotient is carried along, since ARMv7 cannot divide. It counts from a pixel before the first
 * centre, and so is never negative. */
void tsr_place_centres(int32_t from, int32_t to, uint32_t unit, bool to_nearest, uint32_t *centres)
{
    const uint32_t divisor = 2 * (uint32_t)to, last = (uint32_t)(from - 1) * unit;
    const uint64_t first = (uint64_t)(from + to) * unit + (to_nearest ? (uint32_t)to : 0);
    const uint32_t step = (uint32_t)from * unit / (uint32_t)to;
    const uint32_t step_remainder = 2 * ((uint32_t)from * unit % (uint32_t)to);
    uint32_t place = (uint32_t)(first / divisor), remainder = (uint32_t)(first % divisor);
    for (int32_t i = 0; i < to; i++) {
        const uint32_t centre = place > unit ? place - unit : 0;
        centres[i] = centre < last ? centre : last;
        place += step;
        remainder += step_remainder;
        if (remainder >= divisor) {
            remainder -= divisor;
            place++;
        }
    }
}

/* The bytes that hold all taps of a group. */
static int32_t window_bytes(int32_t from, int32_t to, int32_t channels)
{
    const int32_t pixels = tsr_divide_up(TSR_LERP_LANES, channels);
    return (tsr_divide_up((pixels - 1) * from, to) + 2) * channels;
}

static size_t reach_of(int32_t window)
{
    return window <= TSR_NEAR_REACH ? TSR_NEAR_REACH : TSR_FAR_REACH;
}

static void choose_reach(bilinear_job *job)
{
    const int32_t from = job->source->width, channels = (int32_t)job->channels;
    const int32_t window = window_bytes(from, job->destination->width, channels);
    job->packs = window > TSR_FAR_REACH || (size_t)from * job->channels < reach_of(window);
    job->reach = reach_of(job->packs ? window_bytes(2, 1, channels) : window);
}

static size_t row_bytes(const bilinear_job *job)
{
    return job->packs ? 2 * job->samples + job->reach : (size_t)job->source->width * job->channels;
}

/* Notes where each pixel's pair of taps lies, and moves its centre to that pair's copy. */
static void plan_packing(const bilinear_job *job)
{
    const int32_t last_pair = tsr_max(job->source->width - 2, 0);
    for (int32_t x = 0; x < job->destination->width; x++) {
        const uint32_t pair =
            (uint32_t)tsr_min((int32_t)(job->columns[x] >> TSR_COLUMN_BITS), last_pair);
        job->pairs[x] = pair * (uint32_t)job->channels;
        job->columns[x] -= pair << TSR_COLUMN_BITS;
    }
}

static size_t left_tap(const bilinear_job *job, size_t x)
{
    return ((job->columns[x] >> TSR_COLUMN_BITS) + (job->packs ? 2 * x : 0)) * job->channels;
}

/* A centre on a pixel takes half of it twice, because the whole weight would not fit. */
TSR_INLINE void plan_group(const bilinear_job job, size_t first, size_t lanes,
                           tsr_lerp_group *restrict group)
{
    const size_t start = left_tap(&job, first / job.channels);
    const size_t last_start = row_bytes(&job) - job.reach;
    *group = (tsr_lerp_group){.source = (uint32_t)(start < last_start ? start : last_start),
                              .destination = (uint32_t)first};
    for (size_t i = 0; i < lanes; i++) {
        const size_t x = (first + i) / job.channels, channel = (first + i) % job.channels;
        const uint16_t fraction = (uint16_t)job.columns[x];
        const uint8_t left = (uint8_t)(left_tap(&job, x) + channel - group->source);
        group->offsets[0][i] = left;
        group->offsets[1][i] = (uint8_t)(fraction ? left + job.channels : left);
        group->weights[1][i] = fraction ? fraction : 1 << (TSR_COLUMN_BITS - 1);
        group->weights[0][i] = (uint16_t)-group->weights[1][i];
    }
}

/* The last group overlaps the one before it. */
static void plan_groups(const bilinear_job *job)
{
    const size_t lanes = job->samples < TSR_LERP_LANES ? job->samples : TSR_LERP_LANES;
    for (size_t i = 0; i < job->group_count; i++) {
        const size_t first = i + 1 < job->group_count ? i * TSR_LERP_LANES : job->samples - lanes;
        /* The usual case gets a copy with constants, which the compiler turns into vectors. */
        if (job->channels == 1 && !job->packs && lanes == TSR_LERP_LANES)
            plan_group(*job, first, TSR_LERP_LANES, job->groups + i);
        else
            plan_group(*job, first, lanes, job->groups + i);
    }
}

TSR_INLINE void copy_pairs(const bilinear_job *job, const uint8_t *row, uint8_t *restrict packed,
                           size_t pixel_bytes, size_t pixels)
{
    const uint32_t *pairs = job->pairs;
    const size_t count = (size_t)job->destination->width;
    for (size_t x = 0; x < count; x++)
        memcpy(packed + 2 * x * pixel_bytes, row + pairs[x], pixels * pixel_bytes);
}

static const uint8_t *pack(const bilinear_job *job, const uint8_t *row, uint8_t *packed)
{
    if (job->source->width == 1)
        copy_pairs(job, row, packed, job->channels, 1);
    else if (job->channels == 1)
        copy_pairs(job, row, packed, 1, 2);
    else if (job->channels == 2)
        copy_pairs(job, row, packed, 2, 2);
    else if (job->channels == 3)
        copy_pairs(job, row, packed, 3, 2);
    else
        copy_pairs(job, row, packed, 4, 2);
    return packed;
}

TSR_INLINE tsr_lerp_row plan_row(const bilinear_job *job, int32_t y)
{
    const uint8_t fraction = (uint8_t)job->rows[y];
    const tsr_iterator source = job->source->rows;
    const uint8_t *upper = tsr_row(source, (int32_t)(job->rows[y] >> TSR_ROW_BITS));
    return (tsr_lerp_row){{upper, fraction ? upper + source.stride : upper},
                          fraction ? fraction : 1 << (TSR_ROW_BITS - 1),
                          tsr_row(job->destination->rows, y)};
}

static void take_staging(const bilinear_job *job, tsr_arena *arena, staging stages[2])
{
    for (staging *stage = stages; stage < stages + 2; stage++) {
        for (size_t i = 0; i < 2; i++)
            stage->packed[i] = job->packs ? tsr_take(arena, row_bytes(job), 1) : NULL;
        stage->result = job->samples < TSR_LERP_LANES ? tsr_take(arena, TSR_LERP_LANES, 1) : NULL;
    }
}

static void interpolate_staged(const bilinear_job *job, const staging stages[2],
                               const tsr_lerp_row rows[2])
{
    tsr_lerp_row staged[2] = {rows[0], rows[1]};
    for (size_t i = 0; i < 2; i++) {
        for (size_t tap = 0; job->packs && tap < 2; tap++)
            staged[i].taps[tap] = pack(job, rows[i].taps[tap], stages[i].packed[tap]);
        if (stages[i].result)
            staged[i].result = stages[i].result;
    }
    job->kernels->interpolate(staged, job->groups, job->group_count, job->reach);
    for (size_t i = 0; i < 2; i++)
        if (stages[i].result)
            memcpy(rows[i].result, stages[i].result, job->samples);
}

static void bilinear_stripe(const void *argument, tsr_stripe *stripe)
{
    const bilinear_job *job = argument;
    staging stages[2];
    take_staging(job, &stripe->scratch, stages);
    const bool is_staged = job->packs || stages[0].result;
    for (int32_t y = stripe->window.y0, last = stripe->window.y1 - 1; y <= last; y += 2) {
        const tsr_lerp_row rows[2] = {plan_row(job, y), plan_row(job, tsr_min(y + 1, last))};
        if (is_staged)
            interpolate_staged(job, stages, rows);
        else
            job->kernels->interpolate(rows, job->groups, job->group_count, job->reach);
    }
}

static void take_tables(bilinear_job *job, tsr_arena *arena)
{
    job->columns = tsr_take(arena, (size_t)job->destination->width, sizeof *job->columns);
    job->pairs = tsr_take(arena, (size_t)job->destination->width, sizeof *job->pairs);
    job->rows = tsr_take(arena, (size_t)job->destination->height, sizeof *job->rows);
    job->groups = tsr_take(arena, job->group_count, sizeof *job->groups);
}

tsr_status tsr_resize_bilinear(tsr_context *context, const tsr_grid *source,
                               const tsr_grid *destination)
{
    bilinear_job job = {context->kernels->resize, source, destination, .channels = source->step,
                        .samples = (size_t)destination->width * source->step};
    job.group_count = (job.samples + TSR_LERP_LANES - 1) / TSR_LERP_LANES;
    choose_reach(&job);
    tsr_arena shared = {0};
    take_tables(&job, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_tables(&job, &shared);
    tsr_place_centres(source->width, destination->width, 1 << TSR_COLUMN_BITS, true, job.columns);
    tsr_place_centres(source->height, destination->height, 1 << TSR_ROW_BITS, true, job.rows);
    if (job.packs)
        plan_packing(&job);
    plan_groups(&job);

    const tsr_window whole = {0, 0, destination->width, destination->height};
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, whole, 0, (int32_t)job.channels * (job.packs ? 8 : 2));
    tsr_arena needed = {0};
    staging stages[2];
    take_staging(&job, &needed, stages);
    return tsr_run_stripes(context, &plan, needed.used, bilinear_stripe, &job);
}
