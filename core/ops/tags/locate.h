/* The exact corners of a tag that has been read. */
#ifndef TARSIER_CORE_OPS_TAGS_LOCATE_H
#define TARSIER_CORE_OPS_TAGS_LOCATE_H

#include "core/backend/kernels/tags.h"
#include "core/ops/tags/cells.h"

/* `pattern` is as the quad shows it, and `is_crisp` is from tsr_is_crisp(). */
void tsr_locate_tag(const tsr_tags_kernels *kernels, const tsr_layers *layers,
                    const tsr_pattern *pattern, bool is_crisp, tsr_quad *quad);

#endif
