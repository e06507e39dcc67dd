/* What earlier passes have settled, so that later ones do not read the same squares again. */
#ifndef TARSIER_CORE_OPS_TAGS_CLAIMS_H
#define TARSIER_CORE_OPS_TAGS_CLAIMS_H

#include "core/ops/tags/quad.h"

/* A square whose cells were read, and gave no code. */
typedef struct tsr_refusal {
    tsr_position corners[4];
    bool is_final;
} tsr_refusal;

/* Squares of the picture, by rows. */
typedef struct tsr_claim_grid {
    int32_t side, columns, rows;
} tsr_claim_grid;

typedef struct tsr_claims {
    tsr_claim_grid fine, coarse;
    uint32_t *sizes;       /* fine: a bit for the size of each tag whose middle is near */
    tsr_refusal *refusals; /* coarse: the latest whose middle is near */
} tsr_claims;

tsr_claims tsr_take_claims(tsr_arena *arena, const tsr_image *source);
void tsr_clear_claims(const tsr_claims *claims);

void tsr_claim(const tsr_claims *claims, const tsr_quad *tag);

/* A tag of about this size has been found here. One may still lie inside a much larger one. */
bool tsr_is_claimed(const tsr_claims *claims, const tsr_quad *quad);

/* Final if it is certain, or the second with these corners: then the outline was not at fault. */
void tsr_refuse(const tsr_claims *claims, const tsr_quad *square, bool is_certain);

/* The rough quad of an outline would only settle on a square whose refusal is final. */
bool tsr_is_refused(const tsr_claims *claims, const tsr_quad *rough);

#endif
