/* The CPU's doubles in integers, rounded to the nearest even. The exponent has no limits. */

/* The value is digits * 2^exponent. The digits have a magnitude of 2^52 to 2^53, or 0. */
typedef struct real {
    long digits;
    int exponent;
} real;

/* Digits that are inexact must be odd, and have at least 55 bits. */
INLINE real rounded(long digits, int exponent)
{
    const int shift = 11 - (int)clz(abs(digits));
    real result = {digits << -shift, digits ? exponent + shift : -9999};
    if (shift > 0)
        result.digits = (digits + (1 << (shift - 1)) - 1 + (digits >> shift & 1)) >> shift;
    return result;
}

INLINE real load_real(global const uint *words)
{
    const int field = words[1] >> 20 & 0x7FF;
    const long digits = upsample((words[1] & 0xFFFFF) | (field ? 0x100000 : 0), words[0]);
    return rounded(words[1] >> 31 ? -digits : digits, max(field, 1) - 1075);
}

INLINE long shifted_to_odd(long digits, int shift)
{
    shift = min(shift, 62);
    return digits >> shift | ((digits & ((1L << shift) - 1)) != 0);
}

INLINE real sum_of(real a, real b)
{
    const int top = max(a.exponent, b.exponent);
    return rounded(shifted_to_odd(a.digits << 8, top - a.exponent) +
                       shifted_to_odd(b.digits << 8, top - b.exponent),
                   top - 8);
}

/* For a factor from 0 to 65535. */
INLINE real product_of(real a, int factor)
{
    const int shift = clz(factor) - 16, scaled = factor << shift;
    const int low = (int)(a.digits & 255) * scaled;
    return rounded(((a.digits >> 8) * scaled + (low >> 8)) | ((low & 255) != 0),
                   a.exponent + 8 - shift);
}

INLINE real quotient_of(real a, real b)
{
    if (b.digits == 1L << 52) {
        a.exponent -= b.exponent + 52;
        return a;
    }
    const ulong divisor = abs(b.digits);
    ulong rest = abs(a.digits);
    long digits = 0;
    NO_UNROLL
    for (int i = 0; i < 6; i++) {
        const ulong next = (rest << 10) / divisor;
        rest = (rest << 10) - next * divisor;
        digits = (digits << 10) + next;
    }
    digits |= rest != 0;
    return rounded((a.digits ^ b.digits) < 0 ? -digits : digits, a.exponent - b.exponent - 60);
}

INLINE bool overflows(real a)
{
    return a.exponent + (int)(abs(a.digits) >> 53) > 971;
}

/* Rounds down, into the range from 0 to `most`. */
INLINE int whole_part(real a, int most)
{
    return (int)clamp(a.digits >> clamp(-a.exponent, 0, 63), 0L, (long)most);
}
