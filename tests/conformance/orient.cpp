#include "tests/conformance/conformance.hpp"

namespace orient
{

void compare(tsr_context *context, const cv::Mat &picture, tsr_orientation orientation,
             const cv::Mat &theirs)
{
    cv::Mat ours(theirs.size(), theirs.type());
    const tsr_image source = as_image(picture), result = as_image(ours);
    const tsr_orient_params params = {sizeof params, orientation};
    expect_ok(context, tsr_orient(context, &source, &params, &result));
    expect_at_most(cv::norm(ours, theirs, cv::NORM_INF), 0,
                   cv::format("orientation %d", orientation));
}

void turns_and_flips_equal_opencv(tsr_context *context, const Photo &photo)
{
    for (const cv::Mat &picture : {photo.gray, photo.rgb, in_16_bits(photo.gray)}) {
        cv::Mat theirs;
        for (auto [orientation, code] : {std::pair{TSR_ROTATE_90, cv::ROTATE_90_CLOCKWISE},
                                         {TSR_ROTATE_180, cv::ROTATE_180},
                                         {TSR_ROTATE_270, cv::ROTATE_90_COUNTERCLOCKWISE}}) {
            cv::rotate(picture, theirs, code);
            compare(context, picture, orientation, theirs);
        }
        for (tsr_orientation flip : {TSR_FLIP_H, TSR_FLIP_V}) {
            cv::flip(picture, theirs, flip == TSR_FLIP_H);
            compare(context, picture, flip, theirs);
        }
        compare(context, picture, TSR_TRANSPOSE, picture.t());
    }
}
CONFORMANCE_CHECK(turns_and_flips_equal_opencv);

} // namespace orient
