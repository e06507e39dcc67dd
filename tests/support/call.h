/* One call of calls.h in the making: the memory that it lends the library, and what comes back. */
#ifndef TARSIER_TESTS_SUPPORT_CALL_H
#define TARSIER_TESTS_SUPPORT_CALL_H

#include "tests/support/calls.h"

enum {
    MOST_LOANS = 16
};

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
    caller *who;
    tsr_context *context;
    choices *from;
    int32_t width, height; /* of the next image */
    int32_t scroll;        /* how far its picture has moved */
    loan loans[MOST_LOANS];
    int32_t loan_count;
    uint64_t digest;
} call;

typedef enum picture {
    PICTURE_BLOCKS,
    PICTURE_BINARY,
    PICTURE_LINES,
    PICTURE_LABELS,
    PICTURE_EXTREMES,
    PICTURE_KINDS
} picture;

void choose_size(call *at);

/* Mostly what is asked for, in any layout. Now and then an image has another size or format,
 * overlaps an earlier one, is invalid or is NULL. They last until end_call(). */
const tsr_image *lend_input(call *at, tsr_format format, picture usual);
const tsr_image *lend_output(call *at, tsr_format format);
const tsr_image *lend_mask(call *at);

/* Room for just that many items, to be written by the caller or the library. */
void *lend_list(call *at, size_t count, size_t item_bytes);

/* Adds a result to the digest. */
void note(call *at, const void *bytes, size_t count);

/* Checks that nothing but the outputs has changed, notes those that are images, and frees all. */
void end_call(call *at, const char *name, tsr_status status);

_Noreturn void call_fault(const char *name, const char *what);

#endif
