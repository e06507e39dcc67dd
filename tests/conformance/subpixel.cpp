#include "tests/conformance/conformance.hpp"

namespace subpixel
{

// On texture that is no true corner the search wanders, and rounding can send it elsewhere.
void corners_end_where_opencvs_do(tsr_context *context, const Photo &photo)
{
    const tsr_image source = as_image(photo.gray);
    std::vector<tsr_corner> ours(300);
    tsr_count count;
    expect_ok(context, tsr_corners(context, &source, nullptr, ours.data(), ours.size(), &count));
    std::vector<cv::Point2f> theirs = as_points(ours.data(), count.stored);
    expect_ok(context, tsr_subpixel(context, &source, nullptr, ours.data(), count.stored));
    cv::cornerSubPix(photo.gray, theirs, {5, 5}, {-1, -1},
                     {cv::TermCriteria::COUNT + cv::TermCriteria::EPS, 30, 0.01});
    const double share = share_found(theirs, as_points(ours.data(), count.stored), 0.05);
    expect_at_least(share, 0.97, "share within 0.05 pixels");
}
CONFORMANCE_CHECK(corners_end_where_opencvs_do);

} // namespace subpixel
