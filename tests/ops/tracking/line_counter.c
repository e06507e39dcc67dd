#include "tests/support/contexts.h"

#include <math.h>

typedef struct rig {
    tsr_context *context;
    tsr_line_counter *counter;
    const tsr_crossing_totals *totals;
    tsr_crossing crossings[2];
} rig;

static rig rig_create(tsr_context *context, tsr_position start, tsr_position end)
{
    rig made = {.context = context};
    assert_ok(context, tsr_line_counter_create(context, start, end, &made.counter));
    made.totals = tsr_line_counter_totals(made.counter);
    return made;
}

static rig upright_rig(tsr_context *context)
{
    return rig_create(context, (tsr_position){100, 0}, (tsr_position){100, 200});
}

static tsr_count show(rig *on, const tsr_blob_track *tracks, size_t track_count)
{
    tsr_count count;
    assert_ok(on->context, tsr_line_counter_update(on->context, on->counter, tracks, track_count,
                                                   NULL, on->crossings, 2, &count));
    return count;
}

static size_t step(rig *on, float x, float y)
{
    return show(on, &(tsr_blob_track){.id = 7, .x = x, .y = y}, 1).stored;
}

static void directions_are_the_pictures_whichever_end_comes_first(void **state)
{
    const tsr_position upright[] = {{80, 0}, {120, 200}}, level[] = {{0, 120}, {200, 80}};
    for (size_t first = 0; first < 2; first++) {
        rig on = rig_create(*state, upright[first], upright[!first]);
        assert_int_equal(step(&on, 50, 100), 0);
        assert_true(step(&on, 150, 100) && on.crossings[0].direction == TSR_DIRECTION_RIGHT);
        assert_true(step(&on, 50, 100) && on.crossings[0].direction == TSR_DIRECTION_LEFT);
        assert_true(step(&on, 150, 100) && on.totals->is_upright);
        assert_true(on.totals->left == 1 && on.totals->right == 2 && on.totals->down == 0);
        tsr_line_counter_destroy(on.counter);

        on = rig_create(*state, level[first], level[!first]);
        assert_int_equal(step(&on, 100, 150), 0);
        assert_true(step(&on, 100, 50) && on.crossings[0].direction == TSR_DIRECTION_UP);
        assert_true(on.totals->up == 1 && on.totals->down == 0 && !on.totals->is_upright);
        assert_true(step(&on, 100, 150) && on.crossings[0].direction == TSR_DIRECTION_DOWN);
        tsr_line_counter_destroy(on.counter);
    }
}

static void one_that_lingers_counts_once_and_one_that_goes_round_never(void **state)
{
    rig on = upright_rig(*state);
    static const float lingering[] = {80, 95, 109, 91, 100, 109};
    for (size_t i = 0; i < COUNT_OF(lingering); i++)
        assert_int_equal(step(&on, lingering[i], 50), 0);
    assert_int_equal(step(&on, 110, 50), 1);
    assert_int_equal(step(&on, 120, 190), 0);
    assert_int_equal(step(&on, 80, 214), 0); /* it meets the line 2 pixels past the end */
    assert_int_equal(step(&on, 120, 182), 1);
    tsr_line_counter_destroy(on.counter);
}

static void a_missed_track_keeps_its_side_and_an_ended_one_does_not(void **state)
{
    rig on = upright_rig(*state);
    step(&on, 50, 50);
    assert_int_equal(show(&on, &(tsr_blob_track){.id = 7, .x = 150, .missed = 1}, 1).stored, 0);
    assert_int_equal(step(&on, 150, 50), 1);
    show(&on, NULL, 0);
    assert_int_equal(step(&on, 50, 50), 0);
    tsr_line_counter_reset(on.counter);
    assert_int_equal(step(&on, 150, 50), 0);
    assert_true(on.totals->right == 0 && on.totals->is_upright);
    tsr_line_counter_destroy(on.counter);
}

static void a_full_list_of_any_ids_counts_in_any_order(void **state)
{
    enum {
        MOST = TSR_MAX_BLOB_TRACKS
    };
    static tsr_blob_track tracks[MOST];
    rig on = upright_rig(*state);
    const size_t calls = heap_calls();
    for (size_t i = 0; i < MOST; i++)
        tracks[i] = (tsr_blob_track){.id = (uint64_t)i << 32, .x = 50, .y = 50};
    show(&on, tracks, MOST);
    for (size_t i = 0; i < MOST; i++)
        tracks[i] = (tsr_blob_track){
            .id = (uint64_t)((5 * i + 9) % MOST) << 32, .x = i % 2 ? 150 : 60, .y = 50};
    const tsr_count count = show(&on, tracks, MOST);
    assert_int_equal(heap_calls(), calls);
    assert_true(count.stored == 2 && count.more && on.totals->right == MOST / 2);
    assert_true(on.crossings[1].track == 3 && on.crossings[1].id == tracks[3].id);
    tsr_line_counter_destroy(on.counter);
}

static void refused_arguments_change_nothing(void **state)
{
    tsr_context *context = *state;
    rig on = upright_rig(context);
    tsr_line_counter *none = on.counter;
    const tsr_position at = {5, 5};
    assert_refused(context, tsr_line_counter_create(context, at, at, &none), "a pixel apart");
    assert_refused(context, tsr_line_counter_create(context, at, (tsr_position){NAN, 0}, &none),
                   "a coordinate");
    assert_null(tsr_line_counter_totals(none));
    tsr_line_counter_reset(none);
    step(&on, 50, 50);
    const tsr_blob_track tracks[] = {{.id = 7, .x = 150}, {.id = 8, .y = INFINITY}};
    tsr_count count;
    assert_refused(context,
                   tsr_line_counter_update(context, on.counter, tracks, 2, NULL, NULL, 0, &count),
                   "track 1 is not finite");
    assert_refused(context,
                   tsr_line_counter_update(context, on.counter, NULL, TSR_MAX_BLOB_TRACKS + 1, NULL,
                                           NULL, 0, &count),
                   "the most is 4096");
    assert_true(step(&on, 150, 50) == 1 && on.totals->right == 1);
    tsr_line_counter_destroy(on.counter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directions_are_the_pictures_whichever_end_comes_first),
        cmocka_unit_test(one_that_lingers_counts_once_and_one_that_goes_round_never),
        cmocka_unit_test(a_missed_track_keeps_its_side_and_an_ended_one_does_not),
        cmocka_unit_test(a_full_list_of_any_ids_counts_in_any_order),
        cmocka_unit_test(refused_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, open_one_context, close_one_context);
}
