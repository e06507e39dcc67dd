#include "board/common/crossings.h"
#include "board/common/marks.h"
#include "board/common/numbers.h"

#include <inttypes.h>
#include <math.h>

void free_crossings(crossing_counter *counter)
{
    tsr_line_counter_destroy(counter->counter);
    *counter = (crossing_counter){0};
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
    const double dx = line->x1 - line->x0, dy = line->y1 - line->y0;
    return dx * dx + dy * dy >= 1; /* hypot() would need glibc 2.35 */
}

void require_line_in_frame(counting_line line, const tsr_image *frame, const char *name)
{
    if (fmax(line.x0, line.x1) < 0 || fmin(line.x0, line.x1) >= frame->width ||
        fmax(line.y0, line.y1) < 0 || fmin(line.y0, line.y1) >= frame->height)
        fail_usage("%sline lies outside %s, which is %dx%d", option_prefix, name, frame->width,
                   frame->height);
}

static bool is_same_line(counting_line a, counting_line b)
{
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

void count_crossings(tsr_context *context, crossing_counter *counter, counting_line line,
                     const blob_list *list, const tsr_image *frame, bool is_new_scene)
{
    if (!is_same_line(line, counter->line)) {
        const tsr_position start = {(float)line.x0, (float)line.y0};
        const tsr_position end = {(float)line.x1, (float)line.y1};
        free_crossings(counter);
        check(context, tsr_line_counter_create(context, start, end, &counter->counter));
        counter->line = line;
    }
    if (is_new_scene)
        tsr_line_counter_reset(counter->counter);
    const bool is_upright = tsr_line_counter_totals(counter->counter)->is_upright;
    const tsr_line_counter_params params = {
        sizeof params, .clearance = (float)(is_upright ? frame->width : frame->height) / 50};
    tsr_count count;
    check(context, tsr_line_counter_update(context, counter->counter, list->tracks,
                                           list->track_count, &params, NULL, 0, &count));
}

typedef struct named_total {
    const char *direction;
    uint64_t count;
} named_total;

/* One of the two directions in which the line can be crossed. */
static named_total total_of(const crossing_counter *counter, size_t index)
{
    const tsr_crossing_totals *totals = tsr_line_counter_totals(counter->counter);
    const named_total all[2][2] = {{{"up", totals->up}, {"down", totals->down}},
                                   {{"left", totals->left}, {"right", totals->right}}};
    return all[totals->is_upright][index];
}

crossing_summary summarize_crossings(const crossing_counter *counter)
{
    const named_total first = total_of(counter, 0), second = total_of(counter, 1);
    crossing_summary summary;
    (void)snprintf(summary.text, sizeof summary.text, "%" PRIu64 " %s, %" PRIu64 " %s", first.count,
                   first.direction, second.count, second.direction);
    return summary;
}

void put_crossings(json_object *result, const crossing_counter *counter)
{
    json_object *crossings = json_put_object(result, "crossings");
    for (size_t i = 0; i < 2; i++) {
        const named_total total = total_of(counter, i);
        json_put_integer(crossings, total.direction, (int64_t)total.count);
    }
}

void draw_crossings(const tsr_image *canvas, const crossing_counter *counter)
{
    const counting_line line = counter->line;
    draw_line(canvas, (float)line.x0, (float)line.y0, (float)line.x1, (float)line.y1, COLOR_WHITE);
    if (has_room_for_labels(canvas))
        draw_label(canvas, 0, 0, COLOR_WHITE, "%s", summarize_crossings(counter).text);
}
