#include "tests/bench/qemu/cache.h"
#include "tests/support/test.h"

static const uint64_t kb = 1024;

static void check_two_sweeps(uint64_t bytes, uint64_t missed_l1, uint64_t missed_l2)
{
    cache_model cache = {0};
    for (uint64_t at = 0; at < 2 * bytes; at += 16)
        cache_access(&cache, at % bytes, 16);
    assert_int_equal(cache.missed_l1, missed_l1);
    assert_int_equal(cache.missed_l2, missed_l2);
}

static void what_fits_a_level_misses_it_once(void **state)
{
    (void)state;
    check_two_sweeps(32 * kb, 32 * kb, 32 * kb);
    check_two_sweeps(40 * kb, 80 * kb, 40 * kb);
    check_two_sweeps(512 * kb, 1024 * kb, 512 * kb);
    check_two_sweeps(544 * kb, 1088 * kb, 1088 * kb);
}

static void a_full_set_drops_the_line_used_longest_ago(void **state)
{
    (void)state;
    cache_model cache = {0};
    const uint64_t rows[] = {0, 1, 2, 3, 0, 4, 0, 1}; /* 4 takes the place of 1 */
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        cache_access(&cache, rows[i] * 8 * kb, 1);
    assert_int_equal(cache.missed_l1, 6 * CACHE_LINE_BYTES);
    assert_int_equal(cache.missed_l2, 5 * CACHE_LINE_BYTES);
}

static void an_access_across_two_lines_fetches_both(void **state)
{
    (void)state;
    cache_model cache = {0};
    cache_access(&cache, CACHE_LINE_BYTES - 1, 2);
    assert_int_equal(cache.missed_l2, 2 * CACHE_LINE_BYTES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_fits_a_level_misses_it_once),
                                       cmocka_unit_test(a_full_set_drops_the_line_used_longest_ago),
                                       cmocka_unit_test(an_access_across_two_lines_fetches_both)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
