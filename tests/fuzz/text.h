/* Runs the command's readers of text, which end the program when they refuse a file. */
#ifndef TARSIER_TESTS_FUZZ_TEXT_H
#define TARSIER_TESTS_FUZZ_TEXT_H

#include "tests/fuzz/fuzz.h"

/* Calls `reader` with the bytes on standard input. If that fails, frees what it had allocated. */
void read_text_with(void (*reader)(void), const uint8_t *bytes, size_t count);

#endif
