// Seeded scenes with known circles among other shapes. It prints the manual's table.
#include "tests/conformance/conformance.hpp"

#include <array>
#include <cstdio>

namespace circles
{

using Circles = std::vector<cv::Vec3f>;

enum class Look {
    disc,
    cut,
    line,
    target
};

struct Kind {
    const char *name;
    double blur, gain, noise;
    Look look;
    bool is_on_photo;
};

constexpr Kind kinds[] = {{"Sharp", 0.7, 1, 2, Look::disc, false},
                          {"Blurred", 2.5, 1, 2, Look::disc, false},
                          {"Dark", 0.8, 0.2, 2, Look::disc, false},
                          {"Noisy", 0.8, 1, 15, Look::disc, false},
                          {"On photos", 0.7, 1, 2, Look::disc, true},
                          {"Up to 40% hidden", 0.8, 1, 3, Look::cut, false},
                          {"Thin lines", 0.7, 1, 3, Look::line, false},
                          {"Rings in rings", 0.8, 1, 3, Look::target, false}};

constexpr int cell = 120, columns = 4, rows = 3, largest = 80;

// `distance` gives how far outside the shape a place is, from its centre.
template <typename Distance>
void paint(cv::Mat1f &image, cv::Point2d center, double level, Distance distance)
{
    const int left = static_cast<int>(center.x) / cell * cell;
    const int top = static_cast<int>(center.y) / cell * cell;
    for (int y = top; y < top + cell; y++)
        for (int x = left; x < left + cell; x++) {
            const double cover = std::clamp(0.5 - distance(cv::Point2d(x, y) - center), 0.0, 1.0);
            image(y, x) += static_cast<float>(cover * (level - static_cast<double>(image(y, x))));
        }
}

// A square, or an ellipse half as wide as long.
void add_other_shape(cv::Mat1f &image, cv::Point2d center, double radius, cv::Point2d way,
                     double level, bool is_square)
{
    paint(image, center, level, [=](cv::Point2d place) {
        const double u = std::abs(place.dot(way)), v = std::abs(place.cross(way));
        return is_square ? std::max(u, v) - 0.7 * radius : cv::norm(cv::Vec2d(u, 2 * v)) - radius;
    });
}

void add_thing(cv::Mat1f &image, int index, Look look, cv::RNG &random, Circles &truth)
{
    double radius = look == Look::target ? random.uniform(30.0, 55.0)
                                         : 9 * std::pow(6.0, random.uniform(0.0, 1.0));
    const int row = index / columns;
    const double x = index % columns * cell + random.uniform(radius + 3, cell - radius - 3);
    const cv::Point2d center(x, row * cell + random.uniform(radius + 3, cell - radius - 3));
    const double angle = random.uniform(0.0, 2 * CV_PI), step = random.uniform(45.0, 110.0);
    const cv::Point2d way(std::cos(angle), std::sin(angle));
    double ground = static_cast<double>(image(cv::Point(center)));
    double level = ground + (ground > 128 ? -step : step);
    if (index % 4 == 3)
        return add_other_shape(image, center, radius, way, level, index % 8 == 3);
    const double chord = look == Look::cut ? std::cos(random.uniform(0.15, 0.4) * CV_PI) : 2;
    const double half_width = random.uniform(0.5, 2.0);
    do {
        paint(image, center, level, [=](cv::Point2d place) {
            const double outside = cv::norm(place) - radius;
            return look == Look::line ? std::abs(outside) - half_width
                                      : std::max(outside, place.dot(way) - chord * radius);
        });
        truth.emplace_back(cv::Vec3d(center.x, center.y, radius));
        std::swap(ground, level);
        radius -= random.uniform(8.0, 20.0);
    } while (look == Look::target && radius >= 9);
}

cv::Mat make_scene(const Kind &kind, const cv::Mat &photo, cv::RNG &random, Circles &truth)
{
    cv::Mat1f image(rows * cell, columns * cell), noise(image.size());
    cv::Mat1f shades(3, 3);
    random.fill(shades, cv::RNG::UNIFORM, 100, 156);
    cv::resize(kind.is_on_photo ? cv::Mat1f(photo) : shades, image, image.size());
    for (int i = 0; i < rows * columns; i++)
        add_thing(image, i, kind.look, random, truth);
    cv::GaussianBlur(image, image, {}, kind.blur);
    random.fill(noise, cv::RNG::NORMAL, 0, kind.noise);
    cv::Mat gray;
    cv::Mat(image * kind.gain + noise).convertTo(gray, CV_8U);
    return gray;
}

Circles find_ours(tsr_context *context, const cv::Mat &gray)
{
    std::array<tsr_circle, 200> found{};
    tsr_hough_circles_params params = TSR_HOUGH_CIRCLES_DEFAULTS;
    params.max_radius = largest;
    const tsr_image source = as_image(gray);
    tsr_count count;
    expect_ok(context,
              tsr_hough_circles(context, &source, &params, found.data(), found.size(), &count));
    Circles list;
    for (size_t i = 0; i < count.stored; i++)
        list.emplace_back(found[i].x, found[i].y, found[i].radius);
    return list;
}

// Ours; OpenCV's newer method as its manual advises, and more sensitive; its older method.
constexpr size_t finder_count = 4;

std::array<Circles, finder_count> find_all(tsr_context *context, const cv::Mat &gray)
{
    std::array<Circles, finder_count> lists = {find_ours(context, gray)};
    cv::Mat smooth;
    cv::GaussianBlur(gray, smooth, {7, 7}, 1.5);
    cv::HoughCircles(smooth, lists[1], cv::HOUGH_GRADIENT_ALT, 1.5, 10, 300, 0.9, 8, largest);
    cv::HoughCircles(smooth, lists[2], cv::HOUGH_GRADIENT_ALT, 1.5, 10, 50, 0.8, 8, largest);
    cv::HoughCircles(smooth, lists[3], cv::HOUGH_GRADIENT, 1, 20, 100, 30, 8, largest);
    return lists;
}

struct Tally {
    std::vector<float> errors; // of the centres that were found
    size_t false_ones = 0;

    void add(Circles found, const Circles &truth)
    {
        for (const cv::Vec3f &circle : truth) {
            auto nearest = std::min_element(found.begin(), found.end(), [&](auto &a, auto &b) {
                return cv::norm(a - circle) < cv::norm(b - circle);
            });
            if (nearest == found.end() ||
                cv::norm(*nearest - circle) > 3 + 0.1 * static_cast<double>(circle[2]))
                continue;
            errors.push_back(std::hypot((*nearest)[0] - circle[0], (*nearest)[1] - circle[1]));
            found.erase(nearest);
        }
        false_ones += found.size();
    }

    double median_error()
    {
        std::sort(errors.begin(), errors.end());
        return errors.empty() ? 0 : static_cast<double>(errors[errors.size() / 2]);
    }
};

using Tallies = std::array<Tally, finder_count>;

void print_row(const char *name, size_t circles, const Tallies &tallies)
{
    std::printf("| %s | %zu |", name, circles);
    for (const Tally &tally : tallies)
        std::printf(" %zu, %zu |", tally.errors.size(), tally.false_ones);
    std::printf("\n");
}

// OpenCV as advised finds too few to make mistakes, so false ones count against the other two.
void finds_as_many_with_fewer_false_ones(tsr_context *context)
{
    std::vector<Photo> photos = load_photos();
    photos.erase(photos.begin() + 2, photos.begin() + 4); // a lens and a cup are round
    cv::RNG random(1);
    Tallies all;
    size_t total = 0;
    for (const Kind &kind : kinds) {
        Tallies tallies;
        size_t count = 0;
        for (const Photo &photo : photos) {
            Circles truth;
            const auto lists = find_all(context, make_scene(kind, photo.gray, random, truth));
            for (size_t i = 0; i < finder_count; i++) {
                tallies[i].add(lists[i], truth);
                all[i].add(lists[i], truth);
            }
            count += truth.size();
        }
        print_row(kind.name, count, tallies);
        total += count;
        for (const Tally &theirs : tallies)
            expect_at_least(static_cast<double>(tallies[0].errors.size()),
                            static_cast<double>(theirs.errors.size()), kind.name);
    }
    print_row("All", total, all);
    for (Tally &tally : all)
        std::printf("median error of the centre: %.2f\n", tally.median_error());
    expect_at_most(static_cast<double>(all[0].false_ones) + 1,
                   static_cast<double>(std::min(all[2].false_ones, all[3].false_ones)),
                   "false circles");
    expect_at_most(all[0].median_error(), 0.1, "median error of the centre");
}
CONFORMANCE_CHECK(finds_as_many_with_fewer_false_ones);

} // namespace circles
