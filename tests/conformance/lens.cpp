#include "tests/conformance/conformance.hpp"

#include <opencv2/calib3d.hpp>

namespace lens
{

tsr_lens lens_for(cv::Size size, tsr_lens_model model)
{
    const double f = size.width * (model == TSR_LENS_FISHEYE ? 0.4 : 0.8);
    tsr_lens made = {size.width,
                     size.height,
                     model,
                     f,
                     1.01 * f,
                     0.48 * size.width,
                     0.51 * size.height,
                     {-0.07, 0.02, 0.002, -0.001},
                     0};
    const double rational[] = {0.01, 0.2, 0.01, 0.003};
    if (model == TSR_LENS_PINHOLE)
        std::copy_n(rational, 4, made.distortion + 4);
    return made;
}

cv::Matx33d matrix_of(double fx, double fy, double cx, double cy)
{
    return {fx, 0, cx, 0, fy, cy, 0, 0, 1};
}

std::vector<double> coefficients_of(const tsr_lens &of)
{
    return {of.distortion, of.distortion + (of.model == TSR_LENS_FISHEYE ? 4 : 8)};
}

void points_project_as_in_opencv(tsr_context *context)
{
    cv::Mat points(200, 1, CV_64FC3), ours(200, 1, CV_64FC2), theirs;
    cv::RNG(1).fill(points, cv::RNG::UNIFORM, cv::Scalar(-1, -1, 1.5), cv::Scalar(1, 1, 3));
    const cv::Vec3d turn(0.1, -0.2, 0.3), shift(0.1, 0.2, 0.3);
    tsr_pose pose = {{}, {shift[0], shift[1], shift[2]}};
    cv::Rodrigues(turn, cv::Mat(3, 3, CV_64F, pose.rotation));
    const tsr_project_params params = {sizeof params, &pose};
    for (tsr_lens_model model : {TSR_LENS_PINHOLE, TSR_LENS_FISHEYE}) {
        const tsr_lens camera = lens_for({640, 480}, model);
        const cv::Matx33d matrix = matrix_of(camera.fx, camera.fy, camera.cx, camera.cy);
        expect_ok(context, tsr_project(context, &camera, points.ptr<tsr_vector3>(), &params,
                                       TSR_POINTS(ours.ptr<cv::Point2d>(), 200), nullptr));
        if (model == TSR_LENS_FISHEYE)
            cv::fisheye::projectPoints(points, theirs, turn, shift, matrix,
                                       coefficients_of(camera));
        else
            cv::projectPoints(points, turn, shift, matrix, coefficients_of(camera), theirs);
        expect_at_most(largest_difference(ours, theirs), 1e-8, "difference in pixels");
    }
}
CONFORMANCE_CHECK(points_project_as_in_opencv);

// A place at a tie may be rounded either way, which moves a sample by up to 1/32 of an edge.
void expect_alike(const cv::Mat &ours, const cv::Mat &theirs, double share, const char *what)
{
    cv::Mat difference;
    cv::absdiff(ours.reshape(1), theirs.reshape(1), difference);
    expect_at_most(peak(difference), 16, cv::format("largest difference, %s", what));
    expect_at_most(cv::mean(difference > 1)[0] / 255, share,
                   cv::format("share beyond 1, %s", what));
}

void rectified_pictures_match_opencv(tsr_context *context, const Photo &photo)
{
    for (tsr_lens_model model : {TSR_LENS_PINHOLE, TSR_LENS_FISHEYE}) {
        const cv::Mat &picture = model == TSR_LENS_PINHOLE ? photo.rgb : photo.gray;
        const tsr_lens camera = lens_for(picture.size(), model);
        tsr_pinhole view = {401, 303, 250, 252, 190, 160, {}};
        const cv::Mat rotation(3, 3, CV_64F, view.rotation);
        cv::Rodrigues(cv::Vec3d(0.02, -0.05, 0.03), rotation);
        cv::Mat ours(view.height, view.width, picture.type()), theirs, corners, fractions;
        const tsr_image source = as_image(picture), result = as_image(ours);
        tsr_map *map = nullptr;
        expect_ok(context, tsr_map_from_lens(context, &camera, &view, nullptr, &map));
        expect_ok(context, tsr_remap(context, &source, map, nullptr, &result));
        tsr_map_destroy(map);
        const cv::Matx33d from = matrix_of(camera.fx, camera.fy, camera.cx, camera.cy);
        const cv::Matx33d to = matrix_of(view.fx, view.fy, view.cx, view.cy);
        if (model == TSR_LENS_FISHEYE)
            cv::fisheye::initUndistortRectifyMap(from, coefficients_of(camera), rotation, to,
                                                 ours.size(), CV_16SC2, corners, fractions);
        else
            cv::initUndistortRectifyMap(from, coefficients_of(camera), rotation, to, ours.size(),
                                        CV_16SC2, corners, fractions);
        cv::remap(picture, theirs, corners, fractions, cv::INTER_LINEAR);
        expect_alike(ours, theirs, 1e-4, "rectified");
    }
}
CONFORMANCE_CHECK(rectified_pictures_match_opencv);

void warps_match_opencv(tsr_context *context, const Photo &photo)
{
    const cv::Point2f page[] = {{70, -20}, {380, 40}, {430, 300}, {10, 350}};
    const cv::Point2f frame[] = {{0, 0}, {400, 0}, {400, 302}, {0, 302}};
    cv::Matx33d homography;
    expect_ok(context, tsr_homography_from_quad(TSR_POINTS(page, 4), TSR_POINTS(frame, 4),
                                                homography.val, nullptr));
    expect_at_most(
        cv::norm(cv::Mat(homography), cv::getPerspectiveTransform(page, frame), cv::NORM_INF), 1e-8,
        "homography");
    const cv::Mat turn = cv::getRotationMatrix2D({150, 120}, 25, 0.8);
    for (const cv::Mat &picture : {photo.gray, photo.rgb}) {
        cv::Mat ours(303, 401, picture.type()), theirs;
        const tsr_image source = as_image(picture), result = as_image(ours);
        expect_ok(context, tsr_warp_affine(context, &source, turn.ptr<double>(), nullptr, &result));
        cv::warpAffine(picture, theirs, turn, ours.size());
        expect_alike(ours, theirs, 0.01, "affine"); // OpenCV's places have 10 bits
        expect_ok(context,
                  tsr_warp_perspective(context, &source, homography.val, nullptr, &result));
        cv::warpPerspective(picture, theirs, homography, ours.size());
        expect_alike(ours, theirs, 1e-3, "perspective");
    }
}
CONFORMANCE_CHECK(warps_match_opencv);

} // namespace lens
