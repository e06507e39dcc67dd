// Prints the tables of docs/operations/tags.md. With TARSIER_TAG_PLOT set to a file's name it takes
// the manual's full count of scenes and frames, and draws its plot there.
#include "tests/conformance/tags.hpp"

#include <filesystem>
#include <fstream>
#include <opencv2/calib3d.hpp>
#include <tarsier/camera.h>

#include "tests/bench/picture.h"
#include "tests/support/tag_scenes.h"

// cmocka's macros of these names would rename members of the standard library.
#undef fail
#undef skip

namespace tags
{

const char *plot_path()
{
    return getenv("TARSIER_TAG_PLOT");
}

cv::Mat load_gray(const std::string &name)
{
    test_picture picture;
    tsr_error error;
    if (!test_picture_load(data_path(name).c_str(), 0, 0, &picture, &error))
        throw std::runtime_error(error.text);
    cv::Mat gray = as_mat(picture.gray).clone();
    test_picture_free(&picture);
    return gray;
}

std::vector<std::string> pictures_in(const std::string &folder)
{
    std::vector<std::string> names;
    for (const auto &entry : std::filesystem::directory_iterator(data_path(folder)))
        if (entry.path().extension() == ".png" || entry.path().extension() == ".jpg")
            names.push_back(folder + "/" + entry.path().filename().string());
    std::sort(names.begin(), names.end());
    return names;
}

struct Contest {
    Score ours, apriltag, opencv;
};

Contest run_scenes(tsr_context *context, const tag_scene_kind &kind, tsr_tag_family family,
                   cv::Size size, size_t count)
{
    static const std::vector<Photo> photos = load_photos();
    static size_t next_photo = 0;
    random_state random = {next_photo};
    Contest contest;
    for (size_t i = 0; i < count; i++) {
        cv::Mat gray;
        cv::resize(photos[next_photo++ % photos.size()].gray, gray, size, 0, 0, cv::INTER_AREA);
        const tsr_image image = as_image(gray);
        Tags truth(MOST_SCENE_TAGS);
        truth.resize(draw_tag_scene(&image, &kind, family, &random, truth.data()));
        contest.ours.add(find_ours(context, gray, TSR_TAG_FAMILY_BIT(family)), truth);
        contest.apriltag.add(find_with_apriltag(gray, family), truth);
        contest.opencv.add(find_with_opencv(gray, family), truth);
    }
    return contest;
}

void compare_on(tsr_context *context, const tag_scene_kind &kind, tsr_tag_family family)
{
    const auto [ours, apriltag, opencv] =
        run_scenes(context, kind, family, {640, 480}, plot_path() ? 24 : 2);
    const Score &peer = is_apriltag(family) ? apriltag : opencv;
    const auto row = [&](int digits, double a, double b, double c) {
        const std::string middle = is_apriltag(family) ? cv::format("%.*f", digits, b) : "-";
        return cv::format("%.*f / %s / %.*f", digits, a, middle.c_str(), digits, c);
    };
    const std::string name = cv::format("%s, %s", tsr_tag_family_name(family), kind.name);
    printf("| %s | %zu | %s | %s | %s |\n", name.c_str(), ours.errors.size(),
           row(0, ours.percent(), apriltag.percent(), opencv.percent()).c_str(),
           row(2, ours.error_beside(peer), apriltag.error_beside(ours), opencv.error_beside(ours))
               .c_str(),
           row(0, ours.false_ones, apriltag.false_ones, opencv.false_ones).c_str());
    expect_at_least(ours.found, peer.found, name + ": tags found");
    expect_at_most(ours.false_ones, 0, name + ": false tags");
    // The median of a few errors is a matter of luck.
    if (peer.found >= 10)
        expect_at_most(ours.error_beside(peer), peer.error_beside(ours), name + ": corner error");
}

void is_at_least_as_good_as_the_peer_on_drawn_scenes(tsr_context *context)
{
    for (const tag_scene_kind *kind = tag_scene_kinds; kind->name; kind++)
        compare_on(context, *kind, TSR_TAG_36H11);
    for (int family = TSR_TAG_25H9; family < TSR_TAG_FAMILY_COUNT; family++)
        compare_on(context, tag_scene_kinds[0], static_cast<tsr_tag_family>(family));
}
CONFORMANCE_CHECK(is_at_least_as_good_as_the_peer_on_drawn_scenes);

void draw_plot(const std::vector<int> &sizes, const std::vector<Contest> &contests)
{
    const auto x_of = [&](int size) {
        return 60 + (size - sizes[0]) * 420 / (sizes.back() - sizes[0]);
    };
    const auto y_of = [](double percent) { return 240 - 2 * percent; };
    std::ofstream svg(plot_path());
    const auto write = [&](double x, double y, const char *style, const std::string &text) {
        svg << cv::format("<text x='%g' y='%g' %s>%s</text>\n", x, y, style, text.c_str());
    };
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='620' height='290' font-size='13' "
           "font-family='sans-serif'>\n<rect width='620' height='290' fill='white'/>\n";
    write(20, 22, "font-weight='bold'", "Share of 36h11 tags found");
    write(270, 280, "text-anchor='middle'",
          "Side of the black square before it is tilted, in pixels");
    for (int percent = 0; percent <= 100; percent += 25) {
        svg << cv::format("<path d='M60 %gh420' stroke='#d8dee4'/>\n", y_of(percent));
        write(52, y_of(percent) + 4, "text-anchor='end'", cv::format("%d%%", percent));
    }
    for (int size : sizes)
        write(x_of(size), 258, "text-anchor='middle'", std::to_string(size));
    int row = 0;
    for (auto [name, color, score] : {std::tuple{"Tarsier", "#2a6fb0", &Contest::ours},
                                      {"AprilTag", "#c8501e", &Contest::apriltag},
                                      {"OpenCV", "#57606a", &Contest::opencv}}) {
        svg << cv::format("<polyline fill='none' stroke='%s' stroke-width='2.5' points='", color);
        for (size_t i = 0; i < sizes.size(); i++)
            svg << cv::format("%d,%.1f ", x_of(sizes[i]), y_of((contests[i].*score).percent()));
        svg << "'/>\n";
        write(495, 44 + 18 * row++, cv::format("fill='%s'", color).c_str(), name);
    }
    svg << "</svg>\n";
    expect_at_least(svg.flush().good(), 1, "the plot is written");
}

void finds_as_many_at_every_size(tsr_context *context)
{
    const std::vector<int> sizes = {8, 10, 12, 14, 16, 20, 24, 28, 32, 40};
    std::vector<Contest> contests;
    for (int size : sizes) {
        tag_scene_kind kind = tag_scene_kinds[0];
        kind.size[0] = kind.size[1] = static_cast<float>(size);
        const Contest &contest = contests.emplace_back(
            run_scenes(context, kind, TSR_TAG_36H11, {320, 240}, plot_path() ? 36 : 2));
        expect_at_least(contest.ours.found, contest.apriltag.found,
                        cv::format("at %d pixels", size));
    }
    if (plot_path())
        draw_plot(sizes, contests);
}
CONFORMANCE_CHECK(finds_as_many_at_every_size);

// The peer's tags stand for the truth.
void compare_on_photos(tsr_context *context, const std::vector<std::string> &names,
                       tsr_tag_family family, double most_error)
{
    Score ours, opencv;
    for (const std::string &name : names) {
        const cv::Mat gray = load_gray(name);
        const Tags theirs = find_with_opencv(gray, family);
        const Tags truth = is_apriltag(family) ? find_with_apriltag(gray, family) : theirs;
        ours.add(find_ours(context, gray, TSR_TAG_FAMILY_BIT(family)), truth);
        opencv.add(theirs, truth);
    }
    printf("| %s, %zu pictures | %zu | %.0f / %.0f | %.2f | %.0f |\n", names[0].c_str(),
           names.size(), ours.errors.size(), ours.found, opencv.found, ours.error_beside(ours),
           ours.false_ones);
    expect_at_least(ours.found, 1, names[0] + ": tags found");
    expect_at_least(ours.percent(), 100, names[0] + ": share found");
    expect_at_most(ours.false_ones, 0, names[0] + ": other tags");
    expect_at_most(ours.error_beside(ours), most_error, names[0] + ": distance from the peer");
}

void finds_the_peers_tags_in_photos(tsr_context *context)
{
    const std::string wpilib = "tags/wpilib/";
    compare_on_photos(context, pictures_in("tags/duckietown"), TSR_TAG_36H11, 0.25);
    compare_on_photos(context, {"tags/building-4-tags.png", wpilib + "tag1_640_480.jpg"},
                      TSR_TAG_36H11, 0.25);
    compare_on_photos(context, {wpilib + "tag2_16h5_straight.png"}, TSR_TAG_16H5, 0.5);
    // On drawn tags as small as these, OpenCV's own corners are a pixel off.
    compare_on_photos(context, pictures_in("tags/aruco"), TSR_TAG_ARUCO_6X6, 1.5);

    const Tags one =
        find_ours(context, load_gray(wpilib + "tag1_640_480.jpg"), TSR_ALL_TAG_FAMILIES);
    expect_at_most(std::abs(one.at(0).id - 1), 0, "the id");
    expect_at_most(distance(one[0].corners[0], {330.5f, 187.9f}), 0.5, "the first corner");
}
CONFORMANCE_CHECK(finds_the_peers_tags_in_photos);

// The tags are on thick slabs. AprilTag misses one, and takes the other's rim for a part of it.
void leaves_the_rim_of_a_slab_out(tsr_context *context)
{
    for (auto [name, corner] : {std::pair{"tags/wpilib/tag2_45deg_X.png", tsr_position{804, 303}},
                                {"tags/wpilib/tag2_45deg_y.png", {757, 255}}}) {
        const Tags found = find_ours(context, load_gray(name), TSR_TAG_FAMILY_BIT(TSR_TAG_16H5));
        expect_at_most(found.at(0).id, 0, "the id");
        expect_at_most(distance(found[0].corners[1], corner), 1, "the top right corner");
    }
}
CONFORMANCE_CHECK(leaves_the_rim_of_a_slab_out);

// Theirs is OpenCV's refined pose of AprilTag's corners.
void compare_poses(tsr_context *context, int degrees)
{
    const tsr_lens lens = {1056, 792, TSR_LENS_PINHOLE, 329.8729619, 332.946113, 528, 396, {}, 0};
    const tsr_tag_pose_params params = {sizeof params, 0.065};
    const cv::Mat gray =
        load_gray(cv::format("tags/duckietown/test_image_rotation_%d.png", degrees));
    const tsr_tag tag = find_ours(context, gray, TSR_TAG_FAMILY_BIT(TSR_TAG_36H11)).at(0);
    tsr_tag_pose_result ours;
    expect_ok(context, tsr_tag_pose(context, &lens, &tag, &params, &ours));

    const double h = params.side / 2;
    const std::vector<cv::Point3d> square = {{-h, -h, 0}, {h, -h, 0}, {h, h, 0}, {-h, h, 0}};
    const cv::Matx33d matrix(lens.fx, 0, lens.cx, 0, lens.fy, lens.cy, 0, 0, 1);
    cv::Vec3d turn, shift, difference;
    cv::solvePnP(square, as_points(find_with_apriltag(gray, TSR_TAG_36H11).at(0).corners, 4),
                 matrix, cv::noArray(), turn, shift);
    cv::Matx33d rotation;
    cv::Rodrigues(turn, rotation);
    const auto &[r, t] = ours.poses[0];
    cv::Rodrigues(rotation.t() * cv::Matx33d(r), difference);
    const double angle = cv::norm(difference) * 180 / CV_PI;
    const double percent = 100 * cv::norm(cv::Vec3d(t.x, t.y, t.z) - shift) / cv::norm(shift);
    const double yaw = std::atan2(-r[2], r[8]) * 180 / CV_PI;
    printf("| %d | %.1f | %.2f | %.2f%% | %.2f |\n", degrees, yaw, angle, percent, ours.ambiguity);
    expect_at_most(angle, 2, "degrees from their rotation");
    expect_at_most(percent, 1, "percent from their translation");
    expect_at_most(std::abs(yaw - degrees), 5, "degrees from the photo's name");
}

void poses_agree_with_those_of_apriltags_corners(tsr_context *context)
{
    for (int degrees : {-70, -50, -30, 0, 20, 40, 60})
        compare_poses(context, degrees);
}
CONFORMANCE_CHECK(poses_agree_with_those_of_apriltags_corners);

// Sheets of 100 ids, with the cells that `tarsier print` draws.
void every_tag_is_read_back_upright(tsr_context *context)
{
    for (int index = 0; index < TSR_TAG_FAMILY_COUNT; index++) {
        const auto family = static_cast<tsr_tag_family>(index);
        Score ours, theirs;
        for (int32_t first = 0; first < tsr_tag_id_count(family); first += 100) {
            cv::Mat sheet(410, 410, CV_8U, cv::Scalar(255));
            const tsr_image image = as_image(sheet);
            Tags truth;
            for (int32_t id = first; id < std::min(first + 100, tsr_tag_id_count(family)); id++)
                truth.push_back(draw_plain_tag(&image, family, id, 10 + id % 10 * 40,
                                               10 + id / 10 % 10 * 40, 3));
            ours.add(find_ours(context, sheet, TSR_TAG_FAMILY_BIT(family)), truth);
            theirs.add((is_apriltag(family) ? find_with_apriltag : find_with_opencv)(sheet, family),
                       truth);
        }
        const std::string name = tsr_tag_family_name(family);
        expect_at_least(theirs.percent(), 100, name + " by the peer");
        expect_at_least(ours.percent(), 100, name);
        expect_at_most(ours.false_ones, 0, name + ": false tags");
    }
}
CONFORMANCE_CHECK(every_tag_is_read_back_upright);

void expect_no_tag(tsr_context *context, const cv::Mat &gray, const std::string &name)
{
    const size_t count = find_ours(context, gray, TSR_ALL_TAG_FAMILIES).size();
    expect_at_most(static_cast<double>(count), 0, "tags in " + name);
}

// Gives the count of frames.
size_t search_video(tsr_context *context, const char *name, size_t most)
{
    tsr_error error;
    tsr_camera *video = nullptr;
    if (tsr_camera_open(data_path(name).c_str(), nullptr, &video, &error) != TSR_OK)
        throw std::runtime_error(error.text);
    const std::unique_ptr<tsr_camera, void (*)(tsr_camera *)> closer(video, tsr_camera_close);
    size_t count = 0;
    const tsr_frame *frame = nullptr;
    for (; count < most && tsr_camera_acquire(video, TSR_WAIT_FOREVER, &frame, &error) == TSR_OK;
         count++) {
        const cv::Mat gray(frame->image.height, frame->image.width, CV_8U);
        const tsr_image converted = as_image(gray);
        expect_ok(context, tsr_convert(context, &frame->image, &converted));
        tsr_camera_release(video, frame);
        expect_no_tag(context, gray, cv::format("frame %zu of %s", count, name));
    }
    expect_at_least(static_cast<double>(count), 10, cv::format("frames of %s", name));
    return count;
}

void finds_nothing_where_there_is_no_tag(tsr_context *context)
{
    size_t photos = 0, frames = 0;
    for (const char *folder : {"photos", "lanes", "boards/sony", "boards/fisheye"})
        for (const std::string &name : pictures_in(folder)) {
            expect_no_tag(context, load_gray(name), name);
            photos++;
        }
    for (const char *name :
         {"lanes/solidWhiteRight.mp4", "motion/walkers.mp4", "motion/highway_bridge_jitter.mp4"})
        frames += search_video(context, name, plot_path() ? SIZE_MAX : 10);
    printf("No tag in %zu photos and %zu frames\n", photos, frames);
}
CONFORMANCE_CHECK(finds_nothing_where_there_is_no_tag);

} // namespace tags
