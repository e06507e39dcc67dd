#include "board/cli/command.h"
#include "board/cli/kernel_file.h"
#include "board/cli/levels.h"
#include "board/cli/output.h"

#include <math.h>
#include <string.h>

static tsr_box_blur_params box = TSR_BOX_BLUR_DEFAULTS;
static tsr_gaussian_blur_params gaussian = TSR_GAUSSIAN_BLUR_DEFAULTS;
static tsr_convolve_params convolve = TSR_CONVOLVE_DEFAULTS;
static tsr_median_params median_filter = TSR_MEDIAN_DEFAULTS;
static const char *kernel_path;
static kernel_matrix stored_kernel;
static bool normalize;
static bool keep_alpha;

static bool parse_box(const char *text)
{
    int32_t sides[2];
    bool square = !strpbrk(text, "xX");
    if (!parse_integers(text, square ? "" : "x", sides))
        return false;
    box.width = sides[0];
    box.height = sides[square ? 0 : 1];
    return box.width % 2 == 1 && box.width <= TSR_MAX_BOX_SIDE && box.height % 2 == 1 &&
           box.height <= TSR_MAX_BOX_SIDE;
}

static bool parse_median(const char *text)
{
    return parse_integers(text, "", &median_filter.side) &&
           (median_filter.side == 3 || median_filter.side == 5);
}

static const cli_option options[] = {
    {"box", "N|WxH", "the mean of a box with odd sides up to 255", .parse = parse_box,
     .slider = {1, 51, 2}},
    {"gaussian", "N", "a Gaussian with this odd side; with no options, 5",
     .integer = &gaussian.side, .least = 1, .most = TSR_MAX_GAUSSIAN_SIDE, .slider = {1, 31, 2}},
    {"sigma", "S", "the Gaussian's width; each follows from the other", .real = &gaussian.sigma,
     .least = 1e-6, .most = 1e6, .slider = {0.1, 5, 0.1}},
    {"median", "3|5", "the median, against specks; it replicates unless --border",
     .parse = parse_median, PARSED_INTO(median_filter)},
    {"kernel", "FILE", "text with a row of weights to a line, up to 31x31", .text = &kernel_path},
    {"normalize", NULL, "scale the kernel's weights to a sum of 1", .flag = &normalize,
     .needs = "kernel"},
    {"keep-alpha", NULL, "copy alpha instead of blurring it", .flag = &keep_alpha},
    {0},
};

static void scale_to_sum_of_one(kernel_matrix *kernel)
{
    int32_t count = kernel->width * kernel->height;
    double sum = 0;
    double magnitudes = 0;
    for (int32_t i = 0; i < count; i++) {
        sum += (double)kernel->weights[i];
        magnitudes += fabs((double)kernel->weights[i]);
    }
    if (fabs(sum) <= 1e-6 * magnitudes)
        fail("%s: the weights add up to 0, so --normalize cannot scale them", kernel_path);
    for (int32_t i = 0; i < count; i++)
        kernel->weights[i] = (float)((double)kernel->weights[i] / sum);
}

static void use_kernel(void)
{
    static kernel_matrix kernel;
    kernel = stored_kernel;
    if (normalize)
        scale_to_sum_of_one(&kernel);
    convolve.width = kernel.width;
    convolve.height = kernel.height;
    convolve.weights = kernel.weights;
}

static void configure(cli_job *job)
{
    forbid_together("box", "gaussian");
    forbid_together("box", "sigma");
    forbid_together("box", "kernel");
    forbid_together("kernel", "gaussian");
    forbid_together("kernel", "sigma");
    static const char *const not_with_median[] = {"box", "gaussian", "sigma", "kernel",
                                                  "keep-alpha"};
    for (size_t i = 0; i < COUNT_OF(not_with_median); i++)
        forbid_together("median", not_with_median[i]);
    if (option_given("gaussian") && gaussian.side % 2 == 0)
        fail_usage("--gaussian is %d; it must be odd", gaussian.side);
    if (normalize && !kernel_path)
        fail_usage("--normalize needs --kernel");
    if (stored_kernel.width > 0)
        use_kernel();
    box.border = gaussian.border = convolve.border = job->border;
    box.border_value = gaussian.border_value = convolve.border_value = job->border_value;
    box.keep_alpha = gaussian.keep_alpha = convolve.keep_alpha = keep_alpha;
    /* The median keeps its own default, which is OpenCV's. */
    if (option_given("border"))
        median_filter.border = job->border;
    median_filter.border_value = job->border_value;
}

static void run(cli_job *job)
{
    if (kernel_path) {
        read_kernel_file(kernel_path, &stored_kernel);
        use_kernel();
    }
    run_frames(job);
}

/* Only the weights can be invalid by now. */
static void check_kernel(const tsr_context *context, tsr_status status)
{
    if (status == TSR_ERROR_INVALID)
        fail("%s: %s", kernel_path, tsr_last_error(context));
    check(context, status);
}

/* 16 bits and alpha stay, unless the output cannot hold them. */
static tsr_image choose_source(cli_job *job)
{
    const bool keeps_depth = !option_given("scale") && (!job->output || output_holds_gray16(job));
    if (job->image.format == TSR_GRAY16 && keeps_depth)
        return job_values(job);
    const tsr_file_type type = job->output ? job_output_type(job) : TSR_FILE_PNG;
    const bool keeps_alpha = type == TSR_FILE_PNG || type == TSR_FILE_NPY || type == TSR_FILE_DATA;
    return keeps_alpha ? job_pixels_with_alpha(job) : job_pixels(job);
}

static void process(cli_job *job)
{
    static tsr_image blurred;
    const tsr_image source = choose_source(job);
    refuse_losing_units(job, &source);
    if (source.format != TSR_GRAY16 && job->border_value > UINT8_MAX)
        fail_usage("--border-value is %d; for 8 bits it must be 0 to 255", job->border_value);
    tsr_context *context = job->context;
    reserve_image(&blurred, source.width, source.height, source.format);
    if (kernel_path) {
        while (timed_run(job))
            check_kernel(context, tsr_convolve(context, &source, &convolve, &blurred));
        summarize(job, "kernel of %dx%d", convolve.width, convolve.height);
    } else if (option_given("median")) {
        while (timed_run(job))
            check(context, tsr_median(context, &source, &median_filter, &blurred));
        summarize(job, "median of %dx%d", median_filter.side, median_filter.side);
    } else if (option_given("box")) {
        while (timed_run(job))
            check(context, tsr_box_blur(context, &source, &box, &blurred));
        summarize(job, "box blur of %dx%d", box.width, box.height);
    } else {
        while (timed_run(job))
            check(context, tsr_gaussian_blur(context, &source, &gaussian, &blurred));
        summarize(job, "Gaussian blur");
    }
    if (job->draws)
        job_write(job, &blurred, 1);
}

const cli_command blur_command = {
    .name = "blur",
    .summary = "Blur with a box, a Gaussian, a median or weights of your own",
    .example = "photo.png --sigma 2.5 -o soft.png",
    .output = "the blurred picture",
    .is_filter = true,
    .takes = TAKES_FRAMES | TAKES_BORDER,
    .options = {options},
    .configure = configure,
    .run = run,
    .process = process,
};
