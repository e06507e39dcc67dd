/* The libraries for files and cameras turn and convert pictures with libtarsier's operations. */
#ifndef TARSIER_PLATFORM_COMMON_CONTEXT_H
#define TARSIER_PLATFORM_COMMON_CONTEXT_H

#include "platform/common/errors.h"

#include <tarsier/convert.h>

/* Makes a context without threads of its own, unless *context is one already. */
static inline tsr_status tsr_keep_context(tsr_context **context, tsr_error *error)
{
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.threads = 1;
    params.error = error;
    return *context ? TSR_OK : tsr_context_create(&params, context);
}

/* Passes on the cause of an operation's failure. */
static inline tsr_status tsr_relay(const tsr_context *context, tsr_status status, tsr_error *error)
{
    return status == TSR_OK ? TSR_OK : tsr_error_set(error, status, "%s", tsr_last_error(context));
}

#endif
