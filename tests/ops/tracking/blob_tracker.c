#include "tests/support/test.h"

#include <math.h>

enum {
    MOST = 8
};

typedef struct rig {
    tsr_context *context;
    tsr_blob_tracker *tracker;
    tsr_blob_tracker_params params;
    tsr_blob_track tracks[MOST];
    tsr_count count;
} rig;

static rig rig_create(tsr_context *context)
{
    rig made = {context, .params = TSR_BLOB_TRACKER_DEFAULTS};
    assert_ok(context, tsr_blob_tracker_create(context, MOST, &made.tracker));
    return made;
}

static tsr_blob at(int32_t x, int32_t y)
{
    return (tsr_blob){.box = {x, y, x + 20, y + 40}};
}

static void show(rig *on, const tsr_blob *blobs, size_t count)
{
    assert_ok(on->context, tsr_blob_tracker_update(on->context, on->tracker, blobs, count,
                                                   &on->params, on->tracks, MOST, &on->count));
}

static void ids_last_in_any_order_with_their_velocities(void **state)
{
    rig on = rig_create(*state);
    const size_t calls = heap_calls();
    for (int32_t i = 0; i < 20; i++) {
        tsr_blob blobs[2];
        blobs[i % 2] = at(3 * i, 10);
        blobs[1 - i % 2] = at(200, 300 - 5 * i);
        show(&on, blobs, 2);
        assert_int_equal(on.count.stored, 2);
        assert_true(on.tracks[0].id == 1 && on.tracks[0].blob == i % 2 && on.tracks[1].id == 2);
        assert_true(on.tracks[0].x == (float)(3 * i) + 9.5f && on.tracks[0].age == (uint32_t)i);
    }
    assert_int_equal(heap_calls(), calls);
    assert_true(fabsf(on.tracks[0].velocity_x - 3) + fabsf(on.tracks[0].velocity_y) < 0.01f);
    assert_true(fabsf(on.tracks[1].velocity_y + 5) < 0.01f);
    assert_true(on.tracks[1].previous_y == on.tracks[1].y + 5);
    tsr_blob_tracker_destroy(on.tracker);
}

static void an_id_survives_max_missed_frames_and_no_more(void **state)
{
    rig on = rig_create(*state);
    on.params.max_missed = 4;
    for (int32_t gap = 4; gap <= 5; gap++) {
        tsr_blob_tracker_reset(on.tracker);
        for (int32_t i = 0; i <= 10 + gap; i++) {
            const tsr_blob blob = at(15 * i, 0);
            show(&on, &blob, i < 10 || i == 10 + gap);
            if (i == 13)
                assert_true(on.tracks[0].missed == 4 && on.tracks[0].blob == -1);
        }
        assert_int_equal(on.count.stored, 1);
        assert_int_equal(on.tracks[0].id, gap - 3);
    }
    tsr_blob_tracker_destroy(on.tracker);
}

/* It has coasted so far that the two costs lie on either side of what a key can hold. */
static void a_long_lost_track_takes_the_nearer_blob(void **state)
{
    rig on = rig_create(*state);
    on.params.min_frames = 1;
    on.params.max_missed = UINT16_MAX;
    on.params.max_distance = 1e9f;
    for (int32_t x = 0; x <= 1000; x += 1000)
        show(&on, &(tsr_blob){.box = {x, 0, x + 1, 1}}, 1);
    for (int32_t i = 0; i < 5270; i++)
        show(&on, NULL, 0);
    const tsr_blob blobs[] = {{.box = {0, 0, 1, 1}}, {.box = {60000, 0, 60001, 1}}};
    show(&on, blobs, 2);
    assert_true(on.tracks[0].id == 1 && on.tracks[0].blob == 1);
    tsr_blob_tracker_destroy(on.tracker);
}

static void a_flicker_gets_no_id(void **state)
{
    rig on = rig_create(*state);
    on.params.min_frames = 3;
    const tsr_blob blob = at(5, 5);
    for (int32_t i = 0; i < 6; i++) {
        show(&on, &blob, i != 2);
        assert_int_equal(on.count.stored, i == 5);
    }
    assert_int_equal(on.tracks[0].id, 1);
    tsr_blob_tracker_destroy(on.tracker);
}

static void a_piece_gets_an_id_only_if_it_stays_apart(void **state)
{
    const tsr_blob whole = at(5, 5), parts[] = {{.box = {5, 5, 25, 33}}, {.box = {8, 36, 22, 45}}};
    rig on = rig_create(*state);
    for (on.params.min_frames = 1; on.params.min_frames <= 3; on.params.min_frames += 2) {
        tsr_blob_tracker_reset(on.tracker);
        for (int32_t i = 0; i < 10; i++)
            show(&on, &whole, 1);
        for (int32_t i = 1; i <= 6; i++) {
            show(&on, parts, 2);
            assert_int_equal(on.count.stored, on.params.min_frames == 1 || i == 6 ? 2 : 1);
            assert_int_equal(on.tracks[0].box.y1, i < 6 ? 45 : 33);
        }
    }
    tsr_blob_tracker_destroy(on.tracker);
}

/* While they are one blob, a scrap lies beside it. */
static void two_that_cross_keep_their_ids(void **state)
{
    rig on = rig_create(*state);
    int32_t hidden = 0;
    for (int32_t i = 0; i < 40; i++) {
        const int32_t a = 4 * i, b = 160 - 4 * i, left = a < b ? a : b, right = a + b - left;
        tsr_blob blobs[] = {at(a, 50), at(b, 54)};
        if (right - left <= 20) {
            blobs[0].box = (tsr_window){left, 50, right + 20, 94};
            blobs[1].box = (tsr_window){85, 100, 91, 106};
        }
        show(&on, blobs, 2);
        hidden += on.tracks[0].is_hidden + on.tracks[1].is_hidden;
        assert_true(on.tracks[0].id == 1 && fabsf(on.tracks[0].x - (float)a - 9.5f) < 2);
        assert_true(on.tracks[1].id == 2 && fabsf(on.tracks[1].x - (float)b - 9.5f) < 2);
    }
    assert_int_equal(hidden, 5);
    tsr_blob_tracker_destroy(on.tracker);
}

static void blobs_that_are_there_displace_missed_ones(void **state)
{
    rig on = rig_create(*state);
    for (int32_t frame = 0; frame < 2; frame++) {
        tsr_blob blobs[MOST + 3];
        for (int32_t i = 0; i < MOST + 3; i++)
            blobs[i] = at(100 * i, 500 * frame);
        show(&on, blobs, MOST + 3);
        assert_int_equal(on.count.stored, MOST);
        for (int32_t i = 0; i < MOST; i++)
            assert_true(on.tracks[i].blob == i &&
                        on.tracks[i].id == (uint64_t)(frame * MOST + i + 1));
    }
    assert_refused(on.context,
                   tsr_blob_tracker_update(on.context, on.tracker, &(tsr_blob){0}, 1, NULL,
                                           on.tracks, MOST, &on.count),
                   "blob 0 is empty");
    assert_ok(on.context, tsr_blob_tracker_update(on.context, on.tracker, NULL, 0, NULL, on.tracks,
                                                  1, &on.count));
    assert_true(on.count.stored == 1 && on.count.more && on.tracks[0].missed == 1);
    tsr_blob_tracker_destroy(on.tracker);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_last_in_any_order_with_their_velocities),
        cmocka_unit_test(an_id_survives_max_missed_frames_and_no_more),
        cmocka_unit_test(a_long_lost_track_takes_the_nearer_blob),
        cmocka_unit_test(a_flicker_gets_no_id),
        cmocka_unit_test(a_piece_gets_an_id_only_if_it_stays_apart),
        cmocka_unit_test(two_that_cross_keep_their_ids),
        cmocka_unit_test(blobs_that_are_there_displace_missed_ones),
    };
    return run_on_every_backend(tests);
}
