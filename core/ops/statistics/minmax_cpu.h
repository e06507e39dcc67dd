#ifndef TARSIER_CORE_OPS_STATISTICS_MINMAX_CPU_H
#define TARSIER_CORE_OPS_STATISTICS_MINMAX_CPU_H

#include "core/backend/jobs/minmax.h"

tsr_status tsr_minmax_on_cpu(tsr_context *context, const tsr_minmax_job *job);

#endif
