#include "board/cli/command.h"

#include <math.h>

static tsr_hough_circles_params params = TSR_HOUGH_CIRCLES_DEFAULTS;
static int32_t most = 1000;

/* Users write 0 for no lower limit, as in OpenCV. */
static bool parse_radius(const char *text)
{
    double ends[2];
    if (!parse_numbers(text, ":", ends))
        return false;
    if (ends[0] < 0 || ends[1] < ends[0] || ends[1] < TSR_MIN_CIRCLE_RADIUS ||
        ends[1] > TSR_MAX_SIDE)
        fail_usage("--radius is %g:%g; it must rise from 0 or more, to between %d and %d pixels",
                   ends[0], ends[1], TSR_MIN_CIRCLE_RADIUS, TSR_MAX_SIDE);
    params.min_radius = (float)fmax(ends[0], TSR_MIN_CIRCLE_RADIUS);
    params.max_radius = (float)ends[1];
    return true;
}

static const cli_option options[] = {
    {"radius", "LO:HI", "in pixels, from 3; if not given, 8 up to half the picture",
     .parse = parse_radius, PARSED_INTO(params), .slider = {0, 300, 1}},
    {"min-score", "S", "the share of the rim that must show and fit", .real = &params.min_score,
     .least = 0.25, .most = 1},
    {"min-contrast", "C", "the least step across the rim, in grey levels",
     .real = &params.min_contrast, .least = 1, .most = UINT8_MAX},
    {"min-roundness", "R", "of an oval, the short axis over the long one",
     .real = &params.min_roundness, .least = 0.75, .most = 1},
    {"line-width", "D", "a ring up to this wide is one circle, and a wider one two",
     .real = &params.max_line_width, .most = UINT8_MAX},
    {"max", "N", "keep the best; 0 keeps all", .integer = &most, .most = INT32_MAX},
    {0},
};

static void put_circle(json_object *list, const void *item)
{
    const tsr_circle *circle = item;
    json_object *entry = json_put_object(list, NULL);
    json_put_float(entry, "x", circle->x);
    json_put_float(entry, "y", circle->y);
    json_put_float(entry, "radius", circle->radius);
    json_put_float(entry, "score", circle->score);
    json_put_float(entry, "contrast", circle->contrast);
}

static void report(cli_job *job, const tsr_circle *circles, tsr_count count)
{
    summarize(job, "%zu circle%s%s", count.stored, count.stored == 1 ? "" : "s",
              count.more ? " (more exist; see --max)" : "");
    if (count.stored > 0)
        summarize(job, ", the best at (%.2f, %.2f) with radius %.2f", (double)circles->x,
                  (double)circles->y, (double)circles->radius);
    if (!job->result)
        return;
    json_put_bool(job->result, "truncated", count.more);
    json_put_entries(job->result, "circles", circles, count.stored, sizeof *circles, put_circle);
}

/* The best are drawn last, on top. A radius is written where the circle has room for it. */
static void draw(cli_job *job, const tsr_circle *circles, size_t count)
{
    static const uint32_t colors[] = {COLOR_RED, COLOR_RED, COLOR_YELLOW, COLOR_GREEN, COLOR_GREEN};
    const tsr_image *canvas = job_overlay(job);
    const float scale = mark_scale(canvas);
    for (size_t i = count; i-- > 0;) {
        const tsr_circle circle = circles[i];
        const uint32_t color = ramp_color(colors, COUNT_OF(colors), circle.score);
        draw_circle(canvas, circle.x, circle.y, circle.radius, color);
        if (circle.radius >= 8 * scale)
            draw_dot(canvas, circle.x, circle.y, color);
        if (circle.radius >= 20 * scale)
            draw_label(canvas, circle.x - 20 * scale, circle.y - circle.radius + 4 * scale, color,
                       "%.1f", (double)circle.radius);
    }
    job_write(job, canvas, 1);
}

static tsr_status search(tsr_context *context, const tsr_image *gray, void *list, size_t capacity,
                         tsr_count *count)
{
    return tsr_hough_circles(context, gray, &params, list, capacity, count);
}

static void process(cli_job *job)
{
    const tsr_image gray = job_gray(job);
    params.mask = job_mask(job);
    tsr_count count;
    tsr_circle *circles = job_search(job, &gray, search, sizeof *circles, most, &count);
    for (size_t i = 0; i < count.stored; i++) {
        circles[i].x += (float)job->region.x0;
        circles[i].y += (float)job->region.y0;
    }
    report(job, circles, count);
    if (job->draws)
        draw(job, circles, count.stored);
}

const cli_command circles_command = {
    .name = "circles",
    .summary = "Find discs and rings",
    .example = "coins.png --radius 15:60 -o found.png",
    .output = "the picture with the circles and their radii, from red to green by score",
    .takes = TAKES_FRAMES | TAKES_MASK,
    .is_cpu_work = true,
    .is_gray_work = true,
    .options = {options},
    .process = process,
};
