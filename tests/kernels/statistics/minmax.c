#include "tests/kernels/harness.h"

/* Both sides of every boundary between kinds of float, less the sign. */
static const uint32_t magnitudes[] = {0,          1,          0x7FFFFF,   0x800000,   0x3F800000,
                                      0x7F7FFFFF, 0x7F800000, 0x7F800001, 0x7FC00000, 0x7FFFFFFF};

static uint32_t random_float_bits(random_state *random)
{
    const uint32_t sign = random_bits(random) & TSR_FLOAT_SIGN;
    return sign | magnitudes[random_bits(random) % COUNT_OF(magnitudes)];
}

/* A few kinds of float in each run, so that every mix of signs and NaN comes up. */
static uint32_t *special_floats(kernel_trial *trial)
{
    uint32_t palette[4];
    for (size_t i = 0; i < COUNT_OF(palette); i++)
        palette[i] = random_float_bits(&trial->random);
    const uint32_t kinds = 1 + random_bits(&trial->random) % COUNT_OF(palette);
    uint32_t *floats = trial_output(trial, trial->count, sizeof *floats);
    for (size_t x = 0; x < trial->count; x++)
        floats[x] = palette[random_bits(&trial->random) % kinds];
    return floats;
}

/* Variants go through the types, then through these. */
enum {
    NO_MASK,
    DENSE_MASK,
    SPARSE_MASK,
    MASK_KINDS,
    VARIANTS = TSR_SAMPLE_TYPES * MASK_KINDS * 2
};

static tsr_sample_type type_of(const kernel_trial *trial)
{
    return (tsr_sample_type)(trial->variant % TSR_SAMPLE_TYPES);
}

static const void *pixels_of(kernel_trial *trial)
{
    const tsr_sample_type type = type_of(trial);
    if (type == TSR_SAMPLE_F32 && trial->variant < VARIANTS / 2)
        return special_floats(trial);
    return trial_integers(trial, trial->count * tsr_sample_bytes(type), 1, 0, UINT8_MAX);
}

static const uint8_t *mask_of(kernel_trial *trial)
{
    const int32_t kind = trial->variant / TSR_SAMPLE_TYPES % MASK_KINDS;
    if (kind == NO_MASK)
        return NULL;
    uint8_t *mask = trial_bytes(trial, trial->count);
    for (size_t x = 0; x < trial->count; x++)
        if (random_bits(&trial->random) % 40 >= (kind == DENSE_MASK ? 30 : 1))
            mask[x] = 0;
    return mask;
}

static void range(kernel_trial *trial)
{
    const void *pixels = pixels_of(trial);
    const tsr_key_range keys =
        trial->kernels->minmax->range[type_of(trial)](pixels, mask_of(trial), trial->count);
    trial_record(trial, &keys, sizeof keys);
}

/* Noise repeats its extremes, so a scan could skip some pixels unnoticed. Here one pixel differs
 * from the zeros, in each place in turn. */
static void lone_extreme(kernel_trial *trial)
{
    const tsr_sample_type type = type_of(trial);
    const size_t bytes = tsr_sample_bytes(type);
    uint8_t *pixels = trial_integers(trial, trial->count * bytes, 1, 0, 0);
    for (size_t x = 0; x < trial->count; x++) {
        pixels[x * bytes] = 1;
        assert_int_equal(trial->kernels->minmax->range[type](pixels, NULL, trial->count).max, 1);
        pixels[x * bytes] = 0;
    }
}

static void float_ends(kernel_trial *trial)
{
    const void *floats =
        trial->variant ? (void *)special_floats(trial) : trial_bytes(trial, 4 * trial->count);
    const tsr_minmax_kernels *kernels = trial->kernels->minmax;
    const tsr_float_ends ends[] = {kernels->ends_of_one_sign(floats, trial->count),
                                   kernels->ends_of_both_signs(floats, trial->count)};
    trial_record(trial, ends, sizeof ends);
}

static void find(kernel_trial *trial)
{
    const tsr_minmax_kernels *kernels = trial->kernels->minmax;
    const tsr_sample_type type = type_of(trial);
    const void *pixels = pixels_of(trial);
    const uint8_t *mask = mask_of(trial);
    const tsr_key_range keys = kernels->range[type](pixels, NULL, trial->count);
    const int32_t wanted[] = {keys.min, keys.max, 0};
    for (size_t i = keys.min <= keys.max ? 0 : 2; i < COUNT_OF(wanted); i++) {
        const size_t room = random_bits(&trial->random) % (trial->count + 1) >> i;
        tsr_point *found = trial_output(trial, room, sizeof *found);
        const size_t total =
            kernels->find[type](pixels, mask, trial->count, wanted[i], found, room);
        trial_record(trial, &total, sizeof total);
    }
}

const kernel_case minmax_cases[] = {
    {"minmax range", range, VARIANTS},
    {"minmax lone extreme", lone_extreme, TSR_SAMPLE_TYPES},
    {"minmax float ends", float_ends, 2},
    {"minmax find", find, VARIANTS},
    {0},
};
