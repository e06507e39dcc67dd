// Known objects move over each photo. Prints the table of docs/operations/motion.md.
#include "tests/conformance/conformance.hpp"

#include <array>

#include <opencv2/video/background_segm.hpp>

namespace motion
{

constexpr int width = 240, height = 180, lanes = 3, lane_height = height / lanes;
constexpr int empty_frames = 20, settled = 60, frames = 80, min_area = 30;

struct Kind {
    const char *name;
    double noise;
    bool drifts, jumps, sways, starts_busy;
};

constexpr Kind kinds[] = {{"Noise of 3", 3, false, false, false, false},
                          {"Noise of 8", 8, false, false, false, false},
                          {"Drifting light", 3, true, false, false, false},
                          {"Jumps of the exposure", 3, false, true, false, false},
                          {"Noise of 5, drift and jumps", 5, true, true, false, false},
                          {"A swaying camera", 3, false, false, true, false},
                          {"Objects from the first frame", 3, false, false, false, true}};

struct Thing {
    cv::Mat pixels, shape;
    int x, y, speed;
};

// An ellipse with a faint copy of some of the photo's texture, about a random level.
Thing make_thing(const cv::Mat &ground, int lane, cv::RNG &random)
{
    const int across = random.uniform(16, 40), down = random.uniform(20, lane_height - 14);
    const int left = random.uniform(0, width - across), top = random.uniform(0, height - down);
    const cv::Mat texture = ground(cv::Rect(left, top, across, down));
    Thing thing;
    thing.pixels = (texture - cv::mean(texture)) * 0.5 + random.uniform(20, 200);
    thing.shape = cv::Mat::zeros(down, across, CV_8U);
    cv::ellipse(thing.shape, {across / 2, down / 2}, {across / 2, down / 2}, 0, 0, 360, 255, -1);
    thing.x = random.uniform(0, width - across);
    thing.y = lane * lane_height + 7;
    thing.speed = random.uniform(1, 5) * (lane % 2 ? -1 : 1);
    return thing;
}

cv::Rect move_and_paint(Thing &thing, const cv::Mat &scene)
{
    if (thing.x + thing.speed < 0 || thing.x + thing.speed + thing.shape.cols > width)
        thing.speed = -thing.speed;
    thing.x += thing.speed;
    const cv::Rect box({thing.x, thing.y}, thing.shape.size());
    thing.pixels.copyTo(scene(box), thing.shape);
    return box;
}

cv::Mat film(cv::Mat scene, const Kind &kind, int frame, cv::RNG &random)
{
    if (kind.drifts) { // by a fifth at the right side, and half as much at the left
        cv::Mat light(1, width, CV_32F);
        for (int x = 0; x < width; x++)
            light.at<float>(x) =
                static_cast<float>(1 + (0.1 + 0.1 * x / width) * sin(frame / 25.0));
        scene = scene.mul(cv::repeat(light, height, 1));
    }
    if (kind.jumps && frame >= 40)
        scene *= frame < 60 ? 1.35 : 0.8;
    if (kind.sways) {
        const cv::Matx23d shift(1, 0, 2 * sin(frame / 3.0), 0, 1, 1.5 * sin(frame / 2.0));
        cv::warpAffine(scene.clone(), scene, shift, scene.size(), cv::INTER_LINEAR,
                       cv::BORDER_REPLICATE);
    }
    cv::Mat noise(scene.size(), CV_32F), gray;
    random.fill(noise, cv::RNG::NORMAL, 0, kind.noise);
    cv::Mat(scene + noise).convertTo(gray, CV_8U);
    return gray;
}

struct Score {
    int things = 0, boxed = 0, frames = 0, alarms = 0, late_alarms = 0;
};

std::vector<cv::Rect> boxes_of(const cv::Mat &mask)
{
    cv::Mat clean;
    cv::morphologyEx(mask, clean, cv::MORPH_OPEN, cv::Mat::ones(3, 3, CV_8U));
    cv::morphologyEx(clean, clean, cv::MORPH_CLOSE, cv::Mat::ones(7, 7, CV_8U));
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(clean, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    std::vector<cv::Rect> boxes;
    for (const auto &outline : outlines)
        if (cv::contourArea(outline) >= min_area)
            boxes.push_back(cv::boundingRect(outline));
    return boxes;
}

void judge(const cv::Mat &mask, const std::vector<cv::Rect> &truth, Score &score)
{
    const std::vector<cv::Rect> boxes = boxes_of(mask);
    for (const cv::Rect &thing : truth) {
        score.things++;
        score.boxed += std::any_of(boxes.begin(), boxes.end(), [&](const cv::Rect &box) {
            return 3 * (box & thing).area() >= box.area() + thing.area(); // half of their union
        });
    }
    const bool has_alarm = std::any_of(boxes.begin(), boxes.end(), [&](const cv::Rect &box) {
        int covered = 0;
        for (const cv::Rect &thing : truth)
            covered += (box & thing).area();
        return 4 * covered < box.area();
    });
    score.alarms += has_alarm;
    score.late_alarms +=
        has_alarm && score.frames % (frames - empty_frames) >= settled - empty_frames;
    score.frames++;
}

// Ours, MOG2's, and MOG2's without what it takes for shadows.
using Scores = std::array<Score, 3>;

void run_scene(tsr_context *context, const Photo &photo, const Kind &kind, cv::RNG &random,
               Scores &scores)
{
    cv::Mat ground, ours(height, width, CV_8U), theirs;
    cv::resize(photo.gray, ground, {width, height}, 0, 0, cv::INTER_AREA);
    ground.convertTo(ground, CV_32F);
    std::array<Thing, lanes> things;
    for (size_t lane = 0; lane < things.size(); lane++)
        things[lane] = make_thing(ground, static_cast<int>(lane), random);
    tsr_motion_detector *detector = nullptr;
    expect_ok(context, tsr_motion_detector_create(context, &detector));
    const auto peer = cv::createBackgroundSubtractorMOG2();
    for (int frame = 0; frame < frames; frame++) {
        const cv::Mat scene = ground.clone();
        std::vector<cv::Rect> truth;
        for (size_t i = 0; (frame >= empty_frames || kind.starts_busy) && i < things.size(); i++)
            truth.push_back(move_and_paint(things[i], scene));
        const cv::Mat gray = film(scene, kind, frame, random);
        const tsr_image source = as_image(gray), mask = as_image(ours);
        expect_ok(context, tsr_motion_detector_update(context, detector, &source, nullptr, &mask));
        peer->apply(gray, theirs);
        if (frame < empty_frames)
            continue;
        judge(ours, truth, scores[0]);
        judge(theirs > 0, truth, scores[1]);
        judge(theirs == UINT8_MAX, truth, scores[2]);
    }
    tsr_motion_detector_destroy(detector);
}

void boxes_more_than_mog2_with_fewer_false_alarms(tsr_context *context)
{
    const std::vector<Photo> photos = load_photos();
    cv::RNG random(1);
    Scores total;
    for (const Kind &kind : kinds) {
        Scores scores;
        for (const Photo &photo : photos)
            run_scene(context, photo, kind, random, scores);
        printf("| %s |", kind.name);
        for (size_t i = 0; i < scores.size(); i++) {
            printf(" %.0f%% | %d |", 100.0 * scores[i].boxed / scores[i].things, scores[i].alarms);
            total[i].alarms += scores[i].alarms;
        }
        printf(" of %d frames\n", scores[0].frames);
        for (size_t i = 1; i < scores.size(); i++) {
            expect_at_least(scores[0].boxed, scores[i].boxed + 1,
                            std::string("boxed: ") + kind.name);
            if (!kind.starts_busy) // where MOG2 drops ghosts sooner
                expect_at_most(scores[0].alarms, scores[i].alarms,
                               std::string("alarms: ") + kind.name);
        }
        if (kind.starts_busy)
            expect_at_most(scores[0].late_alarms, 0, "ghosts that stay");
    }
    expect_at_most(total[0].alarms + 1, std::min(total[1].alarms, total[2].alarms), "all alarms");
}
CONFORMANCE_CHECK(boxes_more_than_mog2_with_fewer_false_alarms);

} // namespace motion
