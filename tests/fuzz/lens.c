/* Lens files. One that loads must be a lens that the library takes, in which a pixel's ray leads
 * back to that pixel. */
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <string.h>
#include <tarsier/lens_file.h>

static void use_lens(tsr_context *context, const tsr_lens *lens)
{
    const struct {
        double x, y;
    } pixel = {lens->cx + 21, lens->cy - 13};
    tsr_vector3 ray;
    uint8_t has_ray = 0;
    double back[2] = {0};
    const tsr_points result = tsr_points_wrap(back, 1, sizeof back, TSR_COORDINATES_DOUBLE);
    REQUIRE(tsr_unproject(context, lens, TSR_POINTS(&pixel, 1), NULL, &ray, &has_ray) == TSR_OK);
    REQUIRE(tsr_project(context, lens, &ray, NULL, result, NULL) == TSR_OK);
    REQUIRE(has_ray == !isnan(ray.z));
    const bool is_plausible = lens->fx > 10 && lens->fy > 10 && fabs(lens->skew) < lens->fx;
    REQUIRE(!has_ray || !is_plausible || hypot(back[0] - pixel.x, back[1] - pixel.y) < 1e-3);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    const tsr_context_params one_thread = {sizeof one_thread, .threads = 1};
    tsr_context *context = NULL;
    REQUIRE(tsr_context_create(&one_thread, &context) == TSR_OK);
    for (int32_t camera = 0; camera < 2; camera++) {
        const tsr_lens_load_params params = {sizeof params, camera};
        tsr_lens lens;
        tsr_lens_details details;
        tsr_error error = {0};
        const tsr_status status = tsr_lens_decode(bytes, count, &params, &lens, &details, &error);
        if (status != TSR_OK) {
            REQUIRE((status == TSR_ERROR_FORMAT || status == TSR_ERROR_UNSUPPORTED) && *error.text);
            continue;
        }
        REQUIRE(memchr(details.name, 0, sizeof details.name));
        REQUIRE(details.rectified.fx == 0 || tsr_pinhole_check(&details.rectified, NULL) == TSR_OK);
        use_lens(context, &lens);
    }
    tsr_context_destroy(context);
    return 0;
}
