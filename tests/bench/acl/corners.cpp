#include "tests/bench/acl/acl.hpp"

#include <arm_compute/runtime/Array.h>
#include <arm_compute/runtime/NEON/functions/NEFastCorners.h>
#include <arm_compute/runtime/NEON/functions/NEHarrisCorners.h>

namespace acl::corners
{

using Points = std::vector<cv::Point2f>;
using Comparison = std::function<bool(const Points &our_corners, const Points &theirs)>;

// For a function that fills a list.
template <typename Function, typename Configure>
Work detector(const bench &ours, size_t capacity, const Comparison &agree, Configure configure)
{
    auto list = std::make_shared<KeyPointArray>(capacity);
    auto call = Call<Function>::create(ours, [&](auto &self) { configure(self, list.get()); });
    return {[=] {
                list->clear();
                call->function.run();
            },
            [=, &ours] {
                auto a = as_points(items_of<tsr_corner>(ours), stored(ours));
                auto b = as_points(list->buffer(), std::min(list->num_values(), capacity));
                return agree(a, b);
            }};
}

// ACL takes only an absolute threshold, so it is told the one that Tarsier had to find. Of equal
// corners within the distance, the two keep different ones.
Work harris(const bench &ours)
{
    const float threshold = 0.01f * items_of<tsr_corner>(ours)->score;
    const auto agree = [](const Points &a, const Points &b) {
        return is_enough(share_found(a, b, 5), 0.95) && is_enough(share_found(b, a, 5), 0.95);
    };
    return detector<NEHarrisCorners>(ours, 1000, agree, [=](auto &call, KeyPointArray *list) {
        call.function.configure(&call.input, threshold, 5, 0.04f, 3, 3, list, border);
    });
}
ACL_PEER("corners-harris", harris);

// Like share_found(), for lists too long to compare pair by pair.
double share_among(const Points &wanted, const Points &found, cv::Size size)
{
    cv::Mat1b marks(size, 0);
    for (const cv::Point2f &point : found)
        marks(cv::Point(point)) = 1;
    double hits = 0;
    for (const cv::Point2f &point : wanted)
        hits += marks(cv::Point(point));
    return wanted.empty() ? 1 : hits / static_cast<double>(wanted.size());
}

// Of neighbours with equal scores ACL keeps one, and Tarsier, like OpenCV, none. So
// Tarsier's corners must be among ACL's, and those among the corners before suppression.
Work fast(const bench &ours)
{
    const size_t capacity = as_mat(ours.input).total() / 4;
    const auto agree = [&ours](const Points &a, const Points &b) {
        std::vector<cv::KeyPoint> candidates;
        cv::FAST(as_mat(ours.input), candidates, 20, false);
        Points all;
        cv::KeyPoint::convert(candidates, all);
        const cv::Size size(ours.input.width, ours.input.height);
        return is_enough(share_among(a, b, size), 0.85) &&
               is_enough(share_among(b, all, size), 0.85);
    };
    return detector<NEFastCorners>(ours, capacity, agree, [](auto &call, KeyPointArray *list) {
        call.function.configure(&call.input, 20, true, list, BorderMode::UNDEFINED);
    });
}
ACL_PEER("fast", fast);

} // namespace acl::corners
