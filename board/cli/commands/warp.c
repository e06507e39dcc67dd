#include "board/cli/command.h"
#include "board/cli/sampling.h"

#include <math.h>
#include <strings.h>

#define FARTHEST 1e7 /* of a corner */

typedef struct corner {
    double x, y;
} corner;

static corner quad[4];
static int32_t width, height; /* of the result */
static double homography[9];
static bool is_mirrored, finds_page, has_page;
static float page_score;

static bool parse_quad(const char *text)
{
    finds_page = strcasecmp(text, "auto") == 0;
    if (finds_page)
        return true;
    double numbers[8] = {0};
    bool is_valid = parse_numbers(text, ",,,,,,,", numbers);
    for (size_t i = 0; i < 4; i++) {
        quad[i] = (corner){numbers[2 * i], numbers[2 * i + 1]};
        is_valid &= fabs(quad[i].x) <= FARTHEST && fabs(quad[i].y) <= FARTHEST;
    }
    return is_valid;
}

static bool parse_to(const char *text)
{
    return parse_size_option(text, &width, &height) && width > 1 && height > 1;
}

static const cli_option options[] = {
    {"quad", "X0,Y0,...,X3,Y3|auto", "four corners, clockwise from the top left; auto finds a page",
     .parse = parse_quad},
    {"to", "WxH", "the output's size, from 2x2; else as large as the quad", .parse = parse_to},
    {0},
};

/* Any other quad has the horizon in it, and is no view of a rectangle. */
static void require_convex(void)
{
    int32_t clockwise_turns = 0;
    for (size_t i = 0; i < 4; i++) {
        const corner a = quad[i], b = quad[(i + 1) % 4], c = quad[(i + 2) % 4];
        const double turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
        if (turn == 0)
            fail_usage("--quad: three of the four corners lie on a line");
        clockwise_turns += turn > 0;
    }
    if (clockwise_turns % 4 != 0)
        fail_usage("--quad is crossed or dented; its corners go top left, top right, bottom right, "
                   "bottom left");
    is_mirrored = clockwise_turns == 0;
}

/* The pixels along the longer of the side that starts at `first` and the opposite one. */
static int32_t pixels_along(size_t first)
{
    double longest = 1;
    for (size_t i = first; i < 4; i += 2) {
        const double dx = quad[(i + 1) % 4].x - quad[i].x, dy = quad[(i + 1) % 4].y - quad[i].y;
        longest = fmax(longest, sqrt(dx * dx + dy * dy));
    }
    return (int32_t)(longest + 1.5);
}

static void plan_warp(const cli_job *job)
{
    require_convex();
    if (!option_given("to")) {
        width = pixels_along(0);
        height = pixels_along(1);
    }
    if (width > TSR_MAX_SIDE || height > TSR_MAX_SIDE ||
        (uint64_t)width * (uint64_t)height > job->camera_params.max_pixels)
        fail_usage("an output of %dx%d is too large; give a smaller --to, or raise --max-pixels",
                   width, height);
    const tsr_point frame[] = {{0, 0}, {width - 1, 0}, {width - 1, height - 1}, {0, height - 1}};
    if (tsr_homography_from_quad(TSR_POINTS(quad, 4), TSR_POINTS(frame, 4), homography, NULL) !=
        TSR_OK)
        fail_usage("--quad: %s", tsr_error_text());
}

static void configure(cli_job *job)
{
    check_sampling_options();
    if (!option_given("quad"))
        fail_usage("warp needs --quad X0,Y0,X1,Y1,X2,Y2,X3,Y3, clockwise from the top left, or "
                   "--quad auto to find a page");
    has_page = false;
    if (!finds_page)
        plan_warp(job);
}

static void locate_page(cli_job *job)
{
    cli_job host = job_on_host(job);
    const tsr_image gray = job_gray(&host);
    tsr_page page;
    check(job->cpu_context, tsr_find_page(job->cpu_context, &gray, NULL, &page));
    if (!page.is_found)
        fail("%s: no page was found, since nothing bright shows enough of four straight edges; "
             "give its corners to --quad",
             job->input);
    /* In whole pixels, so that the summary's --quad gives the same picture. */
    for (size_t i = 0; i < 4; i++)
        quad[i] = (corner){(double)(lroundf(page.corners[i].x) + job->region.x0),
                           (double)(lroundf(page.corners[i].y) + job->region.y0)};
    page_score = page.score;
    plan_warp(job);
    has_page = true;
}

static void report_page(cli_job *job)
{
    json_object *numbers = job->result ? json_put_array(job->result, "quad") : NULL;
    for (size_t i = 0; i < 4; i++) {
        summarize(job, "%s%.0f,%.0f", i == 0 ? " from --quad " : ",", quad[i].x, quad[i].y);
        if (!numbers)
            continue;
        json_put_double(numbers, NULL, quad[i].x);
        json_put_double(numbers, NULL, quad[i].y);
    }
    if (job->result)
        json_put_float(job->result, "score", page_score);
}

static void require_overlap(const cli_job *job)
{
    const tsr_window region = job->region;
    unsigned sides_beyond = ~0u;
    for (const corner *at = quad; at < quad + 4; at++)
        sides_beyond &= (at->x < region.x0) * 1u | (at->y < region.y0) * 2u |
                        (at->x > region.x1 - 1) * 4u | (at->y > region.y1 - 1) * 8u;
    if (sides_beyond)
        fail("%s: --quad lies outside the %s of %dx%d", job->input,
             tsr_window_is_empty(job->roi) ? "frame" : "region", tsr_window_width(region),
             tsr_window_height(region));
}

/* The least that neighbours in the output lie apart in the frame, along x and along y. */
static corner least_step(void)
{
    corner least = {HUGE_VAL, HUGE_VAL};
    for (size_t i = 0; i < 4; i++) {
        const corner at = quad[i], beside = quad[i ^ 1], above_or_below = quad[3 - i];
        const corner u = {(beside.x - at.x) / (width - 1), (beside.y - at.y) / (width - 1)};
        const corner v = {(above_or_below.x - at.x) / (height - 1),
                          (above_or_below.y - at.y) / (height - 1)};
        least.x = fmin(least.x, sqrt(u.x * u.x + v.x * v.x));
        least.y = fmin(least.y, sqrt(u.y * u.y + v.y * v.y));
    }
    return least;
}

/* Interpolation reaches two pixels, and would skip what lies between longer steps. */
static int32_t side_for_step(int32_t side, double step)
{
    return step > 2 ? (int32_t)ceil(side / step) : side;
}

static bool is_quad_within(tsr_window region)
{
    for (const corner *at = quad; at < quad + 4; at++)
        if (at->x < region.x0 || at->y < region.y0 || at->x > region.x1 - 1 ||
            at->y > region.y1 - 1)
            return false;
    return true;
}

/* A region that the warp shrinks a lot is first averaged down. */
static void warp(const cli_job *job, tsr_image source, tsr_warp_params params,
                 const tsr_image *result)
{
    static tsr_image shrunk;
    const corner step =
        params.interpolation == TSR_INTERPOLATE_NEAREST ? (corner){1, 1} : least_step();
    const int32_t columns = side_for_step(source.width, step.x);
    const int32_t rows = side_for_step(source.height, step.y);
    const corner scale = {(double)source.width / columns, (double)source.height / rows};
    if (columns < source.width || rows < source.height) {
        const tsr_resize_params area = {sizeof area, TSR_RESIZE_AREA};
        reserve_image(&shrunk, columns, rows, source.format);
        shrunk.color_space = source.color_space;
        check(job->context, tsr_resize(job->context, &source, &area, &shrunk));
        source = shrunk;
        if (is_quad_within(job->region)) /* the larger pixels would blend its rim with the border */
            params.border = TSR_BORDER_REPLICATE;
    }
    const corner origin = {job->region.x0 + (scale.x - 1) / 2, job->region.y0 + (scale.y - 1) / 2};
    double from_source[9];
    for (size_t i = 0; i < 9; i += 3) {
        from_source[i] = homography[i] * scale.x;
        from_source[i + 1] = homography[i + 1] * scale.y;
        from_source[i + 2] =
            homography[i] * origin.x + homography[i + 1] * origin.y + homography[i + 2];
    }
    check(job->context, tsr_warp_perspective(job->context, &source, from_source, &params, result));
}

/* A video keeps the page of its first frame, so that the output holds still. Numbered pictures are
 * a pile of pages. */
static bool shows_another_page(const tsr_frame *frame)
{
    return !has_page || frame->path || frame->sequence == frame->dropped;
}

static void process(cli_job *job)
{
    if (finds_page && shows_another_page(job->frame))
        locate_page(job);
    require_overlap(job);
    const tsr_image source = job_sampled_source(job);
    const tsr_warp_params params = sampling_params(&source);
    const tsr_image *result = sampled_result(&source, width, height);
    const tsr_image to = as_sampled(result);
    while (timed_run(job))
        warp(job, as_sampled(&source), params, &to);
    summarize(job, "warped to %dx%d%s", width, height,
              is_mirrored ? ", mirrored since the corners run anticlockwise" : "");
    if (finds_page)
        report_page(job);
    if (job->result) {
        json_put_doubles(job->result, "homography", homography, COUNT_OF(homography));
        json_put_integer(job->result, "output_width", width);
        json_put_integer(job->result, "output_height", height);
    }
    if (job->draws)
        job_write(job, result, 1);
}

const cli_command warp_command = {
    .name = "warp",
    .summary = "Stretch four corners to a rectangle: a page from the front, a road from above",
    .example = "photo.jpg --quad 112,40,530,72,580,440,60,410 --to 420x594 -o page.png",
    .output = "the picture or video",
    .is_filter = true,
    .takes = TAKES_FRAMES,
    .default_border = TSR_BORDER_CONSTANT,
    .options = {options, sampling_options},
    .configure = configure,
    .process = process,
};
