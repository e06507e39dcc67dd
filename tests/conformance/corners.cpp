#include "tests/conformance/conformance.hpp"

namespace corners
{

constexpr int most = 1000;

void compare(tsr_context *context, const cv::Mat &gray, const tsr_corners_params &params)
{
    std::vector<tsr_corner> list(most);
    tsr_count count;
    tsr_image source = as_image(gray);
    expect_ok(context, tsr_corners(context, &source, &params, list.data(), list.size(), &count));
    std::vector<cv::Point2f> ours = as_points(list.data(), count.stored), theirs;

    bool harris = params.score == TSR_SCORE_HARRIS;
    cv::goodFeaturesToTrack(gray, theirs, most, static_cast<double>(params.quality),
                            static_cast<double>(params.min_distance),
                            params.mask ? as_mat(*params.mask) : cv::Mat(), params.block,
                            params.gradient, harris, static_cast<double>(params.k));
    std::string variant =
        cv::format("%s, block %d, gradient %d, distance %g", harris ? "Harris" : "Shi-Tomasi",
                   params.block, params.gradient, static_cast<double>(params.min_distance));
    expect_at_least(static_cast<double>(theirs.size()), 10, "OpenCV's corners, " + variant);
    expect_at_least(share_found(theirs, ours), 0.99, "share of OpenCV's found, " + variant);
    expect_at_least(share_found(ours, theirs), 0.99, "share that OpenCV found, " + variant);
}

void compare_both_scores(tsr_context *context, const cv::Mat &gray, tsr_corners_params params)
{
    for (tsr_corner_score score : {TSR_SCORE_HARRIS, TSR_SCORE_SHI_TOMASI}) {
        params.score = score;
        compare(context, gray, params);
    }
}

void every_block_and_gradient_matches_opencv(tsr_context *context, const Photo &photo)
{
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    for (params.block = 3; params.block <= 7; params.block += 2) {
        for (params.gradient = 3; params.gradient <= 7; params.gradient += 2)
            compare_both_scores(context, photo.gray, params);
    }
}
CONFORMANCE_CHECK(every_block_and_gradient_matches_opencv);

void distances_match_opencv(tsr_context *context, const Photo &photo)
{
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    for (float distance : {0.0f, 2.5f, 20.0f}) {
        params.min_distance = distance;
        compare_both_scores(context, photo.gray, params);
    }
}
CONFORMANCE_CHECK(distances_match_opencv);

// A chequered mask has long edges, at which a masked pixel must still suppress its neighbours.
void masked_corners_match_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat mask(photo.gray.size(), CV_8U);
    for (int y = 0; y < mask.rows; y++) {
        for (int x = 0; x < mask.cols; x++)
            mask.at<uint8_t>(y, x) = static_cast<uint8_t>((x / 37 + y / 23) % 2);
    }
    tsr_image mask_image = as_image(mask);
    tsr_corners_params params = TSR_CORNERS_DEFAULTS;
    params.mask = &mask_image;
    compare_both_scores(context, photo.gray, params);
}
CONFORMANCE_CHECK(masked_corners_match_opencv);

} // namespace corners
