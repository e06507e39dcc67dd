#include "tests/conformance/flow.hpp"

namespace flow
{

struct Motion {
    const char *name;
    double degrees, zoom, right, down;
};

struct Light {
    const char *name;
    double gain, offset, noise;
    double error_ratio; // the most that Tarsier's error may be of OpenCV's
};

constexpr Motion motions[] = {{"nudge", 0, 1, 0.3, -0.6},
                              {"shift", 0, 1, 14.4, -9.7},
                              {"turn", 3, 1, 0, 0},
                              {"zoom", 0, 1.05, 0, 0},
                              {"all", -2, 0.97, 5.25, 3.5}};
// Where the light stays the same, solving for it anyway costs a little precision.
constexpr Light lights[] = {
    {"brighter", 1.05, 5, 2, 1}, {"darker", 0.8, -5, 4, 1}, {"same", 1, 0, 2, 1.05}};

cv::Mat expose(const cv::Mat &picture, const Light &light, cv::RNG &random)
{
    cv::Mat noise(picture.size(), CV_32F), exposed;
    random.fill(noise, cv::RNG::NORMAL, light.offset, light.noise);
    cv::addWeighted(picture, light.gain, noise, 1, 0, exposed, CV_8U);
    return exposed;
}

Points find_corners(const cv::Mat &picture)
{
    Points points;
    cv::goodFeaturesToTrack(picture, points, 300, 0.01, 10);
    return points;
}

// Points of a grid that OpenCV itself calls flat, as long as there is no noise.
Points find_flat_ground(const cv::Mat &picture)
{
    Points grid, ends, points;
    for (int y = 10; y < picture.rows - 10; y += 10)
        for (int x = 10; x < picture.cols - 10; x += 10)
            grid.emplace_back(x, y);
    std::vector<uchar> found;
    cv::calcOpticalFlowPyrLK(picture, picture, grid, ends, found, cv::noArray());
    for (size_t i = 0; i < grid.size(); i++)
        if (!found[i])
            points.push_back(grid[i]);
    return points;
}

// Both frames are cut from the middle, so what comes into view is real too.
Pair make_pair(const Photo &photo, const Motion &motion, const Light &light,
               Points (*choose)(const cv::Mat &))
{
    const cv::Rect view(32, 32, photo.gray.cols - 64, photo.gray.rows - 64);
    cv::Matx23d warp =
        cv::getRotationMatrix2D(cv::Point2f(photo.gray.size() / 2), motion.degrees, motion.zoom);
    warp(0, 2) += motion.right;
    warp(1, 2) += motion.down;
    cv::Mat moved;
    cv::warpAffine(photo.gray, moved, warp, photo.gray.size(), cv::INTER_LANCZOS4,
                   cv::BORDER_REFLECT_101);
    cv::RNG random(1);
    Pair pair;
    pair.first = expose(photo.gray(view), {"", 1, 0, light.noise, 1}, random);
    pair.second = expose(moved(view), light, random);
    pair.points = choose(photo.gray(view));
    for (const cv::Point2f &point : pair.points) {
        const cv::Point2d at = cv::Point2d(point) + cv::Point2d(view.tl());
        pair.truth.emplace_back(cv::Point2d(warp * cv::Vec3d(at.x, at.y, 1)) -
                                cv::Point2d(view.tl()));
    }
    return pair;
}

struct Score {
    double kept = 0, wrong = 0; // found within a pixel of the truth, and found elsewhere
    double gone = 0;            // found, though it has left the frame
    double error = 0;           // summed over the points that both sides keep
};

struct Scores {
    Score ours, theirs;
    double in_view = 0, left = 0, shared = 0;
    double farthest_outside = 0; // the true place of a point that Tarsier reports found
};

void add_pair(tsr_context *context, const Pair &pair, bool both_ways, Scores &scores)
{
    const Errors ours = our_errors(context, pair, both_ways);
    const Errors theirs = their_errors(pair, both_ways);
    for (size_t i = 0; i < ours.size(); i++) {
        const auto outside = static_cast<double>(distance_outside(pair.truth[i], pair.second));
        if (ours[i] < HUGE_VAL)
            scores.farthest_outside = std::max(scores.farthest_outside, outside);
        if (outside > 0) {
            scores.left++;
            scores.ours.gone += ours[i] < HUGE_VAL;
            scores.theirs.gone += theirs[i] < HUGE_VAL;
            continue;
        }
        const bool shared = ours[i] <= 1 && theirs[i] <= 1;
        scores.in_view++;
        scores.shared += shared;
        for (auto [score, error] :
             {std::pair{&scores.ours, ours[i]}, {&scores.theirs, theirs[i]}}) {
            score->kept += error <= 1;
            score->wrong += error > 1 && error < HUGE_VAL;
            score->error += shared ? error : 0;
        }
    }
}

void judge(const Scores &scores, const Light &light, bool both_ways, const char *photo)
{
    const Score &ours = scores.ours, &theirs = scores.theirs;
    const std::string variant =
        cv::format("%s, %s", light.name, both_ways ? "both ways" : "one way");
    printf("%-20s %-19s kept %.3f (OpenCV %.3f), wrong %.3f (%.3f), error %.3f (%.3f), "
           "found %.0f (%.0f) of %.0f that left, by up to %.1f\n",
           photo, variant.c_str(), ours.kept / scores.in_view, theirs.kept / scores.in_view,
           ours.wrong / scores.in_view, theirs.wrong / scores.in_view, ours.error / scores.shared,
           theirs.error / scores.shared, ours.gone, theirs.gone, scores.left,
           scores.farthest_outside);
    expect_at_least(ours.kept, theirs.kept, "points kept, " + variant);
    expect_at_most(ours.error, theirs.error * light.error_ratio, "error, " + variant);
    // One way alone, a point that has left can match the next brick of a wall.
    if (!both_ways)
        return;
    expect_at_most(ours.gone, 1, "points that left yet are found, " + variant);
    expect_at_most(scores.farthest_outside, 1.5, "pixels outside yet found, " + variant);
}

void is_at_least_as_good_as_opencv(tsr_context *context, const Photo &photo)
{
    for (const Light &light : lights) {
        Scores one_way, both_ways;
        for (const Motion &motion : motions) {
            const Pair pair = make_pair(photo, motion, light, find_corners);
            add_pair(context, pair, false, one_way);
            add_pair(context, pair, true, both_ways);
        }
        judge(one_way, light, false, photo.name);
        judge(both_ways, light, true, photo.name);
    }
}
CONFORMANCE_CHECK(is_at_least_as_good_as_opencv);

void loses_points_on_noisy_flat_ground(tsr_context *context, const Photo &photo)
{
    for (const Light &light : lights) {
        const Pair pair = make_pair(photo, motions[4], light, find_flat_ground);
        if (pair.points.empty())
            continue;
        Scores scores;
        add_pair(context, pair, true, scores);
        const double found = scores.ours.kept + scores.ours.wrong;
        printf("%-20s %-8s found %.0f (OpenCV %.0f) of %.0f flat points\n", photo.name, light.name,
               found, scores.theirs.kept + scores.theirs.wrong, scores.in_view);
        expect_at_most(found, 0, cv::format("flat points found, %s", light.name));
    }
}
CONFORMANCE_CHECK(loses_points_on_noisy_flat_ground);

} // namespace flow
