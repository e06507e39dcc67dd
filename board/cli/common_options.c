/* The options that several commands share. */
#include "board/cli/command.h"
#include "board/cli/levels.h"

#include <string.h>

static cli_job *current;

static bool parse_roi(const char *text)
{
    return parse_window(text, &current->roi);
}

static bool parse_max_pixels(const char *text)
{
    double count = 0;
    if (!parse_numbers(text, "", &count) || count < 1)
        return false;
    current->camera_params.max_pixels = count < 0x1p63 ? (uint64_t)count : UINT64_MAX;
    return true;
}

void add_common_options(cli_job *job)
{
    enum {
        ALWAYS = 0
    };
    /* The commands without an input survey the whole machine. */
    const bool surveys = !(job->command->takes & TAKES_INPUT);
    if (surveys)
        job->repeat = 0;
    const struct {
        unsigned group;
        cli_option option;
    } common[] = {
        {TAKES_MASK,
         {"mask", "FILE", "a picture that is black where to ignore", .text = &job->mask_path}},
        {TAKES_BORDER,
         {"border", "reflect|replicate|constant", "what lies beyond the edge",
          .choice = &job->border}},
        {TAKES_BORDER,
         {"border-value", "V", "the level, with --border constant", .integer = &job->border_value,
          .most = UINT16_MAX}},
        {TAKES_ROI,
         {"roi", "X,Y,W,H", "the part to work on; coordinates stay the frame's", .parse = parse_roi,
          PARSED_INTO(job->roi)}},
        {TAKES_REPEAT,
         {"repeat", "N",
          surveys ? "run each this often, and not for 50 ms"
                  : "run this often and report the median time",
          .integer = &job->repeat, .least = 1, .most = 1e6, .is_fixed = true}},
        {TAKES_INPUT,
         {"frames", "N", "stop after this many", .integer = &job->frame_limit, .least = 1,
          .most = INT32_MAX, .is_fixed = true}},
        {TAKES_INPUT,
         {"timeout", "SECONDS", "fail if a frame takes longer to come", .real = &job->timeout_s,
          .least = 1e-3, .most = 1e6, .is_fixed = true}},
        {TAKES_INPUT,
         {"flip", "none|h|v|hv", "mirror the input; hv is half a turn",
          .choice = &job->camera_params.flip}},
        {TAKES_INPUT,
         {"max-pixels", "N", "refuse larger pictures; 1 or more (default 268435456)",
          .parse = parse_max_pixels, .is_fixed = true}},
        {TAKES_INPUT,
         {"serve", "[ADDRESS:]PORT", "show and tune the run in a browser; 0 is any free port",
          .text = &job->serve_address}},
        {TAKES_BACKEND,
         {"backend", "auto|scalar|neon|opencl",
          surveys ? "auto is all of them" : "auto is the best CPU path",
          .choice = &job->context_params.backend, .is_fixed = true}},
        {TAKES_BACKEND,
         {"device", "N|NAME", "one that tarsier info lists; alone, it implies opencl",
          .text = &job->context_params.device}},
        {TAKES_BACKEND,
         {"threads", "N", "0 means one for each core", .integer = &job->context_params.threads,
          .most = TSR_MAX_THREADS, .is_fixed = true}},
        {ALWAYS,
         {"json", NULL, "print JSON, one object to a line", .flag = &job->json, .is_fixed = true}},
    };
    static cli_option table[COUNT_OF(common) + 1][2];
    job->border = job->command->default_border;
    current = job;
    if (job->command->output)
        table[0][0] = (cli_option){"output", "FILE", job->command->output, .text = &job->output,
                                   .letter = 'o'};
    add_options(table[0]);
    for (size_t i = 0; i < COUNT_OF(common); i++) {
        if (common[i].group != ALWAYS && !(common[i].group & job->command->takes))
            continue;
        /* From here on, all commands with an input have the same options. */
        if (strcmp(common[i].option.name, "frames") == 0)
            add_heading("Common options");
        table[i + 1][0] = common[i].option;
        add_options(table[i + 1]);
    }
    if (!surveys)
        add_options(level_options);
}
