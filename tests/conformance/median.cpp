#include "tests/conformance/conformance.hpp"

namespace median
{

void medians_equal_opencv(tsr_context *context, const Photo &photo)
{
    for (const cv::Mat &picture : {photo.gray, photo.rgb, in_16_bits(photo.gray)}) {
        cv::Mat ours(picture.size(), picture.type()), theirs;
        const tsr_image source = as_image(picture), result = as_image(ours);
        for (int side : {3, 5}) {
            tsr_median_params params = TSR_MEDIAN_DEFAULTS;
            params.side = side;
            expect_ok(context, tsr_median(context, &source, &params, &result));
            cv::medianBlur(picture, theirs, side);
            expect_at_most(cv::norm(ours, theirs, cv::NORM_INF), 0,
                           cv::format("side %d of %s", side, tsr_format_name(source.format)));
        }
    }
}
CONFORMANCE_CHECK(medians_equal_opencv);

} // namespace median
