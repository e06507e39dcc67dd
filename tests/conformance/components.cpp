#include "tests/conformance/conformance.hpp"

namespace components
{

// `pixels` is OpenCV's blob, cut to OpenCV's box.
void compare(const tsr_blob &blob, const cv::Rect &box, const cv::Mat &pixels)
{
    cv::Rect ours(cv::Point(blob.box.x0, blob.box.y0), cv::Point(blob.box.x1, blob.box.y1));
    expect_at_most(ours == box ? 0 : 1, 0, "boxes that differ");
    cv::Moments theirs = cv::moments(pixels, true);
    expect_at_most(std::abs(blob.area - theirs.m00), 0, "difference in area");
    for (double difference :
         {blob.xx - theirs.mu20 / theirs.m00, blob.xy - theirs.mu11 / theirs.m00,
          blob.yy - theirs.mu02 / theirs.m00})
        expect_at_most(std::abs(difference), 1e-8, "difference in a second moment");
}

void equal_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat marks = photo.gray > cv::mean(photo.gray)[0];
    cv::Mat ours(marks.size(), CV_32S), theirs, stats, centroids;
    int total = cv::connectedComponentsWithStats(marks, theirs, stats, centroids) - 1;
    std::vector<tsr_blob> blobs(marks.total() / 2);
    tsr_image source = as_image(marks), labels = as_image(ours);
    tsr_count count;
    expect_ok(context, tsr_components(context, &source, nullptr, blobs.data(), blobs.size(), &count,
                                      &labels));
    expect_at_most(std::abs(static_cast<int>(count.stored) - total), 0, "difference in count");
    for (size_t i = 0; i < count.stored; i++) {
        int label = theirs.at<int>(blobs[i].box.y0, blobs[i].first_x);
        const int *row = stats.ptr<int>(label);
        cv::Rect box(row[0], row[1], row[2], row[3]);
        cv::Mat pixels = theirs(box) == label;
        compare(blobs[i], box, pixels);
        expect_at_most(cv::countNonZero(pixels != (ours(box) == static_cast<double>(i + 1))), 0,
                       "labels that differ");
        expect_at_most(std::hypot(blobs[i].x - centroids.at<double>(label, 0),
                                  blobs[i].y - centroids.at<double>(label, 1)),
                       0, "distance of the centroids");
    }
}
CONFORMANCE_CHECK(equal_opencv);

} // namespace components
