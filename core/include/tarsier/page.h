/* The corners of a page in a photo, from its four straight edges. CPU only. */
#ifndef TARSIER_PAGE_H
#define TARSIER_PAGE_H

#include <tarsier/context.h>
#include <tarsier/image.h>
#include <tarsier/points.h>

TSR_BEGIN_DECLS

typedef struct tsr_find_page_params {
    uint32_t size;
    float min_score; /* the share of the outline that must show: 0 to 1 */
} tsr_find_page_params;

#define TSR_FIND_PAGE_DEFAULTS              \
    {                                       \
        sizeof(tsr_find_page_params), 0.75f \
    }

typedef struct tsr_page {
    /* Clockwise from the top left, and all 0 unless it is found. One may lie outside the image. */
    tsr_position corners[4];
    /* The share of the best quad's outline that shows as an edge, even if that is too little; 0 if
     * there is no quad. */
    float score;
    int32_t is_found; /* 1 or 0 */
} tsr_page;

/* Finds one page in a TSR_GRAY8 image. It must be brighter than most of what lies around it, and
 * each side must show for over half its length. A side is 40 pixels or more, and at least a twelfth
 * of the image's longer one. Any bright quad can pass for a page, such as a window. */
TSR_API tsr_status tsr_find_page(tsr_context *context, const tsr_image *source,
                                 const tsr_find_page_params *params, tsr_page *page);

TSR_END_DECLS

#endif
