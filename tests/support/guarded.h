/* Memory between two pages that fault when touched. */
#ifndef TARSIER_TESTS_SUPPORT_GUARDED_H
#define TARSIER_TESTS_SUPPORT_GUARDED_H

#include <stddef.h>
#include <stdint.h>

typedef struct guarded_memory {
    uint8_t *start, *end;
} guarded_memory;

/* At least `bytes`, rounded up to whole pages. */
guarded_memory guarded_create(size_t bytes);
void guarded_destroy(guarded_memory memory);

#endif
