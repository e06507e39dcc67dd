/* Tarsier's own stroke font. */
#ifndef TARSIER_CORE_OPS_DRAW_FONT_H
#define TARSIER_CORE_OPS_DRAW_FONT_H

/* Rows of the font's grid, from the top of a capital. */
enum {
    TSR_FONT_BASELINE = 12,
    TSR_FONT_BOTTOM = 16
};

/* A glyph is strokes, apart by spaces. A stroke is points, each a digit for the column and a letter
 * for the row: `a` is a capital's top, `e` a small letter's, `m` the baseline, `q` the bottom. An
 * upper-case row makes the control point of a quadratic curve, and between two of them the curve
 * passes through their midpoint. A stroke of one point only widens the glyph.
 *
 * Gives the glyph of the character at *text, which is not the end, and steps past it. */
const char *tsr_next_glyph(const char **text);

#endif
