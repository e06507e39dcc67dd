#include "tests/bench/acl/acl.hpp"

#include <arm_compute/runtime/NEON/functions/NECannyEdge.h>

namespace acl::canny
{

bool mostly_beside(const cv::Mat &edges, const cv::Mat &others)
{
    cv::Mat near;
    cv::dilate(others, near, {});
    const double count = cv::countNonZero(edges);
    return count == 0 || is_enough(cv::countNonZero(edges & near) / count, 0.9);
}

// The two thin ridges of equal strength differently, so 90% of each side's edge pixels must be on
// or beside one of the other's.
Work prepare(const bench &ours)
{
    auto call = Call<NECannyEdge>::create(ours, [](auto &self) {
        self.function.configure(&self.input, self.outputs, 150, 50, 3, 1, border);
    });
    return {[=] { call->function.run(); },
            [=, &ours] {
                const cv::Mat edges = as_mat(ours.outputs[0]);
                const cv::Mat theirs = view(call->outputs[0], ours.outputs[0]);
                return mostly_beside(edges, theirs) && mostly_beside(theirs, edges);
            }};
}
ACL_PEER("canny-l1", prepare);

} // namespace acl::canny
