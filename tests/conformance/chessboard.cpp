#include "tests/conformance/conformance.hpp"

#include <cstdio>

#include <opencv2/calib3d.hpp>

#include "tests/bench/picture.h"

namespace chessboard
{

using Corners = std::vector<cv::Point2f>;

constexpr int columns = 4, rows = 6;

// Every third, to keep OpenCV's time down.
std::vector<cv::Mat> load_boards()
{
    std::vector<cv::String> paths;
    cv::glob(data_path("boards/*.jpg"), paths, true);
    std::vector<cv::Mat> photos;
    for (size_t i = 0; i < paths.size(); i += 3) {
        test_picture picture;
        tsr_error error;
        if (!test_picture_load(paths[i].c_str(), 0, 0, &picture, &error))
            throw std::runtime_error(error.text);
        photos.push_back(as_mat(picture.gray).clone());
        test_picture_free(&picture);
    }
    return photos;
}

Corners find_ours(tsr_context *context, const cv::Mat &photo)
{
    const tsr_image source = as_image(photo);
    const tsr_chessboard_params params = {sizeof params, columns, rows};
    std::vector<tsr_position> corners(size_t{columns} * rows);
    tsr_count count;
    expect_ok(context, tsr_chessboard(context, &source, &params, corners.data(), corners.size(),
                                      &count, nullptr));
    return as_points(corners.data(), count.stored);
}

// With either of its detectors.
Corners find_theirs(const cv::Mat &photo)
{
    Corners corners;
    if (cv::findChessboardCorners(photo, {columns, rows}, corners))
        cv::cornerSubPix(photo, corners, {5, 5}, {-1, -1}, {cv::TermCriteria::COUNT, 30, 0});
    else if (!cv::findChessboardCornersSB(photo, {columns, rows}, corners,
                                          cv::CALIB_CB_NORMALIZE_IMAGE))
        corners.clear();
    return corners;
}

struct Flaw {
    const char *name;
    cv::Size2d blur; // Gaussian sigmas
    double gain, noise, shadow;
};

cv::Mat spoil(const cv::Mat &photo, const Flaw &flaw)
{
    cv::Mat levels, noise(photo.size(), CV_32F), light(photo.size(), CV_32F);
    photo.convertTo(levels, CV_32F, flaw.gain);
    cv::GaussianBlur(levels, levels, {}, flaw.blur.width, flaw.blur.height);
    for (int y = 0; y < light.rows; y++)
        for (int x = 0; x < light.cols; x++)
            light.at<float>(y, x) = (x + y / 2) / 110 % 2 ? 1 : static_cast<float>(flaw.shadow);
    cv::GaussianBlur(light, light, {}, 3);
    cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, flaw.noise);
    cv::Mat(levels.mul(light) + noise).convertTo(levels, CV_8U);
    return levels;
}

// A board counts if each corner is within 2 pixels of that detector's own on the plain photo.
bool holds(const Corners &plain, const Corners &found)
{
    return !plain.empty() && share_found(plain, found, 2) == 1;
}

void spoilt_boards_are_found_as_often_as_by_opencv(tsr_context *context)
{
    const Flaw flaws[] = {{"blurred", {4, 4}, 1, 0, 1},     {"shaken", {4, 0.1}, 1, 0, 1},
                          {"dark", {0.1, 0.1}, 0.1, 2, 1},  {"noisy", {0.1, 0.1}, 1, 20, 1},
                          {"overexposed", {1, 1}, 3, 0, 1}, {"shadowed", {0.1, 0.1}, 1, 0, 0.3}};
    const std::vector<cv::Mat> photos = load_boards();
    std::vector<Corners> ours, theirs;
    for (const cv::Mat &photo : photos) {
        ours.push_back(find_ours(context, photo));
        theirs.push_back(find_theirs(photo));
        expect_at_least(share_found(theirs.back(), ours.back(), 0.7), 0.9, "share of OpenCV's");
    }
    expect_at_least(static_cast<double>(photos.size()), 13, "photos of boards");
    for (const Flaw &flaw : flaws) {
        int found = 0, found_by_opencv = 0;
        for (size_t i = 0; i < photos.size(); i++) {
            const cv::Mat spoilt = spoil(photos[i], flaw);
            found += holds(ours[i], find_ours(context, spoilt));
            found_by_opencv += holds(theirs[i], find_theirs(spoilt));
        }
        std::printf("%s: %d of %zu, OpenCV %d\n", flaw.name, found, photos.size(), found_by_opencv);
        expect_at_least(found, found_by_opencv, flaw.name);
    }
}
CONFORMANCE_CHECK(spoilt_boards_are_found_as_often_as_by_opencv);

void photos_without_a_board_give_none(tsr_context *context, const Photo &photo)
{
    const tsr_image source = as_image(photo.gray);
    const tsr_chessboard_params least = {sizeof least, 3, 3};
    tsr_chessboard_info info;
    tsr_count count;
    expect_ok(context, tsr_chessboard(context, &source, &least, nullptr, 0, &count, &info));
    expect_at_most(info.columns, 0, "columns of the board that was seen");
}
CONFORMANCE_CHECK(photos_without_a_board_give_none);

} // namespace chessboard
