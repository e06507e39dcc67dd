/* Bytes, from a fuzzer or a random generator, read as a series of choices. A zero byte, and the end
 * of the bytes, always choose what is usual and valid. */
#ifndef TARSIER_TESTS_SUPPORT_CHOICES_H
#define TARSIER_TESTS_SUPPORT_CHOICES_H

#include "tests/support/test.h"

TSR_BEGIN_DECLS

typedef struct choices {
    const uint8_t *bytes;
    size_t left;
} choices;

/* Random choices of valid values and ordinary sizes. Together they may still be refused. */
void fill_with_tame_choices(uint8_t *bytes, size_t count, random_state *random);

/* 0 to count - 1, for a count of up to 65,536. */
int32_t choose(choices *from, int32_t count);

/* True for about one byte in `count`. */
bool once_in(choices *from, int32_t count);

/* The usual value, another of the valid range, or now and then a wild one. */
int32_t choose_int(choices *from, int32_t usual, int32_t low, int32_t high);
float choose_float(choices *from, float usual, float low, float high);

/* The same for the side of a kernel, which is odd unless it is wild. */
int32_t choose_side(choices *from, int32_t usual, int32_t low, int32_t high);

TSR_END_DECLS

#endif
