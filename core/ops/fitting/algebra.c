#include "core/ops/fitting/algebra.h"

#include "core/base/portable_math.h"
#include "core/ops/geometry/homography.h"

#include <float.h>
#include <string.h>

/* Jacobi's method converges quadratically, in well under this many sweeps. */
enum {
    MAX_SWEEPS = 30
};

tsr_vector3 tsr_unit3(tsr_vector3 a)
{
    const double length = tsr_length3(a);
    return length > 0 ? tsr_scale3(a, 1 / length) : a;
}

tsr_vector3 tsr_perpendicular3(tsr_vector3 a)
{
    if (fabs(a.x) > fabs(a.z))
        return tsr_unit3((tsr_vector3){-a.y, a.x, 0});
    return a.y == 0 && a.z == 0 ? (tsr_vector3){1, 0, 0} : tsr_unit3((tsr_vector3){0, -a.z, a.y});
}

void tsr_from_columns3(tsr_vector3 a, tsr_vector3 b, tsr_vector3 c, double m[9])
{
    const double rows[9] = {a.x, b.x, c.x, a.y, b.y, c.y, a.z, b.z, c.z};
    memcpy(m, rows, sizeof rows);
}

void tsr_multiply3(const double a[9], const double b[9], double product[9])
{
    double result[9];
    for (int32_t i = 0; i < 9; i++)
        result[i] = tsr_dot3(tsr_row3(a, i / 3), tsr_column3(b, i % 3));
    memcpy(product, result, sizeof result);
}

void tsr_transpose3(const double m[9], double transposed[9])
{
    tsr_from_columns3(tsr_row3(m, 0), tsr_row3(m, 1), tsr_row3(m, 2), transposed);
}

double tsr_determinant3(const double m[9])
{
    return tsr_dot3(tsr_row3(m, 0), tsr_cross3(tsr_row3(m, 1), tsr_row3(m, 2)));
}

bool tsr_invert3(const double m[9], double inverse[9])
{
    double adjugate[9];
    const double determinant = tsr_adjugate(m, adjugate);
    for (int32_t i = 0; i < 9; i++) {
        inverse[i] = adjugate[i] / determinant;
        if (!isfinite(inverse[i]))
            return false;
    }
    return true;
}

tsr_vector3 tsr_null_vector3(const double m[9])
{
    tsr_vector3 longest = {0, 0, 0};
    for (int32_t i = 0; i < 3; i++) {
        const tsr_vector3 normal = tsr_cross3(tsr_row3(m, i), tsr_row3(m, (i + 1) % 3));
        if (tsr_dot3(normal, normal) > tsr_dot3(longest, longest))
            longest = normal;
    }
    return tsr_unit3(longest);
}

void tsr_add_outer3(double m[9], tsr_vector3 a, tsr_vector3 b)
{
    const double left[3] = {a.x, a.y, a.z}, right[3] = {b.x, b.y, b.z};
    for (int32_t i = 0; i < 9; i++)
        m[i] += left[i / 3] * right[i % 3];
}

void tsr_svd3(const double m[9], double u[9], double values[3], double v[9])
{
    double square[9], squared_values[3], vectors[9];
    tsr_transpose3(m, square);
    tsr_multiply3(square, m, square);
    tsr_symmetric_eigen(square, 3, squared_values, vectors);
    const tsr_vector3 v0 = tsr_row3(vectors, 2), v1 = tsr_row3(vectors, 1);
    const tsr_vector3 v2 = tsr_cross3(v0, v1);

    const tsr_vector3 m0 = tsr_apply3(m, v0), m1 = tsr_apply3(m, v1), m2 = tsr_apply3(m, v2);
    const tsr_vector3 u0 = tsr_length3(m0) > 0 ? tsr_unit3(m0) : v0;
    const tsr_vector3 normal = tsr_cross3(u0, m1);
    const bool has_rank_2 = tsr_length3(normal) > 1e-14 * tsr_length3(m0);
    const tsr_vector3 u1 = has_rank_2 ? tsr_unit3(tsr_cross3(normal, u0)) : tsr_perpendicular3(u0);
    const tsr_vector3 u2 = tsr_cross3(u0, u1);
    values[0] = tsr_dot3(u0, m0);
    values[1] = tsr_dot3(u1, m1);
    values[2] = tsr_dot3(u2, m2);
    tsr_from_columns3(u0, u1, u2, u);
    tsr_from_columns3(v0, v1, v2, v);
}

void tsr_nearest_rotation(const double m[9], double rotation[9])
{
    double u[9], values[3], v[9];
    tsr_svd3(m, u, values, v);
    tsr_transpose3(v, v);
    tsr_multiply3(u, v, rotation);
}

void tsr_rotation_from_vector(tsr_vector3 vector, double rotation[9])
{
    /* Through the unit quaternion (w, q), which loses nothing at small angles. */
    const double half = tsr_length3(vector) / 2;
    const double w = tsr_cos(half);
    const tsr_vector3 q = tsr_scale3(tsr_unit3(vector), tsr_sin(half));
    const double diagonal = 1 - 2 * tsr_dot3(q, q);
    const tsr_vector3 s = tsr_scale3(q, 2 * w);
    const double base[9] = {diagonal, -s.z, s.y, s.z, diagonal, -s.x, -s.y, s.x, diagonal};
    memcpy(rotation, base, sizeof base);
    tsr_add_outer3(rotation, tsr_scale3(q, 2), q);
}

tsr_vector3 tsr_rotation_to_vector(const double rotation[9])
{
    /* Each row is the quaternion times one of its own parts. The largest is the most accurate. */
    const double *r = rotation;
    const double products[4][4] = {
        {1 + r[0] + r[4] + r[8], r[7] - r[5], r[2] - r[6], r[3] - r[1]},
        {r[7] - r[5], 1 + r[0] - r[4] - r[8], r[1] + r[3], r[2] + r[6]},
        {r[2] - r[6], r[1] + r[3], 1 - r[0] + r[4] - r[8], r[5] + r[7]},
        {r[3] - r[1], r[2] + r[6], r[5] + r[7], 1 - r[0] - r[4] + r[8]},
    };
    int32_t best = 0;
    for (int32_t i = 1; i < 4; i++)
        if (products[i][i] > products[best][best])
            best = i;
    const double *q = products[best];
    const tsr_vector3 axis = {q[1], q[2], q[3]};
    const double angle = 2 * tsr_atan2(tsr_length3(axis), fabs(q[0]));
    return tsr_scale3(tsr_unit3(axis), q[0] < 0 ? -angle : angle);
}

bool tsr_cholesky(double *matrix, int32_t n)
{
    for (int32_t i = 0; i < n; i++) {
        double *row = matrix + i * n;
        for (int32_t j = 0; j <= i; j++) {
            const double *other = matrix + j * n;
            double rest = row[j];
            for (int32_t k = 0; k < j; k++)
                rest -= row[k] * other[k];
            if (j == i && !(rest > 16 * DBL_EPSILON * row[i]))
                return false;
            row[j] = j == i ? sqrt(rest) : rest / other[j];
        }
    }
    return true;
}

void tsr_cholesky_solve(const double *factor, int32_t n, double *b)
{
    for (int32_t i = 0; i < n; i++) {
        for (int32_t k = 0; k < i; k++)
            b[i] -= factor[i * n + k] * b[k];
        b[i] /= factor[i * n + i];
    }
    for (int32_t i = n - 1; i >= 0; i--) {
        for (int32_t k = i + 1; k < n; k++)
            b[i] -= factor[k * n + i] * b[k];
        b[i] /= factor[i * n + i];
    }
}

static void rotate_pairs(double *a, double *b, int32_t n, int32_t step, double cosine, double sine)
{
    for (int32_t k = 0; k < n * step; k += step) {
        const double first = a[k];
        a[k] = cosine * first - sine * b[k];
        b[k] = sine * first + cosine * b[k];
    }
}

/* One Jacobi rotation, which makes the entry (p, q) zero. False if it is negligible already. */
static bool annihilate(double *matrix, int32_t n, int32_t p, int32_t q, double *vectors)
{
    const double entry = matrix[p * n + q], pp = matrix[p * n + p], qq = matrix[q * n + q];
    if (!(fabs(entry) > DBL_EPSILON / 4 * (fabs(pp) + fabs(qq))))
        return false;
    const double theta = (qq - pp) / (2 * entry);
    const double tangent = (theta < 0 ? -1 : 1) / (fabs(theta) + sqrt(theta * theta + 1));
    const double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
    rotate_pairs(matrix + p * n, matrix + q * n, n, 1, cosine, sine);
    rotate_pairs(matrix + p, matrix + q, n, n, cosine, sine);
    rotate_pairs(vectors + p * n, vectors + q * n, n, 1, cosine, sine);
    matrix[p * n + q] = matrix[q * n + p] = 0;
    return true;
}

void tsr_symmetric_eigen(double *matrix, int32_t n, double *values, double *vectors)
{
    for (int32_t i = 0; i < n * n; i++)
        vectors[i] = i % (n + 1) == 0;
    bool has_changed = true;
    for (int32_t sweep = 0; sweep < MAX_SWEEPS && has_changed; sweep++) {
        has_changed = false;
        for (int32_t p = 0; p < n; p++)
            for (int32_t q = p + 1; q < n; q++)
                has_changed |= annihilate(matrix, n, p, q, vectors);
    }
    for (int32_t i = 0; i < n; i++) {
        const double value = matrix[i * n + i];
        int32_t place = i;
        for (; place > 0 && values[place - 1] > value; place--) {
            values[place] = values[place - 1];
            /* A quarter turn swaps two vectors, but for a sign. */
            rotate_pairs(vectors + (place - 1) * n, vectors + place * n, n, 1, 0, 1);
        }
        values[place] = value;
    }
}
