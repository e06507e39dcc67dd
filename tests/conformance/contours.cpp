#include "tests/conformance/conformance.hpp"

#include <map>

namespace contours
{

using Path = std::vector<cv::Point>;

std::vector<int> key_of(const Path &path)
{
    std::vector<int> key;
    for (cv::Point point : path)
        key.insert(key.end(), {point.x, point.y});
    return key;
}

// Each contour's points, with those of its parent.
using Nesting = std::map<std::vector<int>, std::vector<int>>;

Nesting our_nesting(tsr_context *context, const cv::Mat &marks, const tsr_contours_params &params)
{
    std::vector<tsr_contour> found(marks.total() / 2);
    std::vector<tsr_point> points(2 * marks.total());
    tsr_image source = as_image(marks);
    tsr_count count, point_count;
    expect_ok(context, tsr_contours(context, &source, &params, found.data(), found.size(), &count,
                                    points.data(), points.size(), &point_count));
    std::vector<std::vector<int>> keys(count.stored);
    Nesting nesting;
    for (size_t i = 0; i < count.stored; i++) {
        for (size_t j = found[i].first; j < found[i].first + found[i].count; j++)
            keys[i].insert(keys[i].end(), {points[j].x, points[j].y});
        nesting[keys[i]] =
            found[i].parent < 0 ? std::vector<int>() : keys[static_cast<size_t>(found[i].parent)];
    }
    return nesting;
}

Nesting their_nesting(const cv::Mat &marks, int retrieval, int approximation)
{
    std::vector<Path> found;
    std::vector<cv::Vec4i> links;
    cv::findContours(marks, found, links, retrieval, approximation);
    Nesting nesting;
    for (size_t i = 0; i < found.size(); i++)
        nesting[key_of(found[i])] =
            links[i][3] < 0 ? std::vector<int>() : key_of(found[static_cast<size_t>(links[i][3])]);
    return nesting;
}

void equal_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat marks = photo.gray > cv::mean(photo.gray)[0];
    for (int mode = 0; mode < 3; mode++) {
        const bool takes_all = mode == 1, is_external = mode == 2;
        tsr_contours_params params = TSR_CONTOURS_DEFAULTS;
        params.approximation = takes_all ? TSR_CONTOURS_ALL_POINTS : TSR_CONTOURS_SIMPLE;
        params.retrieval = is_external ? TSR_CONTOURS_EXTERNAL : TSR_CONTOURS_TREE;
        Nesting theirs = their_nesting(marks, is_external ? cv::RETR_EXTERNAL : cv::RETR_TREE,
                                       takes_all ? cv::CHAIN_APPROX_NONE : cv::CHAIN_APPROX_SIMPLE);
        expect_at_least(static_cast<double>(theirs.size()), 1, "contours");
        expect_at_most(our_nesting(context, marks, params) != theirs, 0,
                       "points or parents that differ in mode " + std::to_string(mode));
    }
}
CONFORMANCE_CHECK(equal_opencv);

} // namespace contours
