#include "platform/cores.h"
#include "tests/support/files.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void put(const char *path, const char *text)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[200];
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
    write_file(path, text, strlen(text));
}

static void the_tightest_quota_above_a_group_counts(void **state)
{
    (void)state;
    assert_int_equal(tsr_cgroup_cores("2"), INT32_MAX);
    put("2/proc/self/cgroup", "0::/robot.slice/vision.service\n");
    put("2/sys/fs/cgroup/robot.slice/vision.service/cpu.max", "max 100000\n");
    assert_int_equal(tsr_cgroup_cores("2"), INT32_MAX);
    put("2/sys/fs/cgroup/robot.slice/cpu.max", "250000 100000\n");
    assert_int_equal(tsr_cgroup_cores("2"), 3);
    put("2/sys/fs/cgroup/robot.slice/vision.service/cpu.max", "200000 100000\n");
    assert_int_equal(tsr_cgroup_cores("2"), 2);
}

static void a_container_has_its_quota_at_the_top(void **state)
{
    (void)state;
    put("docker/proc/self/cgroup", "0::/\n");
    put("docker/sys/fs/cgroup/cpu.max", "10000 100000\n");
    assert_int_equal(tsr_cgroup_cores("docker"), 1);
}

static void version_1_is_read_too(void **state)
{
    (void)state;
    put("1/proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\nnonsense\n0::/\n");
    put("1/sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1000\n");
    put("1/sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "50000\n");
    put("1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("1/sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
    assert_int_equal(tsr_cgroup_cores("1"), INT32_MAX);
    put("1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
    assert_int_equal(tsr_cgroup_cores("1"), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_quota_above_a_group_counts),
        cmocka_unit_test(a_container_has_its_quota_at_the_top),
        cmocka_unit_test(version_1_is_read_too),
    };
    return run_in_scratch_folder(tests);
}
