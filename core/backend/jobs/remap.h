/* A map, and a call of tsr_remap() or of a warp that has passed its checks. kernels/remap.h has the
 * arithmetic. */
#ifndef TARSIER_CORE_BACKEND_JOBS_REMAP_H
#define TARSIER_CORE_BACKEND_JOBS_REMAP_H

#include "core/backend/kernels/remap.h"

#include <tarsier/remap.h>

enum {
    /* Beyond what the CPU's kernels take, a corner may be at -1, and a fraction a whole pixel. */
    TSR_CORNER_BEFORE = 0xFFFF,
    TSR_NO_PLACE = 0xFF /* as the value of `right` */
};

/* A map is cut into bands of two rows, and those into tiles of 16 columns. Each tile is stored in
 * the form of the fastest kernel that can serve it. */
typedef enum tsr_tile_kind {
    TSR_TILE_PATCHES, /* a tsr_place_block for its left half and one for its right */
    TSR_TILE_INSIDE,  /* a tsr_place_group for each row, as for the next two */
    TSR_TILE_OUTSIDE, /* no place is within a pixel of the source */
    TSR_TILE_EDGE
} tsr_tile_kind;

typedef struct tsr_tile_run {
    uint16_t kind, count;
} tsr_tile_run;

typedef struct tsr_map_sizes {
    int32_t width, height, source_width, source_height;
} tsr_map_sizes;

/* Tiles that reach past the last column or row repeat it. */
typedef struct tsr_plane_map {
    tsr_map_sizes sizes;
    size_t tiles;            /* in a band */
    tsr_tile_run *runs;      /* room for one a tile; a partial tile is a run by itself */
    tsr_place_group *places; /* room for two a tile; each band packs its own at the start */
} tsr_plane_map;

struct tsr_map {
    tsr_allocator allocator;
    uint32_t serial; /* by which a device knows its copy */
    tsr_plane_map full, chroma;
};

static inline size_t tsr_tile_bytes(tsr_tile_kind kind)
{
    return 2 * (kind == TSR_TILE_PATCHES ? sizeof(tsr_place_block) : sizeof(tsr_place_group));
}

typedef struct tsr_sampling {
    const tsr_image *source, *destination;
    bool replicates;
    uint32_t borders[3]; /* the bytes of one pixel of each plane */
} tsr_sampling;

typedef struct tsr_remap_job {
    tsr_sampling sampling;
    const tsr_map *map;
} tsr_remap_job;

/* All that decides the places of one plane of a warp. It has no padding. */
typedef struct tsr_warp_geometry {
    double matrix[9]; /* to the source; an affine one ends in 0, 0, 1 */
    tsr_map_sizes sizes;
    int32_t interpolation, replicates;
} tsr_warp_geometry;

/* A note gives the places of some pixels in a row, in words: the first column + 65536 times the
 * count, the kind, and then what the kind says. A later note overrules an earlier one. */
typedef enum tsr_note_kind {
    TSR_NOTE_OUTSIDE,
    TSR_NOTE_EXACT, /* the doubles step[3] and start[3]; column x is at step * x + start, divided */
    TSR_NOTE_AFFINE,     /* the start of a tsr_affine_run */
    TSR_NOTE_PERSPECTIVE /* a tsr_perspective_segment for every TSR_SEGMENT_GROUPS */
} tsr_note_kind;

/* As if each segment had the longest note, and the row many short ends. */
static inline size_t tsr_most_note_words(int32_t width)
{
    return (size_t)(width / (TSR_SEGMENT_GROUPS * TSR_GROUP) + 32) * 14;
}

/* The host plans each row for the device, since that takes doubles. */
typedef struct tsr_warp_job {
    tsr_sampling sampling;
    tsr_warp_geometry geometries[2]; /* of the first plane, and of chroma */
    tsr_affine_run (*affine_run)(const tsr_warp_geometry *geometry);
    /* Gives the end of the notes. */
    uint32_t *(*note_row)(const tsr_warp_geometry *geometry, int32_t y, uint32_t *notes);
} tsr_warp_job;

#endif
