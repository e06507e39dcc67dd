#include <tarsier/equalize.h>

#include "core/ops/color/equalize_levels.h"

#include <string.h>
#include <tarsier/arithmetic.h>

/* The darkest level is left out of the count, so that it becomes 0. */
static void make_table(const tsr_level_counts *histogram, uint8_t *table)
{
    const uint32_t brighter = histogram->pixels - histogram->counts[histogram->least];
    histogram->counts[histogram->least] = 0;
    if (brighter == 0)
        memset(table, histogram->least, TSR_LEVELS);
    else
        tsr_cumulate_levels(histogram->counts, brighter, table);
}

tsr_status tsr_equalize(tsr_context *context, const tsr_image *source, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_check_equalized_images(context, source, destination));
    if (context->device)
        return context->device->equalize(context, &(tsr_equalize_job){source, destination});

    tsr_level_counts histogram;
    uint8_t table[TSR_LEVELS];
    TSR_TRY(tsr_count_levels(context, &(tsr_samples){.source = source}, &histogram));
    make_table(&histogram, table);
    return tsr_look_up(context, source, table, NULL, destination);
}
