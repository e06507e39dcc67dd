/* The search for segments on OpenCL. The device finds the seeds of a batch of walks. The host lists
 * those that no segment covers so far, the device grows them, and the host merges the candidates.
 * The host tests each seed again just before merging, since one of the same batch may cover it by
 * then. So the result does not depend on the size of a batch. */
#include "cl/ops/hough/hough_votes.h"
#include "core/base/ranking.h"

enum {
    BATCH_WALKS = 1024,
    /* A launch grows just enough seeds to fill the device. More would waste work on seeds that
     * turn out to be covered. */
    SEEDS_PER_UNIT = 32,
    LEAST_LAUNCH_SEEDS = 128,
    MOST_LAUNCH_SEEDS = 4096,
    BATCH_LAUNCHES = 3,
    GROWING_LANES = 32,
    MARGIN_STRIPS = 5, /* beyond the image on both sides, as far as a block can reach */
    STRIP_COST = 200,
    TILE_COST = 300,
    BLOCK_COST = 100,
    SETUP_STEPS = 1000, /* what the fits of a growth cost, in steps */
    STEP_COST = 20      /* of each work-item, for all rounds of a growth */
};

/* The hough_walk of hough_strips.cl. */
typedef struct walk {
    int64_t origin;
    tsr_walk_angle angle;
} walk;

_Static_assert(sizeof(walk) == 32 && sizeof(tsr_candidate) == 48, "the kernels mirror these");

typedef struct search {
    tsr_cl_call call;
    const tsr_segments_job *job;
    tsr_cl_votes votes;
    tsr_edge_bits edges;
    tsr_merger merger;
    tsr_cl_kernel *finder, *grower;
    cl_int4 map;

    walk *walks;
    int32_t walk_count;
    uint64_t *seed_bits; /* `seed_words` for each walk: bit k is set for a seed */
    int32_t seed_words;
    uint32_t *seeds; /* the index of a walk << 16 | k */
    tsr_candidate *candidates;
    int32_t seed_count, launch_seeds;
    bool is_merging;

    struct {
        cl_mem strips, thresholds, walks, seed_bits, seeds, candidates;
    } device;
} search;

static int32_t longest_side(const search *self)
{
    return tsr_max(self->job->hough.edges->width, self->job->hough.edges->height);
}

static void take_host_memory(search *self, tsr_arena *arena)
{
    self->votes = tsr_cl_take_votes(arena, &self->job->hough);
    self->merger = tsr_take_merger(arena, self->job);
    self->walks = tsr_take(arena, BATCH_WALKS, sizeof *self->walks);
    self->seed_bits = tsr_take(arena, BATCH_WALKS, (size_t)self->seed_words * sizeof(uint64_t));
    self->seeds =
        tsr_take(arena, BATCH_LAUNCHES * (uint64_t)self->launch_seeds, sizeof *self->seeds);
    self->candidates = tsr_take(arena, (uint64_t)self->launch_seeds, sizeof *self->candidates);
}

/* The blocks of a strip, and the strips. */
static tsr_cl_size size_of_strips(const tsr_image *edges, int32_t steep)
{
    return (tsr_cl_size){tsr_divide_up(steep ? edges->height : edges->width, TSR_BLOCK_STEPS),
                         (steep ? edges->width : edges->height) / 8 + MARGIN_STRIPS};
}

static int32_t words_in_strips(const tsr_image *edges, int32_t steep)
{
    const tsr_cl_size size = size_of_strips(edges, steep);
    return size.x * size.y * TSR_BLOCK_STEPS;
}

static tsr_cl_kernel *seeds_kernel(search *self, const char *name)
{
    return tsr_cl_find_kernel(&self->call, "hough_seeds", name, TSR_CL_NO_OPTIONS);
}

/* Also on a frame without peaks, so that a later one makes no heap call. */
static void prepare_walking(search *self)
{
    tsr_cl_call *call = &self->call;
    const uint64_t seeds = (uint64_t)self->launch_seeds;
    self->device.walks = tsr_cl_scratch(call, BATCH_WALKS * sizeof(walk));
    self->device.seed_bits =
        tsr_cl_scratch(call, BATCH_WALKS * (uint64_t)self->seed_words * sizeof(uint64_t));
    self->device.seeds = tsr_cl_scratch(call, BATCH_LAUNCHES * seeds * sizeof(uint32_t));
    self->device.candidates = tsr_cl_scratch(call, seeds * sizeof(tsr_candidate));
    self->finder = seeds_kernel(self, "find_seeds");
    self->grower =
        tsr_cl_find_kernel(call, "hough_growth", "grow_seeds", "-DMOST_LANES=%d", GROWING_LANES);
}

static void map_points(search *self)
{
    tsr_cl_call *call = &self->call;
    const tsr_cl_votes *votes = &self->votes;
    const tsr_image *edges = self->job->hough.edges;
    const tsr_cl_range tiles = {
        .items = tsr_cl_tiles(edges, TSR_CLUTTER_TILE, TSR_CLUTTER_TILE, 0).items,
        .item_cost = TILE_COST};
    const int32_t shallow_words = words_in_strips(edges, 0);
    self->map = (cl_int4){{edges->width, edges->height, shallow_words}};
    self->device.strips = tsr_cl_scratch(
        call, ((uint64_t)shallow_words + (uint64_t)words_in_strips(edges, 1)) * sizeof(cl_ushort));
    self->device.thresholds =
        tsr_cl_scratch(call, (uint64_t)tiles.items.x * (uint64_t)tiles.items.y);
    for (int32_t steep = 0; steep < 2; steep++) {
        const tsr_cl_range blocks = {.items = size_of_strips(edges, steep),
                                     .item_cost = STRIP_COST};
        TSR_CL_LAUNCH(call, seeds_kernel(self, "lay_strips"), blocks, TSR_CL_BUFFER(votes->patches),
                      TSR_CL_SIZE(votes->patch_count), TSR_CL_BUFFER(self->device.strips),
                      TSR_CL_VALUE(self->map), TSR_CL_INT(steep), TSR_CL_SIZE(blocks.items));
    }
    TSR_CL_LAUNCH(call, seeds_kernel(self, "find_thresholds"), tiles, TSR_CL_BUFFER(votes->patches),
                  TSR_CL_SIZE(votes->patch_count), TSR_CL_VALUE(self->map),
                  TSR_CL_BUFFER(self->device.thresholds));
}

static bool is_covered(const search *self, uint32_t seed)
{
    const walk *own = &self->walks[seed >> 16];
    const int32_t k = (int32_t)(seed & UINT16_MAX);
    return self->is_merging &&
           tsr_seed_is_covered(&self->merger, &own->angle, k,
                               own->origin + (int64_t)own->angle.slope * k * TSR_BLOCK_STEPS);
}

/* Queues the seeds from `first` on, as many as one launch takes, and gives their count. */
static int32_t launch_growth(search *self, int32_t first)
{
    tsr_cl_call *call = &self->call;
    const int32_t count = tsr_min(self->seed_count - first, self->launch_seeds);
    const tsr_cl_size group = tsr_cl_fit_group(call, self->grower, (tsr_cl_size){GROWING_LANES, 1});
    const tsr_cl_range range = {.items = {count * group.x, 1},
                                .group = group,
                                .item_cost = STEP_COST * (longest_side(self) + SETUP_STEPS)};
    TSR_CL_LAUNCH(call, self->grower, range, TSR_CL_BUFFER(self->device.strips),
                  TSR_CL_BUFFER(self->device.thresholds), TSR_CL_VALUE(self->map),
                  TSR_CL_BUFFER(self->device.walks), TSR_CL_BUFFER(self->device.seeds),
                  TSR_CL_INT(first),
                  TSR_CL_AS(cl_long2, {self->job->least_votes, self->job->least_square_length}),
                  TSR_CL_BUFFER(self->device.candidates));
    tsr_cl_flush(call);
    return count;
}

/* While the device runs one launch, the host merges the results of the one before. During the
 * first it clears the merger. */
static void grow_and_merge(search *self)
{
    tsr_cl_call *call = &self->call;
    tsr_cl_write(call, self->device.seeds, 0, self->seeds,
                 (size_t)self->seed_count * sizeof *self->seeds);
    int32_t count = launch_growth(self, 0);
    if (!self->is_merging)
        tsr_start_merging(&self->merger, self->votes.angles, self->edges);
    self->is_merging = true;
    for (int32_t first = 0; count > 0;) {
        if (!tsr_cl_read(call, self->device.candidates, 0, self->candidates,
                         (size_t)count * sizeof *self->candidates))
            break;
        const int32_t next_count = launch_growth(self, first + count);
        for (int32_t i = 0; i < count; i++)
            if (self->candidates[i].segment.votes > 0 && !is_covered(self, self->seeds[first + i]))
                tsr_offer_candidate(&self->merger, &self->candidates[i]);
        first += count;
        count = next_count;
    }
    self->seed_count = 0;
}

static bool find_seeds(search *self)
{
    tsr_cl_call *call = &self->call;
    const tsr_cl_range range = {.items = {self->seed_words * 8, self->walk_count},
                                .item_cost = 8 * BLOCK_COST};
    tsr_cl_write(call, self->device.walks, 0, self->walks, (size_t)self->walk_count * sizeof(walk));
    TSR_CL_LAUNCH(call, self->finder, range, TSR_CL_BUFFER(self->device.strips),
                  TSR_CL_BUFFER(self->device.thresholds), TSR_CL_VALUE(self->map),
                  TSR_CL_BUFFER(self->device.walks), TSR_CL_SIZE(range.items),
                  TSR_CL_BUFFER(self->device.seed_bits));
    return tsr_cl_read(call, self->device.seed_bits, 0, self->seed_bits,
                       (size_t)range.items.x * (size_t)range.items.y);
}

static void finish_walks(search *self)
{
    const int32_t words = find_seeds(self) ? self->walk_count * self->seed_words : 0;
    for (int32_t i = 0; i < words; i++) {
        const uint32_t first = (uint32_t)(i / self->seed_words << 16 | i % self->seed_words * 64);
        for (uint64_t bits = self->seed_bits[i]; bits; bits &= bits - 1) {
            const uint32_t seed = first + (uint32_t)__builtin_ctzll(bits);
            if (!is_covered(self, seed))
                self->seeds[self->seed_count++] = seed;
            if (self->seed_count == BATCH_LAUNCHES * self->launch_seeds)
                grow_and_merge(self);
        }
    }
    grow_and_merge(self);
    self->walk_count = 0;
}

static void walk_peaks(search *self)
{
    const tsr_segments_job *job = self->job;
    tsr_ranking peaks = tsr_rank(self->votes.keys, self->votes.peaks);
    while (peaks.count > 0 && self->call.status == TSR_OK) {
        const int32_t place = (int32_t)tsr_key_place(tsr_take_strongest(&peaks));
        const tsr_walk_angle angle =
            tsr_walk_angle_of(job, &self->votes.angles[place / job->hough.bins]);
        for (int32_t walk_index = 0; walk_index < job->walks_per_peak; walk_index++) {
            self->walks[self->walk_count++] =
                (walk){tsr_walk_origin(job, &angle, place % job->hough.bins, walk_index), angle};
            if (self->walk_count == BATCH_WALKS)
                finish_walks(self);
        }
    }
    finish_walks(self);
}

tsr_status tsr_cl_hough_segments(tsr_context *context, const tsr_segments_job *job)
{
    search self = {.call = tsr_cl_begin(context), .job = job};
    self.seed_words = tsr_divide_up(longest_side(&self), 64 * TSR_BLOCK_STEPS);
    self.launch_seeds = tsr_clamp(SEEDS_PER_UNIT * self.call.limits->compute_units,
                                  LEAST_LAUNCH_SEEDS, MOST_LAUNCH_SEEDS);
    tsr_arena arena = {0};
    take_host_memory(&self, &arena);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    take_host_memory(&self, &arena);

    tsr_cl_cast_votes(&self.call, &self.votes);
    map_points(&self);
    prepare_walking(&self);
    tsr_cl_read_peaks(&self.call, &self.votes);
    self.edges = tsr_cl_read_edge_bits(&self.call, &self.votes);
    walk_peaks(&self);
    TSR_TRY(tsr_cl_end(&self.call));
    *job->count = tsr_finish_merging(&self.merger);
    return TSR_OK;
}
