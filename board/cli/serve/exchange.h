/* All that passes between the thread that processes frames and those that serve viewers. The first
 * never waits for the others: it replaces the newest parcel of a feed, and a viewer takes whichever
 * is newest when it is ready for one. */
#ifndef TARSIER_CLI_SERVE_EXCHANGE_H
#define TARSIER_CLI_SERVE_EXCHANGE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum feed_name {
    FEED_OVERLAY,
    FEED_MASK,
    FEED_PLAIN,
    FEED_RESULTS,
    FEED_STATUS,
    FEED_COUNT,
    VIEW_COUNT = FEED_RESULTS /* the feeds of pictures */
} feed_name;

/* A JPEG or a JSON object. It does not change once it is published. */
typedef struct parcel {
    FILE *stream; /* where to write it until then */
    char *bytes;
    size_t size;
    uint64_t edition;
    bool is_excuse; /* it is a sentence that says why the feed has nothing */
    atomic_int holders;
} parcel;

/* NULL without memory. */
parcel *new_parcel(void);

/* NULL is allowed. */
void release_parcel(parcel *item);

void open_exchange(void);

/* Ends every wait, now and later. */
void close_exchange(void);
bool is_exchange_closed(void);

/* Editions count from 1 the frames that the page could have shown. */
uint64_t current_edition(void);
void begin_edition(void);

/* Whether a viewer waits for the feed, and nothing is promised to it. */
bool is_awaited(feed_name name);

/* Whether, besides, it has nothing of the current edition. */
bool is_lacking(feed_name name);

/* Says that another thread will publish the feed's next parcel. */
void promise_parcel(feed_name name);

/* Takes over the parcel, which may be NULL. */
void publish(feed_name name, parcel *item, uint64_t edition);

/* Waits for a parcel that is no older than the current edition, and not of the edition `seen`.
 * Gives NULL if the exchange closes, or if `gives_up`, which is asked each second, says so. */
parcel *await_parcel(feed_name name, uint64_t seen, bool (*gives_up)(void *), void *viewer);

typedef struct change_request {
    const char *text;
    bool is_collected, is_answered;
    char refusal[1024]; /* empty if the change was made */
} change_request;

/* Waits for the answer, or for the exchange to close. */
void submit_change(change_request *request);

/* The text of a new request, which lasts until it is answered; or NULL. */
const char *collect_change(void);

/* Answers the collected request, if there is one. */
void answer_change(const char *refusal);

/* Sleeps until there is a new request or a feed is lacking, but not for longer than that. */
void await_demand(int32_t most_ms);

#endif
