#include "board/cli/overwrite.h"
#include "board/cli/command.h"
#include "board/cli/levels.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Files are compared by what they are, so links and other spellings of a path change nothing. */
typedef struct input_file {
    dev_t device;
    ino_t inode;
    const char *name;   /* as it was given */
    const char *option; /* that named it, or NULL for an INPUT */
} input_file;

static input_file *files;
static size_t file_count;
static bool replaces_its_input;

static int compare_files(const void *first, const void *second)
{
    const input_file *a = first;
    const input_file *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

/* Only a regular file has content to lose. `standard` is the descriptor that "-" stands for. */
static bool identify(const char *path, int standard, input_file *file)
{
    struct stat found;
    if ((strcmp(path, "-") == 0 ? fstat(standard, &found) : stat(path, &found)) != 0)
        return false;
    file->device = found.st_dev;
    file->inode = found.st_ino;
    return S_ISREG(found.st_mode);
}

static bool add_file(const char *path, const char *name, const char *option)
{
    input_file file = {.name = name, .option = option};
    if (!identify(path, STDIN_FILENO, &file))
        return false;
    if ((file_count & (file_count - 1)) == 0)
        files = check_memory(realloc(files, (file_count ? 2 * file_count : 1) * sizeof *files));
    files[file_count++] = file;
    return true;
}

/* Gives the most frames that the input can have. */
static uint64_t add_input(const char *name)
{
    char path[PATH_MAX];
    if (add_file(name, name, NULL) || !tsr_numbered_path(name, 0, path, sizeof path)) {
        const tsr_file_type type = tsr_file_type_of(name);
        return type == TSR_FILE_UNKNOWN || type == TSR_FILE_Y4M ? UINT32_MAX : 1;
    }
    uint64_t number = 0;
    while (tsr_numbered_path(name, number, path, sizeof path) &&
           (add_file(path, name, NULL) || number == 0))
        number++;
    return number;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* An option names a file if its value is shown as one, and writes it if it is called "output...".
 */
static const char *file_of(const cli_option *option, bool written)
{
    if (!option->text || starts_with(option->name, "output") != written)
        return NULL;
    const bool is_file = starts_with(option->value, "FILE") ||
                         starts_with(option->value, "IMAGE") ||
                         starts_with(option->value, "PATTERN");
    return is_file ? *option->text : NULL;
}

static _Noreturn void refuse(const char *output, const input_file *file)
{
    if (file->option)
        fail_usage("the output %s would destroy the file of --%s, %s; give it another name", output,
                   file->option, file->name);
    fail_usage("the output %s would destroy %s%s; give it another name", output,
               strcmp(file->name, "-") == 0 ? "the file on standard input" : "the input ",
               strcmp(file->name, "-") == 0 ? "" : file->name);
}

static void check_path(const char *path, bool may_replace_input)
{
    input_file output;
    if (!identify(path, STDOUT_FILENO, &output))
        return;
    const input_file *file = bsearch(&output, files, file_count, sizeof *files, compare_files);
    if (!file)
        return;
    while (file > files && compare_files(file - 1, &output) == 0)
        file--;
    for (; file < files + file_count && compare_files(file, &output) == 0; file++)
        if (file->option || !may_replace_input)
            refuse(path, file);
    replaces_its_input = true;
}

/* Makes "out/[0-9]*.png" of "out/%04d.png", and gives the place of the number in a path. */
static size_t make_wildcard(const char *pattern, char wildcard[2 * PATH_MAX + 8])
{
    enum {
        DIGITS = 20 /* the widest that a pattern takes, so that no zeros are put before it */
    };
    char path[PATH_MAX] = "";
    char next[PATH_MAX] = "";
    size_t end = 0;
    if (tsr_numbered_path(pattern, UINT64_MAX - 1, path, sizeof path) &&
        tsr_numbered_path(pattern, UINT64_MAX, next, sizeof next))
        while (path[end] == next[end])
            end++;
    const size_t start = end + 1 - DIGITS;
    for (size_t i = 0; path[i]; i++) {
        if (i == start) {
            wildcard = stpcpy(wildcard, "[0-9]*");
            i = end;
        } else {
            wildcard += sprintf(wildcard, "%s%c", strchr("*?[\\", path[i]) ? "\\" : "", path[i]);
        }
    }
    *wildcard = '\0';
    return start;
}

/* Looks at the files that are there, since a stream could reach any number. */
static void check_numbered(const char *pattern, uint64_t frames, bool may_replace_input)
{
    char wildcard[2 * PATH_MAX + 8];
    const size_t start = make_wildcard(pattern, wildcard);
    glob_t found = {0};
    if (glob(wildcard, GLOB_NOSORT, NULL, &found) == GLOB_NOSPACE)
        fail("out of memory");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        /* The pattern may go on with digits of its own, so each length is tried. */
        uint64_t number = 0;
        for (const char *digit = found.gl_pathv[i] + start; *digit >= '0' && *digit <= '9';
             digit++) {
            char path[PATH_MAX];
            number = 10 * number + (uint64_t)(*digit - '0');
            if (number < frames && tsr_numbered_path(pattern, number, path, sizeof path))
                check_path(path, may_replace_input);
        }
    }
    globfree(&found);
}

static void check_output(const char *name, uint64_t frames, bool may_replace_input)
{
    char path[PATH_MAX];
    check_path(name, may_replace_input);
    if (tsr_numbered_path(name, 0, path, sizeof path))
        check_numbered(name, frames, may_replace_input);
}

/* Gives the most frames that the run can have. */
static uint64_t list_read_files(const cli_job *job)
{
    uint64_t frames = 0;
    for (int i = 0; i < job->input_count; i++)
        frames += add_input(job->inputs[i]);
    if (job->mask_path)
        add_file(job->mask_path, job->mask_path, "mask");
    for (int i = 0; i < MOST_OPTION_TABLES; i++)
        for (const cli_option *option = job->command->options[i]; option && option->name; option++)
            if (file_of(option, false))
                add_file(*option->text, *option->text, option->name);
    return job->frame_limit && (uint64_t)job->frame_limit < frames ? (uint64_t)job->frame_limit
                                                                   : frames;
}

static void check_outputs(const cli_job *job, uint64_t frames)
{
    if (job->output) {
        const tsr_file_type type = tsr_file_type_of(job->output);
        check_output(job->output, frames,
                     job->command->is_filter && job->input_count == 1 && type != TSR_FILE_UNKNOWN &&
                         type != TSR_FILE_Y4M && !tsr_path_is_stdout(job->output));
    }
    for (int i = 0; i < MOST_OPTION_TABLES; i++)
        for (const cli_option *option = job->command->options[i]; option && option->name; option++)
            if (file_of(option, true))
                check_output(*option->text, frames, false);
}

void refuse_overwriting(const cli_job *job)
{
    const uint64_t frames = list_read_files(job);
    if (file_count > 0) {
        qsort(files, file_count, sizeof *files, compare_files);
        check_outputs(job, frames);
    }
    free(files);
    files = NULL;
    file_count = 0;
}

void refuse_overwriting_stream(const cli_job *job)
{
    if (replaces_its_input)
        refuse(job->output, &(input_file){.name = job->inputs[0]});
}

void refuse_overwriting_depth(const cli_job *job, tsr_format written)
{
    tsr_image channels[3];
    const bool has_8_bits = written == TSR_GRAY8 || !tsr_format_has_one_channel(written);
    if (replaces_its_input && has_8_bits && !option_given("scale") &&
        deep_channels(job, channels) > 0)
        fail_usage("the output %s would destroy the input %s, which has more than its 8 bits; give "
                   "it another name",
                   job->output, job->inputs[0]);
}
