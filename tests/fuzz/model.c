/* Saved models, with the checksum mended. One that loads must label alike on scalar and NEON, and
 * survive being saved again. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/files.h"

#include <string.h>

enum {
    CHECKSUM_BYTES = 8,
    PIXELS = 1000
};

static tsr_context *create_context(tsr_backend backend)
{
    const tsr_context_params params = {sizeof params, backend, .threads = 1};
    tsr_context *context = NULL;
    REQUIRE(tsr_context_create(&params, &context) == TSR_OK);
    return context;
}

/* Every second colour is next to a mean, where tight classes compete. */
static uint64_t digest_of_labels(tsr_context *context, const tsr_model *model)
{
    uint8_t colors[PIXELS][3], labels[2][PIXELS];
    random_state random = {1};
    const int32_t classes = tsr_model_class_count(model);
    for (int32_t x = 0; x < PIXELS; x++) {
        const double *mean = tsr_model_class(model, x / 2 % classes)->mean;
        for (int32_t i = 0; i < 3; i++)
            colors[x][i] =
                (uint8_t)((int32_t)mean[i] + random_between(&random, -1, x % 2 ? 254 : 2));
    }
    const tsr_image source = tsr_image_wrap(colors, PIXELS, 1, 0, TSR_RGB);
    for (int32_t i = 0; i < 2; i++) {
        const tsr_classify_params params = {sizeof params, (float)(3 * i)};
        const tsr_image row = tsr_image_wrap(labels[i], PIXELS, 1, 0, TSR_GRAY8);
        REQUIRE(tsr_classify(context, &source, model, &params, &row) == TSR_OK);
    }
    for (int32_t x = 0; x < PIXELS; x++)
        REQUIRE(labels[0][x] < classes &&
                (labels[1][x] == labels[0][x] || labels[1][x] == TSR_UNKNOWN));
    return digest(labels, sizeof labels);
}

static void check_model(tsr_context *context, const tsr_model *model)
{
    uint8_t bytes[TSR_MAX_MODEL_BYTES];
    size_t size = 0;
    REQUIRE(tsr_model_encode(model, bytes, sizeof bytes, &size, NULL) == TSR_OK);
    tsr_model *again = NULL;
    REQUIRE(tsr_model_decode(context, bytes, size, &again) == TSR_OK);
    REQUIRE(tsr_model_checksum(again) == tsr_model_checksum(model));
    tsr_context *scalar = create_context(TSR_BACKEND_SCALAR);
    REQUIRE(digest_of_labels(scalar, again) == digest_of_labels(context, model));
    tsr_context_destroy(scalar);
    tsr_model_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    uint8_t *mended = memcpy(malloc(count), bytes, count);
    if (count >= CHECKSUM_BYTES) {
        const uint64_t checksum = digest(bytes, count - CHECKSUM_BYTES);
        memcpy(mended + count - CHECKSUM_BYTES, &checksum, CHECKSUM_BYTES);
    }
    tsr_context *context = create_context(TSR_BACKEND_AUTO);
    tsr_model *model = NULL;
    const tsr_status status = tsr_model_decode(context, mended, count, &model);
    if (status == TSR_OK)
        check_model(context, model);
    else
        REQUIRE((status == TSR_ERROR_FORMAT || status == TSR_ERROR_UNSUPPORTED) && !model);
    tsr_model_destroy(model);
    tsr_context_destroy(context);
    free(mended);
    return 0;
}
