/* What a bug report needs to say about a machine, and nothing that identifies its owner. */
#include "board/cli/json.h"
#include "board/cli/machine.h"

#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum {
    LINE_BYTES = 256
};

/* The rest of the first line that starts with `key`; empty if there is none. */
static const char *find_line(const char *path, const char *key, char line[LINE_BYTES])
{
    FILE *file = fopen(path, "r");
    bool found = false;
    while (file && !found && fgets(line, LINE_BYTES, file))
        found = strncmp(line, key, strlen(key)) == 0;
    if (file)
        fclose(file);
    if (!found)
        return "";
    char *value = line + strlen(key);
    value += strspn(value, " \t:=\"");
    value[strcspn(value, "\"\n")] = '\0';
    return value;
}

static void report_text(json_object *result, const char *key, const char *text)
{
    if (text[0] && result)
        json_put_text(result, key, text);
    else if (text[0])
        printf("%-11s%s\n", key, text);
}

static void report_number(json_object *result, const char *key, int64_t number)
{
    if (result)
        json_put_integer(result, key, number);
    else
        printf("%-11s%lld\n", key, (long long)number);
}

void report_hardware(json_object *result)
{
    char line[LINE_BYTES];
    struct utsname system = {0};
    uname(&system);
    report_text(result, "version", tsr_version());
    if (result)
        result = json_put_object(result, "hardware");
    report_text(result, "board", find_line("/proc/device-tree/model", "", line));
    report_text(result, "cpu", find_line("/proc/cpuinfo", "model name", line));
    report_text(result, "cpu_part", find_line("/proc/cpuinfo", "CPU part", line));
    report_text(result, "machine", system.machine);
    report_number(result, "cores", sysconf(_SC_NPROCESSORS_ONLN));
    report_number(result, "memory_mb", (int64_t)sysconf(_SC_PHYS_PAGES) * getpagesize() >> 20);
    report_text(result, "governor",
                find_line("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "", line));
    report_text(result, "system", find_line("/etc/os-release", "PRETTY_NAME", line));
    report_text(result, "kernel", system.release);
#ifdef __clang__
    report_text(result, "compiler", __VERSION__);
#else
    report_text(result, "compiler", "gcc " __VERSION__);
#endif
}
