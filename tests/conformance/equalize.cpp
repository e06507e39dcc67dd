#include "tests/conformance/conformance.hpp"

namespace equalize
{

void equalising_equals_opencv(tsr_context *context, const Photo &photo)
{
    cv::Mat ours(photo.gray.size(), CV_8U), theirs;
    const tsr_image source = as_image(photo.gray), result = as_image(ours);
    expect_ok(context, tsr_equalize(context, &source, &result));
    cv::equalizeHist(photo.gray, theirs);
    expect_at_most(largest_difference(ours, theirs), 0, "difference");
}
CONFORMANCE_CHECK(equalising_equals_opencv);

void clahe_is_within_1_of_opencv(tsr_context *context, const Photo &photo)
{
    constexpr uint32_t size = sizeof(tsr_clahe_params);
    const tsr_clahe_params variants[] = {
        {size, 40, 8, 8}, {size, 2, 8, 8}, {size, 3.5f, 7, 4}, {size, 0, 1, 30}};
    cv::Mat ours(photo.gray.size(), CV_8U), theirs;
    const tsr_image source = as_image(photo.gray), result = as_image(ours);
    for (const tsr_clahe_params &params : variants) {
        const auto limit = static_cast<double>(params.clip_limit);
        expect_ok(context, tsr_clahe(context, &source, &params, &result));
        cv::createCLAHE(limit, {params.grid_columns, params.grid_rows})->apply(photo.gray, theirs);
        expect_at_most(largest_difference(ours, theirs), 1,
                       cv::format("difference, limit %g", limit));
    }
}
CONFORMANCE_CHECK(clahe_is_within_1_of_opencv);

} // namespace equalize
