#include "platform/cores.h"

#include "core/base/common.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Not through stdio, which would take memory past the context's allocator. Empty on any failure. */
static void read_text(const char *folder, const char *name, char *text, size_t room)
{
    char path[PATH_MAX];
    const bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path;
    const int file = fits ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    const ssize_t length = file < 0 ? 0 : read(file, text, room - 1);
    text[length > 0 ? length : 0] = '\0';
    if (file >= 0)
        close(file);
}

/* Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. For no limit they say
 * "max" and -1. */
static int32_t quota_of(const char *folder, bool is_version_2)
{
    char text[64], *rest = text;
    read_text(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", text, sizeof text);
    const long long quota = strtoll(text, &rest, 10);
    if (!is_version_2)
        read_text(folder, "cpu.cfs_period_us", rest = text, sizeof text);
    const long long period = strtoll(rest, NULL, 10);
    if (quota <= 0 || period <= 0 || quota / period >= INT32_MAX)
        return INT32_MAX;
    return (int32_t)((quota - 1) / period + 1);
}

/* A container may have its own group mounted as the top, so a missing folder is passed over. */
static int32_t tightest_quota(const char *root, bool is_version_2, char *group)
{
    int32_t cores = INT32_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_MAX];
        if (snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root,
                     is_version_2 ? "" : "/cpu", group) < (int)sizeof folder)
            cores = tsr_min(cores, quota_of(folder, is_version_2));
    }
    return cores;
}

static bool lists_cpu(char *controllers)
{
    char *rest = NULL;
    const char *name = strtok_r(controllers, ",", &rest);
    while (name && strcmp(name, "cpu") != 0)
        name = strtok_r(NULL, ",", &rest);
    return name != NULL;
}

int32_t tsr_cgroup_cores(const char *root)
{
    char text[4096], *rest = NULL;
    read_text(root, "proc/self/cgroup", text, sizeof text);
    int32_t cores = INT32_MAX;
    /* Each line is NUMBER:CONTROLLERS:GROUP, and version 2 lists no controllers. */
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        const bool is_version_2 = !*controllers;
        if (is_version_2 || lists_cpu(controllers))
            cores = tsr_min(cores, tightest_quota(root, is_version_2, group));
    }
    return cores;
}

int32_t tsr_usable_cores(void)
{
    cpu_set_t allowed;
    const int32_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                              ? CPU_COUNT(&allowed)
                              : tsr_max(1, (int32_t)sysconf(_SC_NPROCESSORS_ONLN));
    return tsr_min(cores, tsr_cgroup_cores(""));
}
