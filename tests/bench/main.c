/* The benchmark program. scripts/bench builds and runs it, and describes its options. */
#include <err.h>
#include <fnmatch.h>
#include <getopt.h>
#include <limits.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/io.h>

#include "tests/bench/jobs.h"
#include "tests/bench/measure.h"
#include "tests/bench/picture.h"

static const bench_mode *const modes[] = {&bench_count,  &bench_time,         &bench_threads,
                                          &bench_cliffs, &bench_count_cliffs, &bench_gpu};

typedef struct options {
    const char *saved_picture; /* for peers in other programs */
    const char *footage; /* a folder with a strip for each job; NULL for the catalogue's cases */
    const char *device;
    bool tunes;
    bool only_targets;
    int32_t width, height;
    bench_settings settings;
} options;

static const bench_mode *find_mode(const char *name)
{
    for (size_t i = 0; i < sizeof(modes) / sizeof(modes[0]); i++) {
        if (strcmp(name, modes[i]->name) == 0)
            return modes[i];
    }
    errx(2, "the first argument must be count, time, threads, cliffs, count-cliffs or gpu");
}

static tsr_backend find_backend(const char *name)
{
    for (tsr_backend backend = TSR_BACKEND_AUTO; backend <= TSR_BACKEND_OPENCL; backend++) {
        if (strcmp(name, tsr_backend_name(backend)) == 0)
            return backend;
    }
    errx(2, "there is no back end '%s'", name);
}

/* Reads a number that ends at the character `last`. */
static int32_t parse_number(const char *option, const char *text, char last)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (*end != last || value < 1 || value > TSR_MAX_SIDE)
        errx(2, "%s has a bad value: '%s'", option, optarg);
    return (int32_t)value;
}

static void parse_options(int argc, char **argv, options *chosen)
{
    static const struct option known[] = {{"image", required_argument, NULL, 'i'},
                                          {"size", required_argument, NULL, 's'},
                                          {"backend", required_argument, NULL, 'b'},
                                          {"threads", required_argument, NULL, 't'},
                                          {"rounds", required_argument, NULL, 'r'},
                                          {"device", required_argument, NULL, 'd'},
                                          {"tune", no_argument, NULL, 'u'},
                                          {"save-picture", required_argument, NULL, 'p'},
                                          {"save-results", required_argument, NULL, 'o'},
                                          {"targets", no_argument, NULL, 'a'},
                                          {"footage", required_argument, NULL, 'f'},
                                          {0}};
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        switch (option) {
        case 'i':
            chosen->settings.picture = optarg;
            break;
        case 's':
            chosen->width = parse_number("--size", optarg, 'x');
            chosen->height = parse_number("--size", strchr(optarg, 'x') + 1, '\0');
            break;
        case 'b':
            chosen->settings.backend = find_backend(optarg);
            break;
        case 't':
            chosen->settings.threads = parse_number("--threads", optarg, '\0');
            break;
        case 'r':
            chosen->settings.rounds = parse_number("--rounds", optarg, '\0');
            break;
        case 'd':
            chosen->device = optarg;
            break;
        case 'u':
            chosen->tunes = true;
            break;
        case 'p':
            chosen->saved_picture = optarg;
            break;
        case 'o':
            chosen->settings.results = optarg;
            break;
        case 'a':
            chosen->only_targets = true;
            break;
        case 'f':
            chosen->footage = optarg;
            break;
        default:
            exit(2);
        }
    }
}

/* "harris" chooses "harris-3" and "harris-5" too, but "box-3" does not choose "box-31". */
static bool matches(const char *pattern, const char *name)
{
    size_t length = strlen(pattern);
    return fnmatch(pattern, name, 0) == 0 ||
           (strncmp(pattern, name, length) == 0 && name[length] == '-');
}

static bool is_chosen(const bench_mode *way, catalog_row row, char **patterns)
{
    const bool needs_full_name =
        row.entry->is_extra && way != &bench_cliffs && way != &bench_count_cliffs;
    bool chosen = !*patterns && !needs_full_name;
    for (; *patterns && !chosen; patterns++) {
        chosen = needs_full_name ? strcmp(*patterns, row.entry->name) == 0
                                 : matches(*patterns, row.entry->name);
    }
    return chosen;
}

static bool next_row(const options *chosen, catalog_row *row)
{
    return chosen->footage ? job_next(row) : catalog_next(row);
}

static void check_pattern(const options *chosen, const char *pattern)
{
    for (catalog_row row = {0}; next_row(chosen, &row);) {
        if (matches(pattern, row.entry->name))
            return;
    }
    fprintf(stderr, "No case matches '%s'. There are:\n", pattern);
    for (catalog_row row = {0}; next_row(chosen, &row);)
        fprintf(stderr, "  %s\n", row.entry->name);
    exit(2);
}

static bool has_target(const bench_mode *way, catalog_row row)
{
    return (way == &bench_time ? row.entry->speed_up : row.entry->instructions) > 0;
}

static void print_heading(const bench_mode *way, const bench_settings *settings)
{
    tsr_device_info device = TSR_DEVICE_INFO_INIT;
    tsr_describe_device(settings->backend, 0, &device);
    if (way->title)
        printf("%s at %dx%d: %s", way->title, settings->gray.width, settings->gray.height,
               basename(settings->picture));
    else
        printf("%s at %dx%d", basename(settings->picture), settings->gray.width,
               settings->gray.height);
    printf(" on %s, compiler %s", settings->gpu ? tsr_context_device(settings->gpu) : device.name,
           __VERSION__);
    if (way->title || settings->gpu)
        printf(", medians of %d", settings->rounds);
    printf(way->title ? "\n\n" : "\n");
    way->begin(settings);
}

static bool measure_job(const bench_mode *way, catalog_row row, const options *chosen)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.pgm", chosen->footage, row.entry->name);
    test_picture strip;
    tsr_error error;
    if (!test_picture_load(path, 0, 0, &strip, &error))
        errx(1, "%s", error.text);
    if (strip.gray.width != chosen->width || strip.gray.height % chosen->height != 0)
        errx(1, "%s is no strip of %dx%d frames", path, chosen->width, chosen->height);
    bench_settings settings = chosen->settings;
    settings.rgb = strip.rgb;
    settings.gray = strip.gray;
    settings.frame_height = chosen->height;
    const bool all_agree = way->measure(row, &settings);
    test_picture_free(&strip);
    return all_agree;
}

int main(int argc, char **argv)
{
    const bench_mode *way = find_mode(argc > 1 ? argv[1] : "");
    options chosen = {.width = way->width,
                      .height = way->height,
                      .settings = {.picture = "scene", .threads = 2, .rounds = 21}};
    optind = 2;
    parse_options(argc, argv, &chosen);
    char **patterns = argv + optind;
    for (char **pattern = patterns; *pattern; pattern++)
        check_pattern(&chosen, *pattern);

    /* A heap that keeps its pages, or a peer that allocates in each call pays for page faults. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);

    test_picture picture;
    tsr_error error;
    if (!test_picture_load(chosen.settings.picture, chosen.width, chosen.height, &picture, &error))
        errx(1, "%s", error.text);
    chosen.settings.rgb = picture.rgb;
    chosen.settings.gray = picture.gray;
    const tsr_context_params one_thread = {sizeof one_thread, .threads = 1, .error = &error};
    if (tsr_context_create(&one_thread, &chosen.settings.painter) != TSR_OK)
        errx(1, "%s", error.text);

    if (chosen.saved_picture &&
        tsr_image_save(chosen.saved_picture, &picture.gray, &error) != TSR_OK)
        errx(1, "%s", error.text);
    if (way == &bench_gpu)
        chosen.settings.gpu = bench_open_gpu(chosen.device, chosen.tunes);

    if (chosen.footage)
        chosen.settings.picture = "footage";

    print_heading(way, &chosen.settings);
    bool all_agree = true;
    for (catalog_row row = {0}; next_row(&chosen, &row);) {
        if (is_chosen(way, row, patterns) && (!chosen.only_targets || has_target(way, row)))
            all_agree &= chosen.footage ? measure_job(way, row, &chosen)
                                        : way->measure(row, &chosen.settings);
        fflush(stdout);
    }
    if (way->end)
        way->end();
    tsr_context_destroy(chosen.settings.gpu);
    tsr_context_destroy(chosen.settings.painter);
    test_picture_free(&picture);
    return all_agree ? 0 : 1;
}
