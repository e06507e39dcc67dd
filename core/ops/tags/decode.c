#include "core/ops/tags/decode.h"

#include "core/ops/tags/cells.h"
#include "core/ops/tags/edges.h"
#include "core/ops/tags/families.h"
#include "core/ops/tags/locate.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define LEAST_CELL 0.9f  /* pixels */
#define LEAST_REFUSED 10 /* pixels: smaller squares could fill the room for tags */
#define CLEAR 0.25f      /* the least clarity of a clear word */
#define EDGE_REACH 0.09f /* a share of the side, and less than a cell */

/* The cells inside the border, as a code. */
typedef struct word {
    uint64_t bits;
    float margin;
    float clarity; /* the least distance of a cell's whiteness from one half */
    const tsr_lighting *lighting;
} word;

typedef struct reading {
    tsr_tag_family family;
    int32_t id, hamming;
    int32_t turns;       /* the upright tag's first corner is this one of the quad's */
    tsr_pattern pattern; /* as the quad shows it */
    bool is_crisp;
    float margin;
    float chance; /* that random cells would come as close to some code of the family */
    float misfit;
} reading;

/* How far the reading of a quad's cells got. */
typedef enum outcome {
    NO_BORDER,
    UNCLEAR_WORD,
    CLEAR_WORD,
    NEAR_CODE
} outcome;

typedef struct whiteness {
    float shares[TSR_TAG_GRID_SIDE][TSR_TAG_GRID_SIDE];
    const tsr_lighting *lighting;
} whiteness;

static void find_whiteness(const tsr_cells *cells, const tsr_lighting *lighting, whiteness *result)
{
    result->lighting = lighting;
    for (int32_t y = 1; y <= cells->side; y++)
        for (int32_t x = 1; x <= cells->side; x++)
            result->shares[y][x] =
                tsr_whiteness(cells, lighting, (float)x, (float)y, cells->levels[y][x]);
}

/* `sharpening` undoes the blur between neighbouring cells. */
static word read_word(const whiteness *of, int32_t side, float sharpening)
{
    const tsr_lighting *lighting = of->lighting;
    word result = {0, 0, FLT_MAX, lighting};
    for (int32_t y = 2; y < side; y++)
        for (int32_t x = 2; x < side; x++) {
            const float *row = of->shares[y], share = row[x];
            const float around =
                of->shares[y - 1][x] + of->shares[y + 1][x] + row[x - 1] + row[x + 1];
            const float above = share + sharpening * (4 * share - around) - 0.5f;
            result.bits = result.bits << 1 | (above > 0);
            result.margin += fabsf(share - 0.5f);
            result.clarity = fabsf(above) < result.clarity ? fabsf(above) : result.clarity;
        }
    result.margin *=
        (lighting->white.middle - lighting->black.middle) / (float)((side - 2) * (side - 2));
    return result;
}

/* The code as it reads from the next corner. */
static uint64_t turn_code(uint64_t code, int32_t side)
{
    uint64_t turned = 0;
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = side - 1; x >= 0; x--)
            turned = turned << 1 | (code >> (x * side + y) & 1);
    return turned;
}

static float chance_of(int32_t bits, int32_t codes, int32_t hamming)
{
    float ways = 1, near = 1;
    for (int32_t i = 1; i <= hamming; i++) {
        ways = ways * (float)(bits - i + 1) / (float)i;
        near += ways;
    }
    return near * (float)(4 * codes) / (float)(UINT64_C(1) << bits);
}

/* `turned` is a word from each of the four corners. */
static bool look_up(const tsr_decoder *decoder, tsr_tag_family index, const uint64_t turned[4],
                    reading *found)
{
    const tsr_family *family = &tsr_families[index];
    const int32_t count = tsr_min(family->count, decoder->params.max_id + 1);
    const int32_t most = tsr_min(decoder->params.max_hamming, (family->distance - 1) / 2);
    for (int32_t turns = 0; turns < 4; turns++)
        for (int32_t id = 0; id < count; id++) {
            id += (int32_t)decoder->kernels->find_code(family->codes + id, (uint32_t)turned[turns],
                                                       (uint8_t)most, (size_t)(count - id));
            if (id == count)
                break;
            uint64_t code = tsr_family_code(family, id);
            const int32_t hamming = __builtin_popcountll(code ^ turned[turns]);
            if (hamming > most)
                continue;
            for (int32_t i = turns; i % 4 != 0; i++)
                code = turn_code(code, family->side);
            *found = (reading){index,
                               id,
                               hamming,
                               turns,
                               tsr_pattern_of(code, family->side + 2),
                               .chance = chance_of(family->side * family->side, count, hamming)};
            return true;
        }
    return false;
}

/* Bounds on a reading's `chance`. Below the first it is taken as it is; past each further one, the
 * picture must fit the pattern more closely. */
#define CERTAIN 2e-6f
#define LIKELY 1e-4f
#define DOUBTFUL 2.5e-3f
#define RISKY 7e-3f /* just above that of the first 100 ids of aruco4x4 */

static bool is_credible(const reading *found, const word *seen)
{
    if (found->chance < DOUBTFUL)
        return found->misfit <=
               (found->chance < LIKELY ? 1 : 0.25f + 0.05f * (float)found->hamming);
    if (found->chance < RISKY)
        return found->misfit <= 0.2f && seen->clarity >= 0.1f;
    return found->misfit <= 0.12f && seen->clarity >= 0.1f && !seen->lighting->saturates;
}

/* Among readings that fit alike, the one that is less likely by chance wins. */
static bool is_better(const reading *a, const reading *b)
{
    if (a->pattern.black == b->pattern.black && a->family != b->family)
        return a->chance < b->chance;
    return a->misfit < b->misfit || (a->misfit == b->misfit && a->hamming < b->hamming);
}

static bool is_wanted(const tsr_decoder *decoder, tsr_tag_family family, int32_t side)
{
    return decoder->params.families & TSR_TAG_FAMILY_BIT(family) &&
           tsr_families[family].side + 2 == side;
}

/* Gives whether any code was near, however badly it fitted. */
static bool match_word(const tsr_decoder *decoder, const tsr_cells *cells, const word *seen,
                       reading *best)
{
    bool is_near = false;
    uint64_t turned[4] = {seen->bits};
    for (int32_t i = 1; i < 4; i++)
        turned[i] = turn_code(turned[i - 1], cells->side - 2);
    for (tsr_tag_family family = 0; family < TSR_TAG_FAMILY_COUNT; family++) {
        reading found;
        if (best->chance < CERTAIN || !is_wanted(decoder, family, cells->side) ||
            !look_up(decoder, family, turned, &found))
            continue;
        is_near = true;
        found.margin = seen->margin;
        found.is_crisp = tsr_is_crisp(cells, &found.pattern);
        if (found.chance >= CERTAIN)
            found.misfit = tsr_misfit(cells, seen->lighting, &found.pattern);
        if (is_credible(&found, seen) && is_better(&found, best))
            *best = found;
    }
    return is_near;
}

/* Tries the ways to tell black from white, each of which suits another kind of picture. */
static outcome read_cells(const tsr_decoder *decoder, const tsr_cells *cells, reading *best)
{
    static const float sharpenings[] = {0.25f, 0, 1};
    const size_t ways = TSR_COUNT_OF(sharpenings);
    uint64_t tried[TSR_COUNT_OF(sharpenings) + 1];
    bool was_near = false, was_clear = false;
    whiteness shares;
    find_whiteness(cells, &cells->even, &shares);
    for (size_t i = 0; i <= ways && best->chance >= CERTAIN; i++) {
        if (i == ways && cells->shaded.white.middle <= cells->shaded.black.middle)
            break;
        if (i == ways)
            find_whiteness(cells, &cells->shaded, &shares);
        const word seen = read_word(&shares, cells->side, i < ways ? sharpenings[i] : 0);
        was_clear |= i == 0 && seen.clarity >= CLEAR;
        size_t same = 0;
        for (tried[i] = seen.bits; tried[same] != seen.bits;)
            same++;
        if (same == i || (i == ways && was_near))
            was_near |= match_word(decoder, cells, &seen, best);
    }
    return was_near ? NEAR_CODE : was_clear ? CLEAR_WORD : UNCLEAR_WORD;
}

static outcome read_quad(const tsr_decoder *decoder, const tsr_quad *quad, reading *best)
{
    const float depth = tsr_quad_least_depth(quad);
    outcome most = NO_BORDER;
    for (int32_t side = 8; side >= 6 && best->chance >= CERTAIN; side--) {
        bool is_used = false;
        for (tsr_tag_family family = 0; family < TSR_TAG_FAMILY_COUNT; family++)
            is_used |= is_wanted(decoder, family, side);
        tsr_cells cells;
        if (!is_used || depth < LEAST_CELL * (float)side ||
            !tsr_sample_cells(&decoder->layers, quad, side, (float)decoder->params.min_contrast,
                              &cells))
            continue;
        const outcome here = read_cells(decoder, &cells, best);
        most = here > most ? here : most;
    }
    return most;
}

bool tsr_decode_quad(const tsr_decoder *decoder, const tsr_layer *layer, tsr_quad quad,
                     tsr_tag *tag)
{
    const tsr_layers *layers = &decoder->layers;
    const tsr_quad_map rough = tsr_map_quad(&quad, layer);
    if (!tsr_may_be_tag(&rough, (float)decoder->params.min_contrast) ||
        !tsr_search_edges(layer, EDGE_REACH, &quad))
        return false;
    reading best = {.id = -1, .chance = 1, .misfit = FLT_MAX};
    const outcome most = read_quad(decoder, &quad, &best);
    if (best.id < 0) {
        *tag = (tsr_tag){.id = most == CLEAR_WORD ? TSR_OTHER_CODE : TSR_UNCLEAR_CODE};
        memcpy(tag->corners, quad.corners, sizeof tag->corners);
        /* A reading that came near a code may pass with slightly different corners. */
        return most != NO_BORDER && most != NEAR_CODE &&
               tsr_quad_least_depth(&quad) >= LEAST_REFUSED;
    }

    tsr_locate_tag(decoder->kernels, layers, &best.pattern, best.is_crisp, &quad);
    const tsr_quad_map map = tsr_map_quad(&quad, layers->each);
    const tsr_position centre = tsr_map_point(&map, 0.5f, 0.5f);
    *tag = (tsr_tag){centre.x,
                     centre.y,
                     .family = best.family,
                     .id = best.id,
                     .hamming = best.hamming,
                     .margin = best.margin};
    for (int32_t i = 0; i < 4; i++)
        tag->corners[i] = quad.corners[(i + best.turns) & 3];
    return true;
}
