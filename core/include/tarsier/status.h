/* How calls report their outcome, and the macros that every public header needs. */
#ifndef TARSIER_STATUS_H
#define TARSIER_STATUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The version of these headers. A program built with them runs with every later library. */
#define TSR_VERSION_MAJOR 1
#define TSR_VERSION_MINOR 1
#define TSR_VERSION_PATCH 0

#define TSR_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define TSR_BEGIN_DECLS extern "C" {
#define TSR_END_DECLS }
#else
#define TSR_BEGIN_DECLS
#define TSR_END_DECLS
#endif

TSR_BEGIN_DECLS

/* Failures are negative. The positive values are no faults, but come without a result. */
typedef enum tsr_status {
    TSR_OK = 0,
    TSR_NO_VALUE = 1,           /* the input held nothing to compute a result from */
    TSR_END = 2,                /* a list or stream has no further entry */
    TSR_ERROR_INVALID = -1,     /* a wrong argument or pixel format; no output was touched */
    TSR_ERROR_UNSUPPORTED = -2, /* a sound request that this build, back end or file type lacks */
    TSR_ERROR_MEMORY = -3,      /* out of memory or threads; the context still works */
    TSR_ERROR_DEVICE = -4,      /* a GPU or camera is missing, failed or was lost */
    TSR_ERROR_IO = -5,          /* a file could not be opened, read or written */
    TSR_ERROR_FORMAT = -6,      /* a file's content is damaged, cut short or past a limit */
    TSR_ERROR_TIMEOUT = -7
} tsr_status;

/* Receives a copy of tsr_error_text() from calls that have no context to keep one in. A pointer to
 * one may always be NULL. */
typedef struct tsr_error {
    char text[512];
} tsr_error;

/* How much of a list went into the caller's array. The array holds the best entries. */
typedef struct tsr_count {
    size_t stored;
    bool more; /* further entries exist that did not fit */
} tsr_count;

/* Why this thread's latest failed call failed, be it to libtarsier or to the libraries for files
 * and cameras, such as "block is 4; it must be 3, 5 or 7". Read it before the next call. Never
 * NULL. */
TSR_API const char *tsr_error_text(void);

/* Where that text is kept, for a library built on Tarsier that reports in the same way. */
TSR_API tsr_error *tsr_thread_error(void);

/* A few words for a status, such as "invalid argument". Never NULL. */
TSR_API const char *tsr_status_text(tsr_status status);

/* The version of the library in use, as "major.minor.patch". */
TSR_API const char *tsr_version(void);

TSR_END_DECLS

#endif
