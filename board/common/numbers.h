/* Numbers in the text of a setting. All give false for text that does not fit. */
#ifndef TARSIER_COMMON_NUMBERS_H
#define TARSIER_COMMON_NUMBERS_H

#include <tarsier/window.h>

/* Finite numbers with exactly these characters between them, so "x" reads "640x480". */
bool parse_numbers(const char *text, const char *separators, double *numbers);

/* The same for up to eight whole numbers. */
bool parse_integers(const char *text, const char *separators, int32_t *integers);

/* The same for "WxH", with each side 1 to 65535. */
bool parse_size_option(const char *text, int32_t *width, int32_t *height);

/* "X,Y,W,H" */
bool parse_window(const char *text, tsr_window *window);

#endif
