/* The model is changed in place, so rows end in the scalar kernels and not in an overlap. */
#include "core/backend/kernels/motion.h"
#include "neon/neon.h"

TSR_INLINE int16x8_t times(int16x8_t v, int16_t factor)
{
    return simd_mul_q15_s16x8(v, vdupq_n_s16(factor));
}

TSR_INLINE int16x8_t widen(uint8x16_t levels, size_t half)
{
    return (int16x8_t)simd_mul_long_u8x16(levels, vdupq_n_u8(128), half);
}

TSR_INLINE uint16x8_t widen_mask(uint8x16_t mask, size_t half)
{
    return (uint16x8_t)simd_zip_u8x16(mask, mask, half);
}

TSR_INLINE uint8x16_t levels_of(int16x8_t low, int16x8_t high)
{
    const int16x8_t half = vdupq_n_s16(1 << (TSR_MOTION_BITS - 1));
    return SIMD_SHIFT_NARROW_SATURATE_S16X8(low + half, high + half, TSR_MOTION_BITS);
}

TSR_INLINE int16x8_t clamp(int16x8_t v, int16x8_t low, int16x8_t high)
{
    return vminq_s16(vmaxq_s16(v, low), high);
}

TSR_INLINE void relight_8(const tsr_motion_row *row, size_t x, int16x8_t level,
                          const tsr_motion_rules *rules)
{
    const int16x8_t old = vld1q_s16(row->background + x);
    const int16x8_t change = clamp(vqaddq_s16(times(old, rules->gain), vdupq_n_s16(rules->offset)),
                                   vdupq_n_s16(-4095), vdupq_n_s16(4095));
    const int16x8_t followed = clamp(vqaddq_s16(old, vshlq_n_s16(change, 3)), vdupq_n_s16(0),
                                     vdupq_n_s16(TSR_MOTION_WHITE));
    const uint16x8_t is_clipped =
        vcltq_s16(old, vdupq_n_s16(TSR_MOTION_CLIPPED)) |
        vcgtq_s16(old, vdupq_n_s16(TSR_MOTION_WHITE - TSR_MOTION_CLIPPED));
    const int16x8_t relit = vbslq_s16(
        is_clipped, clamp(level, vminq_s16(old, followed), vmaxq_s16(old, followed)), followed);
    const int16x8_t doubt = vabsq_s16(followed - old) >> 3;
    vst1q_s16(row->background + x, relit);
    vst1q_s16(row->noise + x,
              vmaxq_s16(vld1q_s16(row->noise + x), doubt + (doubt & (int16x8_t)is_clipped)));
}

static void relight(const tsr_motion_row *given, const tsr_motion_rules *given_rules, size_t count)
{
    const tsr_motion_row row = *given; /* copies, which no store can change */
    const tsr_motion_rules rules = *given_rules;
    size_t x = 0;
    for (; x + 16 <= count; x += 16) {
        const uint8x16_t frame = vld1q_u8(row.frame + x);
        SIMD_FOR_EACH_HALF (half)
            relight_8(&row, x + 8 * half, widen(frame, half), &rules);
    }
    if (x < count) {
        const tsr_motion_row rest = tsr_motion_row_from(given, x);
        tsr_scalar_motion.relight(&rest, given_rules, count - x);
    }
}

TSR_INLINE uint8x16_t allowance_at(const tsr_motion_row *row, size_t x, uint8_t shake)
{
    const uint8x16_t around[] = {vld1q_u8(row->levels[0] + x), vld1q_u8(row->levels[1] + x - 1),
                                 vld1q_u8(row->levels[1] + x + 1), vld1q_u8(row->levels[2] + x)};
    uint8x16_t least = vld1q_u8(row->levels[1] + x), most = least;
    TSR_UNROLL
    for (size_t i = 0; i < TSR_COUNT_OF(around); i++) {
        least = vminq_u8(least, around[i]);
        most = vmaxq_u8(most, around[i]);
    }
    const uint8x16_t share = vdupq_n_u8(shake);
    return simd_narrow_s16x8((int16x8_t)(simd_mul_long_u8x16(most - least, share, 0) >> 8),
                             (int16x8_t)(simd_mul_long_u8x16(most - least, share, 1) >> 8));
}

TSR_INLINE void vote_16(const tsr_motion_row *row, size_t x, const tsr_motion_rules *rules,
                        bool is_shaking)
{
    int16x8_t background[2], own[2];
    SIMD_FOR_EACH_HALF (half) {
        background[half] = vld1q_s16(row->background + x + 8 * half);
        own[half] = vmaxq_s16(times(vld1q_s16(row->noise + x + 8 * half), rules->noise_factor),
                              times(background[half], rules->level_factor));
    }
    const uint8x16_t expected = levels_of(background[0], background[1]);
    uint8x16_t distance = vabdq_u8(vld1q_u8(row->frame + x), expected);
    if (is_shaking)
        distance = vqsubq_u8(distance, allowance_at(row, x, rules->shake));
    const uint8x16_t threshold =
        vmaxq_u8(SIMD_SHIFT_NARROW_SATURATE_S16X8(own[0], own[1], 2), vdupq_n_u8(rules->least));
    const uint8x16_t excess = vqsubq_u8(distance, threshold), one = vdupq_n_u8(1);
    vst1q_u8(row->votes[1] + x,
             vminq_u8(excess, one) + vminq_u8(vqsubq_u8(excess, threshold >> 1), one));
}

static void vote(const tsr_motion_row *given, const tsr_motion_rules *given_rules, size_t count)
{
    const tsr_motion_row row = *given;
    const tsr_motion_rules rules = *given_rules;
    if (count < 16)
        tsr_scalar_motion.vote(given, given_rules, count);
    else if (rules.shake)
        NEON_COVER(x, count, 16, vote_16(&row, x, &rules, true));
    else
        NEON_COVER(x, count, 16, vote_16(&row, x, &rules, false));
}

TSR_INLINE uint8x16_t has_quorum(const tsr_motion_row *row, size_t x)
{
    uint8x16_t sum = vdupq_n_u8(0);
    TSR_UNROLL
    for (size_t i = 0; i < 3; i++) {
        const uint8_t *votes = row->votes[i] + x;
        sum += vld1q_u8(votes - 1) + vld1q_u8(votes) + vld1q_u8(votes + 1);
    }
    return vcgtq_s8((int8x16_t)sum, vdupq_n_s8(TSR_MOTION_QUORUM - 1));
}

/* Sixteen pixels of the model. */
typedef struct lesson {
    int16x8_t background[2], noise[2];
    uint16x8_t stay[2];
    uint8x16_t foreground;
} lesson;

TSR_INLINE lesson learn_quiet(const tsr_motion_row *row, size_t x, uint8x16_t frame,
                              const tsr_motion_rules *rules)
{
    lesson quiet = {.foreground = vdupq_n_u8(0)};
    SIMD_FOR_EACH_HALF (half) {
        const int16x8_t background = vld1q_s16(row->background + x + 8 * half);
        const int16x8_t noise = vld1q_s16(row->noise + x + 8 * half);
        const int16x8_t distance = widen(frame, half) - background;
        quiet.background[half] = background + times(distance, rules->background_rate);
        quiet.noise[half] = noise + times(vabsq_s16(distance) - noise, rules->noise_rate);
    }
    return quiet;
}

/* Corrects what was learnt in the lanes that have a quorum. */
TSR_INLINE void learn_busy(const tsr_motion_row *row, size_t x, uint8x16_t frame, uint8x16_t quorum,
                           const tsr_motion_rules *rules, lesson *next)
{
    const uint8x16_t change = vabdq_u8(frame, vld1q_u8(row->previous + x));
    const uint8x16_t is_still = vcleq_u8(change, vdupq_n_u8(rules->still));
    const uint8x16_t differs = quorum & vtstq_u8(vld1q_u8(row->votes[1] + x), quorum);
    const uint16x8_t one = vdupq_n_u16(1);
    uint16x8_t is_kept[2];
    SIMD_FOR_EACH_HALF (half) {
        const uint16x8_t is_busy = widen_mask(quorum, half);
        const int16x8_t noise = vld1q_s16(row->noise + x + 8 * half);
        const uint16x8_t before = vld1q_u16(row->stay + x + 8 * half);
        const uint16x8_t stay =
            widen_mask(differs, half) &
            vbslq_u16(widen_mask(is_still, half), vqaddq_u16(before, one),
                      vqsubq_u16(before, vdupq_n_u16(TSR_MOTION_SETBACK + 1)) + one);
        is_kept[half] = vcleq_u16(stay, vdupq_n_u16(rules->hold));
        next->stay[half] = stay & is_kept[half];
        next->noise[half] =
            vbslq_s16(is_busy, noise + times(widen(change, half) - noise, rules->flicker_rate),
                      next->noise[half]);
        next->background[half] = vbslq_s16(
            is_kept[half],
            vbslq_s16(is_busy, vld1q_s16(row->background + x + 8 * half), next->background[half]),
            widen(frame, half));
    }
    next->foreground = differs & simd_narrow_masks_u16x8(is_kept[0], is_kept[1]);
}

TSR_INLINE void store_lesson(const tsr_motion_row *row, size_t x, const lesson *next)
{
    SIMD_FOR_EACH_HALF (half)
        vst1q_s16(row->background + x + 8 * half, next->background[half]);
    SIMD_FOR_EACH_HALF (half)
        vst1q_s16(row->noise + x + 8 * half, next->noise[half]);
    SIMD_FOR_EACH_HALF (half)
        vst1q_u16(row->stay + x + 8 * half, next->stay[half]);
    vst1q_u8(row->levels[1] + x, levels_of(next->background[0], next->background[1]));
    vst1q_u8(row->foreground + x, next->foreground);
}

static bool learn(const tsr_motion_row *given, const tsr_motion_rules *given_rules, size_t count)
{
    const tsr_motion_row row = *given;
    const tsr_motion_rules rules = *given_rules;
    uint8x16_t found = vdupq_n_u8(0);
    size_t x = 0;
    for (; x + 16 <= count; x += 16) {
        const uint8x16_t frame = vld1q_u8(row.frame + x), quorum = has_quorum(&row, x);
        lesson next = learn_quiet(&row, x, frame, &rules);
        if (simd_any_u8x16(quorum)) {
            learn_busy(&row, x, frame, quorum, &rules, &next);
            found |= next.foreground;
        }
        store_lesson(&row, x, &next);
        vst1q_u8(row.previous + x, frame);
    }
    const tsr_motion_row rest = tsr_motion_row_from(given, x);
    return (x < count && tsr_scalar_motion.learn(&rest, given_rules, count - x)) ||
           simd_any_u8x16(found);
}

const tsr_motion_kernels NEON_GROUP(motion) = {.relight = relight, .vote = vote, .learn = learn};
