#include "tests/conformance/conformance.hpp"

namespace arithmetic
{

// A picture and its mirror image, and room for a result.
struct Operands {
    cv::Mat a, b, result;
};

std::vector<Operands> operands_of(const Photo &photo)
{
    const cv::Mat deep = in_16_bits(photo.gray);
    std::vector<Operands> all;
    for (const cv::Mat &picture : {photo.gray, photo.rgb, deep}) {
        all.push_back({picture, {}, cv::Mat(picture.size(), picture.type())});
        cv::flip(picture, all.back().b, 1);
    }
    return all;
}

void expect_within(double limit, const Operands &of, const cv::Mat &theirs, const char *what)
{
    expect_at_most(cv::norm(of.result, theirs, cv::NORM_INF), limit,
                   cv::format("%s of %s", what, cv::typeToString(theirs.type()).c_str()));
}

void the_operators_equal_opencv(tsr_context *context, const Photo &photo)
{
    for (const Operands &of : operands_of(photo)) {
        const tsr_image a = as_image(of.a), b = as_image(of.b), result = as_image(of.result);
        const auto expect = [&](tsr_status status, const cv::Mat &theirs, const char *what) {
            expect_ok(context, status);
            expect_within(0, of, theirs, what);
        };
        cv::Mat difference, sum, excess;
        cv::absdiff(of.a, of.b, difference);
        cv::add(of.a, of.b, sum);
        cv::subtract(of.a, of.b, excess);
        expect(tsr_absdiff(context, &a, &b, nullptr, &result), difference, "absdiff");
        expect(tsr_add(context, &a, &b, nullptr, &result), sum, "add");
        expect(tsr_subtract(context, &a, &b, nullptr, &result), excess, "subtract");
        expect(tsr_bitwise_and(context, &a, &b, nullptr, &result), of.a & of.b, "and");
        expect(tsr_bitwise_or(context, &a, &b, nullptr, &result), of.a | of.b, "or");
        expect(tsr_bitwise_xor(context, &a, &b, nullptr, &result), of.a ^ of.b, "xor");
        expect(tsr_bitwise_not(context, &a, nullptr, &result), ~of.a, "not");
    }
}
CONFORMANCE_CHECK(the_operators_equal_opencv);

void blends_are_within_1_of_add_weighted(tsr_context *context, const Photo &photo)
{
    for (const Operands &of : operands_of(photo)) {
        const tsr_image a = as_image(of.a), b = as_image(of.b), result = as_image(of.result);
        for (const cv::Vec3f &with : {cv::Vec3f(0.7f, 0.3f, 0), cv::Vec3f(2.5f, -1.5f, -20.2f)}) {
            const tsr_blend_params params = {sizeof params, with[0], with[1], with[2]};
            const cv::Vec3d exact = with;
            cv::Mat theirs;
            cv::addWeighted(of.a, exact[0], of.b, exact[1], exact[2], theirs);
            expect_ok(context, tsr_blend(context, &a, &b, &params, &result));
            expect_within(1, of, theirs, "blend");
        }
    }
}
CONFORMANCE_CHECK(blends_are_within_1_of_add_weighted);

void masked_copies_and_tables_equal_opencv(tsr_context *context, const Photo &photo)
{
    const cv::Mat marks = photo.gray & 0x41;
    cv::Mat table(1, 256, CV_8U);
    cv::RNG(1).fill(table, cv::RNG::UNIFORM, 0, 256);
    for (Operands &of : operands_of(photo)) {
        const tsr_image a = as_image(of.a), mask = as_image(marks), result = as_image(of.result);
        cv::Mat theirs = of.b.clone();
        of.b.copyTo(of.result);
        of.a.copyTo(theirs, marks);
        expect_ok(context, tsr_masked_copy(context, &a, &mask, nullptr, &result));
        expect_within(0, of, theirs, "masked copy");
        if (of.a.depth() == CV_8U) {
            cv::LUT(of.a, table, theirs);
            expect_ok(context, tsr_look_up(context, &a, table.data, nullptr, &result));
            expect_within(0, of, theirs, "lookup");
        }
    }
}
CONFORMANCE_CHECK(masked_copies_and_tables_equal_opencv);

} // namespace arithmetic
