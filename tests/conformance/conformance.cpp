// Runs the checks of the operation that the argument names, or all of them.
#include "tests/conformance/conformance.hpp"

#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "tests/bench/picture.h"
#include "tests/support/data.h"

// cmocka's macros of these names would rename members of the standard library.
#undef fail
#undef skip

namespace conformance
{

constexpr const char *photo_names[] = {"building-640x480.png", "brick.png", "camera.png",
                                       "coffee.png",           "ihc.png",   "rocket.jpg"};

struct Entry {
    std::string file;
    const char *name;
    Check check;
    PlainCheck plain_check; // in its place
};

std::vector<Entry> &entries()
{
    static std::vector<Entry> registered;
    return registered;
}

Photo load_photo(const char *name)
{
    std::string path = data_path(std::string("photos/") + name);
    test_picture picture;
    tsr_error error;
    if (!test_picture_load(path.c_str(), 0, 0, &picture, &error))
        throw std::runtime_error(error.text);
    Photo photo = {name, as_mat(picture.gray).clone(), as_mat(picture.rgb).clone()};
    test_picture_free(&picture);
    return photo;
}

// Failures travel as exceptions up to here, because cmocka's long jump would skip destructors.
bool passes(const Entry &entry, const char *photo_name)
{
    tsr_context *context = nullptr;
    bool passed = tsr_context_create(nullptr, &context) == TSR_OK;
    try {
        if (entry.check)
            entry.check(context, load_photo(photo_name));
        else
            entry.plain_check(context);
    } catch (const std::exception &failure) {
        print_error("%s: %s\n", photo_name, failure.what());
        passed = false;
    }
    tsr_context_destroy(context);
    return passed;
}

void run_entry(void **state)
{
    const Entry &entry = *static_cast<Entry *>(*state);
    if (!entry.check) {
        assert_true(passes(entry, entry.name));
        return;
    }
    int failed_photos = 0;
    for (const char *name : photo_names)
        failed_photos += passes(entry, name) ? 0 : 1;
    assert_int_equal(failed_photos, 0);
}

} // namespace conformance

bool register_check(const char *file, const char *name, Check check) noexcept
{
    conformance::entries().push_back({strrchr(file, '/') + 1, name, check, nullptr});
    return true;
}

bool register_check(const char *file, const char *name, PlainCheck check) noexcept
{
    conformance::entries().push_back({strrchr(file, '/') + 1, name, nullptr, check});
    return true;
}

std::string data_path(const std::string &name)
{
    return cv::format("%s/%s", getenv("TARSIER_TEST_DATA"), name.c_str());
}

std::vector<Photo> load_photos()
{
    std::vector<Photo> photos;
    for (const char *name : conformance::photo_names)
        photos.push_back(conformance::load_photo(name));
    return photos;
}

void expect_ok(tsr_context *context, tsr_status status)
{
    if (status != TSR_OK)
        throw std::runtime_error(tsr_last_error(context));
}

void expect_at_most(double value, double limit, const std::string &what)
{
    if (!(value <= limit))
        throw std::runtime_error(cv::format("%s: %g is above %g", what.c_str(), value, limit));
}

void expect_at_least(double value, double limit, const std::string &what)
{
    if (!(value >= limit))
        throw std::runtime_error(cv::format("%s: %g is below %g", what.c_str(), value, limit));
}

int main(int argc, char **argv)
{
    // What a suite reads, beside the photos that any may.
    constexpr std::pair<const char *, const char *> needs[] = {
        {nullptr, "photos"},
        {"chessboard", "boards"},
        {"tags", "boards"},
        {"tags", "lanes"},
        {"tags", "motion/highway_bridge_jitter.mp4"},
        {"tags", "tags"},
        {"tracker", "lanes"},
        {"tracker", "motion/highway_bridge_jitter.mp4"}};
    for (auto [suite, name] : needs) {
        if ((!suite || argc < 2 || strcmp(argv[1], suite) == 0) && !has_test_data(name))
            return skip_without_test_data(name);
    }
    cv::setNumThreads(0);

    std::vector<CMUnitTest> tests;
    for (conformance::Entry &entry : conformance::entries()) {
        if (argc < 2 || entry.file == std::string(argv[1]) + ".cpp")
            tests.push_back({entry.name, conformance::run_entry, nullptr, nullptr, &entry});
    }
    if (tests.empty()) {
        print_error("There are no checks for %s\n", argv[argc - 1]);
        return 1;
    }
    return _cmocka_run_group_tests("conformance", tests.data(), tests.size(), nullptr, nullptr);
}
