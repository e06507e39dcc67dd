/* The checks that all arithmetic shares. */
#ifndef TARSIER_CORE_OPS_ARITHMETIC_OPERANDS_H
#define TARSIER_CORE_OPS_ARITHMETIC_OPERANDS_H

#include "core/base/check.h"

#include <tarsier/arithmetic.h>

/* There is a context, the source has one of `formats`, and the destination is like it. The two
 * are the same view or share no byte. */
tsr_status tsr_check_operand(tsr_context *context, const char *name, const tsr_image *source,
                             uint32_t formats, const tsr_image *destination);

tsr_status tsr_check_arithmetic_params(tsr_context *context, const tsr_arithmetic_params *params);

#endif
