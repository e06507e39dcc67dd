// Three detectors of tags behind one call each, and their comparison with the truth.
#ifndef TESTS_CONFORMANCE_TAGS_HPP
#define TESTS_CONFORMANCE_TAGS_HPP

#include "tests/conformance/conformance.hpp"

#include <apriltag/apriltag.h>
#include <apriltag/tag16h5.h>
#include <apriltag/tag25h9.h>
#include <apriltag/tag36h11.h>
#include <opencv2/aruco.hpp>

namespace tags
{

using Tags = std::vector<tsr_tag>;

inline bool is_apriltag(tsr_tag_family family)
{
    return family <= TSR_TAG_16H5;
}

inline Tags find_ours(tsr_context *context, const cv::Mat &gray, int32_t families)
{
    tsr_tags_params params = TSR_TAGS_DEFAULTS;
    params.families = families;
    const tsr_image source = as_image(gray);
    Tags found(1000);
    tsr_count count;
    expect_ok(context, tsr_tags(context, &source, &params, found.data(), found.size(), &count));
    found.resize(count.stored);
    return found;
}

// With its defaults, but at full resolution. Its tables take long to make, so they are kept.
inline apriltag_detector_t *apriltag_for(tsr_tag_family family)
{
    static apriltag_family_t *(*const makers[])() = {tag36h11_create, tag25h9_create,
                                                     tag16h5_create};
    static apriltag_detector_t *detectors[std::size(makers)];
    apriltag_detector_t *&detector = detectors[family];
    if (!detector) {
        detector = apriltag_detector_create();
        detector->quad_decimate = 1;
        apriltag_detector_add_family(detector, makers[family]());
    }
    return detector;
}

// Its corners run the other way from the bottom left, and its pixel centres lie at halves.
inline Tags find_with_apriltag(const cv::Mat &gray, tsr_tag_family family)
{
    if (!is_apriltag(family))
        return {};
    image_u8_t image = {gray.cols, gray.rows, static_cast<int32_t>(gray.step[0]), gray.data};
    zarray_t *detections = apriltag_detector_detect(apriltag_for(family), &image);
    Tags found(static_cast<size_t>(zarray_size(detections)));
    for (size_t i = 0; i < found.size(); i++) {
        apriltag_detection_t *detection = nullptr;
        zarray_get(detections, static_cast<int>(i), &detection);
        found[i].family = family;
        found[i].id = detection->id;
        for (size_t j = 0; j < 4; j++)
            found[i].corners[j] = {static_cast<float>(detection->p[3 - j][0] - 0.5),
                                   static_cast<float>(detection->p[3 - j][1] - 0.5)};
    }
    apriltag_detections_destroy(detections);
    return found;
}

// OpenCV 4.6 gives a dictionary by a pointer, and later versions by value.
inline cv::Ptr<cv::aruco::Dictionary> pointer_to(cv::Ptr<cv::aruco::Dictionary> dictionary)
{
    return dictionary;
}

inline cv::Ptr<cv::aruco::Dictionary> pointer_to(const cv::aruco::Dictionary &dictionary)
{
    return cv::makePtr<cv::aruco::Dictionary>(dictionary);
}

// With its defaults and sub-pixel corners. OpenCV 4 holds AprilTag's families upside down.
inline Tags find_with_opencv(const cv::Mat &gray, tsr_tag_family family)
{
    using namespace cv::aruco;
    static const int names[] = {DICT_APRILTAG_36h11, DICT_APRILTAG_25h9, DICT_APRILTAG_16h5,
                                DICT_4X4_1000,       DICT_5X5_1000,      DICT_6X6_1000};
    const auto params = cv::makePtr<DetectorParameters>();
    params->cornerRefinementMethod = CORNER_REFINE_SUBPIX;
    std::vector<std::vector<cv::Point2f>> corners;
    std::vector<int> ids;
    detectMarkers(gray, pointer_to(getPredefinedDictionary(names[family])), corners, ids, params);
    Tags found(ids.size());
    for (size_t i = 0; i < ids.size(); i++) {
        found[i].family = family;
        found[i].id = ids[i];
        for (size_t j = 0; j < 4; j++) {
            const cv::Point2f corner = corners[i][(j + (is_apriltag(family) ? 2 : 0)) % 4];
            found[i].corners[j] = {corner.x, corner.y};
        }
    }
    return found;
}

inline double distance(tsr_position a, tsr_position b)
{
    return cv::norm(cv::Point2f(a.x - b.x, a.y - b.y));
}

// The mean distance of the corners; infinite for another id, another place or another way up.
inline double corner_error(const tsr_tag &tag, const tsr_tag &truth)
{
    double error = 0;
    for (size_t i = 0; i < 4; i++)
        error += distance(tag.corners[i], truth.corners[i]) / 4;
    const double diagonals =
        distance(truth.corners[0], truth.corners[2]) + distance(truth.corners[1], truth.corners[3]);
    return tag.family == truth.family && tag.id == truth.id && error < diagonals / 8 ? error
                                                                                     : HUGE_VAL;
}

// Of one detector, over any number of pictures.
struct Score {
    std::vector<double> errors; // for each true tag; infinite if it was missed
    double found = 0, false_ones = 0;

    void add(const Tags &detected, const Tags &truth)
    {
        false_ones += static_cast<double>(detected.size());
        for (const tsr_tag &real : truth) {
            double least = HUGE_VAL;
            for (const tsr_tag &tag : detected)
                least = std::min(least, corner_error(tag, real));
            errors.push_back(least);
            found += least < HUGE_VAL;
            false_ones -= least < HUGE_VAL;
        }
    }

    double percent() const
    {
        return 100 * found / static_cast<double>(errors.size());
    }

    // The median over the tags that both found; 0 if there is none.
    double error_beside(const Score &other) const
    {
        std::vector<double> shared;
        for (size_t i = 0; i < errors.size(); i++)
            if (errors[i] < HUGE_VAL && other.errors[i] < HUGE_VAL)
                shared.push_back(errors[i]);
        std::sort(shared.begin(), shared.end());
        return shared.empty() ? 0 : shared[shared.size() / 2];
    }
};

} // namespace tags

#endif
