#include "tests/conformance/conformance.hpp"

namespace channels
{

void a_channel_out_and_in_equals_opencv(tsr_context *context, const Photo &photo)
{
    for (tsr_channel channel : {TSR_CHANNEL_RED, TSR_CHANNEL_GREEN, TSR_CHANNEL_BLUE}) {
        const tsr_channel_params params = {sizeof params, channel};
        cv::Mat our_color = photo.rgb.clone(), our_gray(photo.gray.size(), CV_8U), theirs;
        const tsr_image color = as_image(our_color), gray = as_image(our_gray);
        expect_ok(context, tsr_extract_channel(context, &color, &params, &gray));
        cv::extractChannel(photo.rgb, theirs, channel);
        expect_at_most(largest_difference(our_gray, theirs), 0, "difference, out");

        const tsr_image other = as_image(photo.gray);
        expect_ok(context, tsr_insert_channel(context, &other, &params, &color));
        theirs = photo.rgb.clone();
        cv::insertChannel(photo.gray, theirs, channel);
        expect_at_most(largest_difference(our_color, theirs), 0, "difference, in");
    }
}
CONFORMANCE_CHECK(a_channel_out_and_in_equals_opencv);

} // namespace channels
