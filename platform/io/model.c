/* Model files. */
#include "platform/io/file_start.h"

#include <tarsier/io.h>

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
    tsr_status status = tsr_read_file_start(path, bytes, sizeof bytes, &size, error);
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
