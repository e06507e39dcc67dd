/* One call of calls.h in the making: the memory that it lends the library, and what comes back. */
#ifndef TARSIER_TESTS_SUPPORT_CALL_H
#define TARSIER_TESTS_SUPPORT_CALL_H

#include "tests/support/calls.h"

enum {
    MOST_LOANS = 16
};

typedef enum picture {
    PICTURE_BLOCKS,
    PICTURE_BINARY,
    PICTURE_LINES,
    PICTURE_LABELS,
    PICTURE_EXTREMES,
    PICTURE_KINDS
} picture;

/* An image or a list. */
typedef struct loan {
    uint8_t *memory, *before; /* all of it, and a copy from before the call; NULL for an alias */
    size_t bytes;
    int32_t owner;   /* the loan that holds the memory */
    tsr_image image; /* the pixels; a list is one row of bytes */
    tsr_image given; /* the same, unless it was spoiled */
    bool is_output, is_list;
} loan;

typedef struct call {
    choices *from;
    int32_t width, height; /* of the next image */
    picture last_picture;  /* of the last input, */
    uint32_t last_seed;
    int32_t scroll; /* which the next one repeats, this far along, unless that is 0 */
    loan loans[MOST_LOANS];
    int32_t loan_count;
    uint64_t digest;
} call;

void choose_size(call *at);

/* Mostly what is asked for, in any layout. Now and then an image has another size or format,
 * overlaps an earlier one, is invalid or is NULL. They last until end_call(). */
const tsr_image *lend_input(call *at, tsr_format format, picture usual);
const tsr_image *lend_output(call *at, tsr_format format);

/* Room for just that many items, to be written by the caller or the library. */
void *lend_list(call *at, size_t count, size_t item_bytes);

/* Adds a result to the digest. */
void note(call *at, const void *bytes, size_t count);

/* Checks that nothing but the outputs has changed, notes those that are images, and frees all. */
void end_call(call *at, const char *name, tsr_status status);

_Noreturn void call_fault(const char *name, const char *what);

#endif
