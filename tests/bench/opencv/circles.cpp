#include "tests/bench/peer.hpp"

namespace circles
{

// The settings that OpenCV's manual advises. It takes many ovals and corners for circles, so this
// only asks that most of our best are among its own. The conformance check compares their quality.
Work prepare(const bench &ours)
{
    cv::Mat source = as_mat(ours.input);
    const int least = static_cast<int>(params_of<tsr_hough_circles_params>(ours).min_radius);
    auto theirs = std::make_shared<std::vector<cv::Vec3f>>();
    return {[=] {
                cv::HoughCircles(source, *theirs, cv::HOUGH_GRADIENT_ALT, 1.5, 10, 300, 0.9, least);
            },
            [=, &ours] {
                const auto *list = items_of<tsr_circle>(ours);
                const auto *end = std::find_if(list, list + stored(ours), [](const auto &circle) {
                    return circle.score < 0.9f || std::abs(circle.contrast) < 80;
                });
                std::vector<cv::Point2f> centers;
                for (const cv::Vec3f &circle : *theirs)
                    centers.emplace_back(circle[0], circle[1]);
                return share_found(as_points(list, static_cast<size_t>(end - list)), centers, 4) >=
                       0.5;
            }};
}
OPENCV_PEER("hough-circles", prepare);

} // namespace circles
