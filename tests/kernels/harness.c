#include "tests/kernels/harness.h"

#include "core/scalar/table.h"
#include "platform/cpu.h"
#include "tests/support/guarded.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_BUFFERS = 80,
    MAX_BUFFER_BYTES = 1 << 20,
    MARGIN_BYTES = 64, /* compared on the side of a buffer that has no guard page */
    MAX_SMALL_COUNT = 70,
    PATTERN = 0x5A
};

static const size_t large_counts[] = {95, 96, 127, 128, 129, 255, 256, 257, 643};

typedef struct trial_memory {
    guarded_memory slots[MAX_BUFFERS];
    size_t bytes[MAX_BUFFERS];
    size_t used;
    bool against_start;
} trial_memory;

/* A buffer together with its margin. */
static uint8_t *compared_bytes(const trial_memory *memory, size_t index)
{
    const guarded_memory slot = memory->slots[index];
    return memory->against_start ? slot.start : slot.end - memory->bytes[index] - MARGIN_BYTES;
}

void *trial_output(kernel_trial *trial, size_t count, size_t item_bytes)
{
    trial_memory *memory = trial->memory;
    const size_t index = memory->used++;
    assert_true(index < MAX_BUFFERS && count * item_bytes <= MAX_BUFFER_BYTES);
    if (!memory->slots[index].start)
        memory->slots[index] = guarded_create(MAX_BUFFER_BYTES + MARGIN_BYTES);
    memory->bytes[index] = count * item_bytes;
    uint8_t *start = compared_bytes(memory, index);
    memset(start, PATTERN, memory->bytes[index] + MARGIN_BYTES);
    return memory->against_start ? start : start + MARGIN_BYTES;
}

void *trial_integers(kernel_trial *trial, size_t count, size_t item_bytes, int32_t low,
                     int32_t high)
{
    void *items = trial_output(trial, count, item_bytes);
    const bool extremes_only = random_between(&trial->random, 0, 2) == 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t extreme = random_bits(&trial->random) & 1 ? high : low;
        const int32_t value = extremes_only ? extreme : random_between(&trial->random, low, high);
        if (item_bytes == sizeof(uint8_t))
            ((uint8_t *)items)[i] = (uint8_t)value;
        else if (item_bytes == sizeof(uint16_t))
            ((uint16_t *)items)[i] = (uint16_t)value;
        else
            ((int32_t *)items)[i] = value;
    }
    return items;
}

uint8_t *trial_bytes(kernel_trial *trial, size_t count)
{
    return trial_integers(trial, count, sizeof(uint8_t), 0, UINT8_MAX);
}

float *trial_floats(kernel_trial *trial, size_t count, float low, float high)
{
    float *items = trial_output(trial, count, sizeof(float));
    for (size_t i = 0; i < count; i++)
        items[i] = random_float(&trial->random, low, high);
    return items;
}

void trial_record(kernel_trial *trial, const void *value, size_t bytes)
{
    memcpy(trial_output(trial, bytes, 1), value, bytes);
}

static void compare_once(const kernel_case *check, const tsr_cpu_path *path, size_t count,
                         int32_t variant, bool against_start)
{
    static trial_memory memories[2];
    const tsr_kernels *tables[2] = {&tsr_scalar_table, path->kernels()};
    const uint64_t seed = (count * 1000 + (size_t)variant) * 2 + against_start;
    for (size_t side = 0; side < 2; side++) {
        memories[side].used = 0;
        memories[side].against_start = against_start;
        kernel_trial trial = {tables[side], count, variant, {seed}, &memories[side]};
        check->run(&trial);
    }
    assert_true(memories[0].used > 0 && memories[0].used == memories[1].used);
    for (size_t i = 0; i < memories[0].used; i++)
        if (memories[0].bytes[i] != memories[1].bytes[i] ||
            memcmp(compared_bytes(&memories[0], i), compared_bytes(&memories[1], i),
                   memories[0].bytes[i] + MARGIN_BYTES) != 0)
            fail_msg("%s differs from scalar in buffer %zu, with count %zu and variant %d",
                     path->name, i, count, variant);
}

static void matches_scalar(void **state)
{
    const kernel_case *check = *state;
    const tsr_cpu_path *path = NULL;
    assert_true(check->variants > 0);
    for (int32_t p = 0; (path = tsr_cpu_path_at(TSR_BACKEND_NEON, p)) != NULL; p++) {
        for (size_t i = 0; i < MAX_SMALL_COUNT + COUNT_OF(large_counts); i++) {
            const size_t count = i < MAX_SMALL_COUNT ? i : large_counts[i - MAX_SMALL_COUNT];
            for (int32_t variant = 0; variant < check->variants; variant++) {
                compare_once(check, path, count, variant, false);
                compare_once(check, path, count, variant, true);
            }
        }
    }
}

static void check_group(const char *name, const void *scalar, const void *vector, size_t bytes)
{
    size_t overridden = 0;
    for (size_t offset = 0; offset < bytes; offset += sizeof(uintptr_t)) {
        uintptr_t plain = 0;
        uintptr_t fast = 0;
        memcpy(&plain, (const char *)scalar + offset, sizeof plain);
        memcpy(&fast, (const char *)vector + offset, sizeof fast);
        if (!plain || !fast)
            fail_msg("entry %zu of %s lacks a kernel", offset / sizeof plain, name);
        overridden += plain != fast;
    }
    if (overridden == 0)
        fail_msg("no vector kernel of %s is in the table", name);
}

static void vector_kernels_override_scalar_ones(void **state)
{
    (void)state;
    const tsr_kernels *vector = tsr_cpu_path_at(TSR_BACKEND_NEON, 0)->kernels();
#define CHECK_GROUP(name) \
    check_group(#name, &tsr_scalar_##name, vector->name, sizeof tsr_scalar_##name);
    NEON_FOR_EACH_GROUP(CHECK_GROUP)

    tsr_bits_kernels group = tsr_scalar_bits;
    tsr_override_kernels(&group, &(tsr_bits_kernels){.unpack = vector->bits->unpack}, sizeof group);
    assert_true(group.pack == tsr_scalar_bits.pack && group.unpack == vector->bits->unpack);
}

int main(void)
{
    enum {
        MAX_CASES = 256
    };
#define CASES_OF(name) name##_cases,
    static const kernel_case *const groups[] = { NEON_FOR_EACH_GROUP(CASES_OF) };
    static struct CMUnitTest tests[MAX_CASES] = {
        cmocka_unit_test(vector_kernels_override_scalar_ones)};

    if (!tsr_cpu_path_at(TSR_BACKEND_NEON, 0))
        return skip_suite("this build or processor has no vector kernels");
    size_t count = 1;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const kernel_case *check = groups[i]; check->name; check++) {
            assert_true(count < MAX_CASES);
            tests[count++] = (struct CMUnitTest){
                .name = check->name, .test_func = matches_scalar, .initial_state = (void *)check};
        }
    }
    return _cmocka_run_group_tests("kernels", tests, count, NULL, NULL) ? EXIT_FAILURE
                                                                        : EXIT_SUCCESS;
}
