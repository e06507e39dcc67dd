#include "tests/conformance/conformance.hpp"

namespace harris
{

using Score = void (*)(tsr_context *, const tsr_image &source, const tsr_harris_params &,
                       const tsr_image &scores);

void fused(tsr_context *context, const tsr_image &source, const tsr_harris_params &params,
           const tsr_image &scores)
{
    expect_ok(context, tsr_harris(context, &source, &params, &scores));
}

void in_two_steps(tsr_context *context, const tsr_image &source, const tsr_harris_params &params,
                  const tsr_image &scores)
{
    tsr_sobel_params sobel_params = TSR_SOBEL_DEFAULTS;
    sobel_params.gradient = params.gradient;
    sobel_params.border = params.border;
    cv::Mat dx(source.height, source.width, params.gradient == 7 ? CV_32S : CV_16S);
    cv::Mat dy(dx.size(), dx.type());
    tsr_image gx = as_image(dx), gy = as_image(dy);
    expect_ok(context, tsr_sobel(context, &source, &sobel_params, &gx, &gy));
    expect_ok(context, tsr_harris_from_gradients(context, &gx, &gy, &params, &scores));
}

void compare_all_variants(tsr_context *context, const cv::Mat &gray, Score score)
{
    cv::Mat ours(gray.size(), CV_32F), theirs;
    tsr_harris_params params = TSR_HARRIS_DEFAULTS;
    for (params.block = 3; params.block <= 7; params.block += 2) {
        for (params.gradient = 3; params.gradient <= 7; params.gradient += 2) {
            for (const Border &border : borders) {
                params.border = border.ours;
                score(context, as_image(gray), params, as_image(ours));
                cv::cornerHarris(gray, theirs, params.block, params.gradient,
                                 static_cast<double>(params.k), border.theirs);
                expect_at_most(largest_difference(ours, theirs) / peak(theirs), 1e-5,
                               cv::format("difference over peak, block %d, gradient %d, %s",
                                          params.block, params.gradient, border.name));
            }
        }
    }
}

void fused_score_matches_opencv(tsr_context *context, const Photo &photo)
{
    compare_all_variants(context, photo.gray, fused);
}
CONFORMANCE_CHECK(fused_score_matches_opencv);

void score_from_gradients_matches_opencv(tsr_context *context, const Photo &photo)
{
    compare_all_variants(context, photo.gray, in_two_steps);
}
CONFORMANCE_CHECK(score_from_gradients_matches_opencv);

} // namespace harris
