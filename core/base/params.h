/* Reading a struct of parameters, and recording a failure. They are inline so that the libraries
 * for files and cameras follow the same rules without libtarsier exporting them. */
#ifndef TARSIER_CORE_BASE_PARAMS_H
#define TARSIER_CORE_BASE_PARAMS_H

#include <stdio.h>
#include <string.h>
#include <tarsier/status.h>

/* `error` may be NULL. */
static inline void tsr_record_error(tsr_error *error, const tsr_error *cause)
{
    *tsr_thread_error() = *cause;
    if (error)
        *error = *cause;
}

/* A struct may be from an older and shorter version, but not from a newer one. */
static inline tsr_status tsr_check_params_size(tsr_error *error, size_t size, size_t known)
{
    const bool is_malformed = size == 0 || size % sizeof(uint32_t) != 0;
    if (!is_malformed && size <= known)
        return TSR_OK;
    tsr_error cause;
    (void)snprintf(cause.text, sizeof cause.text,
                   "the parameters' size is %zu, but this version of the library knows %zu bytes "
                   "of them; start from their DEFAULTS macro",
                   size, known);
    tsr_record_error(error, &cause);
    return is_malformed ? TSR_ERROR_INVALID : TSR_ERROR_UNSUPPORTED;
}

/* Copies the caller's parameters, which may be NULL, over `params`, which holds the defaults. */
static inline tsr_status tsr_read_params(tsr_error *error, const void *given, void *params,
                                         size_t params_size)
{
    if (!given)
        return TSR_OK;
    uint32_t size = 0;
    memcpy(&size, given, sizeof size);
    const tsr_status status = tsr_check_params_size(error, size, params_size);
    if (status == TSR_OK)
        memcpy(params, given, size);
    return status;
}

#endif
