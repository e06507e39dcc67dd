#include "tests/conformance/conformance.hpp"

namespace canny
{

void edges_equal_opencv(tsr_context *context, const Photo &photo)
{
    const double thresholds[][2] = {{50, 150}, {0, 0}, {10.5, 300.75}, {200, 100}};
    for (const auto &pair : thresholds) {
        for (tsr_magnitude magnitude : {TSR_MAGNITUDE_L1, TSR_MAGNITUDE_L2}) {
            tsr_canny_params params = TSR_CANNY_DEFAULTS;
            params.low = static_cast<float>(pair[0]);
            params.high = static_cast<float>(pair[1]);
            params.magnitude = magnitude;
            cv::Mat ours(photo.gray.size(), CV_8U), theirs;
            tsr_image source = as_image(photo.gray), edges = as_image(ours);
            expect_ok(context, tsr_canny(context, &source, &params, &edges));
            cv::Canny(photo.gray, theirs, pair[0], pair[1], 3, magnitude == TSR_MAGNITUDE_L2);
            expect_at_most(
                cv::countNonZero(ours != theirs), 0,
                cv::format("differing pixels, L%d from %d", magnitude + 1, cvRound(pair[0])));
        }
    }
}
CONFORMANCE_CHECK(edges_equal_opencv);

} // namespace canny
