/* Runs the readers of pictures. PNG and JPEG are parsed by libraries with fuzzers of their own. */
#ifndef TARSIER_TESTS_FUZZ_PICTURE_H
#define TARSIER_TESTS_FUZZ_PICTURE_H

#include "tests/fuzz/fuzz.h"

#include <tarsier/io.h>

/* What is accepted must come back unchanged from being written as `type` and read again. */
void read_picture_as(tsr_file_type type, const uint8_t *bytes, size_t count);

#endif
