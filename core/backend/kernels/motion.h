/* The motion detector's model of each pixel. "Times" a factor is (a * factor + 2^14) >> 15. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_MOTION_H
#define TARSIER_CORE_BACKEND_KERNELS_MOTION_H

#include "core/base/common.h"

enum {
    TSR_MOTION_BITS = 7, /* of a level's fraction */
    TSR_MOTION_WHITE = UINT8_MAX << TSR_MOTION_BITS,
    TSR_MOTION_CLIPPED =
        8 << TSR_MOTION_BITS, /* this near black or white, a level may be clipped */
    TSR_MOTION_QUORUM = 8,    /* votes in 3x3, as at the corner of a clear object */
    TSR_MOTION_SETBACK = 8    /* frames of `stay` that one change costs */
};

/* One row. A kernel uses only the members that its comment names. */
typedef struct tsr_motion_row {
    const uint8_t *frame;
    int16_t *background; /* 0 to TSR_MOTION_WHITE */
    int16_t *noise;      /* the mean distance from it, in the same range */
    uint16_t *stay;      /* 0, or about how many frames the foreground has been still */
    uint8_t *previous;   /* the frame before */
    /* The rows above, here and below, each of which is read from [-1] to [count]. */
    uint8_t *levels[3]; /* the background, rounded */
    uint8_t *votes[3];  /* 0 to 2 */
    uint8_t *foreground;
} tsr_motion_row;

typedef struct tsr_motion_rules {
    int16_t gain, offset; /* a background changes by 8 * (itself times `gain`, plus `offset`) */
    int16_t noise_factor; /* the noise times this is a threshold, with 2 bits of fraction */
    int16_t level_factor; /* and so is the background times this */
    uint8_t least;        /* threshold */
    uint8_t shake;        /* 256ths of the local contrast that are added to it */
    uint8_t still;        /* the greatest change of a pixel that has stopped */
    int16_t background_rate, noise_rate, flicker_rate; /* factors, 0 or more */
    uint16_t hold;                                     /* the greatest `stay` */
} tsr_motion_rules;

typedef struct tsr_motion_kernels {
    /* Brings `background` to the exposure of `frame`, and raises `noise` for the doubt in that. */
    void (*relight)(const tsr_motion_row *row, const tsr_motion_rules *rules, size_t count);

    /* Sets votes[1], from `frame`, `background`, `noise` and `levels`: 1 beyond the threshold, and
     * 2 beyond one and a half times it. */
    void (*vote)(const tsr_motion_row *row, const tsr_motion_rules *rules, size_t count);

    /* Sets `foreground` from `votes`, and learns `frame`: in levels[1] and all other members. False
     * if there is no foreground. */
    bool (*learn)(const tsr_motion_row *row, const tsr_motion_rules *rules, size_t count);
} tsr_motion_kernels;

extern const tsr_motion_kernels tsr_scalar_motion;

/* The same row from pixel x on. */
static inline tsr_motion_row tsr_motion_row_from(const tsr_motion_row *row, size_t x)
{
    return (tsr_motion_row){row->frame + x,
                            row->background + x,
                            row->noise + x,
                            row->stay + x,
                            row->previous + x,
                            {row->levels[0] + x, row->levels[1] + x, row->levels[2] + x},
                            {row->votes[0] + x, row->votes[1] + x, row->votes[2] + x},
                            row->foreground + x};
}

#endif
