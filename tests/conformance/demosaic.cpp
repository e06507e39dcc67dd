#include "tests/conformance/conformance.hpp"

namespace demosaic
{

// Any grey picture is a mosaic. OpenCV makes its grey from colours that are not yet rounded.
void colors_equal_opencv_and_grey_is_within_1(tsr_context *context, const Photo &photo)
{
    const int codes[][2] = {{cv::COLOR_BayerBG2RGB, cv::COLOR_BayerBG2GRAY},
                            {cv::COLOR_BayerGB2RGB, cv::COLOR_BayerGB2GRAY},
                            {cv::COLOR_BayerGR2RGB, cv::COLOR_BayerGR2GRAY},
                            {cv::COLOR_BayerRG2RGB, cv::COLOR_BayerRG2GRAY}};
    for (tsr_bayer_order order : {TSR_BAYER_RGGB, TSR_BAYER_GRBG, TSR_BAYER_GBRG, TSR_BAYER_BGGR}) {
        for (int is_gray : {0, 1}) {
            cv::Mat theirs;
            cv::cvtColor(photo.gray, theirs, codes[order][is_gray]);
            cv::Mat ours(theirs.size(), theirs.type());
            const tsr_image source = as_image(photo.gray), result = as_image(ours);
            const tsr_demosaic_params params = {sizeof params, order};
            expect_ok(context, tsr_demosaic(context, &source, &params, &result));
            expect_at_most(cv::norm(ours, theirs, cv::NORM_INF), is_gray,
                           cv::format("order %d to %s", order, tsr_format_name(result.format)));
        }
    }
}
CONFORMANCE_CHECK(colors_equal_opencv_and_grey_is_within_1);

} // namespace demosaic
