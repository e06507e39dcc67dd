#include "tests/bench/acl/acl.hpp"

#include <arm_compute/runtime/NEON/functions/NEColorConvert.h>

namespace acl::convert
{

// ACL weighs the channels as BT.709 does and Tarsier as BT.601, so its result is held to that
// formula, within 1.
Work prepare(const bench &ours)
{
    auto call = Call<NEColorConvert>::create(
        ours, [](auto &self) { self.function.configure(&self.input, self.outputs); });
    return {[=] { call->function.run(); },
            [=, &ours] {
                cv::Mat expected;
                cv::transform(as_mat(ours.input), expected, cv::Matx13f(0.2126f, 0.7152f, 0.0722f));
                return largest_difference(expected, view(call->outputs[0], ours.outputs[0])) <= 1;
            }};
}
ACL_PEER("convert-rgb-gray", prepare);

} // namespace acl::convert
