/* Calls that make and use models, pyramids and trackers. */
#include "tests/support/call_operations.h"

#include "core/base/common.h"
#include "tests/support/test.h"

/* Notes the saved form, and takes the place of the caller's model. */
static tsr_status keep_model(call *at, tsr_model *model)
{
    uint8_t bytes[TSR_MAX_MODEL_BYTES];
    size_t size = 0;
    if (tsr_model_encode(model, bytes, sizeof bytes, &size, NULL) != TSR_OK)
        call_fault("tsr_model_encode", "it failed");
    note(at, bytes, size);
    tsr_model_destroy(at->who->model);
    at->who->model = model;
    return TSR_OK;
}

static tsr_status train(call *at)
{
    tsr_train_params params = TSR_TRAIN_DEFAULTS;
    VARY_INT(params.classes, 0, 3);
    const tsr_format format = choose_color_format(at, TSR_RGB, TSR_UYVY);
    const tsr_image *source = lend_input(at, format, PICTURE_BLOCKS);
    const int32_t count = (12 + choose(at->from, 16)) % 16;
    tsr_sample *samples = lend_list(at, (size_t)count, sizeof *samples);
    for (int32_t i = 0; i < count; i++) {
        samples[i].x = choose_int(at->from, i * 29 % at->width, 0, at->width - 1);
        samples[i].y = i * 17 % at->height;
        samples[i].label = i == 0 ? choose_int(at->from, 0, 0, 2) : i % 2;
    }
    tsr_model *model = NULL;
    TSR_TRY(
        tsr_train(at->context, source, samples, (size_t)count, lend_params(at, &params), &model));
    return keep_model(at, model);
}

static tsr_status train_from_labels(call *at)
{
    tsr_train_params params = TSR_TRAIN_DEFAULTS;
    VARY_INT(params.classes, 0, 3);
    const tsr_format format = choose_color_format(at, TSR_RGB, TSR_UYVY);
    const tsr_image *source = lend_input(at, format, PICTURE_BLOCKS);
    const tsr_image *labels = lend_input(at, TSR_GRAY8, PICTURE_LABELS);
    tsr_model *model = NULL;
    TSR_TRY(tsr_train_from_labels(at->context, source, labels, lend_params(at, &params), &model));
    return keep_model(at, model);
}

static tsr_status model_create(call *at)
{
    tsr_class classes[3] = {{{0}, {{0}}, 0, false}};
    const int32_t count = 2 - choose(at->from, 3) + once_in(at->from, 2);
    for (int32_t n = 0; n < count; n++) {
        for (int32_t i = 0; i < 3; i++) {
            classes[n].mean[i] = (double)choose_float(at->from, (float)(60 + 70 * n), 0, 255);
            classes[n].covariance[i][i] = (double)choose_float(at->from, 400, 0, 65536);
        }
        classes[n].covariance[0][1] = classes[n].covariance[1][0] =
            (double)choose_float(at->from, 0, -400, 400);
    }
    tsr_model *model = NULL;
    TSR_TRY(tsr_model_create(at->context, classes, count, &model));
    return keep_model(at, model);
}

/* Makes a model if there is none. */
static tsr_status find_model(call *at, const tsr_model **model)
{
    if (!at->who->model && !at->who->lent_model)
        TSR_TRY(model_create(&(call){.who = at->who, .context = at->context, .from = at->from}));
    *model = at->who->model ? at->who->model : at->who->lent_model;
    return TSR_OK;
}

static tsr_status model_decode(call *at)
{
    const tsr_model *older = NULL;
    TSR_TRY(find_model(at, &older));
    uint8_t bytes[TSR_MAX_MODEL_BYTES];
    size_t size = 0;
    TSR_TRY(tsr_model_encode(older, bytes, sizeof bytes, &size, NULL));
    tsr_model *model = NULL;
    TSR_TRY(tsr_model_decode(at->context, bytes, size - once_in(at->from, 2), &model));
    if (tsr_model_checksum(model) != tsr_model_checksum(older))
        call_fault("tsr_model_decode", "the model differs from the one that was saved");
    return keep_model(at, model);
}

static tsr_status classify(call *at)
{
    const tsr_model *model = NULL;
    TSR_TRY(find_model(at, &model));
    tsr_classify_params params = TSR_CLASSIFY_DEFAULTS;
    VARY_FLOAT(params.reject, 0, 20);
    const tsr_format format = choose_color_format(at, TSR_RGB, TSR_UYVY);
    const tsr_image *source = lend_input(at, format, PICTURE_BLOCKS);
    const tsr_image *labels = lend_output(at, once_in(at->from, 3) ? TSR_RGBA : TSR_GRAY8);
    return tsr_classify(at->context, source, model, lend_params(at, &params), labels);
}

static tsr_flow_params choose_flow_params(call *at)
{
    tsr_flow_params params = TSR_FLOW_DEFAULTS;
    params.window = choose_side(at->from, 9, 5, 63);
    VARY_INT(params.levels, 1, TSR_MAX_LEVELS);
    VARY_INT(params.iterations, 1, 100);
    VARY_FLOAT(params.epsilon, 0, 1);
    VARY_FLOAT(params.min_eigenvalue, 0, 0.1f);
    VARY_FLOAT(params.min_correlation, -1, 1);
    VARY_FLOAT(params.max_round_trip, 0, 10);
    return params;
}

/* An older pyramid may be kept, whatever its size. */
static tsr_status build_pyramid(call *at, tsr_pyramid **pyramid)
{
    if (!once_in(at->from, 8)) {
        tsr_pyramid_destroy(*pyramid);
        const int32_t levels = choose_int(at->from, 3, 1, TSR_MAX_LEVELS);
        TSR_TRY(tsr_pyramid_create(at->context, at->width, at->height, levels, pyramid));
    }
    tsr_pyramid_params params = TSR_PYRAMID_DEFAULTS;
    if (once_in(at->from, 4))
        VARY_BORDER(params);
    const tsr_image *source = once_in(at->from, 16) ? tsr_pyramid_level(*pyramid, 0)
                                                    : lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    return tsr_pyramid_build(at->context, source, lend_params(at, &params), *pyramid);
}

static const tsr_position *lend_positions(call *at, size_t count)
{
    tsr_position *positions = lend_list(at, count, sizeof *positions);
    for (size_t i = 0; i < count; i++) {
        positions[i].x = choose_place(at, at->width);
        positions[i].y = choose_place(at, at->height);
    }
    return positions;
}

/* Repeats the choices for each frame, so that all show one picture as it moves. */
static tsr_status flow(call *at)
{
    tsr_pyramid **pyramids = at->who->pyramids;
    const int32_t motion = (2 + choose(at->from, 12)) % 12;
    const choices for_each_frame = *at->from;
    for (int32_t i = 0; i < 2; i++, at->scroll += motion) {
        *at->from = for_each_frame;
        TSR_TRY(build_pyramid(at, &pyramids[i]));
    }
    tsr_flow_params params = choose_flow_params(at);
    const size_t count = (size_t)(3 + choose(at->from, 6)) % 6;
    const tsr_position *points = lend_positions(at, count);
    const tsr_position *guesses = once_in(at->from, 3) ? lend_positions(at, count) : NULL;
    tsr_flow_result *results = lend_list(at, count, sizeof *results);
    TSR_TRY(tsr_flow(at->context, pyramids[0], pyramids[1], points, guesses, count,
                     lend_params(at, &params), results));
    note(at, results, count * sizeof *results);
    return TSR_OK;
}

static tsr_status update_tracker(call *at)
{
    const tsr_flow_params flow_params = choose_flow_params(at);
    tsr_tracker_params params = TSR_TRACKER_DEFAULTS;
    params.flow = once_in(at->from, 8) ? NULL : &flow_params;
    VARY_INT(params.grid_columns, 1, TSR_MAX_GRID);
    VARY_INT(params.grid_rows, 1, TSR_MAX_GRID);
    VARY_INT(params.min_tracks, 0, 20);
    VARY_FLOAT(params.min_distance, 0, 40);
    VARY_FLOAT(params.quality, 0, 1);
    VARY_FLOAT(params.threshold, 0, 0.01f);
    VARY_INT(params.margin, 3, 30);
    const tsr_image *frame = lend_input(at, TSR_GRAY8, PICTURE_BLOCKS);
    params.mask = lend_mask(at);
    result_list list = lend_results(at, sizeof(tsr_track));
    return note_results(at, &list,
                        tsr_tracker_update(at->context, at->who->tracker, frame,
                                           lend_params(at, &params), list.items, list.capacity,
                                           &list.count));
}

static tsr_status track(call *at)
{
    tsr_tracker **tracker = &at->who->tracker;
    if (!once_in(at->from, 2)) {
        tsr_tracker_destroy(*tracker);
        TSR_TRY(tsr_tracker_create(at->context, choose_int(at->from, 8, 1, 24), tracker));
    }
    if (once_in(at->from, 16))
        tsr_tracker_reset(*tracker);
    const int32_t motion = (2 + choose(at->from, 12)) % 12;
    const uint64_t dropped = (uint64_t)choose(at->from, 16);
    const choices for_each_frame = *at->from;
    for (int32_t i = 0; i < 3; i++, at->scroll += motion) {
        *at->from = for_each_frame;
        TSR_TRY(update_tracker(at));
        const bool was_there = tsr_tracker_drop(*tracker, dropped);
        note(at, &was_there, sizeof was_there);
    }
    return TSR_OK;
}

const call_operation object_calls[] = {{"train", train},
                                       {"train_from_labels", train_from_labels},
                                       {"model_create", model_create},
                                       {"model_decode", model_decode},
                                       {"classify", classify},
                                       {"flow", flow},
                                       {"track", track},
                                       {NULL, NULL}};
