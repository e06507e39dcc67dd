/* Guidance for whoever holds the board. Sides are those of the picture. */
#include "board/cli/calibration.h"
#include "board/cli/command.h"
#include "board/cli/output.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    GRID = TSR_PICKER_GRID,
    CELLS = GRID * GRID
};

static const char *const sides[] = {"left", "right", "top", "bottom"}; /* by TSR_TILT_ bit */

/* Ninths of the picture are easier to say than cells. */
static const char *emptiest_part(uint32_t missing_cells)
{
    static const char *const parts[] = {"top left",    "top",    "top right",
                                        "left",        "middle", "right",
                                        "bottom left", "bottom", "bottom right"};
    static const int32_t thirds[GRID] = {0, 1, 1, 1, 2};
    static const int32_t weights[] = {4, 1, 4, 1, 1, 1, 4, 1, 4}; /* a corner is a single cell */
    int32_t scores[COUNT_OF(parts)] = {0};
    int32_t best = 0;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        const int32_t part = 3 * thirds[cell / GRID] + thirds[cell % GRID];
        scores[part] += missing_cells >> cell & 1 ? weights[part] : 0;
        best = scores[part] > scores[best] ? part : best;
    }
    return parts[best];
}

static const char *next_step(const tsr_picker_progress *progress)
{
    static char text[64];
    if (progress->is_done)
        return "done";
    if (progress->missing_tilts)
        snprintf(text, sizeof text, "tilt the %s side away",
                 sides[__builtin_ctz(progress->missing_tilts)]);
    else if (progress->missing_cells)
        snprintf(text, sizeof text, "move to the %s", emptiest_part(progress->missing_cells));
    else
        return "new tilts, and closer";
    return text;
}

const char *what_is_missing(const tsr_picker_progress *progress)
{
    static char text[128];
    char *end = stpcpy(text, "");
    if (progress->missing_cells)
        end += sprintf(end, "%d of %d parts of the picture%s",
                       __builtin_popcount(progress->missing_cells), CELLS,
                       progress->missing_tilts ? ", " : "");
    const char *before = "tilts to the ";
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (progress->missing_tilts >> i & 1) {
            end += sprintf(end, "%s%s", before, sides[i]);
            before = ", ";
        }
    return text;
}

/* Results for programs leave the guidance to standard error, and only if someone may watch. */
static FILE *guidance_stream(const cli_job *job)
{
    if (!job->json && !output_is_stdout())
        return stdout;
    return job->mode->is_live || isatty(STDERR_FILENO) ? stderr : NULL;
}

void guide_user(cli_job *job, const tsr_picker_progress *progress)
{
    static const char *const hindrances[] = {[TSR_VIEW_NO_BOARD] = "show the whole board",
                                             [TSR_VIEW_BLURRED] = "blurred; hold it still",
                                             [TSR_VIEW_MOVING] = "hold it still",
                                             [TSR_VIEW_NOT_NEEDED] = NULL};
    const char *hindrance = progress->is_done ? NULL : hindrances[progress->verdict];
    summarize(job, "%s", hindrance ? hindrance : next_step(progress));

    static char told[256];
    char line[sizeof told];
    const char *missing = progress->is_done ? "" : what_is_missing(progress);
    snprintf(line, sizeof line, "%d view%s%s%s; %s", progress->views,
             progress->views == 1 ? "" : "s", *missing ? "; missing: " : "", missing,
             progress->views ? next_step(progress) : "show the whole board, and hold it still");
    FILE *stream = guidance_stream(job);
    if (!stream || strcmp(line, told) == 0)
        return;
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    fprintf(stream, "%s\n", line);
    fflush(stream);
    memcpy(told, line, sizeof told);
}

static int32_t cell_at(float place, int32_t length)
{
    return (int32_t)fminf(fmaxf(place * GRID / (float)length, 0), GRID - 1);
}

tsr_picker_progress coverage_of(tsr_points corners, int32_t views, int32_t width, int32_t height)
{
    tsr_picker_progress progress = {.views = views, .missing_cells = (1u << CELLS) - 1};
    const tsr_position *all = corners.first;
    for (size_t i = 0; i < corners.count; i++)
        progress.missing_cells &=
            ~(1u << (cell_at(all[i].y, height) * GRID + cell_at(all[i].x, width)));
    return progress;
}

void put_progress(json_object *result, const tsr_picker_progress *progress, bool has_board)
{
    json_put_bool(result, "found", has_board);
    json_put_integer(result, "views", progress->views);
    json_put_text(result, "missing", what_is_missing(progress));
}

void draw_board(const tsr_image *canvas, tsr_points corners, int32_t columns, uint32_t color)
{
    const tsr_position *all = corners.first;
    for (size_t i = 0; i < corners.count; i += (size_t)columns)
        draw_path(canvas, TSR_POINTS(all + i, (size_t)columns), color);
    for (size_t i = 0; i < corners.count; i++)
        draw_dot(canvas, all[i].x, all[i].y, color);
    if (corners.count)
        draw_ring(canvas, all->x, all->y, 9, COLOR_RED);
}

void draw_guidance(const cli_job *job, const tsr_image *canvas, const tsr_picker_progress *progress,
                   tsr_points kept)
{
    tsr_draw_params dots = TSR_DRAW_DEFAULTS;
    dots.thickness = 2.5f * mark_scale(canvas);
    check(job->context,
          tsr_draw_points(job->context, canvas, kept, tsr_color_hex(COLOR_BLUE), &dots));
    for (int32_t cell = 0; cell < CELLS; cell++) {
        const int32_t x = cell % GRID, y = cell / GRID;
        const tsr_window box = {x * canvas->width / GRID, y * canvas->height / GRID,
                                (x + 1) * canvas->width / GRID, (y + 1) * canvas->height / GRID};
        const int32_t inset = tsr_window_height(box) / 12;
        if (progress->missing_cells >> cell & 1)
            draw_box(canvas, tsr_window_shrink(box, inset, inset), COLOR_RED);
    }
    draw_label(canvas, 0, 0, progress->is_done ? COLOR_GREEN : COLOR_WHITE, "%d view%s: %s",
               progress->views, progress->views == 1 ? "" : "s", job->summary);
}
