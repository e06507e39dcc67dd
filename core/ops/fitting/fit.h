/* What the tracker needs of the robust fits. */
#ifndef TARSIER_CORE_OPS_FITTING_FIT_H
#define TARSIER_CORE_OPS_FITTING_FIT_H

#include <tarsier/fit.h>

/* Checks them, and resolves a threshold of 0. */
tsr_status tsr_read_fit_params(tsr_error *error, const tsr_fit_params *given,
                               tsr_fit_params *params);

#endif
