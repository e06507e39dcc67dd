#include "board/cli/samples.h"

#include <stdlib.h>

static void append(cli_samples *samples, tsr_sample point, int line)
{
    /* Room doubles at each power of two, so a count that lies takes no memory. */
    if ((samples->count & (samples->count - 1)) == 0) {
        const size_t room = 2 * samples->count + 1;
        samples->points = check_memory(realloc(samples->points, room * sizeof point));
        samples->lines = check_memory(realloc(samples->lines, room * sizeof line));
    }
    samples->points[samples->count] = point;
    samples->lines[samples->count++] = line;
}

static void read_class(text_file *text, int32_t label, cli_samples *samples)
{
    char what[64];
    snprintf(what, sizeof what, "the count of points of class %d", label);
    const int32_t count = read_integer(text, what);
    if (count < 1)
        fail_at(text, "class %d has %d points; it needs at least 1", label, count);
    for (int32_t i = 0; i < count; i++) {
        int32_t place[2];
        for (int axis = 0; axis < 2; axis++) {
            snprintf(what, sizeof what, "%c of sample %d of class %d", "xy"[axis], i, label);
            place[axis] = read_integer(text, what);
        }
        const tsr_sample point = {place[0], place[1], label};
        append(samples, point, text->line);
    }
}

void read_samples(text_file *text, cli_samples *samples)
{
    samples->file = text->name;
    samples->classes = read_integer(text, "the count of classes");
    if (samples->classes < 1 || samples->classes > TSR_MAX_CLASSES)
        fail_at(text, "there are %d classes; there must be 1 to %d", samples->classes,
                TSR_MAX_CLASSES);
    for (int32_t label = 0; label < samples->classes; label++)
        read_class(text, label, samples);
    double extra = 0;
    if (read_number(text, &extra))
        fail_at(text, "%g follows the last point of class %d, the last one; is a count too small?",
                extra, samples->classes - 1);
}

void load_samples(const char *path, cli_samples *samples)
{
    text_file text;
    open_text(&text, path);
    read_samples(&text, samples);
    close_text(&text);
}

void check_samples_fit(const cli_samples *samples, const tsr_image *image)
{
    for (size_t i = 0, first = 0; samples->lines && i < samples->count; i++) {
        const tsr_sample point = samples->points[i];
        first = point.label == samples->points[first].label ? first : i;
        if (point.x < 0 || point.x >= image->width || point.y < 0 || point.y >= image->height)
            fail_at(&(text_file){.name = samples->file, .line = samples->lines[i]},
                    "sample %zu of class %d is at (%d, %d), outside the %dx%d image", i - first,
                    point.label, point.x, point.y, image->width, image->height);
    }
}

void free_samples(cli_samples *samples)
{
    free(samples->points);
    free(samples->lines);
    *samples = (cli_samples){0};
}
