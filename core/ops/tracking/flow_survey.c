#include "core/ops/tracking/flow_survey.h"

#include "core/ops/geometry/pyramid.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_VOTES = 3,   /* for a motion to be expected of other points */
    SHARED_ROUNDS = 2, /* in which samples try each other's motions */
    TRIES_IN_ROUND = 2
};

/* In pixels: offsets this near each other count as one. */
#define SAME_MOTION 4.0

/* In pixels: how far apart a window's two sides may move for it to count as rigid. */
#define MOST_STRETCH 1.8

/* Workers read the survey and write a copy of its samples, so their order does not matter. */
typedef struct survey_round {
    const tsr_flow_survey *survey;
    tsr_flow_sample *samples;
} survey_round;

static tsr_xy point_at(const tsr_flow_problem *problem, int32_t index)
{
    return tsr_xy_of(problem->points[index]);
}

static tsr_xy guessed_motion(const tsr_flow_problem *problem, int32_t index)
{
    return tsr_subtract2(tsr_xy_of(problem->guesses[index]), point_at(problem, index));
}

static void span_points(tsr_flow_survey *survey)
{
    const tsr_flow_problem *problem = survey->problem;
    tsr_xy least = {TSR_MAX_SIDE, TSR_MAX_SIDE}, most = {0, 0};
    for (int32_t i = 0; i < (int32_t)problem->count; i++) {
        const tsr_xy point = point_at(problem, i);
        if (!tsr_lies_inside(point, problem->from->levels))
            continue;
        least = (tsr_xy){fmin(least.x, point.x), fmin(least.y, point.y)};
        most = (tsr_xy){fmax(most.x, point.x), fmax(most.y, point.y)};
    }
    survey->origin = least;
    survey->cells_per_pixel = (tsr_xy){TSR_SURVEY_COLUMNS / (fabs(most.x - least.x) + 1),
                                       TSR_SURVEY_ROWS / (fabs(most.y - least.y) + 1)};
}

static int32_t cell_of(const tsr_flow_survey *survey, tsr_xy point)
{
    const tsr_xy within = tsr_subtract2(point, survey->origin);
    return (int32_t)(within.y * survey->cells_per_pixel.y) * TSR_SURVEY_COLUMNS +
           (int32_t)(within.x * survey->cells_per_pixel.x);
}

static void choose_samples(tsr_flow_survey *survey)
{
    const tsr_flow_problem *problem = survey->problem;
    bool is_taken[TSR_SURVEY_CELLS] = {false};
    for (int32_t i = 0; i < (int32_t)problem->count; i++) {
        if (!tsr_lies_inside(point_at(problem, i), problem->from->levels))
            continue;
        const int32_t cell = cell_of(survey, point_at(problem, i));
        if (!is_taken[cell])
            survey->samples[survey->count++] = (tsr_flow_sample){.index = i, .cell = cell};
        is_taken[cell] = true;
    }
}

static void adopt(const tsr_flow_problem *problem, tsr_flow_sample *sample, tsr_flow_match match)
{
    sample->match = match;
    sample->offset = tsr_subtract2(match.at, tsr_xy_of(problem->guesses[sample->index]));
}

/* Each sample also starts once from the edge of the pyramid's reach, in a direction of its own,
 * which about doubles the pan that can be followed. */
static void search_alone(const void *argument, tsr_stripe *stripe)
{
    static const tsr_xy directions[] = {{1, 0},     {-1, 0},     {0, 1},      {0, -1},
                                        {0.7, 0.7}, {-0.7, 0.7}, {0.7, -0.7}, {-0.7, -0.7}};
    const survey_round *round = argument;
    const tsr_flow_problem *problem = round->survey->problem;
    tsr_flow_patches patches;
    const tsr_flow_search search = tsr_begin_search(problem, &stripe->scratch, &patches);
    const double reach = 0.3 * (problem->params.window << tsr_coarsest_level(&search));
    for (int32_t i = stripe->window.y0; i < stripe->window.y1; i++) {
        tsr_flow_sample *sample = &round->samples[i];
        const tsr_xy point = point_at(problem, sample->index);
        const tsr_xy guessed = guessed_motion(problem, sample->index);
        const tsr_flow_hints hints = {guessed, guessed, false};
        adopt(problem, sample, tsr_search_with_hints(&search, point, &hints));
        const tsr_xy far = tsr_add2(guessed, tsr_scale2(directions[i % 8], reach));
        const tsr_flow_match match = tsr_search_levels(&search, point, far, TSR_MAX_LEVELS);
        if (tsr_is_clearly_better(&match, &sample->match))
            adopt(problem, sample, match);
    }
}

static bool moves_with(const tsr_flow_sample *sample, const tsr_flow_sample *other)
{
    return sample->match.outcome == TSR_FLOW_FOUND && other->match.outcome == TSR_FLOW_FOUND &&
           tsr_is_within(sample->offset, other->offset, SAME_MOTION);
}

static void count_votes(tsr_flow_survey *survey)
{
    tsr_flow_sample *const end = survey->samples + survey->count;
    for (tsr_flow_sample *sample = survey->samples; sample < end; sample++) {
        sample->votes = 0;
        for (const tsr_flow_sample *other = survey->samples; other < end; other++)
            sample->votes += moves_with(sample, other);
    }
}

static int32_t cells_apart(int32_t a, int32_t b)
{
    return tsr_max(abs(a % TSR_SURVEY_COLUMNS - b % TSR_SURVEY_COLUMNS),
                   abs(a / TSR_SURVEY_COLUMNS - b / TSR_SURVEY_COLUMNS));
}

/* Of the samples that move unlike any in `tried`, the most promising for the first there: one with
 * many votes and a good match, nearby. NULL if none is left. */
static const tsr_flow_sample *next_to_try(const tsr_flow_survey *survey,
                                          const tsr_flow_sample *const *tried, int32_t tried_count)
{
    const tsr_flow_sample *best = NULL;
    double best_score = 0;
    for (const tsr_flow_sample *other = survey->samples; other < survey->samples + survey->count;
         other++) {
        bool is_new = other->votes > 0;
        for (int32_t i = 0; i < tried_count && is_new; i++)
            is_new = !moves_with(other, tried[i]);
        if (!is_new)
            continue;
        const double score = other->votes / (1.05 - other->match.agreement) /
                             (1 + 0.3 * cells_apart(other->cell, tried[0]->cell));
        if (score > best_score) {
            best = other;
            best_score = score;
        }
    }
    return best;
}

/* Between matches that look alike, the motion with more votes wins. */
static void try_motion_of(const tsr_flow_search *search, const tsr_flow_sample *other,
                          tsr_flow_sample *sample)
{
    const tsr_flow_problem *problem = search->problem;
    const tsr_xy motion = tsr_add2(guessed_motion(problem, sample->index), other->offset);
    const tsr_flow_match match =
        tsr_search_levels(search, point_at(problem, sample->index), motion, TSR_FINE_LEVEL);
    const bool wins =
        other->votes > sample->votes
            ? match.outcome == TSR_FLOW_FOUND && !tsr_is_clearly_better(&sample->match, &match)
            : tsr_is_clearly_better(&match, &sample->match);
    if (wins) {
        adopt(problem, sample, match);
        sample->votes = other->votes;
    }
}

static void search_together(const void *argument, tsr_stripe *stripe)
{
    const survey_round *round = argument;
    const tsr_flow_survey *survey = round->survey;
    tsr_flow_patches patches;
    const tsr_flow_search search = tsr_begin_search(survey->problem, &stripe->scratch, &patches);
    for (int32_t i = stripe->window.y0; i < stripe->window.y1; i++) {
        tsr_flow_sample *sample = &round->samples[i];
        const tsr_flow_sample *tried[1 + TRIES_IN_ROUND] = {&survey->samples[i]};
        for (int32_t n = 1; n <= TRIES_IN_ROUND; n++) {
            const tsr_flow_sample *other = tried[n] = next_to_try(survey, tried, n);
            /* The majority need not try each loner's motion. */
            if (!other || (other->votes == 1 && sample->votes * 2 > survey->count))
                break;
            try_motion_of(&search, other, sample);
        }
    }
}

static void choose_leaders(tsr_flow_survey *survey)
{
    for (int32_t cell = 0; cell < TSR_SURVEY_CELLS; cell++) {
        double best = 0;
        for (int32_t i = 0; i < survey->count; i++) {
            const tsr_flow_sample *sample = &survey->samples[i];
            const double score = sample->votes / (1.0 + cells_apart(cell, sample->cell));
            if (sample->votes >= LEAST_VOTES && score > best) {
                best = score;
                survey->leaders[cell] = sample;
            }
        }
    }
}

static tsr_status run_round(tsr_context *context, tsr_flow_survey *survey, tsr_stripe_driver driver)
{
    tsr_flow_sample samples[TSR_SURVEY_CELLS];
    memcpy(samples, survey->samples, sizeof samples);
    const survey_round round = {survey, samples};
    TSR_TRY(tsr_run_searches(context, survey->problem, (size_t)survey->count, driver, &round));
    memcpy(survey->samples, samples, sizeof samples);
    count_votes(survey);
    return TSR_OK;
}

tsr_status tsr_survey_motion(tsr_context *context, const tsr_flow_problem *problem,
                             tsr_flow_survey *survey)
{
    *survey = (tsr_flow_survey){.problem = problem};
    span_points(survey);
    choose_samples(survey);
    TSR_TRY(run_round(context, survey, search_alone));
    for (int32_t i = 0; i < SHARED_ROUNDS; i++)
        TSR_TRY(run_round(context, survey, search_together));
    choose_leaders(survey);
    return TSR_OK;
}

/* Whether most neighbouring samples move apart by more than this share of their distance. */
static bool is_strained(const tsr_flow_survey *survey, double strain)
{
    int32_t majority = 0;
    const tsr_flow_sample *const end = survey->samples + survey->count;
    for (const tsr_flow_sample *a = survey->samples; a < end; a++) {
        for (const tsr_flow_sample *b = a + 1; b < end && a->votes > 0; b++) {
            if (b->votes == 0 || cells_apart(a->cell, b->cell) > 1)
                continue;
            const tsr_xy before = tsr_subtract2(point_at(survey->problem, a->index),
                                                point_at(survey->problem, b->index));
            const tsr_xy after = tsr_subtract2(a->match.at, b->match.at);
            majority +=
                tsr_squared_distance2(before, after) > strain * strain * tsr_dot2(before, before)
                    ? 1
                    : -1;
        }
    }
    return majority > 0;
}

int32_t tsr_survey_rigid_levels(const tsr_flow_survey *survey)
{
    int32_t levels = TSR_ANSWER_LEVELS;
    while (levels > 1 &&
           is_strained(survey, MOST_STRETCH / (survey->problem->params.window << (levels - 1))))
        levels--;
    return levels;
}

tsr_flow_hints tsr_survey_hints(const tsr_flow_survey *survey, int32_t index)
{
    const tsr_flow_sample *leader =
        survey->leaders[cell_of(survey, point_at(survey->problem, index))];
    const tsr_xy guessed = guessed_motion(survey->problem, index);
    return (tsr_flow_hints){guessed, leader ? tsr_add2(guessed, leader->offset) : guessed,
                            leader != NULL};
}
