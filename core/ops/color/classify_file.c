/* The saved form of a model, as docs/model-format.md describes it. */
#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/color/classify_model.h"

#include <inttypes.h>
#include <string.h>

enum {
    VERSION = 1,
    MAGIC_BYTES = 8,
    HEADER_BYTES = 16,
    CLASS_BYTES = 80,
    CHECKSUM_BYTES = 8,
    FLAG_REGULARIZED = 1
};

_Static_assert(HEADER_BYTES + TSR_MAX_CLASSES * CLASS_BYTES + CHECKSUM_BYTES == TSR_MAX_MODEL_BYTES,
               "the public limit must fit the format");

static const uint8_t magic[MAGIC_BYTES] = {'T', 'S', 'R', 'M', 'O', 'D', 'E', 'L'};

static size_t saved_size(size_t class_count)
{
    return HEADER_BYTES + class_count * CLASS_BYTES + CHECKSUM_BYTES;
}

/* FNV-1a, which no change of a single byte escapes. */
static uint64_t checksum_of(const uint8_t *bytes, size_t size)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001B3);
    return hash;
}

static void put_integer(uint8_t **cursor, uint64_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        *(*cursor)++ = (uint8_t)(value >> 8 * i);
}

static uint64_t get_integer(const uint8_t **cursor, size_t bytes)
{
    uint64_t value = 0;
    for (size_t i = 0; i < bytes; i++)
        value |= (uint64_t)(*(*cursor)++) << 8 * i;
    return value;
}

static void put_double(uint8_t **cursor, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_integer(cursor, bits, sizeof bits);
}

static double get_double(const uint8_t **cursor)
{
    const uint64_t bits = get_integer(cursor, sizeof bits);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void put_class(uint8_t **cursor, const tsr_class *class)
{
    put_integer(cursor, class->samples, sizeof(uint32_t));
    put_integer(cursor, class->is_regularized ? FLAG_REGULARIZED : 0, sizeof(uint32_t));
    for (int32_t i = 0; i < 3; i++)
        put_double(cursor, class->mean[i]);
    for (int32_t i = 0; i < 3; i++)
        for (int32_t j = 0; j <= i; j++)
            put_double(cursor, class->covariance[i][j]);
}

/* False if it has flags that this version lacks. */
static bool get_class(const uint8_t **cursor, tsr_class *class)
{
    class->samples = (uint32_t)get_integer(cursor, sizeof(uint32_t));
    const uint64_t flags = get_integer(cursor, sizeof(uint32_t));
    class->is_regularized = flags == FLAG_REGULARIZED;
    for (int32_t i = 0; i < 3; i++)
        class->mean[i] = get_double(cursor);
    for (int32_t i = 0; i < 3; i++)
        for (int32_t j = 0; j <= i; j++)
            class->covariance[i][j] = class->covariance[j][i] = get_double(cursor);
    return flags <= FLAG_REGULARIZED;
}

/* Writes the whole saved form and gives its checksum. */
static uint64_t encode(const tsr_class *classes, int32_t count, uint8_t *bytes)
{
    memcpy(bytes, magic, MAGIC_BYTES);
    uint8_t *cursor = bytes + MAGIC_BYTES;
    put_integer(&cursor, VERSION, sizeof(uint32_t));
    put_integer(&cursor, (uint64_t)count, sizeof(uint32_t));
    for (int32_t i = 0; i < count; i++)
        put_class(&cursor, &classes[i]);
    const uint64_t checksum = checksum_of(bytes, (size_t)(cursor - bytes));
    put_integer(&cursor, checksum, CHECKSUM_BYTES);
    return checksum;
}

uint64_t tsr_checksum_of_classes(const tsr_class *classes, int32_t count)
{
    uint8_t bytes[TSR_MAX_MODEL_BYTES];
    return encode(classes, count, bytes);
}

tsr_status tsr_model_encode(const tsr_model *model, void *bytes, size_t capacity, size_t *size,
                            tsr_error *error)
{
    TSR_TRY(tsr_check_pointer(error, "model", model));
    TSR_TRY(tsr_check_pointer(error, "size", size));
    *size = saved_size((size_t)model->class_count);
    if (capacity < *size)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "capacity is %zu; the model takes %zu bytes",
                        capacity, *size);
    TSR_TRY(tsr_check_pointer(error, "bytes", bytes));
    encode(model->classes, model->class_count, bytes);
    return TSR_OK;
}

/* Checks all but the classes themselves, and gives their count. */
static tsr_status check_frame(tsr_error *error, const uint8_t *bytes, size_t size, int32_t *count)
{
    if (size < MAGIC_BYTES || memcmp(bytes, magic, MAGIC_BYTES) != 0)
        return TSR_FAIL(error, TSR_ERROR_FORMAT, "not a model: it does not begin with TSRMODEL");
    if (size < HEADER_BYTES)
        return TSR_FAIL(error, TSR_ERROR_FORMAT, "the model is cut short within its header");
    const uint8_t *cursor = bytes + MAGIC_BYTES;
    const uint64_t version = get_integer(&cursor, sizeof(uint32_t));
    const uint64_t classes = get_integer(&cursor, sizeof(uint32_t));
    if (version > VERSION)
        return TSR_FAIL(error, TSR_ERROR_UNSUPPORTED,
                        "the model has the newer format version %" PRIu64
                        "; this release reads up to version %d",
                        version, VERSION);
    if (version == 0 || classes < 1 || classes > TSR_MAX_CLASSES)
        return TSR_FAIL(error, TSR_ERROR_FORMAT,
                        "the model is damaged: it claims version %" PRIu64 " and %" PRIu64
                        " classes",
                        version, classes);
    const size_t expected = saved_size((size_t)classes);
    if (size < expected)
        return TSR_FAIL(error, TSR_ERROR_FORMAT, "the model is cut short: it has %zu of %zu bytes",
                        size, expected);
    if (size > expected)
        return TSR_FAIL(error, TSR_ERROR_FORMAT,
                        "the model is damaged: it goes on after its %zu bytes", expected);
    cursor = bytes + size - CHECKSUM_BYTES;
    if (get_integer(&cursor, CHECKSUM_BYTES) != checksum_of(bytes, size - CHECKSUM_BYTES))
        return TSR_FAIL(error, TSR_ERROR_FORMAT, "the model is damaged: its checksum is wrong");
    *count = (int32_t)classes;
    return TSR_OK;
}

tsr_status tsr_model_decode(tsr_context *context, const void *bytes, size_t size, tsr_model **model)
{
    TSR_TRY(tsr_begin_model(context, model));
    TSR_TRY(tsr_check_pointer(&context->error, "bytes", bytes));
    int32_t count = 0;
    TSR_TRY(check_frame(&context->error, bytes, size, &count));

    tsr_class classes[TSR_MAX_CLASSES];
    const uint8_t *cursor = (const uint8_t *)bytes + HEADER_BYTES;
    for (int32_t i = 0; i < count; i++)
        if (!get_class(&cursor, &classes[i]))
            return TSR_FAIL(&context->error, TSR_ERROR_FORMAT,
                            "the model is damaged: class %d has unknown flags", i);
    const tsr_status status = tsr_model_create(context, classes, count, model);
    if (status != TSR_ERROR_INVALID)
        return status;
    return TSR_FAIL(&context->error, TSR_ERROR_FORMAT, "the model is damaged: %s",
                    context->error.text);
}
