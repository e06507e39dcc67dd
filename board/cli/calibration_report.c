/* The result of a calibration, for people or as JSON. */
#include "board/cli/calibration.h"
#include "board/cli/command.h"
#include "board/cli/output.h"
#include "board/cli/serve/page.h"

#include <inttypes.h>
#include <math.h>

static const double least_reach = 0.7;
static const double most_uncertainty = 0.005; /* of the focal length */

static bool is_fisheye(const tsr_lens *lens)
{
    return lens->model == TSR_LENS_FISHEYE;
}

static size_t coefficient_count(const tsr_lens *lens)
{
    return is_fisheye(lens) ? 4 : 5;
}

static void put_numbers(json_object *parent, const tsr_lens_uncertainty *numbers, size_t count)
{
    json_put_double(parent, "fx", numbers->fx);
    json_put_double(parent, "fy", numbers->fy);
    json_put_double(parent, "cx", numbers->cx);
    json_put_double(parent, "cy", numbers->cy);
    json_put_doubles(parent, "distortion", numbers->distortion, count);
}

static void put_board(json_object *boards, const calibration_result *result,
                      const board_source *source)
{
    json_object *board = json_put_object(boards, NULL);
    const tsr_calibration_view *view = source->view < 0 ? NULL : &result->views[source->view];
    json_put_text(board, "input", source->name);
    json_put_integer(board, "frame", (int64_t)source->frame);
    json_put_bool(board, "found", view);
    json_put_bool(board, "used", view && view->is_used);
    if (!view || !isfinite(view->rms))
        return;
    json_put_double(board, "rms", view->rms);
    json_put_doubles(board, "rotation", view->pose.rotation, 9);
    json_put_vector(board, "translation", view->pose.translation);
}

static void print_json(const cli_job *job, const calibration_result *result)
{
    const tsr_lens *lens = &result->fit.lens;
    tsr_lens_uncertainty values = {lens->fx, lens->fy, lens->cx, lens->cy, {0}};
    for (size_t i = 0; i < TSR_LENS_COEFFICIENTS; i++)
        values.distortion[i] = lens->distortion[i];
    json_object *line = json_new_object();
    json_put_integer(line, "width", lens->width);
    json_put_integer(line, "height", lens->height);
    json_put_text(line, "backend", tsr_backend_name(tsr_context_backend(job->context)));
    json_put_text(line, "model", is_fisheye(lens) ? "fisheye" : "pinhole");
    json_put_double(line, "rms", result->fit.rms);
    json_put_integer(line, "views", (int64_t)result->fit.used_views);
    put_numbers(line, &values, coefficient_count(lens));
    put_numbers(json_put_object(line, "uncertainty"), &result->fit.uncertainty,
                coefficient_count(lens));
    json_put_double(line, "reach", result->fit.reach);
    json_put_integer(line, "frames", (int64_t)job->frame_index);
    if (result->progress)
        json_put_bool(line, "complete", result->progress->is_done);
    if (result->focus_m > 0)
        json_put_float(line, "focus_m", result->focus_m);
    json_object *boards = json_put_array(line, "boards");
    for (size_t i = 0; i < result->source_count; i++)
        put_board(boards, result, &result->sources[i]);
    json_print(line);
}

static void print_view(FILE *stream, const calibration_result *result, const board_source *source)
{
    const tsr_calibration_view *view = source->view < 0 ? NULL : &result->views[source->view];
    char name[1024];
    snprintf(name, sizeof name, "%s", source->name);
    replace_control_characters(name);
    if (view)
        fprintf(stream, "%9.3f  %s", view->rms, name);
    else
        fprintf(stream, " no board  %s", name);
    if (!source->is_still)
        fprintf(stream, ", frame %" PRIu64, source->frame);
    fputs(view && !view->is_used ? " (left out)\n" : "\n", stream);
}

static void print_for_people(FILE *stream, const calibration_result *result)
{
    static const char *const names[][5] = {{"k1", "k2", "p1", "p2", "k3"},
                                           {"k1", "k2", "k3", "k4"}};
    const tsr_lens *lens = &result->fit.lens;
    const tsr_lens_uncertainty *unsure = &result->fit.uncertainty;
    fputs("\nError of each view, in pixels:\n", stream);
    for (size_t i = 0; i < result->source_count; i++)
        print_view(stream, result, &result->sources[i]);
    fprintf(stream, "\n%s lens for %dx%d from %zu of %zu views; RMS error %.3f pixels\n",
            is_fisheye(lens) ? "Fisheye" : "Pinhole", lens->width, lens->height,
            result->fit.used_views, result->view_count, result->fit.rms);
    fprintf(stream, "  fx %10.2f +- %.2f\n  fy %10.2f +- %.2f\n", lens->fx, unsure->fx, lens->fy,
            unsure->fy);
    fprintf(stream, "  cx %10.2f +- %.2f\n  cy %10.2f +- %.2f\n", lens->cx, unsure->cx, lens->cy,
            unsure->cy);
    for (size_t i = 0; i < coefficient_count(lens); i++)
        fprintf(stream, "  %s %10.5f +- %.5f\n", names[is_fisheye(lens)][i], lens->distortion[i],
                unsure->distortion[i]);
    if (result->focus_m > 0)
        fprintf(stream, "It holds with --focus %.4g\n", (double)result->focus_m);
}

/* A fisheye's picture may well end before its corners. */
static void warn_of_weaknesses(const calibration_result *result)
{
    const tsr_calibration *fit = &result->fit;
    const tsr_picker_progress *progress = result->progress;
    if (progress && !progress->is_done && *what_is_missing(progress))
        fprintf(stderr, "tarsier: the stream ended while the views still missed %s\n",
                what_is_missing(progress));
    if (fit->reach < least_reach * (is_fisheye(&fit->lens) ? 0.6 : 1))
        fprintf(stderr,
                "tarsier: the boards reach only %.0f%% of the way to the picture's corners, and "
                "the distortion beyond is a guess; add views there\n",
                100 * fit->reach);
    if (fit->uncertainty.fx > most_uncertainty * fit->lens.fx)
        fprintf(stderr,
                "tarsier: the focal length is uncertain by %.1f%%; add views that are tilted more, "
                "and closer\n",
                100 * fit->uncertainty.fx / fit->lens.fx);
}

void report_calibration(const cli_job *job, const calibration_result *result)
{
    if (job->json)
        print_json(job, result);
    else
        print_for_people(output_is_stdout() ? stderr : stdout, result);
    fflush(stdout);
    warn_of_weaknesses(result);
    char outcome[128];
    snprintf(outcome, sizeof outcome, "the lens fits %zu views with an RMS error of %.3f pixels",
             result->fit.used_views, result->fit.rms);
    show_outcome(outcome);
}
