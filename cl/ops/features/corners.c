/* The device finds all peaks and keeps them. The host fetches a sorted batch of the strongest,
 * whose size depends only on the caller's capacity, and picks corners from it. If that leaves room,
 * the device drops every candidate near a corner picked so far, and the next batch follows. */
#include "cl/ops/features/corners.h"

#include "cl/ops/features/harris.h"
#include "core/backend/features/corners_select.h"

enum {
    BEST_COUNT = 64,
    MERGED_RUNS = 8,
    MERGE_COST = 1000,
    BIN_BITS = 11,
    BIN_COUNT = 1 << BIN_BITS,
    KEY_BITS = 63 /* scores are positive */
};

typedef struct search {
    tsr_cl_call call;
    const tsr_cl_detection *job;
    tsr_cl_peaks peaks;
    size_t least_batch, most_batch;

    cl_mem counters, list, spare_list, blocked;
    int32_t blocked_stride; /* 0 until something is blocked */

    tsr_corner_selector selector;
    uint64_t *host_keys; /* the corners picked so far, then a batch */
    uint32_t *bins;
} search;

/* The keys from `low` to `high`, both included, and how many candidates have them. */
typedef struct batch {
    uint64_t low, high;
    size_t count;
} batch;

static int32_t words_in_row(const search *self)
{
    return tsr_divide_up(self->job->source->width, 32);
}

static size_t blocked_words(const search *self)
{
    return (size_t)words_in_row(self) * (size_t)self->job->source->height;
}

static void take_host_memory(search *self, tsr_arena *arena, size_t most_picked)
{
    const tsr_cl_detection *job = self->job;
    self->selector = tsr_take_corner_selector(arena, job->source, job->min_distance);
    self->host_keys = tsr_take(arena, (uint64_t)most_picked + self->most_batch, sizeof(uint64_t));
    self->bins = tsr_take(arena, BIN_COUNT, sizeof(uint32_t));
}

static tsr_status take_memory(search *self, size_t capacity)
{
    const size_t tile_count = (size_t)self->peaks.tiles.x * (size_t)self->peaks.tiles.y;
    const size_t most_peaks = tile_count * TSR_CL_PEAK_ROWS;
    const size_t most_picked = capacity < most_peaks ? capacity : most_peaks;
    self->least_batch = 2 * most_picked + 256;
    self->most_batch = self->least_batch < most_peaks / 2 ? 2 * self->least_batch : most_peaks;

    tsr_arena arena = {0};
    take_host_memory(self, &arena, most_picked);
    TSR_TRY(tsr_reserve_shared(self->call.context, &arena));
    take_host_memory(self, &arena, most_picked);

    tsr_cl_call *call = &self->call;
    self->peaks.keys = tsr_cl_scratch(call, (uint64_t)most_peaks * sizeof(cl_ulong));
    self->peaks.key_counts = tsr_cl_scratch(call, tile_count);
    self->peaks.bests = tsr_cl_scratch(call, BEST_COUNT * sizeof(cl_uint));
    self->counters = tsr_cl_scratch(call, BIN_COUNT * sizeof(cl_uint));
    self->list = tsr_cl_scratch(call, (uint64_t)self->most_batch * sizeof(cl_ulong));
    self->spare_list = tsr_cl_scratch(call, (uint64_t)self->most_batch * sizeof(cl_ulong));
    self->blocked = tsr_cl_scratch(call, blocked_words(self) * sizeof(cl_uint));
    return call->status;
}

static tsr_cl_kernel *list_kernel(tsr_cl_call *call, const char *name)
{
    return tsr_cl_find_kernel(call, "corners_list", name, TSR_CL_NO_OPTIONS);
}

/* Counts the candidates in bins of 2^shift keys from `low` up, or lists them if shift is -1. */
static void visit_candidates(search *self, uint64_t low, uint64_t high, int32_t shift)
{
    const int32_t tile_count = self->peaks.tiles.x * self->peaks.tiles.y;
    const tsr_cl_range range = {
        .items = {tile_count, 1}, .group = {128, 1}, .item_cost = 30 * TSR_CL_PEAK_ROWS};
    tsr_cl_fill(&self->call, self->counters, 0, shift < 0 ? 1 : BIN_COUNT);
    TSR_CL_LAUNCH(&self->call, list_kernel(&self->call, "visit_candidates"), range,
                  TSR_CL_BUFFER(self->peaks.keys), TSR_CL_BUFFER(self->peaks.key_counts),
                  TSR_CL_INT(tile_count), TSR_CL_BUFFER(self->peaks.bests),
                  TSR_CL_BUFFER(self->blocked), TSR_CL_INT(self->blocked_stride),
                  TSR_CL_AS(cl_ulong2, {low, high}), TSR_CL_INT(shift),
                  TSR_CL_BUFFER(self->counters), TSR_CL_BUFFER(self->list));
}

/* The strongest candidates up to the key `high`: at least `least_batch` if there are that many, or
 * else all, with a `low` of 0. A bin that would overfill the batch is split into finer ones. Keys
 * are unique, so that ends even if all scores are equal. */
static batch plan_batch(search *self, uint64_t high)
{
    batch planned = {.high = high};
    uint64_t low = 0;
    for (int32_t shift = KEY_BITS - BIN_BITS;; shift = tsr_max(shift - BIN_BITS, 0)) {
        visit_candidates(self, low, high, shift);
        if (!tsr_cl_read(&self->call, self->counters, 0, self->bins, BIN_COUNT * sizeof(cl_uint)))
            return planned;
        int32_t bin = BIN_COUNT - 1;
        for (; bin > 0 && planned.count + self->bins[bin] < self->least_batch; bin--)
            planned.count += self->bins[bin];
        low += (uint64_t)bin << shift;
        if (planned.count + self->bins[bin] <= self->most_batch || shift == 0)
            return (batch){low, planned.high, planned.count + self->bins[bin]};
        const uint64_t end_of_bin = low + (UINT64_C(1) << shift) - 1;
        high = end_of_bin < high ? end_of_bin : high;
    }
}

static void sort_list(search *self, tsr_cl_kernel *kernel, size_t count)
{
    const tsr_cl_range range = {
        .items = {(int32_t)count, 1}, .group = {128, 1}, .item_cost = MERGE_COST};
    for (uint64_t run = 1; run < count; run *= MERGED_RUNS) {
        cl_mem runs = self->list;
        self->list = self->spare_list;
        self->spare_list = runs;
        TSR_CL_LAUNCH(&self->call, kernel, range, TSR_CL_BUFFER(runs), TSR_CL_INT(count),
                      TSR_CL_INT(run), TSR_CL_INT(MERGED_RUNS), TSR_CL_BUFFER(self->list));
    }
}

/* Blocks the surroundings of the corners from `first` to `end`, whose keys are in host_keys. */
static void block_surroundings(search *self, tsr_cl_kernel *kernel, size_t first, size_t end)
{
    tsr_cl_call *call = &self->call;
    const tsr_corner_selector *selector = &self->selector;
    if (self->blocked_stride == 0)
        tsr_cl_fill(call, self->blocked, 0, blocked_words(self));
    self->blocked_stride = words_in_row(self);
    tsr_cl_write(call, self->list, 0, self->host_keys + first, (end - first) * sizeof(cl_ulong));
    const tsr_cl_range range = {
        .items = {(int32_t)(end - first), tsr_min(2 * selector->reach + 1, selector->height)},
        .item_cost = 100 + selector->reach};
    TSR_CL_LAUNCH(call, kernel, range, TSR_CL_BUFFER(self->list), TSR_CL_INT(end - first),
                  TSR_CL_INT(selector->reach), TSR_CL_AS(cl_long, selector->distance_squared),
                  TSR_CL_AS(cl_int2, {selector->width, selector->height}),
                  TSR_CL_BUFFER(self->blocked), TSR_CL_INT(self->blocked_stride));
}

/* The corners picked so far go into the selection again. They are stronger than the whole batch and
 * keep their distance, so they are picked first. */
static tsr_count pick_corners(search *self, tsr_corner *corners, size_t capacity)
{
    /* Looked up on every frame, so that a later one with other content makes no heap call. */
    tsr_cl_kernel *blocker = list_kernel(&self->call, "block_surroundings");
    tsr_cl_kernel *merger = list_kernel(&self->call, "merge_runs");
    tsr_count count = {0};
    for (uint64_t high = INT64_MAX;;) {
        const batch next = plan_batch(self, high);
        const size_t earlier = count.stored;
        if (next.count > 0)
            visit_candidates(self, next.low, next.high, -1);
        sort_list(self, merger, next.count);
        if (!tsr_cl_read(&self->call, self->list, 0, self->host_keys + earlier,
                         next.count * sizeof(cl_ulong)))
            return count;
        count = tsr_select_sorted_corners(&self->selector, self->host_keys, earlier + next.count,
                                          corners, capacity);
        if (count.more || next.low == 0)
            return count;
        for (size_t i = 0; i < count.stored; i++)
            self->host_keys[i] =
                tsr_corner_key(corners[i].score, (int32_t)corners[i].x, (int32_t)corners[i].y);
        block_surroundings(self, blocker, earlier, count.stored);
        high = next.low - 1;
    }
}

tsr_status tsr_cl_detect_corners(tsr_context *context, const tsr_cl_detection *detection)
{
    search self = {.call = tsr_cl_begin(context),
                   .job = detection,
                   .peaks.tiles = tsr_cl_tiles(detection->source, 4, TSR_CL_PEAK_ROWS, 0).items};
    TSR_TRY(take_memory(&self, detection->capacity));
    detection->find_peaks(&self.call, &self.peaks, detection->job);
    const tsr_count count = pick_corners(&self, detection->corners, detection->capacity);
    TSR_TRY(tsr_cl_end(&self.call));
    *detection->count = count;
    return TSR_OK;
}

static void find_peaks(tsr_cl_call *call, const tsr_cl_peaks *peaks, const void *argument)
{
    const tsr_corners_job *job = argument;
    const tsr_scoring *scoring = &job->scoring;
    const tsr_cl_image source = tsr_cl_input(call, scoring->source);
    const tsr_cl_image mask = tsr_cl_input(call, job->mask);
    const cl_float2 limits = {{job->quality, job->threshold}};
    tsr_cl_fill(call, peaks->bests, 0, BEST_COUNT);
    TSR_CL_LAUNCH(
        call, tsr_cl_scoring_kernel(call, "corners", "find_peaks", scoring, 1),
        tsr_cl_tiles(scoring->source, 4, TSR_CL_PEAK_ROWS, 2 * tsr_cl_scoring_cost(scoring)),
        TSR_CL_IMAGE(source), TSR_CL_IMAGE(mask),
        TSR_CL_BORDER(scoring->border, scoring->border_value), TSR_CL_FLOAT(scoring->formula.k),
        TSR_CL_FLOAT(scoring->formula.scale), TSR_CL_INT(scoring->formula.shi_tomasi),
        TSR_CL_WINDOW(scoring->window), TSR_CL_VALUE(limits), TSR_CL_INT(TSR_CL_PEAK_ROWS),
        TSR_CL_SIZE(peaks->tiles), TSR_CL_BUFFER(peaks->keys), TSR_CL_BUFFER(peaks->key_counts),
        TSR_CL_BUFFER(peaks->bests), TSR_CL_INT(BEST_COUNT));
    const tsr_cl_range one_item = {.items = {1, 1}, .group = {1, 1}};
    TSR_CL_LAUNCH(call, list_kernel(call, "settle_threshold"), one_item,
                  TSR_CL_BUFFER(peaks->bests), TSR_CL_INT(BEST_COUNT), TSR_CL_VALUE(limits));
}

tsr_status tsr_cl_corners(tsr_context *context, const tsr_corners_job *job)
{
    return tsr_cl_detect_corners(context, &(tsr_cl_detection){find_peaks, job, job->scoring.source,
                                                              job->min_distance, job->corners,
                                                              job->capacity, job->count});
}
