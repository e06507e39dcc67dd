// Checks against OpenCV on real photos, one file for each operation. The files are compiled as one
// unit, so each keeps to a namespace named for its operation.
#ifndef TESTS_CONFORMANCE_CONFORMANCE_HPP
#define TESTS_CONFORMANCE_CONFORMANCE_HPP

#include "tests/conformance/opencv.hpp"

struct Photo {
    const char *name;
    cv::Mat gray, rgb;
};

// Of a file in the folder of test data.
std::string data_path(const std::string &name);

std::vector<Photo> load_photos();

// The picture in the high bytes, and noise in the low ones.
inline cv::Mat in_16_bits(const cv::Mat &gray)
{
    cv::Mat deep, noise(gray.size(), CV_16U);
    gray.convertTo(deep, CV_16U, 256);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
    return deep + noise;
}

struct Border {
    const char *name;
    tsr_border ours;
    int theirs;
};

// The constant is 0 on both sides.
constexpr Border borders[] = {{"reflect", TSR_BORDER_REFLECT, cv::BORDER_REFLECT_101},
                              {"replicate", TSR_BORDER_REPLICATE, cv::BORDER_REPLICATE},
                              {"constant", TSR_BORDER_CONSTANT, cv::BORDER_CONSTANT}};

// Each fails the running test unless its condition holds, naming the photo and `what`.
void expect_ok(tsr_context *context, tsr_status status);
void expect_at_most(double value, double limit, const std::string &what);
void expect_at_least(double value, double limit, const std::string &what);

using Check = void (*)(tsr_context *context, const Photo &photo);
using PlainCheck = void (*)(tsr_context *context);

bool register_check(const char *file, const char *name, Check check) noexcept;
bool register_check(const char *file, const char *name, PlainCheck check) noexcept;

// Makes a function a test, in which it is called for each photo, or once if it takes none.
#define CONFORMANCE_CHECK(check) \
    const bool check##_is_registered = register_check(__FILE__, #check, check)

#endif
