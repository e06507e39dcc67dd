#include "tests/bench/acl/acl.hpp"

#include <arm_compute/runtime/Array.h>
#include <arm_compute/runtime/NEON/functions/NEMinMaxLocation.h>

namespace acl::minmax
{

constexpr size_t capacity = 1000;

// The extremes are floats for an image of floats, and else integers.
struct Found {
    float floats[2] = {};
    int32_t integers[2] = {};
    uint32_t totals[2] = {};
    Coordinates2DArray lists[2] = {{capacity}, {capacity}};
};

void *extreme(Found &found, const bench &ours, int side)
{
    return ours.input.format == TSR_F32 ? static_cast<void *>(&found.floats[side])
                                        : &found.integers[side];
}

bool agree(const bench &ours, const Found &theirs)
{
    const auto &extremes = *items_of<tsr_extremes>(ours);
    const auto *totals = items_of<size_t>(ours, 3);
    const auto is_same = [](const tsr_point &a, const Coordinates2D &b) {
        return a.x == b.x && a.y == b.y;
    };
    for (size_t i = 0; ours.call.lists[1].is_used && i < 2; i++) {
        const tsr_point *points = items_of<tsr_point>(ours, 1 + i);
        if (totals[i] != theirs.totals[i] ||
            !std::equal(points, points + stored(ours, 1 + i), theirs.lists[i].buffer(), is_same))
            return false;
    }
    return extremes.min == static_cast<double>(theirs.floats[0]) + theirs.integers[0] &&
           extremes.max == static_cast<double>(theirs.floats[1]) + theirs.integers[1];
}

Work with_locations(const bench &ours)
{
    auto found = std::make_shared<Found>();
    auto call = Call<NEMinMaxLocation>::create(ours, [&](auto &self) {
        self.function.configure(&self.input, extreme(*found, ours, 0), extreme(*found, ours, 1),
                                &found->lists[0], &found->lists[1], &found->totals[0],
                                &found->totals[1]);
    });
    return {[=] { call->function.run(); }, [=, &ours] { return agree(ours, *found); }};
}
ACL_PEER("minmax-locations-*", with_locations);

// The function always makes a second pass for the locations, so this is its first kernel alone.
Work values(const bench &ours)
{
    auto found = std::make_shared<Found>();
    auto call = Call<NEMinMaxKernel>::create(ours, [&](auto &self) {
        self.function.configure(&self.input, extreme(*found, ours, 0), extreme(*found, ours, 1));
    });
    return {[=] {
                call->function.reset();
                NEScheduler::get().schedule(&call->function, Window::DimY);
            },
            [=, &ours] { return agree(ours, *found); }};
}
ACL_PEER("minmax-[usf]*", values);

} // namespace acl::minmax
