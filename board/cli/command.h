/* What a command consists of. Each has a file commands/NAME.c, which defines NAME_command. */
#ifndef TARSIER_CLI_COMMAND_H
#define TARSIER_CLI_COMMAND_H

#include "board/cli/fail.h"
#include "board/cli/job.h"
#include "board/cli/json.h"
#include "board/cli/options.h"
#include "board/common/marks.h"

#include <generated/commands.h>

/* The common options that a command takes, besides --json and --help. */
enum {
    TAKES_BACKEND = 1 << 0, /* --backend, --device, --threads */
    TAKES_INPUT = 1 << 1,   /* INPUT..., and the options of sources */
    TAKES_ROI = 1 << 2,
    TAKES_REPEAT = 1 << 3,
    TAKES_BORDER = 1 << 4,
    TAKES_MASK = 1 << 5,
    TAKES_FRAMES = TAKES_BACKEND | TAKES_INPUT | TAKES_ROI | TAKES_REPEAT
};

enum {
    MOST_OPTION_TABLES = 3
};

struct cli_command {
    const char *name;
    const char *summary; /* one line, without a full stop */
    const char *example; /* what follows "tarsier NAME" */
    const char *output;  /* what -o writes; NULL if there is no -o */
    unsigned takes;
    bool is_filter;      /* -o is no overlay or plot, so it may replace the one input picture */
    bool is_gray_work;   /* it needs colour only for what -o draws */
    bool joins_inputs;   /* it takes all inputs as one stream, so deep pictures share a scale */
    bool is_cpu_work;    /* none of its stages has OpenCL kernels */
    bool has_one_result; /* with --json it prints one object itself, and none for each frame */
    tsr_border default_border;
    const cli_option *options[MOST_OPTION_TABLES]; /* its own, and those that it shares */

    /* Checks the options and works out what follows from them: before the run, and again whenever
     * the live page changes one. So it reads no file. Optional. */
    void (*configure)(cli_job *job);

    /* The whole run, if that is more than run_frames(), which it may call. Optional. */
    void (*run)(cli_job *job);

    /* One frame: computes under timed_run(), reports, and writes a picture if job->draws.
     * A frame_index of 0 starts afresh, since the live page has still pictures processed again. */
    void (*process)(cli_job *job);
};

#define DECLARE_COMMAND(name) extern const cli_command name##_command;
FOR_EACH_COMMAND(DECLARE_COMMAND)

#endif
