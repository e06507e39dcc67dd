/* Calls that either succeed or fail(). */
#ifndef TARSIER_COMMON_CHECKS_H
#define TARSIER_COMMON_CHECKS_H

#include "board/common/host.h"

#include <tarsier/io.h>
#include <tarsier/tarsier.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Fail if the status is negative. An invalid argument came from an option, so it is wrong usage. */
void check(const tsr_context *context, tsr_status status);
void check_error(tsr_status status, const tsr_error *error);

/* Fails if an allocation gave NULL. */
void *check_memory(void *memory) __attribute__((returns_nonnull));

/* Makes *image, zeroed at first, an image of its own with this shape; keeps one that already is. */
void reserve_image(tsr_image *image, int32_t width, int32_t height, tsr_format format);

typedef struct growing_buffer {
    void *memory;
    size_t bytes;
} growing_buffer;

/* Gives room for a list from a buffer, zeroed at first, which only grows. What it held is lost. */
void *reserve_buffer(growing_buffer *buffer, size_t count, size_t entry_bytes);

#endif
