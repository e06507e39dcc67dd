#include "core/ops/draw/font.h"

#include <stdint.h>
#include <string.h>

enum {
    GLYPH_BYTES = 36
};

/* From the space to the tilde. */
static const char ascii[][GLYPH_BYTES] = {
    "2m",                             /* space */
    "0a0i 0l0m",                      /* ! */
    "0a0d 3a3d",                      /* " */
    "3a1m 7a5m 1e8e 0i7i",            /* # */
    "7c6B0B0G7G7L1L0k 3a4n",          /* $ */
    "0c0A3A3E0E0c 6k6I9I9M6M6k 8a1m", /* % */
    "9m3F1D2A6A6E0H0M7M8g",           /* & */
    "0a0d",                           /* ' */
    "3a0D0M3p",                       /* ( */
    "0a3D3M0p",                       /* ) */
    "3a3g 0b6f 6b0f",                 /* * */
    "0h8h 4d4l",                      /* + */
    "1l1m0o",                         /* , */
    "0h5h",                           /* - */
    "0l0m",                           /* . */
    "6a0n",                           /* / */
    "0g0A7A7M0M0g",                   /* 0 */
    "1c4a4m 1m7m",                    /* 1 */
    "0c1A7A7F3i0m7m",                 /* 2 */
    "0b1A7A7G3g7G7M1M0l",             /* 3 */
    "5m5a0j7j",                       /* 4 */
    "6a1a0g2E7F7M1M0l",               /* 5 */
    "6a0A0h0M7M7F1F0h",               /* 6 */
    "0a7a2m",                         /* 7 */
    "3f7F7M0M0F4f6F7A0A1F3f",         /* 8 */
    "1m7M7f7A0A0H6H7f",               /* 9 */
    "0e0f 0l0m",                      /* : */
    "1e1f 1l1m0o",                    /* ; */
    "7d0h7l",                         /* < */
    "0f7f 0j7j",                      /* = */
    "0d7h0l",                         /* > */
    "0b1A6A6E3G3i 3l3m",              /* ? */
    "7f3E2K6K7f7k9K9B0B0O7o",         /* @ */
    "0m4a8m 1j7j",                    /* A */
    "0g4g7G7A4a0a0m4m8M8G4g",         /* B */
    "8c7A0A0M7M8k",                   /* C */
    "0a0m3m8M8A3a0a",                 /* D */
    "7a0a0m7m 0g6g",                  /* E */
    "7a0a0m 0g6g",                    /* F */
    "8c7A0A0M8M8h5h",                 /* G */
    "0a0m 8a8m 0g8g",                 /* H */
    "0a4a 2a2m 0m4m",                 /* I */
    "5a5j5M1M0l",                     /* J */
    "0a0m 7a0h 3f8m",                 /* K */
    "0a0m7m",                         /* L */
    "0m0a4j5j9a9m",                   /* M */
    "0m0a8m8a",                       /* N */
    "0g0A9A9M0M0g",                   /* O */
    "0m0a3a7A7H3h0h",                 /* P */
    "0g0A9A9M0M0g 5j9n",              /* Q */
    "0m0a3a7A7G3g0g 4g8m",            /* R */
    "7c6A0A0F7H7M1M0k",               /* S */
    "0a8a 4a4m",                      /* T */
    "0a0i0M8M8i8a",                   /* U */
    "0a4m8a",                         /* V */
    "0a2m4e5e7m9a",                   /* W */
    "0a8m 8a0m",                      /* X */
    "0a4h8a 4h4m",                    /* Y */
    "0a8a0m8m",                       /* Z */
    "3a0a0p3p",                       /* [ */
    "0a6n",                           /* backslash */
    "0a3a3p0p",                       /* ] */
    "0e3a6e",                         /* ^ */
    "0o8o",                           /* _ */
    "0a2c",                           /* ` */
    "1f2E6E6h6m 6i0H0M5M6k",          /* a */
    "0a0m 0h1E7E7M1M0j",              /* b */
    "6f5E0E0M5M6l",                   /* c */
    "7a7m 7h6E0E0M6M7j",              /* d */
    "0i7i7E0E0M5M6l",                 /* e */
    "5a2A2d2m 0e5e",                  /* f */
    "7e7m7Q2Q1p 7h6E0E0M6M7j",        /* g */
    "0a0m 0h1E6E6h6m",                /* h */
    "0e0m 0a0b",                      /* i */
    "2e2n2Q0q 2a2b",                  /* j */
    "0a0m 6e0j 2i6m",                 /* k */
    "0a0k0M2m",                       /* l */
    "0e0m 0g1E4E4g4m 4g5E9E9g9m",     /* m */
    "0e0m 0h1E6E6h6m",                /* n */
    "0i0E7E7M0M0i",                   /* o */
    "0e0q 0h1E7E7M1M0j",              /* p */
    "7e7q 7h6E0E0M6M7j",              /* q */
    "0e0m 0h1E4e",                    /* r */
    "6f5E0E0H6J6M1M0l",               /* s */
    "2b2k2M5m 0e5e",                  /* t */
    "0e0j0M5M6j 6e6m",                /* u */
    "0e3m6e",                         /* v */
    "0e2m4g5g7m9e",                   /* w */
    "0e6m 6e0m",                      /* x */
    "0e3m 6e3m2Q0q",                  /* y */
    "0e6e0m6m",                       /* z */
    "4a2A2H0h2H2P4p",                 /* { */
    "0a0p",                           /* | */
    "0a2A2H4h2H2P0p",                 /* } */
    "0i2F5K7h",                       /* ~ */
};

const char *tsr_next_glyph(const char **text)
{
    const char *start = (*text)++;
    const uint8_t first = (uint8_t)*start;
    if (first >= ' ' && first <= '~')
        return ascii[first - ' '];
    if (first == '\t' || first == '\r')
        return ascii[0];
    while (first >= 0xc0 && ((uint8_t) * *text & 0xc0) == 0x80)
        ++*text;
    return strncmp(start, "\xc2\xb0", 2) == 0 ? "0c0A4A4E0E0c" : "0c6c6m0m0c";
}
