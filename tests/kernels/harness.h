/* Checks every vector kernel against its scalar twin.
 *
 * A case takes buffers from the trial and calls one kernel on them. The harness runs it on both
 * tables with the same random numbers, at every small count, with the buffers' ends and then their
 * starts against a page that faults. All buffers, and the bytes around them, must end up equal. */
#ifndef TARSIER_TESTS_KERNELS_HARNESS_H
#define TARSIER_TESTS_KERNELS_HARNESS_H

#include "core/backend/kernels.h"
#include "tests/support/test.h"

#include <generated/neon_groups.h>

typedef struct kernel_trial {
    const tsr_kernels *kernels;
    size_t count;    /* the kernel's count: of pixels, as a rule */
    int32_t variant; /* from 0 to the case's `variants` - 1 */
    random_state random;
    struct trial_memory *memory;
} kernel_trial;

typedef struct kernel_case {
    const char *name;
    void (*run)(kernel_trial *trial);
    int32_t variants;
} kernel_case;

/* FAMILY/NAME.c defines NAME_cases, which ends with an entry of zeros. */
#define DECLARE_CASES(name) extern const kernel_case name##_cases[];
NEON_FOR_EACH_GROUP(DECLARE_CASES)

/* Room for results, filled with a pattern. */
void *trial_output(kernel_trial *trial, size_t count, size_t item_bytes);

/* Integers of 1, 2 or 4 bytes from low to high. Some runs hold only those two, to meet overflows.
 */
void *trial_integers(kernel_trial *trial, size_t count, size_t item_bytes, int32_t low,
                     int32_t high);

uint8_t *trial_bytes(kernel_trial *trial, size_t count);
float *trial_floats(kernel_trial *trial, size_t count, float low, float high);

/* Adds what a kernel returned to what is compared. */
void trial_record(kernel_trial *trial, const void *value, size_t bytes);

#endif
