#include "tests/conformance/conformance.hpp"

namespace demosaic
{

double difference(tsr_context *context, const cv::Mat &mosaic, tsr_bayer_order order,
                  const cv::Mat &theirs)
{
    cv::Mat ours(theirs.size(), theirs.type());
    const tsr_image source = as_image(mosaic), result = as_image(ours);
    const tsr_demosaic_params params = {sizeof params, order};
    expect_ok(context, tsr_demosaic(context, &source, &params, &result));
    return cv::norm(ours, theirs, cv::NORM_INF);
}

// Any grey picture is a mosaic. The direct grey of OpenCV 4.6 can be 2 away, so the grey of its
// colours is the judge.
void colors_equal_opencv_and_grey_is_within_1(tsr_context *context, const Photo &photo)
{
    for (auto [order, code] : {std::pair{TSR_BAYER_RGGB, cv::COLOR_BayerBG2RGB},
                               {TSR_BAYER_GRBG, cv::COLOR_BayerGB2RGB},
                               {TSR_BAYER_GBRG, cv::COLOR_BayerGR2RGB},
                               {TSR_BAYER_BGGR, cv::COLOR_BayerRG2RGB}}) {
        cv::Mat rgb, gray;
        cv::cvtColor(photo.gray, rgb, code);
        cv::cvtColor(rgb, gray, cv::COLOR_RGB2GRAY);
        expect_at_most(difference(context, photo.gray, order, rgb), 0,
                       cv::format("colours of order %d", order));
        expect_at_most(difference(context, photo.gray, order, gray), 1,
                       cv::format("grey of order %d", order));
    }
}
CONFORMANCE_CHECK(colors_equal_opencv_and_grey_is_within_1);

} // namespace demosaic
