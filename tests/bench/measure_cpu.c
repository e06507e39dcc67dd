/* Measures a case on the CPU: beside its peers, and on one thread beside several. */
#include "tests/bench/sides.h"

#include <err.h>
#include <stdio.h>

enum {
    MAX_PEERS = 4
};

static const bench_peer *peers[MAX_PEERS];
static size_t peer_count;

void bench_register_peer(const bench_peer *peer)
{
    if (peer_count == MAX_PEERS)
        errx(1, "there are more than %d peers", MAX_PEERS);
    peers[peer_count++] = peer;
}

/* Tarsier on one thread, then each peer. */
typedef struct contest {
    bench ours;
    bench_side sides[1 + MAX_PEERS];
} contest;

static void open_contest(contest *self, catalog_row row, const bench_settings *settings)
{
    *self = (contest){0};
    self->sides[0] = bench_open_side(&self->ours, row, settings, 1);
    for (size_t i = 0; i < peer_count; i++) {
        self->sides[1 + i] = (bench_side){.run = peers[i]->run, .stays_on_caller = true};
        self->sides[1 + i].work = peers[i]->open(peers[i], row.entry->name, &self->ours);
    }
}

/* Tells whether all did the same work. */
static bool close_contest(contest *self)
{
    bool all_agree = true;
    for (size_t i = 0; i < peer_count; i++) {
        void *work = self->sides[1 + i].work;
        if (!work)
            continue;
        if (!peers[i]->agrees(work)) {
            warnx("%s: RESULTS DIFFER from those of %s", self->ours.name, peers[i]->name);
            all_agree = false;
        }
        peers[i]->close(work);
    }
    bench_close(&self->ours);
    return all_agree;
}

static void begin_counts(const bench_settings *settings)
{
    (void)settings;
    printf("Case\tTarget\tTarsier");
    for (size_t i = 0; i < peer_count; i++)
        printf("\t%s", peers[i]->name);
    printf("\n");
}

static bool count(catalog_row row, const bench_settings *settings)
{
    contest all;
    open_contest(&all, row, settings);
    printf("%s\t%g", row.entry->name, row.entry->instructions);
    const tsr_image frame = {.width = all.ours.call.width, .height = all.ours.call.height};
    for (size_t i = 0; i <= peer_count; i++)
        bench_count_side(&all.sides[i], &frame);
    printf("\n");
    if (settings->results)
        bench_save_case(&all.ours, settings->results);
    return close_contest(&all);
}

const bench_mode bench_count = {"count", NULL, 640, 480, begin_counts, count, NULL};

static double scratch_kb(const bench *ours)
{
    return (double)tsr_context_scratch_bytes(ours->call.context) / 1024;
}

/* Leaves the cell empty for a figure of 0. */
static void print_cell(int width, int decimals, double figure)
{
    if (figure > 0)
        printf(" %*.*f |", width, decimals, figure);
    else
        printf(" %*s |", width, "");
}

static void begin_times(const bench_settings *settings)
{
    (void)settings;
    printf("| Case | Scratch, KB | Tarsier |");
    for (size_t i = 0; i < peer_count; i++)
        printf(" %s |", peers[i]->name);
    printf(" Times faster | Target | Note |\n|---|--:|--:|");
    for (size_t i = 0; i < peer_count; i++)
        printf("--:|");
    printf("--:|--:|---|\n");
}

static const char *verdict(double speed_up, double target)
{
    if (speed_up == 0)
        return "";
    if (speed_up < 1)
        return speed_up < target ? "missed, peer wins" : "peer wins";
    return speed_up < target ? "missed" : "";
}

/* Over the fastest peer; 0 if there is none. */
static double least_speed_up(const contest *all)
{
    double least_ms = 0;
    for (const bench_side *side = all->sides + 1; side <= all->sides + peer_count; side++)
        if (side->work && (least_ms == 0 || side->median_ms < least_ms))
            least_ms = side->median_ms;
    return least_ms / all->sides[0].median_ms;
}

static bool time_beside_peer(catalog_row row, const bench_settings *settings)
{
    contest all;
    open_contest(&all, row, settings);
    bench_race(all.sides, 1 + peer_count, settings->rounds, false);

    const double speed_up = least_speed_up(&all);
    printf("| %-20s | %8.1f |", row.entry->name, scratch_kb(&all.ours));
    for (size_t i = 0; i <= peer_count; i++)
        print_cell(8, 3, all.sides[i].median_ms);
    print_cell(6, 2, speed_up);
    print_cell(4, 1, row.entry->speed_up);
    const bool agree = close_contest(&all);
    printf(" %s |\n", agree ? verdict(speed_up, row.entry->speed_up) : "RESULTS DIFFER");
    return agree;
}

const bench_mode bench_time = {
    "time", "Milliseconds on one thread", 1920, 1080, begin_times, time_beside_peer, NULL};

static void begin_threads(const bench_settings *settings)
{
    printf("| Case | 1 thread | %d threads | Times faster | Scratch a thread, KB |\n"
           "|---|--:|--:|--:|--:|\n",
           settings->threads);
}

static bool time_threads(catalog_row row, const bench_settings *settings)
{
    bench one, many;
    bench_side sides[2] = {bench_open_side(&one, row, settings, 1),
                           bench_open_side(&many, row, settings, settings->threads)};
    bench_race(sides, 2, settings->rounds, false);
    printf("| %-20s | %8.3f | %8.3f | %5.2f | %8.1f |\n", row.entry->name, sides[0].median_ms,
           sides[1].median_ms, sides[0].median_ms / sides[1].median_ms,
           scratch_kb(&many) / settings->threads);
    bench_close(&many);
    bench_close(&one);
    return true;
}

const bench_mode bench_threads = {
    "threads", "Milliseconds with threads", 1920, 1080, begin_threads, time_threads, NULL};
