/* Reading a struct of parameters. It is inline so that the libraries for files and cameras follow
 * the same rule without libtarsier exporting it. */
#ifndef TARSIER_CORE_BASE_PARAMS_H
#define TARSIER_CORE_BASE_PARAMS_H

#include <stdio.h>
#include <string.h>
#include <tarsier/status.h>

/* Copies the caller's parameters, which may be NULL or from an older and shorter version of the
 * struct, over `params`, which holds the defaults. */
static inline tsr_status tsr_read_params(tsr_error *error, const void *given, void *params,
                                         size_t params_size)
{
    if (!given)
        return TSR_OK;
    uint32_t size = 0;
    memcpy(&size, given, sizeof size);
    const bool is_malformed = size == 0 || size % sizeof size != 0;
    if (!is_malformed && size <= params_size) {
        memcpy(params, given, size);
        return TSR_OK;
    }
    if (error)
        (void)snprintf(error->text, sizeof error->text,
                       "the parameters' size is %u, but this version of the library knows %zu "
                       "bytes of them; start from their DEFAULTS macro",
                       size, params_size);
    return is_malformed ? TSR_ERROR_INVALID : TSR_ERROR_UNSUPPORTED;
}

#endif
