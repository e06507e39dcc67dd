/* The tarsier command: finds the command, reads its options and runs it. */
#include "board/cli/command.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COMMAND_ADDRESS(name) &name##_command,
static const cli_command *const commands[] = {FOR_EACH_COMMAND(COMMAND_ADDRESS)};

static const char inputs_help[] =
    "INPUT is one or more of:\n"
    "  an image file (PNG, JPEG, PGM, PPM, .npy, .data), or numbered ones such as in/%04d.png\n"
    "  a .y4m file; with the FFmpeg module MP4, MOV, MKV, WebM, AVI, MJPEG, BMP, TIFF or WebP\n"
    "  - for a picture or Y4M video on standard input\n"
    "  camera, camera:N or a device such as /dev/video0\n"
    "  scene, a moving picture that needs no file\n";

static cli_job job = {
    .context_params = TSR_CONTEXT_DEFAULTS, .camera_params = TSR_CAMERA_DEFAULTS, .repeat = 1};

static void print_overview(void)
{
    printf("Usage: tarsier COMMAND INPUT... [options]\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    printf("\n%s\nFor a command's options: tarsier COMMAND --help\n\n"
           "Example:\n  tarsier corners scene -o corners.png\n",
           inputs_help);
}

static void print_help(const cli_command *command)
{
    bool takes_input = command->takes & TAKES_INPUT;
    printf("Usage: tarsier %s %s[options]\n\n%s.\n", command->name, takes_input ? "INPUT... " : "",
           command->summary);
    print_options();
    if (takes_input)
        printf("\n%s", inputs_help);
    if (command->output)
        printf("For a stream, -o takes a .mp4, .mkv or .y4m file, - or a pattern such as "
               "out/%%04d.png.\n");
    printf("\nExample:\n  tarsier %s %s\n", command->name, command->example);
}

static const cli_command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
    fail_usage("there is no command '%s'; tarsier --help lists them", name);
}

static void close_the_job(void)
{
    close_job(&job);
}

static bool is_help_option(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

/* Looked for before the options are read, so that the page shows their defaults. */
static bool asks_for_help(int count, char **arguments)
{
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (is_help_option(arguments[i]))
            return true;
    return false;
}

static void run_command(int count, char **arguments, bool only_help)
{
    static bool help;
    static const cli_option help_option[] = {
        {"help", NULL, "print this page", .flag = &help, .letter = 'h', .is_fixed = true}, {0}};
    const cli_command *command = job.command = find_command(arguments[0]);
    add_heading("Options");
    for (int i = 0; i < MOST_OPTION_TABLES; i++)
        add_options(command->options[i]);
    add_common_options(&job);
    add_options(help_option);
    if (command->takes & TAKES_INPUT) {
        add_heading("Camera options");
        add_camera_options(&job.camera_params);
    }
    help = only_help || asks_for_help(count, arguments);
    int first_input = help ? count : parse_options(count, arguments);
    if (help) {
        print_help(command);
        return;
    }
    job.inputs = (const char *const *)arguments + first_input;
    job.input_count = count - first_input;
    if (job.input_count > 0 && !(command->takes & TAKES_INPUT))
        fail_usage("%s takes no input, but got '%s'", command->name, job.inputs[0]);
    if (job.context_params.device && !option_given("backend"))
        job.context_params.backend = TSR_BACKEND_OPENCL;
    atexit(close_the_job);
    if (command->configure)
        command->configure(&job);
    (command->run ? command->run : run_frames)(&job);
}

/* An output would otherwise get the number of a closed stream, and then all that is printed. The
 * stand-ins are opened the wrong way round, so that using them still fails. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            fail("cannot open /dev/null: %s", strerror(errno));
}

int main(int count, char **arguments)
{
    occupy_closed_streams();
    signal(SIGXFSZ, SIG_IGN); /* a quota is then a failed write like any other */
    if (count < 2)
        fail_usage("no command was given; tarsier --help lists them");
    const char *first = arguments[1];
    bool help = is_help_option(first) || strcmp(first, "help") == 0;
    if (help && count == 2)
        print_overview();
    else if (help)
        run_command(1, arguments + 2, true);
    else if (strcmp(first, "--version") == 0)
        printf("tarsier %s\n", tsr_version());
    else
        run_command(count - 1, arguments + 1, false);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to standard output: %s", strerror(errno));
    return EXIT_SUCCESS;
}
