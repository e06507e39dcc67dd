#include "tests/support/data.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool has_test_data(const char *name)
{
    const char *given = getenv("TARSIER_TEST_DATA");
    char folder[PATH_MAX];
    if (!given || !realpath(given, folder))
        return false;
    setenv("TARSIER_TEST_DATA", folder, 1);
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX && access(path, R_OK) == 0;
}

int skip_without_test_data(const char *name)
{
    char reason[200];
    snprintf(reason, sizeof reason, "TARSIER_TEST_DATA has no %s; see docs/testing.md", name);
    return skip_suite(reason);
}
