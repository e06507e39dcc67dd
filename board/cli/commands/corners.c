#include "board/cli/command.h"

/* FAST is a function of its own in the library, and a third score here. */
enum {
    SCORE_FAST = TSR_SCORE_SHI_TOMASI + 1
};

static tsr_corners_params params = TSR_CORNERS_DEFAULTS;
static int32_t most = 1000;
static bool subpixel;

static const cli_option options[] = {
    {"score", "harris|shi-tomasi|fast", "what makes a corner", .choice = &params.score},
    {"max", "N", "keep the strongest; 0 keeps all", .integer = &most, .most = INT32_MAX,
     .slider = {0, 2000, 1}},
    {"quality", "Q", "a score must be above this share of the best; 0 with --threshold alone",
     .real = &params.quality, .slider = {0, 0.3, 0.001}},
    {"threshold", "T", "for fast the contrast, by default 20; else a score to be above",
     .real = &params.threshold},
    {"min-distance", "D", "the least distance between corners; for fast 0 unless given",
     .real = &params.min_distance, .slider = {0, 100, 1}},
    {"subpixel", NULL, "move each corner to where its edges meet", .flag = &subpixel},
    {"block", "N", "the side of the square that is summed: 3, 5 or 7", .integer = &params.block,
     .slider = {3, 7, 2}},
    {"gradient", "N", "the Sobel kernel's side: 3, 5 or 7", .integer = &params.gradient,
     .slider = {3, 7, 2}},
    {"k", "K", "for Harris, how much an edge counts against a corner", .real = &params.k,
     .slider = {0, 0.2, 0.005}},
    {0},
};

static void put_corner(json_object *list, const void *item)
{
    const tsr_corner *corner = item;
    json_object *entry = json_put_object(list, NULL);
    json_put_float(entry, "x", corner->x);
    json_put_float(entry, "y", corner->y);
    json_put_float(entry, "score", corner->score);
}

static void report(cli_job *job, const tsr_corner *corners, tsr_count count)
{
    summarize(job, "%zu corner%s%s", count.stored, count.stored == 1 ? "" : "s",
              count.more ? " (more exist; see --max)" : "");
    if (count.stored > 0)
        summarize(job, ", the best at (%g, %g)", (double)corners[0].x, (double)corners[0].y);
    if (!job->result)
        return;
    json_put_bool(job->result, "truncated", count.more);
    json_put_entries(job->result, "corners", corners, count.stored, sizeof *corners, put_corner);
}

/* The stronger a corner, the larger and warmer its ring. The strongest are drawn last, on top. */
static void draw(cli_job *job, const tsr_corner *corners, size_t count)
{
    static const uint32_t colors[] = {COLOR_RED, COLOR_YELLOW, COLOR_GREEN, COLOR_GREEN};
    const tsr_image *canvas = job_overlay(job);
    for (size_t i = count; i-- > 0;) {
        float rank = (float)i / (float)count;
        draw_ring(canvas, corners[i].x, corners[i].y, 4.5f - 2 * rank,
                  ramp_color(colors, COUNT_OF(colors), rank));
    }
    const float aside = 5 * mark_scale(canvas);
    label_layout layout = {0};
    for (size_t i = 0; i < count; i++)
        draw_rank(canvas, &layout, corners[i].x + aside, corners[i].y - aside, i);
    job_write(job, canvas, 1);
}

static tsr_fast_params fast_params(void)
{
    static const char *const unused[] = {"quality", "block", "gradient", "k", "border"};
    for (size_t i = 0; i < COUNT_OF(unused); i++)
        if (option_given(unused[i]))
            fail_usage("--%s does not apply to --score fast", unused[i]);
    tsr_fast_params fast = TSR_FAST_DEFAULTS;
    fast.mask = params.mask;
    if (option_given("min-distance"))
        fast.min_distance = params.min_distance;
    if (!option_given("threshold"))
        return fast;
    if (!(params.threshold >= 0 && params.threshold <= UINT8_MAX))
        fail_usage("--threshold is %g; for fast it must be 0 to 255", (double)params.threshold);
    fast.threshold = (int32_t)params.threshold;
    return fast;
}

static tsr_count find(cli_job *job, const tsr_image *gray, tsr_corner *corners, size_t capacity)
{
    tsr_context *context = job->context;
    const bool is_fast = (int)params.score == SCORE_FAST;
    const tsr_fast_params fast = is_fast ? fast_params() : (tsr_fast_params){0};
    cli_job host = job_on_host(job);
    const tsr_image on_host = subpixel && gray->memory ? job_gray(&host) : *gray;
    if (subpixel)
        note_cpu_stage(job, "subpixel");
    tsr_count count = {0};
    while (timed_run(job)) {
        check(context, is_fast ? tsr_fast(context, gray, &fast, corners, capacity, &count)
                               : tsr_corners(context, gray, &params, corners, capacity, &count));
        if (subpixel)
            check(host.context, tsr_subpixel(host.context, &on_host, NULL, corners, count.stored));
    }
    return count;
}

static void process(cli_job *job)
{
    const tsr_image gray = job_gray(job);
    params.border = job->border;
    params.border_value = job->border_value;
    params.mask = job_mask(job);
    if (params.score == TSR_SCORE_SHI_TOMASI && option_given("k"))
        fail_usage("--k does not apply to --score shi-tomasi");
    if (option_given("threshold") && !option_given("quality"))
        params.quality = 0;

    /* No two corners are neighbours, so each 2x2 pixels hold at most one. */
    size_t capacity = (size_t)(gray.width / 2 + 1) * (size_t)(gray.height / 2 + 1);
    if (most > 0 && (size_t)most < capacity)
        capacity = (size_t)most;
    tsr_corner *corners = job_list(capacity, sizeof *corners);
    const tsr_count count = find(job, &gray, corners, capacity);

    for (size_t i = 0; i < count.stored; i++) {
        corners[i].x += (float)job->region.x0;
        corners[i].y += (float)job->region.y0;
    }
    report(job, corners, count);
    if (job->draws)
        draw(job, corners, count.stored);
}

const cli_command corners_command = {
    .name = "corners",
    .summary = "Find the strongest corners",
    .example = "photo.png --max 200 --min-distance 10 -o corners.png",
    .output = "the picture with a ring around each corner, and the best numbered",
    .takes = TAKES_FRAMES | TAKES_BORDER | TAKES_MASK,
    .is_gray_work = true,
    .options = {options},
    .process = process,
};
