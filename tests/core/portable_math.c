#include "core/base/portable_math.h"
#include "tests/support/test.h"

#include <float.h>
#include <math.h>

static void assert_close(double ours, double theirs)
{
    if (!(fabs(ours - theirs) <= 4 * DBL_EPSILON * fabs(theirs)))
        fail_msg("%.17g is not %.17g", ours, theirs);
}

static void each_function_agrees_with_the_c_library(void **state)
{
    (void)state;
    for (int32_t i = -2000; i <= 2000; i++) {
        const double small = i * 0.00731, large = small * small * small * 100;
        assert_close(tsr_sin(small), sin(small));
        assert_close(tsr_cos(small), cos(small));
        assert_close(tsr_sin(large), sin(large));
        assert_close(tsr_tan(small), tan(small));
        assert_close(tsr_atan2(small, 3 - i % 7), atan2(small, 3 - i % 7));
        assert_close(tsr_acos(i / 2000.0), acos(i / 2000.0));
        assert_close(tsr_exp(small * 40), exp(small * 40));
        assert_close(tsr_log(fabs(large) + 1e-300), log(fabs(large) + 1e-300));
        assert_close(tsr_log(1 + i / 2001.0), log(1 + i / 2001.0));
    }
}

static void the_ends_of_the_domains_are_defined(void **state)
{
    (void)state;
    assert_true(tsr_acos(1 + DBL_EPSILON) == 0 && tsr_acos(-1.001) == TSR_PI);
    assert_true(tsr_atan2(0, 0) == 0 && tsr_atan2(HUGE_VAL, HUGE_VAL) == TSR_PI / 4);
    assert_true(tsr_exp(-1e9) == 0 && tsr_exp(1e9) == HUGE_VAL && tsr_log(0) == -HUGE_VAL);
    assert_true(isnan(tsr_sin(HUGE_VAL)) && isnan(tsr_log(-1)) && isnan(tsr_acos((double)NAN)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_function_agrees_with_the_c_library),
        cmocka_unit_test(the_ends_of_the_domains_are_defined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
