/* How many threads can run at once. */
#ifndef TARSIER_PLATFORM_CORES_H
#define TARSIER_PLATFORM_CORES_H

#include <stdint.h>

/* The cores that this process may run on, but no more than its CPU quota keeps busy. */
int32_t tsr_usable_cores(void);

/* The tightest CPU quota of the process's cgroup and those above it, in cores, rounded up;
 * INT32_MAX if there is none. `root` goes before /proc and /sys, and is "" outside tests. */
int32_t tsr_cgroup_cores(const char *root);

#endif
