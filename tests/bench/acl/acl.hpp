// Between Tarsier's images and those of Arm Compute Library (ACL). It needs padding around its own,
// so the input is copied into one before anything is counted.
#ifndef TESTS_BENCH_ACL_ACL_HPP
#define TESTS_BENCH_ACL_ACL_HPP

#include <arm_compute/runtime/NEON/NEScheduler.h>
#include <arm_compute/runtime/Tensor.h>
#include <err.h>

#include "tests/bench/peer.hpp"

#define ACL_PEER(pattern, prepare) \
    const bool prepare##_is_registered = register_peer("ACL 20.08", pattern, prepare)

namespace acl
{

using namespace arm_compute;

constexpr BorderMode border = BorderMode::REPLICATE;

constexpr std::pair<tsr_format, Format> formats[] = {{TSR_GRAY8, Format::U8},
                                                     {TSR_S16, Format::S16},
                                                     {TSR_F32, Format::F32},
                                                     {TSR_RGB, Format::RGB888}};

// A view of the pixels of a tensor that has the format of `model`.
inline cv::Mat view(const ITensor &tensor, const tsr_image &model)
{
    const ITensorInfo &info = *tensor.info();
    return {static_cast<int>(info.dimension(1)), static_cast<int>(info.dimension(0)),
            as_mat(model).type(), tensor.ptr_to_element({0, 0}), info.strides_in_bytes()[1]};
}

inline void shape_like(Tensor &tensor, const tsr_image &model)
{
    for (auto [ours, theirs] : formats) {
        if (ours == model.format)
            tensor.allocator()->init(TensorInfo(static_cast<unsigned>(model.width),
                                                static_cast<unsigned>(model.height), theirs));
    }
}

// Whether at least `wanted` of some points have a match; says how many do if not.
inline bool is_enough(double share, double wanted)
{
    if (share < wanted)
        warnx("only %.1f%% of the points match, not %.0f%%", 100 * share, 100 * wanted);
    return share >= wanted;
}

// A function of ACL with tensors for the input and outputs of a case.
template <typename Function> struct Call {
    Function function;
    Tensor input, outputs[2];

    // `configure` gets this call; tensors are allocated afterwards, when their padding is known.
    template <typename Configure>
    static std::shared_ptr<Call> create(const bench &ours, Configure configure)
    {
        Scheduler::set(Scheduler::Type::ST);
        auto call = std::make_shared<Call>();
        shape_like(call->input, ours.input);
        for (int i = 0; i < 2; i++)
            shape_like(call->outputs[i], ours.outputs[i]);
        configure(*call);
        call->input.allocator()->allocate();
        as_mat(ours.input).copyTo(view(call->input, ours.input));
        for (int i = 0; i < 2 && ours.outputs[i].width > 0; i++)
            call->outputs[i].allocator()->allocate();
        return call;
    }
};

// For a function whose outputs may differ from the case's by `tolerance` in any pixel.
template <typename Function, typename Configure>
Work filter(const bench &ours, double tolerance, Configure configure)
{
    auto call = Call<Function>::create(ours, configure);
    return {[=] { call->function.run(); },
            [=, &ours] {
                bool agrees = true;
                for (int i = 0; i < 2 && ours.outputs[i].width > 0; i++) {
                    const cv::Mat theirs = view(call->outputs[i], ours.outputs[i]);
                    agrees &= largest_difference(as_mat(ours.outputs[i]), theirs) <= tolerance;
                }
                return agrees;
            }};
}

} // namespace acl

#endif
