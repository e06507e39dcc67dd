/* The linker's --wrap sends the readers' calls of these functions through here. */
#include "tests/fuzz/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

enum {
    MOST_BLOCKS = 8
};

static jmp_buf way_out;
static _Thread_local void *blocks[MOST_BLOCKS];

void *real_realloc(void *memory, size_t bytes) __asm__("__real_realloc");
void real_free(void *memory) __asm__("__real_free");
void *recorded_realloc(void *memory, size_t bytes) __asm__("__wrap_realloc");
void recorded_free(void *memory) __asm__("__wrap_free");
_Noreturn void caught_fail(const char *format, ...) __asm__("__wrap_fail")
    __attribute__((format(printf, 1, 2)));

static void **record_of(const void *memory)
{
    for (int i = 0; i < MOST_BLOCKS; i++)
        if (blocks[i] == memory)
            return &blocks[i];
    return NULL;
}

void *recorded_realloc(void *memory, size_t bytes)
{
    void **record = record_of(memory);
    REQUIRE(record);
    *record = real_realloc(memory, bytes);
    return *record;
}

void recorded_free(void *memory)
{
    void **record = record_of(memory);
    if (record)
        *record = NULL;
    real_free(memory);
}

void caught_fail(const char *format, ...)
{
    char cause[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    REQUIRE(strstr(cause, "standard input") == cause);
    for (int i = 0; i < MOST_BLOCKS; i++)
        recorded_free(blocks[i]);
    longjmp(way_out, 1);
}

void read_text_with(void (*reader)(void), const uint8_t *bytes, size_t count)
{
    stdin = fmemopen((void *)bytes, count, "r");
    if (setjmp(way_out) == 0)
        reader();
    fclose(stdin);
    for (int i = 0; i < MOST_BLOCKS; i++)
        REQUIRE(!blocks[i]);
}
