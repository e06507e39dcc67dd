#include "tests/bench/acl/acl.hpp"

#include <arm_compute/runtime/NEON/functions/NESobel3x3.h>

namespace acl::sobel
{

Work prepare(const bench &ours)
{
    return filter<NESobel3x3>(ours, 0, [](auto &call) {
        call.function.configure(&call.input, &call.outputs[0], &call.outputs[1], border);
    });
}
ACL_PEER("sobel-3", prepare);

} // namespace acl::sobel
