#include "tests/bench/acl/acl.hpp"

#include <arm_compute/runtime/Array.h>
#include <arm_compute/runtime/NEON/functions/NEFastCorners.h>
#include <arm_compute/runtime/NEON/functions/NEHarrisCorners.h>

namespace acl::corners
{

// For a function that fills a list. `share` of each side's corners must lie within `distance` of
// one of the other's.
template <typename Function, typename Configure>
Work detector(const bench &ours, size_t capacity, double share, double distance,
              Configure configure)
{
    auto list = std::make_shared<KeyPointArray>(capacity);
    auto call = Call<Function>::create(ours, [&](auto &self) { configure(self, list.get()); });
    return {[=] {
                list->clear();
                call->function.run();
            },
            [=, &ours] {
                auto a = as_points(static_cast<const tsr_corner *>(ours.list), ours.count.stored);
                auto b = as_points(list->buffer(), std::min(list->num_values(), capacity));
                return is_enough(share_found(a, b, distance), share) &&
                       is_enough(share_found(b, a, distance), share);
            }};
}

// ACL takes only an absolute threshold, so it is told the one that Tarsier had to find. Of equal
// corners within the distance, the two keep different ones.
Work harris(const bench &ours)
{
    const float threshold = 0.01f * static_cast<const tsr_corner *>(ours.list)->score;
    return detector<NEHarrisCorners>(ours, 1000, 0.95, 5, [=](auto &call, KeyPointArray *list) {
        call.function.configure(&call.input, threshold, 5, 0.04f, 3, 3, list, border);
    });
}
ACL_PEER("corners-harris", harris);

// Of neighbours with equal scores ACL keeps one, and Tarsier, like OpenCV, none.
Work fast(const bench &ours)
{
    const size_t capacity = as_mat(ours.input).total() / 4;
    return detector<NEFastCorners>(ours, capacity, 0.85, 0, [](auto &call, KeyPointArray *list) {
        call.function.configure(&call.input, 20, true, list, BorderMode::UNDEFINED);
    });
}
ACL_PEER("fast", fast);

} // namespace acl::corners
