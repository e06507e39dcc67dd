#include "tests/conformance/conformance.hpp"

namespace pyramid
{

// Going all the way down meets odd sizes, and those smaller than the kernel.
void every_level_equals_pyr_down(tsr_context *context, const Photo &photo)
{
    for (const Border &border : {borders[0], borders[1]}) {
        tsr_pyramid_params params = TSR_PYRAMID_DEFAULTS;
        params.border = border.ours;
        for (cv::Mat level = photo.gray; level.total() > 1;) {
            cv::Mat theirs;
            cv::pyrDown(level, theirs, {}, border.theirs);
            const cv::Mat ours(theirs.size(), CV_8UC1);
            const tsr_image source = as_image(level), destination = as_image(ours);
            expect_ok(context, tsr_pyramid_down(context, &source, &params, &destination));
            expect_at_most(largest_difference(ours, theirs), 0,
                           cv::format("%s at %dx%d", border.name, level.cols, level.rows));
            level = theirs;
        }
    }
}
CONFORMANCE_CHECK(every_level_equals_pyr_down);

} // namespace pyramid
