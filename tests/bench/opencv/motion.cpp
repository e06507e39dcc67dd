#include "tests/bench/peer.hpp"

#include <opencv2/video/background_segm.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>
#endif

namespace motion
{

// Without shadows, and with boxes from outlines: each is OpenCV's cheaper way.
struct Watcher {
    cv::Ptr<cv::BackgroundSubtractorMOG2> model =
        cv::createBackgroundSubtractorMOG2(500, 16, false);
    cv::Mat mask, opened;
    std::vector<std::vector<cv::Point>> outlines;
    std::vector<cv::Rect> boxes;
};

void watch(Watcher &watcher, const cv::Mat &frame)
{
    watcher.model->apply(frame, watcher.mask);
    cv::morphologyEx(watcher.mask, watcher.opened, cv::MORPH_OPEN, cv::Mat());
    cv::findContours(watcher.opened, watcher.outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    watcher.boxes.clear();
    for (const auto &outline : watcher.outlines)
        watcher.boxes.push_back(cv::boundingRect(outline));
}

// The models differ, so this asks that two thirds of what MOG2 marks is marked by Tarsier too, and
// that Tarsier marks under a tenth of the frame. The conformance check compares their quality.
bool agree(const cv::Mat &ours, const cv::Mat &theirs)
{
    const int marked = cv::countNonZero(theirs);
    return marked > 0 && 3 * cv::countNonZero(ours & theirs) >= 2 * marked &&
           10 * cv::countNonZero(ours) < ours.size().area();
}

Work prepare(const bench &ours)
{
    auto theirs = std::make_shared<Watcher>();
    return {play(ours, [=](const cv::Mat &frame) { watch(*theirs, frame); }),
            [=, &ours] { return agree(as_mat(ours.outputs[0]), theirs->opened); }};
}
OPENCV_PEER("job-motion", prepare);

} // namespace motion
