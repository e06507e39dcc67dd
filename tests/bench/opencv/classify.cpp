// OpenCV has no such classifier for whole images, so the peer is the plain loop in double.
#include "tests/bench/peer.hpp"

#include "tests/bench/plain_classifier.h"

#include <vector>

namespace classify
{

bool agrees(const cv::Mat &source, const std::vector<naive_class> &classes, const cv::Mat &ours,
            const cv::Mat &theirs)
{
    for (int y = 0; y < source.rows; y++) {
        for (int x = 0; x < source.cols; x++) {
            const uint8_t *pixel = source.ptr(y, x);
            if (!is_as_good_as(plain_cost(&classes.at(ours.at<uint8_t>(y, x)), pixel),
                               plain_cost(&classes.at(theirs.at<uint8_t>(y, x)), pixel)))
                return false;
        }
    }
    return true;
}

Work prepare(const bench &ours)
{
    const auto *model = static_cast<const tsr_model *>(ours.call.objects[0]);
    std::vector<naive_class> classes(static_cast<size_t>(tsr_model_class_count(model)));
    for (size_t i = 0; i < classes.size(); i++)
        classes[i] = naive_class_of(tsr_model_class(model, static_cast<int32_t>(i)));
    cv::Mat source = as_mat(ours.input);
    cv::Mat labels(source.size(), CV_8U);
    return {
        [=, &ours] { plain_classify(&ours.input, classes.data(), classes.size(), labels.data); },
        [=, &ours] { return agrees(source, classes, as_mat(ours.outputs[0]), labels); }};
}
OPENCV_PEER("classify-[0-9]*", prepare);

} // namespace classify
