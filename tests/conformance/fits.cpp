// Robust fits and poses on seeded scenes of 200 matches, of which half are wrong. Both sides get
// the same threshold. The printed rows are the table in docs/operations/fits.md.
#include "tests/conformance/conformance.hpp"

#include <numeric>

#include <opencv2/calib3d.hpp>

namespace fits
{

using Pixels = std::vector<cv::Point2d>;
using Cloud = std::vector<cv::Point3d>;

constexpr size_t matches = 200;
constexpr tsr_lens lens = {640, 480, TSR_LENS_PINHOLE, 500, 500, 320, 240, {}, 0};

cv::Matx33d camera()
{
    return {lens.fx, 0, lens.cx, 0, lens.fy, lens.cy, 0, 0, 1};
}

// Each part is within its own reach of 0.
cv::Vec3d within(cv::RNG &random, const cv::Vec3d &reach)
{
    cv::Vec3d vector;
    for (int i = 0; i < 3; i++)
        vector[i] = random.uniform(-1.0, 1.0) * reach[i];
    return vector;
}

cv::Vec3d any_pixel(cv::RNG &random)
{
    return within(random, {320, 240, 0}) + cv::Vec3d(320, 240, 1);
}

cv::Point2d seen(cv::RNG &random, const cv::Vec3d &pixel, double noise)
{
    const double x = pixel[0] / pixel[2] + random.gaussian(noise);
    return {x, pixel[1] / pixel[2] + random.gaussian(noise)};
}

void spoil_half(cv::RNG &random, Pixels &pixels)
{
    for (size_t i = 0; i < pixels.size(); i += 2)
        pixels[i] = seen(random, any_pixel(random), 0);
}

tsr_points list_of(const Pixels &pixels)
{
    return TSR_POINTS(pixels.data(), pixels.size());
}

cv::Matx33d rotation_of(const cv::Vec3d &vector)
{
    cv::Matx33d rotation;
    cv::Rodrigues(vector, rotation);
    return rotation;
}

cv::Vec3d translation_of(const tsr_pose &pose)
{
    return {pose.translation.x, pose.translation.y, pose.translation.z};
}

double degrees_of(double cosine)
{
    return std::acos(std::clamp(cosine, -1.0, 1.0)) * 180 / CV_PI;
}

double degrees_between(const cv::Matx33d &a, const cv::Matx33d &b)
{
    return degrees_of((a.dot(b) - 1) / 2);
}

struct Errors {
    std::vector<double> ours, theirs;

    void add(double our_error, double their_error)
    {
        ours.push_back(our_error);
        theirs.push_back(their_error);
    }

    static double mean(const std::vector<double> &errors)
    {
        return std::accumulate(errors.begin(), errors.end(), 0.0) /
               static_cast<double>(errors.size());
    }

    void compare(const char *scene, double noise, const char *measure)
    {
        std::sort(ours.begin(), ours.end());
        std::sort(theirs.begin(), theirs.end());
        const size_t middle = ours.size() / 2;
        printf("| %s | %g | %s | %.2f / %.2f | %.2f / %.2f |\n", scene, noise, measure,
               ours[middle], mean(ours), theirs[middle], mean(theirs));
        expect_at_most(ours[middle], theirs[middle], cv::format("%s, median %s", scene, measure));
        expect_at_most(mean(ours), mean(theirs), cv::format("%s, mean %s", scene, measure));
    }
};

tsr_fit_result our_fit(tsr_context *context, const Pixels &from, const Pixels &to,
                       tsr_fit_model model)
{
    tsr_fit_params params = TSR_FIT_DEFAULTS;
    params.model = model;
    params.lens = model == TSR_FIT_ESSENTIAL ? &lens : nullptr;
    tsr_fit_result result;
    expect_ok(context, tsr_fit(context, list_of(from), list_of(to), &params, &result, nullptr));
    expect_at_least(result.is_found, 1, "found");
    return result;
}

cv::Matx33d any_transform(cv::RNG &random, tsr_fit_model model)
{
    const cv::Vec3d turn = within(random, {0.2, 0.4, 0}), shift = within(random, {50, 50, 0});
    const cv::Vec3d stretch = within(random, {0.2, 0.2, 0}) * int{model != TSR_FIT_SIMILARITY};
    const cv::Vec3d tilt = within(random, {4e-4, 4e-4, 0}) * int{model == TSR_FIT_HOMOGRAPHY};
    return cv::Matx33d(1 + turn[0], -turn[1], shift[0], turn[1], 1 + turn[0], shift[1], 0, 0, 1) *
           cv::Matx33d(1 + stretch[0], stretch[1], 0, 0, 1, 0, tilt[0], tilt[1], 1);
}

cv::Mat their_transform(const Pixels &from, const Pixels &to, tsr_fit_model model)
{
    if (model == TSR_FIT_HOMOGRAPHY)
        return cv::findHomography(from, to, cv::RANSAC);
    cv::Mat matrix = model == TSR_FIT_AFFINE ? cv::estimateAffine2D(from, to)
                                             : cv::estimateAffinePartial2D(from, to);
    matrix.push_back(cv::Mat(cv::Matx13d(0, 0, 1)));
    return matrix;
}

double rms_distance(const Pixels &points, const cv::Matx33d &found, const cv::Matx33d &truth)
{
    Pixels a, b;
    cv::perspectiveTransform(points, a, found);
    cv::perspectiveTransform(points, b, truth);
    return cv::norm(a, b) / std::sqrt(points.size());
}

void compare_transforms(tsr_context *context, const char *name, tsr_fit_model model)
{
    constexpr double noise = 1;
    cv::RNG random(1);
    Errors errors;
    for (int round = 0; round < 101; round++) {
        const cv::Matx33d truth = any_transform(random, model);
        Pixels from, to;
        for (size_t i = 0; i < matches; i++) {
            const cv::Vec3d pixel = any_pixel(random);
            from.push_back(seen(random, pixel, 0));
            to.push_back(seen(random, truth * pixel, noise));
        }
        spoil_half(random, to);
        const tsr_fit_result ours = our_fit(context, from, to, model);
        errors.add(rms_distance(from, cv::Matx33d(ours.matrix), truth),
                   rms_distance(from, their_transform(from, to, model), truth));
    }
    errors.compare(name, noise, "Pixels");
}

void transforms_are_at_least_as_accurate(tsr_context *context)
{
    compare_transforms(context, "Similarity", TSR_FIT_SIMILARITY);
    compare_transforms(context, "Affine", TSR_FIT_AFFINE);
    compare_transforms(context, "Homography", TSR_FIT_HOMOGRAPHY);
}
CONFORMANCE_CHECK(transforms_are_at_least_as_accurate);

struct Journey {
    const char *name;
    double noise, length;
    double sideways; // how far the direction strays from forward
    bool is_planar;
};

// The points are 3 to 9 away, or on a slanted plane at 5.
void take_two_views(cv::RNG &random, const Journey &journey, const cv::Matx33d &rotation,
                    const cv::Vec3d &step, Pixels &from, Pixels &to)
{
    const cv::Vec3d normal = within(random, {0.6, 0.6, 0}) + cv::Vec3d(0, 0, 1);
    for (size_t i = 0; i < matches; i++) {
        const cv::Vec3d pixel = any_pixel(random), ray = camera().inv() * pixel;
        const double depth = journey.is_planar ? 5 / ray.dot(normal) : random.uniform(3.0, 9.0);
        from.push_back(seen(random, pixel, journey.noise));
        to.push_back(seen(random, camera() * (rotation * ray * depth + step), journey.noise));
    }
    spoil_half(random, to);
}

void compare_motions(tsr_context *context, const Journey &journey)
{
    cv::RNG random(2);
    Errors rotations, directions;
    for (int round = 0; round < 11; round++) {
        const cv::Matx33d truth = rotation_of(within(random, cv::Vec3d::all(0.12)));
        const cv::Vec3d way =
            cv::normalize(within(random, cv::Vec3d::all(journey.sideways)) - cv::Vec3d(0, 0, 1));
        Pixels from, to;
        take_two_views(random, journey, truth, way * journey.length, from, to);
        const tsr_fit_result ours = our_fit(context, from, to, TSR_FIT_ESSENTIAL);
        cv::Mat inliers;
        const cv::Mat essential =
            cv::findEssentialMat(from, to, camera(), cv::RANSAC, 0.999, 1, inliers).rowRange(0, 3);
        cv::Matx33d rotation, twisted;
        cv::Vec3d step;
        cv::recoverPose(essential, from, to, camera(), rotation, step, inliers);
        twisted = rotation;
        // Without parallax recoverPose() may choose half a turn. OpenCV gets the better of the two.
        if (journey.length == 0)
            cv::decomposeEssentialMat(essential, rotation, twisted, step);
        rotations.add(degrees_between(cv::Matx33d(ours.pose.rotation), truth),
                      std::min(degrees_between(rotation, truth), degrees_between(twisted, truth)));
        directions.add(degrees_of(translation_of(ours.pose).dot(way)), degrees_of(step.dot(way)));
    }
    rotations.compare(journey.name, journey.noise, "Rotation, °");
    if (journey.length > 0)
        directions.compare(journey.name, journey.noise, "Direction, °");
}

void essential_matrices_are_at_least_as_accurate(tsr_context *context)
{
    for (const Journey &journey : {Journey{"Essential, any way", 0.5, 0.6, 10, false},
                                   {"Essential, forward", 0.5, 0.6, 0.1, false},
                                   {"Essential, a short step", 0.5, 0.1, 10, false},
                                   {"Essential, a plane", 0.5, 0.6, 10, true},
                                   {"Essential, only turning", 0.5, 0, 0, false},
                                   {"Essential, only turning", 1, 0, 0, false}})
        compare_motions(context, journey);
}
CONFORMANCE_CHECK(essential_matrices_are_at_least_as_accurate);

tsr_pose our_pose(tsr_context *context, const Cloud &cloud, const Pixels &pixels)
{
    std::vector<tsr_vector3> points;
    for (const cv::Point3d &point : cloud)
        points.push_back({point.x, point.y, point.z});
    tsr_pose_result result;
    expect_ok(context, tsr_find_pose(context, &lens, points.data(), list_of(pixels), nullptr,
                                     &result, nullptr));
    expect_at_least(result.count, 1, "poses");
    return result.poses[0];
}

// The object is 2 wide.
void compare_poses(tsr_context *context, const char *name, double depth, double distance)
{
    constexpr double noise = 1.5;
    cv::RNG random(3);
    Errors rotations, places;
    for (int round = 0; round < 31; round++) {
        const cv::Matx33d truth = rotation_of(within(random, cv::Vec3d::all(0.6)));
        const cv::Vec3d place = within(random, {0.5, 0.5, 0}) + cv::Vec3d(0, 0, distance);
        Cloud cloud;
        Pixels pixels;
        for (size_t i = 0; i < matches; i++) {
            const cv::Vec3d point = within(random, {1, 1, depth / 2});
            cloud.emplace_back(point);
            pixels.push_back(seen(random, camera() * (truth * point + place), noise));
        }
        spoil_half(random, pixels);
        const tsr_pose ours = our_pose(context, cloud, pixels);
        cv::Vec3d turn, shift;
        cv::solvePnPRansac(cloud, pixels, camera(), cv::noArray(), turn, shift, false, 2000, 4,
                           0.999);
        rotations.add(degrees_between(cv::Matx33d(ours.rotation), truth),
                      degrees_between(rotation_of(turn), truth));
        places.add(100 * cv::norm(translation_of(ours) - place) / distance,
                   100 * cv::norm(shift - place) / distance);
    }
    rotations.compare(name, noise, "Rotation, °");
    places.compare(name, noise, "Place, %");
}

void poses_are_at_least_as_accurate(tsr_context *context)
{
    compare_poses(context, "Pose, a cloud", 2, 4);
    compare_poses(context, "Pose, a plane", 0, 4);
    compare_poses(context, "Pose, a far plane", 0, 15);
}
CONFORMANCE_CHECK(poses_are_at_least_as_accurate);

} // namespace fits
