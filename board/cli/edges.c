#include "board/cli/edges.h"
#include "board/cli/serve/page.h"

static tsr_canny_params canny = TSR_CANNY_DEFAULTS;
static bool l2;

const cli_option canny_options[] = {
    {"low", "L", "an edge continues through gradients above this", .real = &canny.low,
     .slider = {0, 1000, 1}},
    {"high", "H", "and starts at one above this", .real = &canny.high, .slider = {0, 1000, 1}},
    {"l2", NULL, "measure gradients by their length, not by |dx| + |dy|", .flag = &l2},
    {0},
};

static tsr_hough_lines_params voting = TSR_HOUGH_LINES_DEFAULTS;
static float theta_degrees = 1;
static bool input_is_edges;
static bool guided;
static float deviation_degrees = 10;

static bool parse_theta_range(const char *text)
{
    double ends[2];
    if (!parse_numbers(text, ":", ends) || ends[0] < -180 || ends[1] > 360 || ends[1] < ends[0] ||
        ends[1] > ends[0] + 180)
        return false;
    voting.min_theta = (float)ends[0] * TSR_DEGREE;
    voting.max_theta = (float)ends[1] * TSR_DEGREE;
    return true;
}

const cli_option voting_options[] = {
    {"edges", NULL, "the input is an edge image: whatever is not black", .flag = &input_is_edges},
    {"rho", "R", "the step of distances, in pixels", .real = &voting.rho_step, .least = 0.01,
     .most = TSR_MAX_SIDE, .slider = {0.5, 10, 0.5}},
    {"theta", "DEG", "the step of angles", .real = &theta_degrees, .least = 0.001, .most = 180,
     .slider = {0.25, 5, 0.25}},
    {"theta-range", "A:B", "degrees, from -180 to 360 and rising by at most 180; 0 is upright",
     .parse = parse_theta_range, PARSED_INTO(voting)},
    {"guided", NULL, "vote only near each edge's own direction, which is faster", .flag = &guided},
    {"max-deviation", "DEG", "how near that is; implies --guided", .real = &deviation_degrees,
     .most = 90},
    {0},
};

void find_edges(cli_job *job, const tsr_image *gray, const tsr_image *edges)
{
    canny.magnitude = l2 ? TSR_MAGNITUDE_L2 : TSR_MAGNITUDE_L1;
    canny.border = job->border;
    canny.border_value = job->border_value;
    while (timed_run(job))
        check(job->context, tsr_canny(job->context, gray, &canny, edges));
    show_mask(job, edges);
}

tsr_image job_edges(cli_job *job)
{
    static const char *const need_a_picture[] = {"low", "high", "l2", "guided", "max-deviation"};
    static tsr_image edges;
    for (size_t i = 0; i < COUNT_OF(need_a_picture); i++)
        forbid_together("edges", need_a_picture[i]);
    if (input_is_edges)
        return job_nonzero(job);

    const tsr_image gray = job_gray(job);
    reserve_between_stages(job, &edges, gray.width, gray.height, TSR_GRAY8);
    find_edges(job, &gray, &edges);
    return edges;
}

static void add_gradients(cli_job *job)
{
    static tsr_image dx;
    static tsr_image dy;
    const tsr_image gray = job_gray(job);
    reserve_between_stages(job, &dx, gray.width, gray.height, TSR_S16);
    reserve_between_stages(job, &dy, gray.width, gray.height, TSR_S16);
    /* Side 5 gives steadier directions than side 3 along a jagged edge. */
    const tsr_sobel_params params = {sizeof params, 5, job->border, job->border_value};
    while (timed_run(job))
        check(job->context, tsr_sobel(job->context, &gray, &params, &dx, &dy));
    voting.dx = &dx;
    voting.dy = &dy;
}

tsr_hough_lines_params job_voting(cli_job *job)
{
    voting.theta_step = theta_degrees * TSR_DEGREE;
    voting.max_deviation = deviation_degrees * TSR_DEGREE;
    voting.mask = job_mask(job);
    voting.dx = voting.dy = NULL;
    if (guided || option_given("max-deviation"))
        add_gradients(job);
    return voting;
}
