#include "tests/bench/acl/acl.hpp"

#include <arm_compute/runtime/NEON/functions/NEGaussianPyramid.h>
#include <arm_compute/runtime/Pyramid.h>

namespace acl::pyramid
{

// ACL's call also copies the input into the first level. It rounds down, and along a side of even
// length it keeps the odd pixels where Tarsier keeps the even ones, which mirroring makes up for.
Work prepare(const bench &ours)
{
    const cv::Mat source = as_mat(ours.input);
    auto levels = std::make_shared<Pyramid>();
    levels->init(PyramidInfo(2, SCALE_PYRAMID_HALF, static_cast<size_t>(source.cols),
                             static_cast<size_t>(source.rows), Format::U8));
    auto call = Call<NEGaussianPyramidHalf>::create(
        ours, [&](auto &self) { self.function.configure(&self.input, levels.get(), border, 0); });
    levels->allocate();
    cv::flip(source, view(call->input, ours.input), -1);
    return {[=] { call->function.run(); },
            [=, &ours] {
                cv::Mat theirs;
                cv::flip(view(*levels->get_pyramid_level(1), ours.outputs[0]), theirs, -1);
                return largest_difference(as_mat(ours.outputs[0]), theirs) <= 1;
            }};
}
ACL_PEER("pyramid", prepare);

} // namespace acl::pyramid
