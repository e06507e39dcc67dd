#include "tests/cli/support/shell.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static shell_result result;
static json_object *lines;

pid_t start_line(const char *line)
{
    write_literal(".out", "");
    fflush(NULL);
    pid_t process = fork();
    assert_true(process >= 0);
    if (process > 0)
        return process;
    signal(SIGPIPE, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    execl("/bin/sh", "sh", "-c", "PATH=$1:$PATH; exec </dev/null >.out 2>.err; eval \"$2\"", "sh",
          COMMAND_FOLDER, line, NULL);
    _exit(127);
}

const shell_result *finish_line(pid_t process)
{
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    free(result.out);
    free(result.err);
    result = (shell_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            read_file(".out", NULL), read_file(".err", NULL)};
    return &result;
}

const char *run_ok(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (finish_line(start_line(line))->status != 0)
        fail_msg("`%s` gave status %d: %s", line, result.status, result.err);
    return result.out;
}

void assert_line_fails(const char *line, int status, const char *words)
{
    finish_line(start_line(line));
    const char *line_end = strchr(result.err, '\n');
    if (result.status != status || !strstr(result.err, words) || !line_end || line_end[1])
        fail_msg("`%s` gave status %d and \"%s\", not %d and one line with \"%s\"", line,
                 result.status, result.err, status, words);
}

static json_object *parse_json(const char *text, size_t length, int flags)
{
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, flags);
    json_object *parsed = json_tokener_parse_ex(tokener, text, (int)length);
    json_tokener_free(tokener);
    return parsed;
}

/* The strict mode of json-c 0.18 takes the bytes of UTF-8 for control characters. */
static bool is_strict_json(const char *text, size_t length)
{
    char *ascii = strndup(text, length);
    for (char *byte = ascii; *byte; byte++)
        if ((unsigned char)*byte > 127)
            *byte = '?';
    json_object *parsed = parse_json(ascii, length, JSON_TOKENER_STRICT);
    const bool is_object = json_object_is_type(parsed, json_type_object);
    json_object_put(parsed);
    free(ascii);
    return is_object;
}

size_t parse_json_lines(const char *text)
{
    json_object_put(lines);
    lines = json_object_new_array();
    while (*text) {
        size_t length = strcspn(text, "\n");
        json_object *parsed = parse_json(text, length, JSON_TOKENER_VALIDATE_UTF8);
        if (!parsed || !is_strict_json(text, length) || !text[length])
            fail_msg("not a line of JSON: %.*s", (int)length, text);
        json_object_array_add(lines, parsed);
        text += length + 1;
    }
    return json_object_array_length(lines);
}

const char *json_at(const char *pointer)
{
    json_object *value = NULL;
    if (json_pointer_get(lines, pointer, &value) != 0)
        return "absent";
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
}

void save_picture(const char *path, tsr_image image)
{
    assert_int_equal(tsr_image_save(path, &image, NULL), TSR_OK);
    image_destroy(&image);
}

tsr_image load_picture(const char *path)
{
    tsr_image image = {0};
    tsr_error error;
    if (tsr_image_load(path, NULL, &image, &error) != TSR_OK)
        fail_msg("%s", error.text);
    return image;
}

tsr_image four_dots(void)
{
    tsr_image image = image_flat(32, 32, TSR_GRAY8, 0);
    for (int i = 0; i < 4; i++)
        image_set(&image, i % 2 ? 22 : 8, i / 2 ? 22 : 8, 255);
    return image;
}
