/* Elementary functions with the same bits on every machine, which a C library's are not. They use
 * only operations that IEEE 754 defines exactly, and are good to a few units in the last place. An
 * argument outside a function's domain gives NaN. */
#ifndef TARSIER_CORE_BASE_PORTABLE_MATH_H
#define TARSIER_CORE_BASE_PORTABLE_MATH_H

#define TSR_PI 3.14159265358979323846

/* Angles are in radians. Past a million they lose accuracy, and past 1e15 they give NaN. */
double tsr_sin(double angle);
double tsr_cos(double angle);
double tsr_tan(double angle);

/* From -pi to pi; 0 for (0, 0). */
double tsr_atan2(double y, double x);

/* A cosine that rounding has put beyond -1 or 1 counts as that. */
double tsr_acos(double cosine);

double tsr_exp(double x);
double tsr_log(double x);

/* Unlike fmin() and fmax(), these are never a call. With a NaN they give `b`. */
static inline double tsr_fmin(double a, double b)
{
    return a < b ? a : b;
}

static inline double tsr_fmax(double a, double b)
{
    return a > b ? a : b;
}

static inline float tsr_fminf(float a, float b)
{
    return a < b ? a : b;
}

static inline float tsr_fmaxf(float a, float b)
{
    return a > b ? a : b;
}

#endif
