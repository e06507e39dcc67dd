#include "tests/bench/peer.hpp"

namespace warp
{

// A place that is rounded the other way, or not at all, moves a sample by up to 1/32 of an edge in
// each direction.
Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input), result = as_mat(ours.outputs[0]),
            theirs = blank_like(ours.outputs[0]);
    const auto &params = params_of<tsr_warp_params>(ours);
    const bool is_affine = ours.name[0] == 'a';
    const cv::Mat matrix(is_affine ? 2 : 3, 3, CV_64F, items_of<double>(ours));
    const int flags = cv::INTER_LINEAR | (params.inverse ? cv::WARP_INVERSE_MAP : 0);
    const int border =
        params.border == TSR_BORDER_REPLICATE ? cv::BORDER_REPLICATE : cv::BORDER_CONSTANT;
    return {[=] {
                if (is_affine)
                    cv::warpAffine(source, theirs, matrix, theirs.size(), flags, border);
                else
                    cv::warpPerspective(source, theirs, matrix, theirs.size(), flags, border);
            },
            [=] {
                const double level = result.depth() == CV_16U ? 257 : 1;
                const double samples = static_cast<double>(result.total()) * result.channels();
                return largest_difference(result, theirs) <= 16 * level &&
                       cv::norm(result, theirs, cv::NORM_L1) <= 0.5 * level * samples;
            }};
}
OPENCV_PEER("affine*", prepare);

constexpr Prepare prepare_perspective = prepare;
OPENCV_PEER("perspective*", prepare_perspective);

} // namespace warp
