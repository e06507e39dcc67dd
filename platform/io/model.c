/* Model files. */
#include "platform/common/errors.h"

#include <tarsier/io.h>

static tsr_status read_start(const char *path, void *bytes, size_t capacity, size_t *size,
                             tsr_error *error)
{
    FILE *file = fopen(path, "rbe");
    *size = file ? fread(bytes, 1, capacity, file) : 0;
    tsr_status status = TSR_OK;
    if (!file || ferror(file))
        status = tsr_system_error(error, "read");
    if (file)
        (void)fclose(file);
    return status;
}

tsr_status tsr_model_load(tsr_context *context, const char *path, tsr_model **model,
                          tsr_error *error)
{
    if (!model)
        return tsr_error_set(error, TSR_ERROR_INVALID, "model is NULL");
    *model = NULL;
    if (!context || !path)
        return tsr_error_set(error, TSR_ERROR_INVALID, "%s is NULL", path ? "context" : "path");
    uint8_t bytes[TSR_MAX_MODEL_BYTES + 1]; /* the spare byte shows a file that is too long */
    size_t size = 0;
    tsr_status status = read_start(path, bytes, sizeof bytes, &size, error);
    if (status == TSR_OK) {
        status = tsr_model_decode(context, bytes, size, model);
        if (status != TSR_OK)
            tsr_error_set(error, status, "%s", tsr_last_error(context));
    }
    return tsr_error_prefix(error, status, path);
}

tsr_status tsr_model_save(const char *path, const tsr_model *model, tsr_error *error)
{
    uint8_t bytes[TSR_MAX_MODEL_BYTES];
    size_t size = 0;
    const tsr_status status = tsr_model_encode(model, bytes, sizeof bytes, &size, error);
    return status == TSR_OK ? tsr_file_save(path, bytes, size, error) : status;
}
