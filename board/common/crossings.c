#include "board/common/crossings.h"
#include "board/common/marks.h"
#include "board/common/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static double length_of(counting_line line)
{
    const double dx = line.x1 - line.x0, dy = line.y1 - line.y0;
    return sqrt(dx * dx + dy * dy);
}

static bool is_upright(counting_line line)
{
    return fabs(line.y1 - line.y0) >= fabs(line.x1 - line.x0);
}

bool parse_line(const char *text, counting_line *line)
{
    double ends[4];
    if (!parse_numbers(text, ",,,", ends))
        return false;
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (fabs(ends[i]) > TSR_MAX_SIDE)
            return false;
    *line = (counting_line){ends[0], ends[1], ends[2], ends[3]};
    return length_of(*line) >= 1;
}

void require_line_in_frame(counting_line line, const tsr_image *frame, const char *name)
{
    if (fmax(line.x0, line.x1) < 0 || fmin(line.x0, line.x1) >= frame->width ||
        fmax(line.y0, line.y1) < 0 || fmin(line.y0, line.y1) >= frame->height)
        fail_usage("%sline lies outside %s, which is %dx%d", option_prefix, name, frame->width,
                   frame->height);
}

/* `across` grows to the right, or downwards, whichever end of the line comes first. */
static line_sighting sight(counting_line line, const tsr_blob_track *track)
{
    const double length = length_of(line);
    const double dx = (line.x1 - line.x0) / length, dy = (line.y1 - line.y0) / length;
    const double x = (double)track->x - line.x0, y = (double)track->y - line.y0;
    const double sign = (is_upright(line) ? dy > 0 : dx < 0) ? 1 : -1;
    return (line_sighting){track->id, (float)(sign * (x * dy - y * dx)),
                           (float)((x * dx + y * dy) / length)};
}

static bool passes_between_the_ends(line_sighting from, line_sighting to)
{
    const float along =
        from.along + (to.along - from.along) * from.across / (from.across - to.across);
    return along >= 0 && along <= 1;
}

static bool is_same_line(counting_line a, counting_line b)
{
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

/* Only well clear of the line does a track have a side, so one that lingers on it counts once. */
void count_crossings(crossing_counter *counter, counting_line line, const blob_list *list,
                     const tsr_image *frame, bool is_new_scene)
{
    if (is_new_scene || !is_same_line(line, counter->line))
        memset(counter, 0, sizeof *counter);
    counter->line = line;
    const float clearance = (float)(is_upright(line) ? frame->width : frame->height) / 50;
    for (size_t i = 0; i < list->track_count; i++) {
        const line_sighting now = sight(line, &list->tracks[i]);
        if (list->tracks[i].missed > 0 || fabsf(now.across) < clearance)
            continue;
        line_sighting *last = &counter->last[now.id % COUNT_OF(counter->last)];
        if (last->id == now.id && last->across * now.across < 0 &&
            passes_between_the_ends(*last, now))
            counter->counts[now.across > 0]++;
        *last = now;
    }
}

static const char *direction(const crossing_counter *counter, size_t index)
{
    static const char *const names[2][2] = {{"up", "down"}, {"left", "right"}};
    return names[is_upright(counter->line)][index];
}

crossing_summary summarize_crossings(const crossing_counter *counter)
{
    crossing_summary summary;
    (void)snprintf(summary.text, sizeof summary.text, "%" PRIu64 " %s, %" PRIu64 " %s",
                   counter->counts[0], direction(counter, 0), counter->counts[1],
                   direction(counter, 1));
    return summary;
}

void put_crossings(json_object *result, const crossing_counter *counter)
{
    json_object *crossings = json_put_object(result, "crossings");
    for (size_t i = 0; i < 2; i++)
        json_put_integer(crossings, direction(counter, i), (int64_t)counter->counts[i]);
}

void draw_crossings(const tsr_image *canvas, const crossing_counter *counter)
{
    const counting_line line = counter->line;
    draw_line(canvas, (float)line.x0, (float)line.y0, (float)line.x1, (float)line.y1, COLOR_WHITE);
    if (has_room_for_labels(canvas))
        draw_label(canvas, 0, 0, COLOR_WHITE, "%s", summarize_crossings(counter).text);
}
