#include "tests/bench/acl/acl.hpp"

#include <arm_compute/runtime/NEON/functions/NECannyEdge.h>

namespace acl::canny
{

bool mostly_beside(const cv::Mat &checked, const cv::Mat &reference)
{
    cv::Mat near;
    cv::dilate(reference, near, {});
    const double count = cv::countNonZero(checked);
    return count == 0 || is_enough(cv::countNonZero(checked & near) / count, 0.9);
}

// Leaves out the edge pixels that are exactly as strong as a neighbour.
cv::Mat without_ties(const cv::Mat &edges, const cv::Mat &source)
{
    cv::Mat dx, dy, padded, kept = edges.clone();
    cv::spatialGradient(source, dx, dy, 3, cv::BORDER_REPLICATE);
    const cv::Mat strength = cv::abs(dx) + cv::abs(dy);
    cv::copyMakeBorder(strength, padded, 1, 1, 1, 1, cv::BORDER_CONSTANT);
    for (int i = 0; i < 9; i++) {
        if (i != 4)
            kept.setTo(0, strength == padded(cv::Rect({i % 3, i / 3}, source.size())));
    }
    return kept;
}

// Of a ridge of two equal pixels, which drawn pictures are full of, Tarsier keeps one and ACL none.
// Apart from those, 90% of each side's edge pixels must be on or beside one of the other's.
Work prepare(const bench &ours)
{
    auto call = Call<NECannyEdge>::create(ours, [](auto &self) {
        self.function.configure(&self.input, self.outputs, 150, 50, 3, 1, border);
    });
    return {[=] { call->function.run(); },
            [=, &ours] {
                const cv::Mat edges = as_mat(ours.outputs[0]);
                const cv::Mat theirs = view(call->outputs[0], ours.outputs[0]);
                return mostly_beside(theirs, edges) &&
                       mostly_beside(without_ties(edges, as_mat(ours.input)), theirs);
            }};
}
ACL_PEER("canny-l1", prepare);

} // namespace acl::canny
