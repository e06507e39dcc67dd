/* The numbers that the host prepares for every back end's blurs. */
#include "core/ops/filter/blur_weights.h"
#include "tests/support/test.h"

#include <math.h>

/* The error of the quotient grows with the sum, so both sides of the first and the last step from
 * one mean to the next speak for all. */
static void the_box_divisor_is_exact_at_every_size(void **state)
{
    (void)state;
    for (int32_t area = 1; area <= TSR_MAX_BOX_SIDE * TSR_MAX_BOX_SIDE; area += 2) {
        const tsr_box_divisor divisor = tsr_box_divisor_of(area);
        const int64_t sums[] = {
            0,         area / 2, area / 2 + 1, 254 * area + area / 2, 254 * area + area / 2 + 1,
            255 * area};
        const int64_t means[] = {0, 0, 1, 254, 255, 255};
        for (size_t i = 0; i < COUNT_OF(sums); i++)
            assert_int_equal(
                ((sums[i] + divisor.bias) * divisor.multiplier) >> (31 + divisor.shift), means[i]);
    }
}

/* The expected weights were worked out with 50 digits. */
static void gaussian_weights_are_the_same_on_every_machine(void **state)
{
    static const uint16_t expected[] = {5047, 9374, 7508, 5187, 3091, 1588, 704, 269};
    uint16_t weights[COUNT_OF(expected)];
    (void)state;
    tsr_quantise_gaussian(2.6, 7, weights);
    assert_memory_equal(weights, expected, sizeof expected);
}

static void check_gaussian_weights(double sigma, int32_t radius)
{
    uint16_t weights[TSR_MAX_GAUSSIAN_SIDE / 2 + 1];
    tsr_quantise_gaussian(sigma, radius, weights);
    double total = 0;
    for (int32_t d = -radius; d <= radius; d++)
        total += exp(-d * d / (2 * sigma * sigma));
    int32_t sum = 0;
    double error = 0;
    for (int32_t d = 0; d <= radius; d++) {
        assert_in_range(weights[d], 0, INT16_MAX);
        sum += weights[d];
        error += fabs(weights[d] - (d ? 2 : 1) * exp(-d * d / (2 * sigma * sigma)) / total * 32768);
    }
    assert_true(sum == 32768 || (sum == INT16_MAX && weights[0] == INT16_MAX));
    assert_true(error <= 16);
}

static void gaussian_weights_add_up_to_1_and_err_by_16_units_at_most(void **state)
{
    (void)state;
    for (int32_t radius = 0; radius <= TSR_MAX_GAUSSIAN_SIDE / 2; radius++)
        for (int32_t step = 0; step < 100; step++)
            check_gaussian_weights(0.05 * pow(1.1, step), radius);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_box_divisor_is_exact_at_every_size),
        cmocka_unit_test(gaussian_weights_are_the_same_on_every_machine),
        cmocka_unit_test(gaussian_weights_add_up_to_1_and_err_by_16_units_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
