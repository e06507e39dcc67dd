/* What every libFuzzer target includes. */
#ifndef TARSIER_TESTS_FUZZ_FUZZ_H
#define TARSIER_TESTS_FUZZ_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

/* Anything but an abort would pass for success. */
#define REQUIRE(condition) ((condition) ? (void)0 : report_finding(#condition, __FILE__, __LINE__))

_Noreturn static inline void report_finding(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

#endif
