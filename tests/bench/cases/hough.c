#include "tests/bench/cases/hough.h"

enum {
    CAPACITY = 20000,
    GUIDED = 1
};

/* The input becomes the picture's edges, and for guided voting the outputs its gradients. */
static void set_up(bench *self)
{
    if (self->argument == GUIDED) {
        self->outputs[0] = bench_image(self, TSR_S16);
        self->outputs[1] = bench_image(self, TSR_S16);
        bench_require(self, tsr_sobel(self->context, &self->input, NULL, &self->outputs[0],
                                      &self->outputs[1]));
    }
    const tsr_image edges = bench_image(self, TSR_GRAY8);
    bench_require(self, tsr_canny(self->context, &self->input, NULL, &edges));
    self->input = edges;
    self->list = bench_allocate(self, CAPACITY * sizeof(tsr_segment));
}

static tsr_status run_lines(bench *self)
{
    tsr_hough_lines_params params = TSR_HOUGH_LINES_DEFAULTS;
    params.min_votes = bench_line_votes(self);
    params.dx = self->argument == GUIDED ? &self->outputs[0] : NULL;
    params.dy = self->argument == GUIDED ? &self->outputs[1] : NULL;
    return tsr_hough_lines(self->context, &self->input, &params, self->list, CAPACITY,
                           &self->count);
}

static tsr_status run_segments(bench *self)
{
    tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    params.min_votes = bench_segment_votes(self);
    return tsr_hough_segments(self->context, &self->input, &params, self->list, CAPACITY,
                              &self->count);
}

static const bench_case cases[] = {
    {"hough-lines", set_up, run_lines, .target_instructions = 130, .target_speed_up = 3},
    {"hough-lines-guided", set_up, run_lines, .argument = GUIDED},
    {"hough-segments", set_up, run_segments, .target_instructions = 200, .target_speed_up = 3},
};
BENCH_CASES(cases)
