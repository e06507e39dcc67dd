#include "core/ops/geometry/sampler.h"

#include "core/backend/kernels.h"
#include "core/base/check.h"
#include "core/base/color.h"
#include "core/base/context.h"
#include "core/base/planes.h"

#include <math.h>

#define FORMATS \
    (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_FORMAT_BIT(TSR_GRAY16) | TSR_RGB_FORMATS | TSR_420_FORMATS)

static tsr_status check_call(tsr_context *context, const tsr_image *source, tsr_border border,
                             tsr_color color, const tsr_image *destination)
{
    tsr_error *error = &context->error;
    if (border != TSR_BORDER_CONSTANT && border != TSR_BORDER_REPLICATE)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "border is %d; it must be TSR_BORDER_CONSTANT or TSR_BORDER_REPLICATE",
                        (int)border);
    TSR_TRY(tsr_check_image(context, "source", source, FORMATS));
    TSR_TRY(tsr_check_image(context, "destination", destination, TSR_FORMAT_BIT(source->format)));
    TSR_TRY(tsr_check_same_color_space(error, destination, source));
    TSR_TRY(tsr_check_disjoint(error, "destination", destination, "the source", source));
    return tsr_check_color(error, "border_color", color, source->format);
}

tsr_status tsr_make_samplers(tsr_context *context, const tsr_image *source, tsr_border border,
                             tsr_color color, const tsr_image *destination, tsr_sampler samplers[3])
{
    TSR_TRY(check_call(context, source, border, color, destination));
    const tsr_format_layout *layout = tsr_layout_of(source->format);
    const tsr_color_samples samples = tsr_samples_of_color(color, source);
    for (int32_t i = 0; i < layout->plane_count; i++) {
        const tsr_plane *plane = &source->planes[i];
        const tsr_grid grid = tsr_plane_grid(source, i);
        const bool offsets_fit = fabs((double)plane->stride) * grid.height <= INT32_MAX;
        samplers[i] = (tsr_sampler){offsets_fit ? context->kernels->remap : &tsr_scalar_remap,
                                    {plane->data, plane->stride, grid.step / layout->sample_bytes},
                                    grid.width,
                                    grid.height,
                                    grid.step,
                                    .is_deep = layout->sample_bytes == 2,
                                    .replicates = border == TSR_BORDER_REPLICATE};
        memcpy(samplers[i].border, samples.planes[i], sizeof samplers[i].border);
    }
    return TSR_OK;
}

tsr_sampling tsr_sampling_of(const tsr_image *source, const tsr_sampler samplers[3],
                             const tsr_image *destination)
{
    tsr_sampling sampling = {source, destination, .replicates = samplers[0].replicates};
    for (int32_t i = 0; i < tsr_format_planes(source->format); i++)
        memcpy(&sampling.borders[i], samplers[i].border, sizeof sampling.borders[i]);
    return sampling;
}

static inline uint32_t round_coordinate(double value, int32_t side, bool is_nearest,
                                        uint8_t *fraction)
{
    /* Counted from -1, so that truncation rounds down. */
    const double above = value < -1 ? 0 : (value > side ? side : value) + 1;
    const int32_t steps = is_nearest ? (int32_t)(above + 0.5) * TSR_FRACTION_ONE
                                     : (int32_t)(above * TSR_FRACTION_ONE + 0.5);
    const int32_t corner = tsr_min(steps >> TSR_FRACTION_BITS, side);
    *fraction = (uint8_t)(steps - corner * TSR_FRACTION_ONE);
    return (uint16_t)(corner - 1);
}

void tsr_set_place(tsr_place_group *group, size_t index, tsr_xy place, int32_t width,
                   int32_t height, tsr_interpolation interpolation)
{
    if (!isfinite(place.x) || !isfinite(place.y)) {
        group->corners[index] = UINT32_MAX;
        group->right[index] = group->down[index] = TSR_NO_PLACE;
        return;
    }
    const bool is_nearest = interpolation == TSR_INTERPOLATE_NEAREST;
    group->corners[index] = round_coordinate(place.x, width, is_nearest, &group->right[index]) |
                            round_coordinate(place.y, height, is_nearest, &group->down[index])
                                << 16;
}

static inline const uint8_t *pixel_at(const tsr_sampler *sampler, int32_t x, int32_t y,
                                      size_t pixel_bytes)
{
    if ((uint32_t)x >= (uint32_t)sampler->width || (uint32_t)y >= (uint32_t)sampler->height) {
        if (!sampler->replicates)
            return sampler->border;
        x = tsr_clamp(x, 0, sampler->width - 1);
        y = tsr_clamp(y, 0, sampler->height - 1);
    }
    return sampler->plane.pixels + y * sampler->plane.stride + (size_t)x * pixel_bytes;
}

static inline int32_t level_at(const uint8_t *pixel, size_t channel, bool is_deep)
{
    uint16_t deep = 0;
    if (is_deep)
        memcpy(&deep, pixel, sizeof deep);
    return is_deep ? deep : pixel[channel];
}

TSR_INLINE void sample_places(const tsr_sampler *shared, const tsr_place_group *group, uint8_t *row,
                              size_t count, size_t channels, bool is_deep)
{
    const tsr_sampler sampler = *shared; /* which a store to the row then cannot change */
    const size_t bytes = is_deep ? 2 : channels;
    for (size_t i = 0; i < count; i++, row += bytes) {
        const int32_t x = tsr_corner_coordinate(group->corners[i]);
        const int32_t y = tsr_corner_coordinate(group->corners[i] >> 16);
        const int32_t right = group->right[i], down = group->down[i];
        const uint8_t *taps[4];
        if ((uint32_t)x < (uint32_t)sampler.width - 1 &&
            (uint32_t)y < (uint32_t)sampler.height - 1) {
            taps[0] = sampler.plane.pixels + y * sampler.plane.stride + (size_t)x * bytes;
            taps[1] = taps[0] + bytes;
            taps[2] = taps[0] + sampler.plane.stride;
            taps[3] = taps[2] + bytes;
        } else {
            TSR_UNROLL
            for (int32_t tap = 0; tap < 4; tap++)
                taps[tap] = right == TSR_NO_PLACE
                                ? sampler.border
                                : pixel_at(&sampler, x + tap % 2, y + tap / 2, bytes);
        }
        for (size_t c = 0; c < channels; c++) {
            const int32_t level = tsr_bilinear(
                level_at(taps[0], c, is_deep), level_at(taps[1], c, is_deep),
                level_at(taps[2], c, is_deep), level_at(taps[3], c, is_deep), right, down);
            if (is_deep)
                memcpy(row, &(uint16_t){(uint16_t)level}, sizeof(uint16_t));
            else
                row[c] = (uint8_t)level;
        }
    }
}

void tsr_sample_anywhere(const tsr_sampler *sampler, const tsr_place_group *group, uint8_t *row,
                         size_t count)
{
    if (sampler->is_deep)
        sample_places(sampler, group, row, count, 1, true);
    else if (sampler->pixel_bytes == 1)
        sample_places(sampler, group, row, count, 1, false);
    else /* the bound keeps compilers from making a long vector loop of this one */
        sample_places(sampler, group, row, count, sampler->pixel_bytes % 8, false);
}

void tsr_sample_inside(const tsr_sampler *sampler, const tsr_place_group *groups, size_t step,
                       uint8_t *row, size_t count)
{
    if (!sampler->is_deep) {
        sampler->kernels->gather(&sampler->plane, groups, step, row, count);
        return;
    }
    for (size_t n = 0; n < count; n++)
        tsr_sample_anywhere(sampler, &groups[n * step], row + n * TSR_GROUP * 2, TSR_GROUP);
}

void tsr_fill_with_border(const tsr_sampler *sampler, uint8_t *row, size_t count)
{
    const size_t pixel_bytes = sampler->pixel_bytes, bytes = count * pixel_bytes;
    if (count == 0 || pixel_bytes == 1 ||
        memcmp(sampler->border, sampler->border + 1, pixel_bytes - 1) == 0) {
        memset(row, sampler->border[0], bytes);
        return;
    }
    memcpy(row, sampler->border, pixel_bytes);
    for (size_t done = pixel_bytes; done < bytes; done *= 2)
        memcpy(row + done, row, done < bytes - done ? done : bytes - done);
}
