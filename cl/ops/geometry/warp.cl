/* Turns the notes of core/backend/jobs/remap.h into places, as the CPU's kernels do. */
#include "cl/ops/geometry/doubles.cl"

#define LANES 64

/* As tsr_note_kind. */
enum {
    OUTSIDE,
    EXACT,
    AFFINE,
    PERSPECTIVE
};

typedef struct band {
    uint step[2], lanes[2][16], starts[BAND_ROWS + 1], notes[1];
} band;

/* Correctly rounded, for a positive divisor and far from overflow; a GPU's own quotient may be some
 * units off. The remainder of a close guess is small, so the low 32 bits of its terms give it. */
INLINE float exact_quotient(float dividend, float divisor)
{
    if (dividend == 0)
        return 0;
    const int a = (as_int(dividend) & 0x7FFFFF) | 0x800000;
    const int b = (as_int(divisor) & 0x7FFFFF) | 0x800000;
    const int shift = a < b ? 24 : 23;
    int digits = (int)((float)a / (float)b * (float)(1 << shift));
    int remainder = (int)(((uint)a << shift) - (uint)digits * (uint)b);
    while (abs(2 * remainder) > (uint)b) { /* a loop for each sign crashes PoCL 6's compiler */
        const int sign = remainder > 0 ? 1 : -1;
        digits += sign;
        remainder -= sign * b;
    }
    const uint exponent = (as_uint(dividend) >> 23) - (as_uint(divisor) >> 23) + 149 - shift;
    return as_float((exponent << 23) + digits);
}

/* The corner and the fraction of a coordinate, as tsr_set_place() has them. */
INLINE uint2 round_coordinate(real value, int side, int is_nearest)
{
    const int bits = is_nearest ? 0 : 5;
    real above = sum_of(value, rounded(1, 0));
    above.exponent += bits;
    const int steps = whole_part(sum_of(above, rounded(1, -1)), (side + 1) << bits) << (5 - bits);
    const int corner = min(steps >> 5, side);
    return (uint2)((corner - 1) & 0xFFFF, steps - 32 * corner);
}

INLINE real term_at(global const uint *step, int x)
{
    return sum_of(product_of(load_real(step), x), load_real(step + 6));
}

INLINE uint2 exact_place(global const uint *terms, int x, int4 rules)
{
    const real w = term_at(terms + 4, x);
    if (w.digits == 0)
        return (uint2)UINT_MAX;
    uint2 place = 0;
    NO_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const real value = quotient_of(term_at(terms + 2 * axis, x), w);
        if (overflows(value))
            return (uint2)UINT_MAX;
        place |= round_coordinate(value, axis ? rules.y : rules.x, rules.z)
                 << (uint2)(16 * axis, 8 * axis);
    }
    return place;
}

/* The corner, and right + 256 down, of the note's pixel i. */
INLINE uint2 place_of(global const band *in, global const uint *note, int i, int4 rules)
{
    if (note[1] == OUTSIDE)
        return (uint2)UINT_MAX;
    if (note[1] == EXACT)
        return exact_place(note + 2, (note[0] & 0xFFFF) + i, rules);
    uint2 fixed;
    if (note[1] == AFFINE) {
        fixed = vload2(1, note) + (uint)(i / 16) * vload2(0, in->step) +
                (uint2)(in->lanes[0][i % 16], in->lanes[1][i % 16]);
    } else {
        global const uint *segment = note + 2 + i / 64 * 5;
        const float t = (float)(i % 64 - 32);
        const float along = exact_quotient(t, 1 + as_float(segment[4]) * t);
        fixed = vload2(0, segment) + as_uint2(convert_int2(as_float2(vload2(1, segment)) * along));
    }
    return (uint2)(fixed.x >> 16 | (fixed.y & 0xFFFF0000),
                   rules.z ? 0 : (fixed.x >> 11 & 31) | (fixed.y >> 11 & 31) << 8);
}

/* An item has the same columns in all notes of its row, so a later one overrules without a race.
 * `shape` holds the width, and the band's first row and count of rows; `rules` the source's size,
 * and whether to take the nearest pixel. */
kernel void spell_out(global const band *in, int4 shape, int4 rules, global uint *places)
{
    const int lane = (int)get_global_id(0), row = (int)get_global_id(1), y = shape.y + row;
    if (row >= shape.z)
        return;
    global uint *corners = places + (size_t)(y / 4) * (6 * ((shape.x + 15) & ~15));
    global uchar *fractions = (global uchar *)(corners + 4 * ((shape.x + 15) & ~15));
    global const uint *notes = in->notes;
    for (global const uint *note = notes + in->starts[row]; note < notes + in->starts[row + 1];) {
        const int first = note[0] & 0xFFFF, count = note[0] >> 16, kind = note[1];
        for (int i = (lane - first) & (LANES - 1); i < count; i += LANES) {
            const uint2 place = place_of(in, note, i, rules);
            corners[4 * (first + i) + y % 4] = place.x;
            fractions[8 * (first + i) + y % 4] = (uchar)place.y;
            fractions[8 * (first + i) + y % 4 + 4] = (uchar)(place.y >> 8);
        }
        note += kind == OUTSIDE  ? 2
                : kind == EXACT  ? 14
                : kind == AFFINE ? 4
                                 : 2 + (count + 63) / 64 * 5;
    }
}
