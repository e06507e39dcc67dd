/* Blobs are ranked by area first, and only those that fit in the caller's list are measured. */
#include <tarsier/components.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/ranking.h"
#include "core/base/stripes.h"
#include "core/ops/regions/components_forest.h"

#include <string.h>

typedef struct components_job {
    const tsr_image *source, *labels;
    tsr_components_params params;
    tsr_run_forest forest;
    uint64_t *keys;
    uint32_t *run_labels; /* 1 + the place in the list, or 0; they replace the forest's areas */
} components_job;

/* Sums over a blob's pixels, which are fewer than 2^32 with terms below 2^32. Until they are
 * complete they stand in the place of the blob's doubles, so no scratch depends on the capacity. */
typedef struct blob_sums {
    uint64_t x, y, xx, xy, yy;
} blob_sums;

_Static_assert(sizeof(blob_sums) == offsetof(tsr_blob, box), "the sums replace the doubles");

static void take_shared(components_job *job, tsr_arena *arena)
{
    job->forest = tsr_take_run_forest(arena, job->source);
    job->run_labels = job->forest.areas;
    /* Two blobs never share a square of 2x2. */
    const uint64_t most_blobs =
        (uint64_t)tsr_most_runs(job->source->width) * tsr_most_runs(job->source->height);
    job->keys = tsr_take(arena, most_blobs, sizeof *job->keys);
}

/* Ranks the blobs that are large enough, and clears the labels of all roots. */
static tsr_ranking rank_blobs(const components_job *job)
{
    const tsr_run_forest forest = job->forest;
    size_t count = 0;
    for (int32_t y = 0; y < job->source->height; y++) {
        const tsr_row_runs row = forest.rows[y];
        for (size_t i = row.first; i < row.end; i++) {
            if (__builtin_expect(forest.parents[i] != i, 1))
                continue;
            if (forest.areas[i] >= (uint32_t)job->params.min_area)
                job->keys[count++] = tsr_rank_key(forest.areas[i], (uint32_t)i);
            job->run_labels[i] = 0;
        }
    }
    return tsr_rank(job->keys, count);
}

static tsr_count choose_blobs(const components_job *job, tsr_blob *blobs, size_t capacity)
{
    tsr_ranking ranking = rank_blobs(job);
    size_t stored = 0;
    for (; stored < capacity && ranking.count > 0; stored++) {
        const uint64_t key = tsr_take_strongest(&ranking);
        job->run_labels[tsr_key_place(key)] = (uint32_t)stored + 1;
        blobs[stored] = (tsr_blob){.box = {TSR_MAX_SIDE, TSR_MAX_SIDE, 0, 0},
                                   .area = tsr_key_strength(key),
                                   .first_x = job->forest.runs[tsr_key_place(key)].start};
    }
    return (tsr_count){stored, ranking.count > 0};
}

/* Runs that follow each other in a row and in a blob: the sums of end^n - start^n for n to 3. */
typedef struct run_powers {
    uint32_t length, squares;
    uint64_t cubes;
} run_powers;

static inline void add_run(run_powers *powers, uint32_t start, uint32_t end)
{
    powers->length += end - start;
    powers->squares += end * end - start * start;
    powers->cubes += (uint64_t)(end * end) * end - (uint64_t)(start * start) * start;
}

/* A pixel adds 2x + 1 to the squares, and 3xx + 3x + 1 to the cubes. */
static inline void add_to_blob(tsr_blob *blob, run_powers powers, tsr_run span, int32_t y)
{
    const uint32_t row = (uint32_t)y, length = powers.length;
    const uint32_t sum_x = (powers.squares - length) / 2;
    blob_sums sums;
    memcpy(&sums, blob, sizeof sums);
    sums.x += sum_x;
    sums.y += (uint64_t)length * row;
    sums.xx += (powers.cubes - length) / 3 - sum_x;
    sums.xy += (uint64_t)sum_x * row;
    sums.yy += (uint64_t)(length * row) * row;
    memcpy(blob, &sums, sizeof sums);
    blob->box = (tsr_window){tsr_min(blob->box.x0, span.start), tsr_min(blob->box.y0, y),
                             tsr_max(blob->box.x1, span.end), y + 1};
}

/* The sums first move to the pixel next to the centroid. That is exact: terms may wrap, but the
 * results are below 2^63. No digits are then lost on a small blob far from the origin. */
static void finish_blob(tsr_blob *blob)
{
    blob_sums sums;
    memcpy(&sums, blob, sizeof sums);
    const double area = blob->area;
    blob->x = (double)sums.x / area;
    blob->y = (double)sums.y / area;
    const uint64_t x = (uint32_t)blob->x, y = (uint32_t)blob->y;
    const uint64_t rest_x = sums.x - x * blob->area, rest_y = sums.y - y * blob->area;
    const double dx = (double)rest_x / area, dy = (double)rest_y / area;
    blob->xx = (double)(sums.xx - x * (sums.x + rest_x)) / area - dx * dx;
    blob->xy = (double)(int64_t)(sums.xy - x * sums.y - y * rest_x) / area - dx * dy;
    blob->yy = (double)(sums.yy - y * (sums.y + rest_y)) / area - dy * dy;
}

/* Each run takes the label of its parent, which comes before it. */
static void measure_row(const components_job *job, int32_t y, tsr_blob *blobs)
{
    const tsr_run *runs = job->forest.runs;
    const uint32_t *parents = job->forest.parents;
    uint32_t *labels = job->run_labels;
    const tsr_row_runs row = job->forest.rows[y];
    for (size_t i = row.first; i < row.end;) {
        const uint32_t label = labels[parents[i]];
        if (label == 0) {
            labels[i++] = 0;
            continue;
        }
        const uint16_t start = runs[i].start;
        run_powers powers = {0};
        do {
            labels[i] = label;
            add_run(&powers, runs[i].start, runs[i].end);
        } while (++i < row.end && labels[parents[i]] == label);
        add_to_blob(&blobs[label - 1], powers, (tsr_run){start, runs[i - 1].end}, y);
    }
}

static void measure_blobs(const components_job *job, tsr_blob *blobs, size_t count)
{
    for (int32_t y = 0; y < job->source->height; y++)
        measure_row(job, y, blobs);
    for (size_t i = 0; i < count; i++)
        finish_blob(&blobs[i]);
}

static void label_stripe(const void *argument, tsr_stripe *stripe)
{
    const components_job *job = argument;
    const tsr_run_forest *forest = &job->forest;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        uint32_t *labels = tsr_row(tsr_iterate(job->labels), y);
        memset(labels, 0, (size_t)job->labels->width * sizeof *labels);
        const tsr_row_runs row = forest->rows[y];
        for (uint32_t i = row.first; i < row.end; i++) {
            const uint32_t label = job->run_labels[i];
            const tsr_run run = forest->runs[i];
            for (size_t x = run.start; x < run.end; x++)
                labels[x] = label;
        }
    }
}

static tsr_status check_images(tsr_context *context, const components_job *job)
{
    const tsr_image *mask = job->params.mask;
    TSR_TRY(tsr_check_image(context, "source", job->source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_mask(context, mask, job->source));
    if (!job->labels)
        return TSR_OK;
    TSR_TRY(tsr_check_destination(context, "labels", job->labels, TSR_FORMAT_BIT(TSR_S32),
                                  job->source));
    return mask ? tsr_check_disjoint(&context->error, "labels", job->labels, "the mask", mask)
                : TSR_OK;
}

tsr_status tsr_components(tsr_context *context, const tsr_image *source,
                          const tsr_components_params *params, tsr_blob *blobs, size_t capacity,
                          tsr_count *count, const tsr_image *labels)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    components_job job = {.source = source, .labels = labels, .params = TSR_COMPONENTS_DEFAULTS};
    TSR_TRY(tsr_require_cpu(context, "finding components"));
    TSR_TRY(tsr_read_params(error, params, &job.params, sizeof job.params));
    TSR_TRY(tsr_check_int(error, "min_area", job.params.min_area, 0, INT32_MAX));
    TSR_TRY(check_images(context, &job));
    TSR_TRY(tsr_check_list(error, "blobs", blobs, capacity, count));

    tsr_arena shared = {0};
    take_shared(&job, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_shared(&job, &shared);
    TSR_TRY(tsr_grow_run_forest(context, source, job.params.mask, &job.forest));
    *count = choose_blobs(&job, blobs, capacity);
    if (count->stored > 0 || labels)
        measure_blobs(&job, blobs, count->stored);
    if (!labels)
        return TSR_OK;
    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(source), 0, 1);
    return tsr_run_stripes(context, &plan, 0, label_stripe, &job);
}
