#include "tests/bench/peer.hpp"

namespace tracker
{

// As in the case, whose two frames take turns.
constexpr int distance = 10, most_tracks = 300, dropped_tracks = 30;

// The usual front end: each pyramid is built once, with its gradients, and serves two frames.
struct FrontEnd {
    std::vector<cv::Mat> last, next;
    std::vector<cv::Point2f> points, ends, back, fresh;
    std::vector<uchar> found, found_back;
    std::vector<float> steps; // the length of each that was followed
    cv::Mat mask;
    size_t frames = 0;
};

void follow(FrontEnd &end)
{
    cv::calcOpticalFlowPyrLK(end.last, end.next, end.points, end.ends, end.found, cv::noArray());
    cv::calcOpticalFlowPyrLK(end.next, end.last, end.ends, end.back, end.found_back, cv::noArray());
    for (size_t i = 0; i < end.ends.size(); i++) {
        if (!end.found[i] || !end.found_back[i] || cv::norm(end.back[i] - end.points[i]) > 1)
            continue;
        end.steps.push_back(static_cast<float>(cv::norm(end.ends[i] - end.points[i])));
        end.points[end.steps.size() - 1] = end.ends[i];
    }
    end.points.resize(end.steps.size());
}

void update(FrontEnd &end, const cv::Mat &frame)
{
    const auto dropped = std::min<ptrdiff_t>(dropped_tracks, end.points.end() - end.points.begin());
    end.points.erase(end.points.begin(), end.points.begin() + dropped);
    cv::buildOpticalFlowPyramid(frame, end.next, {21, 21}, 3);
    end.steps.clear();
    if (!end.points.empty())
        follow(end);
    std::swap(end.last, end.next);

    end.mask.create(frame.size(), CV_8UC1);
    end.mask = 255;
    for (const cv::Point2f &point : end.points)
        cv::circle(end.mask, point, distance, 0, cv::FILLED);
    const int room = most_tracks - static_cast<int>(end.points.size());
    cv::goodFeaturesToTrack(frame, end.fresh, room, 0.01, distance, end.mask);
    end.points.insert(end.points.end(), end.fresh.begin(), end.fresh.end());
    end.frames++;
}

float median(std::vector<float> values)
{
    std::sort(values.begin(), values.end());
    return values.empty() ? 0 : values[values.size() / 2];
}

// The two choose different corners, but must follow about as many, and see the same motion.
bool agrees(const bench &ours, const FrontEnd &theirs)
{
    const auto *tracks = items_of<tsr_track>(ours);
    std::vector<float> steps;
    for (const tsr_track *track = tracks; track < tracks + stored(ours) && track->age > 0; track++)
        steps.push_back(std::hypot(track->x - track->previous_x, track->y - track->previous_y));
    return 4 * steps.size() >= 3 * theirs.steps.size() &&
           std::abs(median(steps) - median(theirs.steps)) < 0.1f;
}

Work prepare(const bench &ours)
{
    const cv::Mat first = as_mat(ours.input), second = as_mat(*ours.call.images[1]);
    auto theirs = std::make_shared<FrontEnd>();
    update(*theirs, first);
    return {[=] { update(*theirs, theirs->frames % 2 ? second : first); },
            [=, &ours] { return agrees(ours, *theirs); }};
}
OPENCV_PEER("tracker", prepare);

Work prepare_job(const bench &ours)
{
    auto theirs = std::make_shared<FrontEnd>();
    return {play(ours, [=](const cv::Mat &frame) { update(*theirs, frame); }),
            [=, &ours] { return agrees(ours, *theirs); }};
}
OPENCV_PEER("job-tracking", prepare_job);

} // namespace tracker
