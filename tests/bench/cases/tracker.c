#include "tests/bench/cases/tracker.h"

#include "tests/bench/bench.h"

typedef struct tracker_state {
    tsr_tracker *tracker;
    size_t frames;
} tracker_state;

/* By 5.5 pixels to the left and 3 up, and a little darker. What leaves comes in on the other side.
 */
static tsr_image moved_picture(bench *self)
{
    const tsr_image moved = bench_image(self, TSR_GRAY8);
    for (int32_t y = 0; y < moved.height; y++) {
        const uint8_t *from = tsr_row(tsr_iterate(&self->input), (y + 3) % moved.height);
        uint8_t *to = tsr_row(tsr_iterate(&moved), y);
        for (int32_t x = 0; x < moved.width; x++)
            to[x] =
                (uint8_t)((from[(x + 5) % moved.width] + from[(x + 6) % moved.width]) * 63 / 128);
    }
    return moved;
}

static tsr_status run(bench *self)
{
    tracker_state *state = self->state;
    tsr_track *tracks = self->list;
    for (size_t i = 0; i < self->count.stored && i < BENCH_DROPPED_TRACKS; i++)
        tsr_tracker_drop(state->tracker, tracks[i].id);
    const tsr_image *frame = state->frames++ % 2 ? &self->outputs[0] : &self->input;
    return tsr_tracker_update(self->context, state->tracker, frame, NULL, tracks, BENCH_TRACKS,
                              &self->count);
}

static void set_up(bench *self)
{
    tracker_state *state = self->state = bench_allocate(self, sizeof *state);
    self->outputs[0] = moved_picture(self);
    self->list = bench_allocate(self, BENCH_TRACKS * sizeof(tsr_track));
    bench_require(self, tsr_tracker_create(self->context, BENCH_TRACKS, &state->tracker));
    bench_require(self, run(self));
}

static void tear_down(bench *self)
{
    const tracker_state *state = self->state;
    tsr_tracker_destroy(state->tracker);
}

static const bench_case cases[] = {
    {"tracker", set_up, run, .target_speed_up = 3, .tear_down = tear_down}};
BENCH_CASES(cases)
