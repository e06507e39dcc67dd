#include "tests/bench/bench.h"

static void set_up(bench *self)
{
    const int32_t right = self->input.width - 1, bottom = self->input.height - 1;
    tsr_point *road = self->state = bench_allocate(self, 4 * sizeof *road);
    road[0] = (tsr_point){0, bottom};
    road[1] = (tsr_point){right * 2 / 5, bottom / 2};
    road[2] = (tsr_point){right * 3 / 5, bottom / 2};
    road[3] = (tsr_point){right, bottom};
    self->outputs[0] = bench_image(self, TSR_GRAY8);
}

static tsr_status run(bench *self)
{
    return tsr_polygon_mask(self->context, self->state, 4, NULL, &self->outputs[0]);
}

static const bench_case cases[] = {{.name = "polygon", .set_up = set_up, .run = run}};
BENCH_CASES(cases)
