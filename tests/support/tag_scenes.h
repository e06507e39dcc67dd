/* Seeded pictures of tags whose corners are known. They have the same bits on every machine. */
#ifndef TARSIER_TESTS_SUPPORT_TAG_SCENES_H
#define TARSIER_TESTS_SUPPORT_TAG_SCENES_H

#include "tests/support/test.h"

TSR_BEGIN_DECLS

#define MOST_SCENE_TAGS 12

/* Pairs are ranges, from which each scene or tag takes a value. */
typedef struct tag_scene_kind {
    const char *name;
    float size[2];     /* of the black square before it is tilted, in pixels */
    float tilt[2];     /* degrees */
    float blur[2];     /* sigma */
    float noise[2];    /* deviation */
    float contrast[2]; /* grey levels */
    float margin;      /* of white, in cells */
    float shade;       /* the most that light falls off across a tag, as a share */
    float darkness;    /* the share of the light that the whole picture loses */
    bool has_shadow;   /* the light falls off at an edge instead of evenly */
    bool is_on_black;
    bool is_fisheye; /* 180 degrees along the longer side */
    bool is_at_edge; /* a corner of the tag is within a pixel or two of the frame */
} tag_scene_kind;

/* Ends with an entry without a name. */
extern const tag_scene_kind tag_scene_kinds[];

/* Draws over what the grey image shows, stores up to MOST_SCENE_TAGS and gives their count. */
size_t draw_tag_scene(const tsr_image *image, const tag_scene_kind *kind, tsr_tag_family family,
                      random_state *random, tsr_tag *truth);

/* Upright and sharp, with a margin of one cell. (x, y) is the black square's first pixel. */
tsr_tag draw_plain_tag(const tsr_image *image, tsr_tag_family family, int32_t id, int32_t x,
                       int32_t y, int32_t cell_side);

TSR_END_DECLS

#endif
