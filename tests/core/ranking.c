#include "core/base/ranking.h"

#include "tests/support/test.h"

static void yields_every_entry_strongest_first_and_ties_by_place(void **state)
{
    (void)state;
    enum {
        MOST = 70
    };
    random_state random = {1};
    for (uint32_t count = 0; count <= MOST; count++) {
        uint64_t keys[MOST];
        uint32_t strengths[MOST];
        for (uint32_t place = 0; place < count; place++) {
            strengths[place] = (uint32_t)random_between(&random, 0, 9);
            keys[place] = tsr_rank_key(strengths[place], place);
        }
        tsr_ranking ranking = tsr_rank(keys, count);
        for (uint32_t strength = 10; strength-- > 0;) {
            for (uint32_t place = 0; place < count; place++) {
                if (strengths[place] != strength)
                    continue;
                const uint64_t key = tsr_take_strongest(&ranking);
                assert_int_equal(tsr_key_strength(key), strength);
                assert_int_equal(tsr_key_place(key), place);
            }
        }
        assert_int_equal(ranking.count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(yields_every_entry_strongest_first_and_ties_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
