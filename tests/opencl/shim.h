/* A driver that stands between Tarsier and the real one. It counts calls, fails them on demand, and
 * can pretend to have a GPU or the extensions that import a dma-buf. */
#ifndef TARSIER_TESTS_OPENCL_SHIM_H
#define TARSIER_TESTS_OPENCL_SHIM_H

#include "cl/runtime/driver.h"

#define CALL_NAME(name) CALL_##name,
typedef enum shim_call {
    CALL_NONE,
    TSR_FOR_EACH_CL_FUNCTION(CALL_NAME) CALL_IMPORT,
    CALL_ACQUIRE,
    CALL_RELEASE,
    CALL_ANY
} shim_call;

enum {
    MAX_IMPORTED = 32
};

/* The library exports one of these as `shim`. */
typedef struct shim_state {
    int calls[CALL_ANY + 1];
    int live_objects;
    cl_mem imported_by_arm[MAX_IMPORTED]; /* those that are alive, with gaps */
    size_t bytes_to_host;                 /* read or mapped */
    size_t largest_read;
    size_t last_group[2];
    size_t most_groups; /* in one launch */

    /* That call fails when its count reaches `failing_count`; for a lost device, from then on. */
    shim_call failing_call;
    int failing_count;
    cl_int failing_code;
    bool keeps_failing;

    bool spoils_sources;
    bool has_own_memory;
    bool flush_waits;       /* PoCL crawls once thousands of launches are queued */
    bool adds_gpu;          /* "Pretend GPU", listed last */
    size_t group_limit;     /* for every kernel, unless 0 */
    const char *extensions; /* in place of the device's, unless NULL */
    const char *profile;    /* likewise */
    const char *version;    /* in place of the driver's, unless NULL */
} shim_state;

#endif
