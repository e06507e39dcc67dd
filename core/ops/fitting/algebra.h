/* Small linear algebra. Matrices are stored by rows, and a 3x3 result may be an operand too. */
#ifndef TARSIER_CORE_OPS_FITTING_ALGEBRA_H
#define TARSIER_CORE_OPS_FITTING_ALGEBRA_H

#include <math.h>
#include <tarsier/points.h>

static inline tsr_vector3 tsr_add3(tsr_vector3 a, tsr_vector3 b)
{
    return (tsr_vector3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline tsr_vector3 tsr_subtract3(tsr_vector3 a, tsr_vector3 b)
{
    return (tsr_vector3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline tsr_vector3 tsr_scale3(tsr_vector3 a, double factor)
{
    return (tsr_vector3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double tsr_dot3(tsr_vector3 a, tsr_vector3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tsr_vector3 tsr_cross3(tsr_vector3 a, tsr_vector3 b)
{
    return (tsr_vector3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double tsr_length3(tsr_vector3 a)
{
    return sqrt(tsr_dot3(a, a));
}

static inline tsr_vector3 tsr_row3(const double m[9], int32_t row)
{
    return (tsr_vector3){m[3 * row], m[3 * row + 1], m[3 * row + 2]};
}

static inline tsr_vector3 tsr_column3(const double m[9], int32_t column)
{
    return (tsr_vector3){m[column], m[3 + column], m[6 + column]};
}

/* m v */
static inline tsr_vector3 tsr_apply3(const double m[9], tsr_vector3 v)
{
    return (tsr_vector3){tsr_dot3(tsr_row3(m, 0), v), tsr_dot3(tsr_row3(m, 1), v),
                         tsr_dot3(tsr_row3(m, 2), v)};
}

/* m' v */
static inline tsr_vector3 tsr_apply_transposed3(const double m[9], tsr_vector3 v)
{
    return (tsr_vector3){tsr_dot3(tsr_column3(m, 0), v), tsr_dot3(tsr_column3(m, 1), v),
                         tsr_dot3(tsr_column3(m, 2), v)};
}

static inline tsr_vector3 tsr_apply_pose(const tsr_pose *pose, tsr_vector3 point)
{
    return tsr_add3(tsr_apply3(pose->rotation, point), pose->translation);
}

/* Of length 1. Zero stays zero. */
tsr_vector3 tsr_unit3(tsr_vector3 a);

/* Some vector of length 1 at right angles to `a`. */
tsr_vector3 tsr_perpendicular3(tsr_vector3 a);

void tsr_from_columns3(tsr_vector3 a, tsr_vector3 b, tsr_vector3 c, double m[9]);
void tsr_multiply3(const double a[9], const double b[9], double product[9]);
void tsr_transpose3(const double m[9], double transposed[9]);
double tsr_determinant3(const double m[9]);

/* False if there is no finite inverse. */
bool tsr_invert3(const double m[9], double inverse[9]);

/* The unit v with m v = 0, for a matrix of rank 2. Zero for a lower rank. */
tsr_vector3 tsr_null_vector3(const double m[9]);

/* m += a b' */
void tsr_add_outer3(double m[9], tsr_vector3 a, tsr_vector3 b);

/* m = u diag(values) v', where u and v are rotations. The values fall in magnitude, and the last
 * has the sign of the determinant. */
void tsr_svd3(const double m[9], double u[9], double values[3], double v[9]);

void tsr_nearest_rotation(const double m[9], double rotation[9]);

/* A rotation vector is the axis times the angle in radians. */
void tsr_rotation_from_vector(tsr_vector3 vector, double rotation[9]);
tsr_vector3 tsr_rotation_to_vector(const double rotation[9]);

/* Replaces the lower triangle of a symmetric n x n matrix, which is all that is read, by its
 * Cholesky factor. False unless the matrix is positive definite by more than rounding. */
bool tsr_cholesky(double *matrix, int32_t n);

/* Replaces b by the x of matrix x = b, given the factor. */
void tsr_cholesky_solve(const double *factor, int32_t n, double *b);

/* The eigenvalues of a symmetric n x n matrix, rising, and its unit eigenvectors as the rows of
 * `vectors`. All of the matrix is read, and destroyed. */
void tsr_symmetric_eigen(double *matrix, int32_t n, double *values, double *vectors);

#endif
