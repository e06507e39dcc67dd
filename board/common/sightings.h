/* Tags that were found: their poses, their fields and their overlay. */
#ifndef TARSIER_COMMON_SIGHTINGS_H
#define TARSIER_COMMON_SIGHTINGS_H

#include "board/common/fields.h"

#include <tarsier/tags.h>

typedef struct tag_setup {
    int32_t families;     /* that were looked for */
    const tsr_lens *lens; /* of the whole frame; NULL for no poses */
    tsr_tag_pose_params pose_params;
} tag_setup;

typedef struct sighting {
    tsr_tag tag;
    tsr_tag_pose_result poses;
    const tag_setup *setup;
} sighting;

/* From a tag that was found in a region, to the frame's coordinates. It refers to `setup`. */
sighting sight_tag(tsr_context *context, const tag_setup *setup, tsr_tag tag, tsr_window region);

typedef struct sighting_name {
    char text[64];
} sighting_name;

/* Such as "7", or with several families "36h11 7"; with the distance, "7 at 1.25 m". */
sighting_name name_sighting(const sighting *seen, bool with_distance);

void put_sightings(json_object *result, const sighting *seen, tsr_count count);
void draw_sightings(const tsr_image *canvas, const sighting *seen, size_t count);

#endif
