#include "tests/bench/acl/acl.hpp"

#include <arm_compute/runtime/NEON/functions/NEBox3x3.h>
#include <arm_compute/runtime/NEON/functions/NEConvolution.h>
#include <arm_compute/runtime/NEON/functions/NEGaussian3x3.h>
#include <arm_compute/runtime/NEON/functions/NEGaussian5x5.h>

// ACL rounds down where Tarsier rounds to nearest, so pixels may differ by 1.
namespace acl::blur
{

template <typename Function> Work fixed(const bench &ours)
{
    return filter<Function>(
        ours, 1, [](auto &call) { call.function.configure(&call.input, call.outputs, border); });
}

constexpr Prepare box_3 = fixed<NEBox3x3>;
constexpr Prepare gaussian_3 = fixed<NEGaussian3x3>;
constexpr Prepare gaussian_5 = fixed<NEGaussian5x5>;
ACL_PEER("box-3", box_3);
ACL_PEER("gaussian-3", gaussian_3);
ACL_PEER("gaussian-5", gaussian_5);

// ACL has no Gaussian of this size, but finds that the matrix is separable.
Work gaussian_7(const bench &ours)
{
    constexpr int16_t weights[7] = {2, 7, 14, 18, 14, 7, 2};
    int16_t matrix[7 * 7];
    for (int i = 0; i < 7 * 7; i++)
        matrix[i] = static_cast<int16_t>(weights[i / 7] * weights[i % 7]);
    return filter<NEConvolution7x7>(ours, 1, [&](auto &call) {
        call.function.configure(&call.input, call.outputs, matrix, 64 * 64, border);
    });
}
ACL_PEER("gaussian-7", gaussian_7);

} // namespace acl::blur
