/* The five matches leave E = x X + y Y + z Z + W. An essential matrix also meets ten cubic
 * equations, from which x and y are eliminated to leave a polynomial of degree ten in z. */
#include "core/ops/fitting/five_point.h"

#include "core/ops/fitting/algebra.h"
#include "core/ops/fitting/polynomial.h"

enum {
    EQUATIONS = 10,
    MONOMIALS = 20
};

/* A monomial's digits are its powers of x, y and z, so a product's are the sum of its factors'. */
static const int16_t variables[4] = {100, 10, 1, 0};
static const int16_t monomials[MONOMIALS] = {300, 30,  210, 120, 201, 200, 21, 20, 111, 110,
                                             102, 101, 100, 12,  11,  10,  3,  2,  1,   0};

/* Makes a row orthonormal to those before it. False if it depends on them. */
static bool orthonormalize(double rows[9][9], int32_t index)
{
    double *row = rows[index];
    for (int32_t other = 0; other <= index; other++) {
        double product = 0;
        for (int32_t i = 0; i < 9; i++)
            product += row[i] * rows[other][i];
        if (other == index && !(product > 1e-20))
            return false;
        for (int32_t i = 0; i < 9; i++)
            row[i] = other < index ? row[i] - product * rows[other][i] : row[i] / sqrt(product);
    }
    return true;
}

/* The last four rows become X, Y, Z and W. They start as arbitrary numbers, since with unit vectors
 * a motion along an axis would have no part of W. */
static bool find_null_space(const tsr_vector3 from[5], const tsr_vector3 to[5], double rows[9][9])
{
    uint32_t arbitrary = 1;
    for (int32_t row = 0; row < 9; row++) {
        for (int32_t i = 0; i < 9; i++) {
            arbitrary = arbitrary * 75 % 65537;
            rows[row][i] = row < 5 ? 0 : arbitrary / 32768.0 - 1;
        }
        if (row < 5)
            tsr_add_outer3(rows[row], to[row], from[row]);
        if (!orthonormalize(rows, row))
            return false;
    }
    return true;
}

/* 2 E E' E - trace(E E') E = 0 and det E = 0, each a sum over three factors from the basis. */
static void expand_equations(double basis[4][9], double equations[EQUATIONS][MONOMIALS])
{
    for (int32_t pair = 0; pair < 16; pair++) {
        const double *a = basis[pair / 4], *b = basis[pair % 4];
        double left[9];
        tsr_transpose3(b, left);
        tsr_multiply3(a, left, left);
        const double half_trace = (left[0] + left[4] + left[8]) / 2;
        for (int32_t i = 0; i < 9; i += 4)
            left[i] -= half_trace;
        const tsr_vector3 minors = tsr_cross3(tsr_row3(a, 0), tsr_row3(b, 1));
        for (int32_t c = 0; c < 4; c++) {
            int32_t column = 0;
            while (monomials[column] != variables[pair / 4] + variables[pair % 4] + variables[c])
                column++;
            double product[9];
            tsr_multiply3(left, basis[c], product);
            for (int32_t i = 0; i < 9; i++)
                equations[i][column] += product[i];
            equations[9][column] += tsr_dot3(minors, tsr_row3(basis[c], 2));
        }
    }
}

/* Gauss-Jordan elimination of the first ten monomials. */
static bool eliminate(double equations[EQUATIONS][MONOMIALS])
{
    for (int32_t column = 0; column < EQUATIONS; column++) {
        int32_t best = column;
        for (int32_t row = column + 1; row < EQUATIONS; row++)
            if (fabs(equations[row][column]) > fabs(equations[best][column]))
                best = row;
        const double pivot = equations[best][column];
        if (!(fabs(pivot) > 1e-14))
            return false;
        for (int32_t i = column; i < MONOMIALS; i++) {
            const double scaled = equations[best][i] / pivot;
            equations[best][i] = equations[column][i];
            equations[column][i] = scaled;
        }
        for (int32_t row = 0; row < EQUATIONS; row++) {
            const double factor = equations[row][column];
            for (int32_t i = column; row != column && i < MONOMIALS; i++)
                equations[row][i] -= factor * equations[column][i];
        }
    }
    return true;
}

/* Two equations lead with m z and m. The first less z times the second has only the factors of x, y
 * and 1, which are polynomials in z. */
static void cancel_leading(const double *first, const double *second, tsr_polynomial factors[3])
{
    static const int32_t constant_columns[3] = {12, 15, 19};
    for (int32_t k = 0; k < 3; k++) {
        factors[k] = (tsr_polynomial){k < 2 ? 3 : 4, {0}};
        for (int32_t power = 0; power < factors[k].degree; power++) {
            factors[k].terms[power] += first[constant_columns[k] - power];
            factors[k].terms[power + 1] -= second[constant_columns[k] - power];
        }
    }
}

/* The (x, y, 1), at any scale, that the three equations leave at this z. */
static tsr_vector3 solve_at(tsr_polynomial system[3][3], double z)
{
    double m[9];
    for (int32_t i = 0; i < 9; i++)
        m[i] = tsr_evaluate(&system[i / 3][i % 3], z);
    return tsr_null_vector3(m);
}

int32_t tsr_solve_five_points(const tsr_vector3 from[5], const tsr_vector3 to[5],
                              double essentials[10][9])
{
    double rows[9][9], equations[EQUATIONS][MONOMIALS] = {{0}};
    if (!find_null_space(from, to, rows))
        return 0;
    expand_equations(rows + 5, equations);
    if (!eliminate(equations))
        return 0;
    tsr_polynomial system[3][3], determinant = {0};
    for (int32_t i = 0; i < 3; i++)
        cancel_leading(equations[4 + 2 * i], equations[5 + 2 * i], system[i]);
    for (int32_t i = 0; i < 3; i++) {
        const tsr_polynomial *a = system[(i + 1) % 3], *b = system[(i + 2) % 3];
        tsr_polynomial minor = {0};
        tsr_add_product(&minor, 1, &a[0], &b[1]);
        tsr_add_product(&minor, -1, &a[1], &b[0]);
        tsr_add_product(&determinant, 1, &minor, &system[i][2]);
    }
    double roots[TSR_MAX_DEGREE];
    const int32_t count = tsr_real_roots(&determinant, roots);
    for (int32_t k = 0; k < count; k++) {
        const tsr_vector3 v = solve_at(system, roots[k]);
        for (int32_t i = 0; i < 9; i++)
            essentials[k][i] =
                v.x * rows[5][i] + v.y * rows[6][i] + v.z * (roots[k] * rows[7][i] + rows[8][i]);
    }
    return count;
}
