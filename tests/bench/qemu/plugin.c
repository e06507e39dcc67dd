/* A QEMU plugin that counts how often each translated block runs between the marks of marks.h, in a
 * program with one thread. With the argument "memory=on" it also passes their loads and stores
 * through the model of cache.h, which is empty at each start mark.
 *
 * At each stop mark it logs a line with the bytes that missed each level; then a line "RUNS
 * FUNCTION INSTRUCTION..." for each block that ran, with the instructions' bytes in hexadecimal;
 * then "end". */
#include <err.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/bench/qemu/cache.h"
#include "tests/bench/qemu/marks.h"

/* What is used of version 1 of QEMU's plugin interface, whose header Debian does not package. */
struct qemu_plugin_tb;
struct qemu_plugin_insn;
enum {
    QEMU_PLUGIN_INLINE_ADD_U64 = 0,
    QEMU_PLUGIN_CB_NO_REGS = 0,
    QEMU_PLUGIN_MEM_RW = 3
};
typedef void translation_callback(uint64_t id, struct qemu_plugin_tb *block);
typedef void syscall_callback(uint64_t id, unsigned cpu, int64_t number, uint64_t first_argument);
typedef void memory_callback(unsigned cpu, uint32_t access, uint64_t address, void *data);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, translation_callback *callback);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, syscall_callback *callback);
void qemu_plugin_register_vcpu_tb_exec_inline(struct qemu_plugin_tb *block, int operation,
                                              void *counter, uint64_t amount);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_plugin_insn *instruction,
                                      memory_callback *callback, int flags, int directions,
                                      void *data);
unsigned qemu_plugin_mem_size_shift(uint32_t access);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *block, size_t index);
const void *qemu_plugin_insn_data(const struct qemu_plugin_insn *instruction);
size_t qemu_plugin_insn_size(const struct qemu_plugin_insn *instruction);
const char *qemu_plugin_insn_symbol(const struct qemu_plugin_insn *instruction);
void qemu_plugin_outs(const char *text);
int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv);

const int qemu_plugin_version = 1;

typedef struct counter {
    uint64_t runs;
    char *description;
    struct counter *next;
} counter;

static counter *counters;
static cache_model cache;
static bool models_memory, is_counting;

static void on_access(unsigned cpu, uint32_t access, uint64_t address, void *data)
{
    (void)cpu, (void)data;
    if (is_counting)
        cache_access(&cache, address, UINT64_C(1) << qemu_plugin_mem_size_shift(access));
}

static void describe(const struct qemu_plugin_tb *block, FILE *text)
{
    const char *function = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
    fputs(function ? function : "(libraries)", text);
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        const struct qemu_plugin_insn *instruction = qemu_plugin_tb_get_insn(block, i);
        const uint8_t *bytes = qemu_plugin_insn_data(instruction);
        for (size_t byte = 0; byte < qemu_plugin_insn_size(instruction); byte++)
            fprintf(text, "%s%02x", byte == 0 ? " " : "", bytes[byte]);
    }
    fputc('\n', text);
}

static void on_translation(uint64_t id, struct qemu_plugin_tb *block)
{
    (void)id;
    size_t length;
    counter *added = calloc(1, sizeof(*added));
    FILE *text = added ? open_memstream(&added->description, &length) : NULL;
    if (!text)
        errx(1, "no memory for a counter");
    describe(block, text);
    fclose(text);
    added->next = counters;
    counters = added;
    qemu_plugin_register_vcpu_tb_exec_inline(block, QEMU_PLUGIN_INLINE_ADD_U64, &added->runs, 1);
    for (size_t i = 0; models_memory && i < qemu_plugin_tb_n_insns(block); i++)
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), on_access,
                                         QEMU_PLUGIN_CB_NO_REGS, QEMU_PLUGIN_MEM_RW, NULL);
}

static void log_counters(void)
{
    char missed[48];
    snprintf(missed, sizeof(missed), "%" PRIu64 " %" PRIu64 "\n", cache.missed_l1, cache.missed_l2);
    qemu_plugin_outs(missed);
    for (const counter *each = counters; each; each = each->next) {
        if (each->runs == 0)
            continue;
        char runs[24];
        snprintf(runs, sizeof(runs), "%" PRIu64 " ", each->runs);
        qemu_plugin_outs(runs);
        qemu_plugin_outs(each->description);
    }
    qemu_plugin_outs("end\n");
}

static void on_syscall(uint64_t id, unsigned cpu, int64_t number, uint64_t first_argument)
{
    (void)id, (void)cpu, (void)number;
    if ((int32_t)first_argument == MARK_START) {
        for (counter *each = counters; each; each = each->next)
            each->runs = 0;
        memset(&cache, 0, sizeof(cache));
        is_counting = true;
    } else if ((int32_t)first_argument == MARK_STOP) {
        is_counting = false;
        log_counters();
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    (void)info;
    models_memory = argc > 0 && strcmp(argv[0], "memory=on") == 0;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    return 0;
}
