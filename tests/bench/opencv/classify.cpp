// OpenCV has no such classifier for whole images, so the peer is the plain loop in double.
#include "tests/bench/opencv/peer.hpp"

#include "tests/support/models.h"

#include <cmath>
#include <vector>

namespace classify
{

double cost_of(const naive_class &gaussian, const cv::Vec3b &pixel)
{
    const double r = pixel[0] - gaussian.mean[0];
    const double g = pixel[1] - gaussian.mean[1];
    const double b = pixel[2] - gaussian.mean[2];
    const auto &m = gaussian.inverse;
    return r * (m[0][0] * r + m[0][1] * g + m[0][2] * b) +
           g * (m[1][0] * r + m[1][1] * g + m[1][2] * b) +
           b * (m[2][0] * r + m[2][1] * g + m[2][2] * b) + gaussian.log_determinant;
}

void run(const cv::Mat &source, const std::vector<naive_class> &classes, cv::Mat &labels)
{
    for (int y = 0; y < source.rows; y++) {
        const auto *pixels = source.ptr<cv::Vec3b>(y);
        uint8_t *row = labels.ptr(y);
        for (int x = 0; x < source.cols; x++) {
            double least = HUGE_VAL;
            size_t best = 0;
            for (size_t i = 0; i < classes.size(); i++) {
                const double cost = cost_of(classes[i], pixels[x]);
                best = cost < least ? i : best;
                least = cost < least ? cost : least;
            }
            row[x] = static_cast<uint8_t>(best);
        }
    }
}

bool agrees(const cv::Mat &source, const std::vector<naive_class> &classes, const cv::Mat &ours,
            const cv::Mat &theirs)
{
    for (int y = 0; y < source.rows; y++) {
        for (int x = 0; x < source.cols; x++) {
            const auto &pixel = source.at<cv::Vec3b>(y, x);
            if (!is_as_good_as(cost_of(classes.at(ours.at<uint8_t>(y, x)), pixel),
                               cost_of(classes.at(theirs.at<uint8_t>(y, x)), pixel)))
                return false;
        }
    }
    return true;
}

Work prepare(const bench &ours)
{
    const auto *model = static_cast<const tsr_model *>(ours.state);
    std::vector<naive_class> classes(static_cast<size_t>(tsr_model_class_count(model)));
    for (size_t i = 0; i < classes.size(); i++)
        classes[i] = naive_class_of(tsr_model_class(model, static_cast<int32_t>(i)));
    cv::Mat source = as_mat(ours.rgb);
    cv::Mat labels(source.size(), CV_8U);
    return {[=]() mutable { run(source, classes, labels); },
            [=, &ours] { return agrees(source, classes, as_mat(ours.outputs[0]), labels); }};
}
BENCH_PEER("classify-[0-9]*", prepare);

} // namespace classify
