// The tracker's own corners, through what real cameras do to frames. OpenCV follows the same points
// both ways. The printed rows are the tables in docs/operations/tracking.md.
#include "tests/conformance/flow.hpp"

#include <tarsier/camera.h>

namespace tracker
{

using flow::Pair;
using flow::Points;
using Tracker = std::unique_ptr<tsr_tracker, void (*)(tsr_tracker *)>;

constexpr int most_tracks = 300;

Tracker make_tracker(tsr_context *context)
{
    tsr_tracker *made = nullptr;
    expect_ok(context, tsr_tracker_create(context, most_tracks, &made));
    return {made, tsr_tracker_destroy};
}

std::vector<tsr_track> update(tsr_context *context, const Tracker &tracker, const cv::Mat &frame)
{
    std::vector<tsr_track> tracks(most_tracks);
    const tsr_image image = as_image(frame);
    tsr_count count;
    expect_ok(context, tsr_tracker_update(context, tracker.get(), &image, nullptr, tracks.data(),
                                          tracks.size(), &count));
    tracks.resize(count.stored);
    return tracks;
}

cv::Mat streak(int length, double degrees)
{
    cv::Mat line = cv::Mat::zeros(length, length, CV_32F), turned;
    line.row(length / 2) = 1;
    const float middle = static_cast<float>(length - 1) / 2;
    cv::warpAffine(line, turned, cv::getRotationMatrix2D({middle, middle}, degrees, 1),
                   line.size());
    return turned / cv::sum(turned)[0];
}

cv::Mat disc(int radius)
{
    cv::Mat kernel;
    cv::getStructuringElement(cv::MORPH_ELLIPSE, {2 * radius + 1, 2 * radius + 1})
        .convertTo(kernel, CV_32F);
    return kernel / cv::sum(kernel)[0];
}

// What JPEG loses: each block's cosine transform is rounded to the steps of the standard's table
// for luminance, scaled as libjpeg does for a quality up to 50.
void compress(cv::Mat &picture, float quality)
{
    static const float table[64] = {16,  11,  10,  16,  24, 40, 51,  61,  12,  12,  14,  19,  26,
                                    58,  60,  55,  14,  13, 16, 24,  40,  57,  69,  56,  14,  17,
                                    22,  29,  51,  87,  80, 62, 18,  22,  37,  56,  68,  109, 103,
                                    77,  24,  35,  55,  64, 81, 104, 113, 92,  49,  64,  78,  87,
                                    103, 121, 120, 101, 72, 92, 95,  98,  112, 100, 103, 99};
    for (int y = 0; y + 8 <= picture.rows; y += 8) {
        for (int x = 0; x + 8 <= picture.cols; x += 8) {
            cv::Mat block = picture(cv::Rect(x, y, 8, 8)), waves;
            cv::dct(block, waves);
            for (int i = 0; i < 64; i++) {
                const float step = std::min(table[i] * 50 / quality, 255.0f);
                waves.at<float>(i) = std::round(waves.at<float>(i) / step) * step;
            }
            cv::idct(waves, block);
        }
    }
}

struct Variant {
    cv::Point2d shift;
    cv::Mat blurs[2]; // a kernel for each frame, or empty
    double gain = 1, noise = 1.5;
    float quality = 0; // of JPEG, or 0
    cv::Size tile;     // if the scene is a piece of the photo, repeated
};

Variant moved(double right, double down, const cv::Mat &first_blur = {},
              const cv::Mat &second_blur = {})
{
    return {{right, down}, {first_blur, second_blur}, 1, 1.5, 0, {}};
}

Variant compressed(Variant variant, float quality)
{
    variant.quality = quality;
    return variant;
}

Variant darkened(Variant variant, double gain, double noise)
{
    variant.gain = gain;
    variant.noise = noise;
    return variant;
}

Variant tiled(Variant variant, int width, int height)
{
    variant.tile = cv::Size(width, height);
    return variant;
}

struct Kind {
    const char *name;
    double tolerance; // in pixels
    std::vector<Variant> variants;
};

std::vector<Kind> kinds()
{
    const cv::Mat sharp;
    return {
        {"Shake",
         2,
         {moved(6, 0, sharp, streak(13, 0)), moved(-1.5, 11, sharp, streak(19, 100)),
          moved(4.3, -4.1, streak(9, 45)), moved(-7, 3.3, streak(9, 0), streak(13, 60))}},
        {"Defocus",
         1,
         {moved(2.3, 1, sharp, disc(2)), moved(3, -2, sharp, disc(4)), moved(-1.4, 2, disc(4)),
          moved(5.5, 2, disc(3), disc(5))}},
        {"JPEG loss",
         1,
         {compressed(moved(6, -3), 5), compressed(moved(3, 2), 10),
          compressed(moved(-5.4, 1.7), 25)}},
        {"Night",
         1,
         {darkened(moved(6, 0), 0.1, 3), darkened(moved(-3.4, 2.6), 0.2, 4),
          darkened(moved(2.5, 1), 0.3, 8)}},
        {"Pan", 1, {moved(20, 3), moved(-25.5, 24.2), moved(50, 0), moved(-60, 0.4), moved(5, 59)}},
        {"Repeating texture",
         1,
         {tiled(moved(2, 1), 12, 12), tiled(moved(-3.3, 1.5), 17, 23),
          tiled(moved(9, -5.5), 40, 32)}}};
}

cv::Mat make_scene(const cv::Mat &photo, const Variant &variant)
{
    cv::Mat scene;
    photo.convertTo(scene, CV_32F);
    if (variant.tile.empty())
        return scene;
    Points corner;
    cv::goodFeaturesToTrack(photo(cv::Rect({40, 40}, photo.size() - cv::Size(80, 80))), corner, 1,
                            0.01, 1);
    const cv::Rect tile = {cv::Point(corner.front()) + cv::Point(34, 34), variant.tile};
    return cv::repeat(scene(tile), 400 / tile.height, 520 / tile.width);
}

cv::Mat take(const cv::Mat &scene, const cv::Rect &view, const Variant &variant, int index)
{
    const cv::Point2d shift = variant.shift * index;
    cv::Mat light, noise(view.size(), CV_32F), frame;
    cv::warpAffine(scene, light, cv::Matx23d(1, 0, shift.x, 0, 1, shift.y), scene.size(),
                   cv::INTER_LANCZOS4, cv::BORDER_REFLECT_101);
    if (!variant.blurs[index].empty())
        cv::filter2D(light, light, -1, variant.blurs[index]);
    cv::RNG(static_cast<uint64_t>(index) + 1)
        .fill(noise, cv::RNG::NORMAL, 20 * (1 - variant.gain), variant.noise);
    light = light(view) * variant.gain + noise;
    if (variant.quality > 0)
        compress(light, variant.quality);
    light.convertTo(frame, CV_8U);
    return frame;
}

// Both frames are cut from the part that the scene fills in both, so what comes into view is real.
Pair make_pair(tsr_context *context, const Photo &photo, const Variant &variant)
{
    const cv::Mat scene = make_scene(photo.gray, variant);
    const cv::Rect inner(16, 16, scene.cols - 32, scene.rows - 32);
    const cv::Rect view = inner & (inner + cv::Point(variant.shift));
    Pair pair = {take(scene, view, variant, 0), take(scene, view, variant, 1), {}, {}};
    const std::vector<tsr_track> tracks = update(context, make_tracker(context), pair.first);
    pair.points = as_points(tracks.data(), tracks.size());
    for (const cv::Point2f &point : pair.points)
        pair.truth.push_back(point + cv::Point2f(variant.shift));
    return pair;
}

struct Tally {
    double right = 0, wrong = 0;

    void add(const flow::Errors &errors, double tolerance)
    {
        for (const double error : errors) {
            right += error <= tolerance;
            wrong += error > tolerance && error < HUGE_VAL;
        }
    }
};

void compare(tsr_context *context, const std::vector<Photo> &photos, const Kind &kind)
{
    Tally ours, theirs;
    double points = 0, least_ratio = HUGE_VAL;
    for (const Photo &photo : photos) {
        const Tally ours_before = ours, theirs_before = theirs;
        for (const Variant &variant : kind.variants) {
            const Pair pair = make_pair(context, photo, variant);
            points += static_cast<double>(pair.points.size());
            ours.add(flow::our_errors(context, pair, true), kind.tolerance);
            theirs.add(flow::their_errors(pair, true), kind.tolerance);
        }
        const Tally our_share = {ours.right - ours_before.right, ours.wrong - ours_before.wrong};
        const Tally their_share = {theirs.right - theirs_before.right,
                                   theirs.wrong - theirs_before.wrong};
        printf("  %-20s %4.0f / %3.0f (OpenCV %4.0f / %3.0f)\n", photo.name, our_share.right,
               our_share.wrong, their_share.right, their_share.wrong);
        least_ratio = std::min(least_ratio, our_share.right / their_share.right);
    }
    printf("| %s | %.0f | %.0f / %.0f | %.0f / %.0f | %.2f |\n", kind.name, points, ours.right,
           ours.wrong, theirs.right, theirs.wrong, least_ratio);
    expect_at_least(ours.right, theirs.right, cv::format("%s, right", kind.name));
    expect_at_most(ours.wrong, std::max(theirs.wrong, points / 100),
                   cv::format("%s, wrong", kind.name));
}

void is_at_least_as_good_as_opencv_on_bad_frames(tsr_context *context)
{
    const std::vector<Photo> photos = load_photos();
    for (const Kind &kind : kinds())
        compare(context, photos, kind);
}
CONFORMANCE_CHECK(is_at_least_as_good_as_opencv_on_bad_frames);

// Empty at the end of the video.
cv::Mat next_frame(tsr_camera *video)
{
    tsr_error error;
    const tsr_frame *frame = nullptr;
    tsr_image luma;
    if (tsr_camera_acquire(video, TSR_WAIT_FOREVER, &frame, &error) < TSR_OK ||
        (frame && tsr_image_luma(&frame->image, &luma, &error) != TSR_OK))
        throw std::runtime_error(error.text);
    cv::Mat gray = frame ? as_mat(luma).clone() : cv::Mat();
    tsr_camera_release(video, frame);
    return gray;
}

// Keeps the points that OpenCV finds in the frame, and that come back to within a pixel. As in the
// tracker, the younger of two that run together ends: one place is not several tracks.
void follow_with_opencv(const cv::Mat &last, const cv::Mat &frame, Points &points)
{
    Points ends, back, kept;
    std::vector<uchar> found, found_back;
    cv::calcOpticalFlowPyrLK(last, frame, points, ends, found, cv::noArray());
    cv::calcOpticalFlowPyrLK(frame, last, ends, back, found_back, cv::noArray());
    for (size_t i = 0; i < ends.size(); i++)
        if (found[i] && found_back[i] && cv::norm(back[i] - points[i]) <= 1 &&
            flow::distance_outside(ends[i], frame) <= 0 && share_found({ends[i]}, kept, 5) == 0)
            kept.push_back(ends[i]);
    points = kept;
}

// OpenCV follows every track that Tarsier starts, for as long as it can.
void compare_lives(tsr_context *context, const char *name)
{
    tsr_error error;
    tsr_camera *opened = nullptr;
    if (tsr_camera_open(data_path(name).c_str(), nullptr, &opened, &error) != TSR_OK)
        throw std::runtime_error(error.text);
    const std::unique_ptr<tsr_camera, void (*)(tsr_camera *)> video(opened, tsr_camera_close);
    const Tracker tracker = make_tracker(context);
    double started = 0, our_steps = 0, their_steps = 0;
    Points theirs;
    for (cv::Mat last, frame; !(frame = next_frame(opened)).empty(); last = frame) {
        if (!theirs.empty())
            follow_with_opencv(last, frame, theirs);
        their_steps += static_cast<double>(theirs.size());
        for (const tsr_track &track : update(context, tracker, frame)) {
            (track.age > 0 ? our_steps : started)++;
            if (track.age == 0)
                theirs.emplace_back(track.x, track.y);
        }
    }
    printf("| %s | %.0f | %.1f | %.1f |\n", name, started, our_steps / started,
           their_steps / started);
    expect_at_least(our_steps, their_steps, cv::format("steps of all tracks in %s", name));
}

void tracks_live_at_least_as_long_as_opencvs(tsr_context *context)
{
    compare_lives(context, "motion/highway_bridge_jitter.mp4");
    compare_lives(context, "lanes/solidWhiteRight.mp4");
}
CONFORMANCE_CHECK(tracks_live_at_least_as_long_as_opencvs);

} // namespace tracker
