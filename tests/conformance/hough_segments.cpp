// Segments beside HoughLinesP on drawn scenes, where the truth is known.
#include "tests/conformance/conformance.hpp"
#include "tests/conformance/hough.hpp"

#include <cstdio>

namespace hough_segments
{

constexpr int scenes_of_a_kind = 40, segments_in_a_scene = 12;

// As many as a segment of min_length has pixels.
constexpr int opencv_votes = 30;

struct Kind {
    const char *name;
    double noise;   // the share of all pixels that are set at random
    double dropout; // the share of drawn pixels that are left out
    int thickness;
};

constexpr Kind kinds[] = {{"clean", 0, 0, 1},
                          {"1% noise", 0.01, 0, 1},
                          {"2% noise, 10% dropped", 0.02, 0.1, 1},
                          {"5% noise", 0.05, 0, 1},
                          {"thick, 1% noise", 0.01, 0, 2}};

struct Scene {
    cv::Mat edges;
    std::vector<cv::Vec4i> truth;
};

cv::Point2d end_of(const cv::Vec4i &segment, int end)
{
    return cv::Point(segment[2 * end], segment[2 * end + 1]);
}

// Segments lie anywhere, so they cross and touch.
Scene draw_scene(const Kind &kind, cv::RNG &random)
{
    Scene scene = {cv::Mat::zeros(480, 640, CV_8U), {}};
    while (scene.truth.size() < segments_in_a_scene) {
        cv::Vec4i segment;
        for (int i = 0; i < 4; i++)
            segment[i] = random.uniform(0, i % 2 ? scene.edges.rows : scene.edges.cols);
        if (cv::norm(end_of(segment, 1) - end_of(segment, 0)) < 50)
            continue;
        cv::line(scene.edges, end_of(segment, 0), end_of(segment, 1), 255, kind.thickness);
        scene.truth.push_back(segment);
    }
    for (uint8_t &pixel : cv::Mat_<uint8_t>(scene.edges))
        pixel = random.uniform(0.0, 1.0) < (pixel ? 1 - kind.dropout : kind.noise) ? 255 : 0;
    return scene;
}

// The share of `drawn` that `found` covers, if both its ends are within 3 pixels of that line.
double coverage(const cv::Vec4i &drawn, const cv::Vec4i &found)
{
    cv::Point2d along = end_of(drawn, 1) - end_of(drawn, 0);
    double length = cv::norm(along), reach[2];
    for (int end = 0; end < 2; end++) {
        cv::Point2d offset = end_of(found, end) - end_of(drawn, 0);
        if (std::abs(offset.cross(along)) > 3 * length)
            return 0;
        reach[end] = std::clamp(offset.dot(along) / (length * length), 0.0, 1.0);
    }
    return std::abs(reach[1] - reach[0]);
}

// Whether another drawn segment is so near that bridging a gap could lead from `end` onto it.
bool is_crowded(const std::vector<cv::Vec4i> &truth, size_t own, cv::Point2d end)
{
    constexpr tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    for (size_t i = 0; i < truth.size(); i++) {
        cv::Point2d offset = end - end_of(truth[i], 0);
        cv::Point2d along = end_of(truth[i], 1) - end_of(truth[i], 0);
        double reach = std::clamp(offset.dot(along) / along.dot(along), 0.0, 1.0);
        if (i != own && cv::norm(offset - reach * along) <= static_cast<double>(params.max_gap) + 2)
            return true;
    }
    return false;
}

struct Tally {
    int all = 0, good = 0;

    void add(bool is_good)
    {
        all++;
        good += is_good;
    }
    double share() const
    {
        return static_cast<double>(good) / all;
    }
};

struct Score {
    Tally recall;       // at least 80% is covered by one result
    int duplicates = 0; // results on a drawn segment beyond its first
    int strays = 0;     // results on none
    Tally ends;         // of recalled segments, within 2 pixels
    Tally clear_ends;   // those of them that are not crowded

    void add(const std::vector<cv::Vec4i> &truth, const std::vector<cv::Vec4i> &results);
    void add_ends(const std::vector<cv::Vec4i> &truth, size_t own, const cv::Vec4i &result);
};

void Score::add_ends(const std::vector<cv::Vec4i> &truth, size_t own, const cv::Vec4i &result)
{
    for (cv::Point2d end : {end_of(truth[own], 0), end_of(truth[own], 1)}) {
        bool found =
            std::min(cv::norm(end - end_of(result, 0)), cv::norm(end - end_of(result, 1))) <= 2;
        ends.add(found);
        if (!is_crowded(truth, own, end))
            clear_ends.add(found);
    }
}

void Score::add(const std::vector<cv::Vec4i> &truth, const std::vector<cv::Vec4i> &results)
{
    std::vector<std::vector<cv::Vec4i>> matches(truth.size());
    for (const cv::Vec4i &result : results) {
        auto best = std::max_element(truth.begin(), truth.end(), [&](auto &a, auto &b) {
            return coverage(a, result) < coverage(b, result);
        });
        if (coverage(*best, result) > 0)
            matches[static_cast<size_t>(best - truth.begin())].push_back(result);
        else
            strays++;
    }
    for (size_t i = 0; i < truth.size(); i++) {
        duplicates += std::max(static_cast<int>(matches[i].size()) - 1, 0);
        auto whole = std::find_if(matches[i].begin(), matches[i].end(),
                                  [&](auto &result) { return coverage(truth[i], result) >= 0.8; });
        recall.add(whole != matches[i].end());
        if (whole != matches[i].end())
            add_ends(truth, i, *whole);
    }
}

void print(const char *kind, const char *who, const Score &score)
{
    std::printf("%-22s %-12s recall %5.1f%%  duplicates %4d  strays %5d  ends within 2 px %5.1f%%, "
                "clear ones %5.1f%%\n",
                kind, who, 100 * score.recall.share(), score.duplicates, score.strays,
                100 * score.ends.share(), 100 * score.clear_ends.share());
}

void compare(tsr_context *context, const Kind &kind, uint64_t seed)
{
    const tsr_hough_segments_params params = TSR_HOUGH_SEGMENTS_DEFAULTS;
    cv::RNG random(seed);
    Score ours, theirs;
    for (int i = 0; i < scenes_of_a_kind; i++) {
        Scene scene = draw_scene(kind, random);
        std::vector<tsr_segment> list(5000);
        tsr_count count;
        tsr_image edges = as_image(scene.edges);
        expect_ok(context,
                  tsr_hough_segments(context, &edges, &params, list.data(), list.size(), &count));
        ours.add(scene.truth, as_ends(list.data(), count.stored));
        std::vector<cv::Vec4i> found;
        cv::HoughLinesP(scene.edges, found, 1, CV_PI / 180, opencv_votes,
                        static_cast<double>(params.min_length),
                        static_cast<double>(params.max_gap));
        theirs.add(scene.truth, found);
    }
    print(kind.name, "Tarsier", ours);
    print(kind.name, "HoughLinesP", theirs);
    expect_at_least(ours.recall.share(), std::max(theirs.recall.share(), 0.95), "recall");
    expect_at_most(ours.duplicates, std::min(theirs.duplicates, ours.recall.all / 20),
                   "duplicates");
    expect_at_most(ours.strays, std::max(theirs.strays, ours.recall.all / 100), "strays");
    expect_at_least(ours.ends.share(), 0.9, "share of ends within 2 pixels");
    // Noise can lengthen a segment, and dropped pixels shorten it, with no trace of the truth.
    expect_at_least(ours.clear_ends.share(), kind.noise > 0 ? 0.93 : 1, "share of clear ends");
}

void drawn_scenes_fare_better_than_with_opencv(tsr_context *context)
{
    uint64_t seed = 1;
    for (const Kind &kind : kinds)
        compare(context, kind, seed++);
}
CONFORMANCE_CHECK(drawn_scenes_fare_better_than_with_opencv);

} // namespace hough_segments
