#include "tests/conformance/conformance.hpp"

namespace fast
{

void points_and_scores_equal_opencvs(tsr_context *context, const Photo &photo)
{
    const tsr_image source = as_image(photo.gray);
    std::vector<tsr_corner> ours(photo.gray.total() / 4);
    for (int threshold : {1, 20, 45}) {
        tsr_fast_params params = TSR_FAST_DEFAULTS;
        params.threshold = threshold;
        tsr_count count;
        expect_ok(context, tsr_fast(context, &source, &params, ours.data(), ours.size(), &count));
        std::vector<cv::KeyPoint> theirs;
        cv::FAST(photo.gray, theirs, threshold);

        cv::Mat_<float> our_scores(photo.gray.size(), 0), their_scores(photo.gray.size(), 0);
        for (size_t i = 0; i < count.stored; i++)
            our_scores(cv::Point2f(ours[i].x, ours[i].y)) = ours[i].score;
        for (const cv::KeyPoint &point : theirs)
            their_scores(point.pt) = point.response;
        const std::string variant = cv::format("threshold %d", threshold);
        expect_at_least(static_cast<double>(theirs.size()), 1, "OpenCV's corners, " + variant);
        expect_at_most(largest_difference(our_scores, their_scores), 0, "difference, " + variant);
    }
}
CONFORMANCE_CHECK(points_and_scores_equal_opencvs);

} // namespace fast
