#include "tests/bench/acl/acl.hpp"

#include <arm_compute/core/NEON/kernels/NEFillBorderKernel.h>
#include <arm_compute/core/NEON/kernels/NEHarrisCornersKernel.h>
#include <arm_compute/runtime/NEON/functions/NESobel3x3.h>

namespace acl::harris
{

// ACL offers the score only as a step of its corners. These are the steps up to there.
template <int block> class Score
{
    NESobel3x3 sobel;
    Tensor gradients[2];
    NEFillBorderKernel borders[2];
    NEHarrisScoreKernel<block> kernel;

  public:
    void configure(Tensor &input, Tensor &scores)
    {
        for (Tensor &gradient : gradients)
            gradient.allocator()->init(TensorInfo(input.info()->tensor_shape(), Format::S16));
        sobel.configure(&input, &gradients[0], &gradients[1], border);
        kernel.configure(&gradients[0], &gradients[1], &scores, 1.0f / (4 * block * 255),
                         -HUGE_VALF, 0.04f, false);
        for (int i = 0; i < 2; i++) {
            borders[i].configure(&gradients[i], kernel.border_size(), border);
            gradients[i].allocator()->allocate();
        }
    }

    void run()
    {
        sobel.run();
        for (NEFillBorderKernel &filling : borders)
            NEScheduler::get().schedule(&filling, Window::DimZ);
        NEScheduler::get().schedule(&kernel, Window::DimY);
    }
};

template <int block> Work prepare(const bench &ours)
{
    return filter<Score<block>>(ours, 1e-5 * peak(as_mat(ours.outputs[0])), [](auto &call) {
        call.function.configure(call.input, call.outputs[0]);
    });
}

constexpr Prepare block_3 = prepare<3>, block_5 = prepare<5>, block_7 = prepare<7>;
ACL_PEER("harris-3", block_3);
ACL_PEER("harris-5", block_5);
ACL_PEER("harris-7", block_7);

} // namespace acl::harris
