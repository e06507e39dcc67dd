#include "tests/bench/bench.h"

/* Of each of the two tsr_occurrences in `list`. */
enum {
    CAPACITY = 1000
};

/* The picture's grey levels, spread over both signs as a gradient or a score would be. */
static void widen_input(bench *self, tsr_format format)
{
    const tsr_image wide = bench_image(self, format);
    for (int32_t y = 0; y < wide.height; y++) {
        const uint8_t *gray = tsr_row(tsr_iterate(&self->input), y);
        void *row = tsr_row(tsr_iterate(&wide), y);
        for (int32_t x = 0; x < wide.width; x++) {
            if (format == TSR_S16)
                ((int16_t *)row)[x] = (int16_t)((gray[x] - 128) * 100);
            else
                ((float *)row)[x] = (float)(gray[x] - 128) / 3;
        }
    }
    self->input = wide;
}

static void set_up(bench *self)
{
    if (self->argument != TSR_GRAY8)
        widen_input(self, (tsr_format)self->argument);
    self->state = bench_allocate(self, sizeof(tsr_extremes));
}

/* The scan of a frame that holds both 0 and 255 ends early; this one is read to its end. */
static void set_up_dim(bench *self)
{
    const tsr_image dim = bench_image(self, TSR_GRAY8);
    for (int32_t y = 0; y < dim.height; y++) {
        const uint8_t *gray = tsr_row(tsr_iterate(&self->input), y);
        uint8_t *row = tsr_row(tsr_iterate(&dim), y);
        for (int32_t x = 0; x < dim.width; x++)
            row[x] = gray[x] / 2;
    }
    self->input = dim;
    set_up(self);
}

static void set_up_lists(bench *self)
{
    set_up(self);
    tsr_occurrences *lists = bench_allocate(self, 2 * sizeof *lists);
    for (size_t i = 0; i < 2; i++) {
        lists[i].locations = bench_allocate(self, CAPACITY * sizeof(tsr_point));
        lists[i].capacity = CAPACITY;
    }
    self->list = lists;
}

static tsr_status run(bench *self)
{
    tsr_occurrences *lists = self->list;
    return tsr_minmax(self->context, &self->input, NULL, self->state, lists,
                      lists ? lists + 1 : NULL);
}

/* The grey picture serves as the mask. */
static void set_up_masked(bench *self)
{
    self->outputs[0] = self->input;
    set_up(self);
}

static tsr_status run_masked(bench *self)
{
    tsr_minmax_params params = TSR_MINMAX_DEFAULTS;
    params.mask = &self->outputs[0];
    return tsr_minmax(self->context, &self->input, &params, self->state, NULL, NULL);
}

static const bench_case cases[] = {
    {"minmax-u8", set_up, run, TSR_GRAY8, .target_instructions = 0.2},
    {"minmax-u8-dim", set_up_dim, run, TSR_GRAY8, .target_instructions = 0.2},
    {"minmax-s16", set_up, run, TSR_S16, .target_instructions = 0.4},
    {"minmax-f32", set_up, run, TSR_F32, .target_instructions = 0.8},
    {"minmax-locations-u8", set_up_lists, run, TSR_GRAY8, .target_instructions = 0.5,
     .target_speed_up = 0.9},
    {"minmax-locations-s16", set_up_lists, run, TSR_S16, .target_instructions = 0.9,
     .target_speed_up = 1.5},
    {"minmax-locations-f32", set_up_lists, run, TSR_F32, .target_instructions = 1.8,
     .target_speed_up = 1.5},
    {"minmax-masked-u8", set_up_masked, run_masked, .argument = TSR_GRAY8},
    {"minmax-masked-f32", set_up_masked, run_masked, .argument = TSR_F32},
};
BENCH_CASES(cases)
