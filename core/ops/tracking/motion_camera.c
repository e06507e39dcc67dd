/* Measures the exposure, the noise and the sway of a frame on a grid of samples. */
#include "core/ops/tracking/motion.h"

#include <stdlib.h>

enum {
    GRID = TSR_MOTION_GRID,
    SAMPLES = TSR_MOTION_PROBES,
    LEAST_SAMPLES = SAMPLES / 8,
    ZONE_SIDE = 4,
    ZONES = ZONE_SIDE * ZONE_SIDE,
    LEAST_ZONES = 6, /* that must show a sway, or it may be one thing that moves */
    BINS = 512,
    ONE = 1 << TSR_MOTION_BITS,
    RESIDUAL_BIN = ONE / 8,
    EDGE_CONTRAST = 16,
    MOST_GAIN = 8,
    FITS = 3,
    LEAST_JUMP = 16 * ONE,
    BLANK_MARGIN = 20 /* from black and white; it takes in those of limited range */
};

typedef struct sample {
    uint16_t index, x, y;
    int16_t background, level; /* the model's and the frame's, in the same unit */
    uint8_t contrast, zone;
} sample;

typedef struct survey {
    const tsr_motion_model *model;
    const tsr_image *frame;
    const tsr_motion_probes *probes;
    int32_t reach;
    const uint8_t *patches; /* of a frame on the device, once they are needed */
    sample samples[SAMPLES];
    int32_t count;
} survey;

/* level = gain * background + offset, with 12 bits of fraction. */
typedef struct exposure {
    int32_t gain, offset;
} exposure;

static const exposure unchanged = {1 << 12, 0};

static exposure exposure_of(double gain, double offset)
{
    return (exposure){(int32_t)(gain * 4096 + 0.5), (int32_t)offset};
}

static int32_t residual(exposure fit, int32_t background, int32_t level)
{
    return abs(level - (fit.gain * background >> 12) - fit.offset);
}

/* The frame's level at a shift from a sample. */
static int32_t frame_at(const survey *all, const sample *s, tsr_point shift)
{
    const tsr_image *frame = all->frame;
    const int32_t reach = all->reach, side = 2 * reach + 1;
    if (shift.x == 0 && shift.y == 0)
        return all->probes->grid[s->index].now * ONE;
    if (all->patches)
        return all->patches[(s->index * side + reach + shift.y) * side + reach + shift.x] * ONE;
    const uint8_t *row =
        tsr_row(tsr_iterate(frame), tsr_clamp(s->y + shift.y, 0, frame->height - 1));
    return row[tsr_clamp(s->x + shift.x, 0, frame->width - 1)] * ONE;
}

static bool is_clipped(int32_t level)
{
    return level < TSR_MOTION_CLIPPED / 2 || level > TSR_MOTION_WHITE - TSR_MOTION_CLIPPED / 2;
}

static uint8_t contrast_at(const tsr_motion_model *model, int32_t x, int32_t y)
{
    const uint8_t *here = (const uint8_t *)tsr_row(model->levels, y) + x;
    const int32_t up = y > 0 ? here[-model->levels.stride] : *here;
    const int32_t down = y + 1 < model->picture.height ? here[model->levels.stride] : *here;
    return (uint8_t)(tsr_max(tsr_max(tsr_max(up, down), tsr_max(here[-1], here[1])), *here) -
                     tsr_min(tsr_min(tsr_min(up, down), tsr_min(here[-1], here[1])), *here));
}

void tsr_probe_model(const tsr_motion_model *model, const tsr_image *frame, const tsr_image *mask,
                     tsr_motion_probe grid[TSR_MOTION_PROBES])
{
    for (int32_t row = 0; row < GRID; row++) {
        const int32_t y = tsr_probe_y(frame, row);
        const int16_t *backgrounds = tsr_row(model->background, y);
        const uint16_t *stays = tsr_row(model->stay, y);
        const uint8_t *levels = tsr_row(model->levels, y), *now = tsr_row(tsr_iterate(frame), y);
        const uint8_t *watched = mask ? tsr_row(tsr_iterate(mask), y) : NULL;
        for (int32_t column = 0; column < GRID; column++) {
            const int32_t x = tsr_probe_x(frame, row, column);
            grid[row * GRID + column] = (tsr_motion_probe){
                backgrounds[x], levels[x],     contrast_at(model, x, y),
                now[x],         stays[x] != 0, .is_watched = !watched || watched[x]};
        }
    }
    grid->fill = *model->levels.first_row;
}

static void take_samples(survey *all, tsr_point shift, bool skips_foreground)
{
    all->count = 0;
    for (int32_t row = 0; row < GRID; row++) {
        const int32_t y = tsr_probe_y(all->frame, row);
        for (int32_t column = 0; column < GRID; column++) {
            const tsr_motion_probe *probe = &all->probes->grid[row * GRID + column];
            if ((skips_foreground && probe->is_foreground) || !probe->is_watched ||
                is_clipped(probe->background))
                continue;
            const int32_t zone = row * ZONE_SIDE / GRID * ZONE_SIDE + column * ZONE_SIDE / GRID;
            sample *s = &all->samples[all->count];
            *s = (sample){(uint16_t)(row * GRID + column),
                          (uint16_t)tsr_probe_x(all->frame, row, column),
                          (uint16_t)y,
                          probe->background,
                          .contrast = probe->contrast,
                          (uint8_t)zone};
            s->level = (int16_t)frame_at(all, s, shift);
            all->count += !is_clipped(s->level);
        }
    }
}

static int32_t median_bin(const uint16_t bins[BINS], int32_t count)
{
    int32_t bin = 0;
    for (int32_t sum = bins[0]; 2 * sum < count; sum += bins[bin])
        bin++;
    return bin;
}

static int32_t median_residual(const survey *all, exposure fit)
{
    uint16_t bins[BINS] = {0};
    for (const sample *s = all->samples; s < all->samples + all->count; s++)
        bins[tsr_min(residual(fit, s->background, s->level) / RESIDUAL_BIN, BINS - 1)]++;
    return median_bin(bins, all->count) * RESIDUAL_BIN;
}

static bool is_plausible(double gain)
{
    return gain * MOST_GAIN > 1 && gain < MOST_GAIN;
}

/* The better of the median gain and the median offset. */
static exposure guess_exposure(const survey *all)
{
    uint16_t ratios[BINS] = {0}, differences[BINS] = {0};
    for (const sample *s = all->samples; s < all->samples + all->count; s++) {
        ratios[(s->level * BINS + s->level / 2 + s->background / 2) / (s->level + s->background)]++;
        differences[(s->level - s->background + BINS / 2 * ONE + ONE / 2) / ONE]++;
    }
    const int32_t ratio = median_bin(ratios, all->count);
    const double gain = (double)ratio / (BINS - ratio);
    const exposure scaled = is_plausible(gain) ? exposure_of(gain, 0) : unchanged;
    const exposure raised = {unchanged.gain,
                             (median_bin(differences, all->count) - BINS / 2) * ONE};
    if (raised.offset == 0)
        return scaled;
    int32_t balance = 0;
    for (const sample *s = all->samples; s < all->samples + all->count; s++)
        balance += tsr_min(residual(scaled, s->background, s->level), 16 * ONE) -
                   tsr_min(residual(raised, s->background, s->level), 16 * ONE);
    return balance > 0 ? raised : scaled;
}

/* Both axes are noisy, so any slope between that of y on x and that of x on y explains the samples.
 * Of those it takes the nearest to the guess, which in a flat scene is all there is to go by. */
static exposure refit(const survey *all, exposure fit, exposure guess, int32_t bound)
{
    int64_t count = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (const sample *s = all->samples; s < all->samples + all->count; s++) {
        if (residual(fit, s->background, s->level) > bound)
            continue;
        count++;
        x += s->background;
        y += s->level;
        xx += (int64_t)s->background * s->background;
        xy += (int64_t)s->background * s->level;
        yy += (int64_t)s->level * s->level;
    }
    if (count == 0)
        return fit;
    const double rounding = (double)(count * count * ONE * ONE);
    const double covariance = (double)(count * xy - x * y);
    double gain = guess.offset == 0 ? (double)y / (double)x : 1;
    if (covariance > 0) {
        const double low = covariance / ((double)(count * xx - x * x) + rounding);
        const double high = ((double)(count * yy - y * y) + rounding) / covariance;
        gain = gain < low ? low : gain > high ? high : gain;
    }
    return is_plausible(gain) ? exposure_of(gain, ((double)y - gain * (double)x) / (double)count)
                              : fit;
}

/* A camera's tone curve bends, and a lamp does not light all alike, so after a jump some levels
 * are far from the line. The curve is worst at its ends, where samples are few. */
static void measure_misfits(const survey *all, exposure fit, tsr_camera_change *change)
{
    const int32_t jump = tsr_max(residual(fit, TSR_MOTION_WHITE / 4, TSR_MOTION_WHITE / 4),
                                 residual(fit, TSR_MOTION_WHITE / 2, TSR_MOTION_WHITE / 2));
    change->has_jumped = jump >= LEAST_JUMP;
    if (!change->has_jumped)
        return;
    int32_t sums[TSR_LEVEL_BANDS] = {0}, counts[TSR_LEVEL_BANDS] = {0};
    for (const sample *s = all->samples; s < all->samples + all->count; s++) {
        const int32_t band = s->background / (ONE * 256 / TSR_LEVEL_BANDS);
        sums[band] += tsr_min(residual(fit, s->background, s->level), tsr_min(jump, 64 * ONE));
        counts[band]++;
    }
    for (int32_t band = 0; band < TSR_LEVEL_BANDS; band++) {
        int32_t sum = 0, count = 0;
        for (int32_t other = 0; other < TSR_LEVEL_BANDS; other++) {
            const int32_t weight = 256 >> tsr_min(3 * abs(other - band), 8);
            sum += sums[other] / 16 * weight;
            count += counts[other] * weight;
        }
        change->misfits[band] = (int16_t)(sum / count * 16);
    }
}

/* False if no exposure fits, since most of the picture shows something else, such as a hand. */
static bool fit_exposure(survey *all, exposure *result, tsr_camera_change *change)
{
    *result = unchanged;
    change->deviation = all->model->deviation;
    change->has_jumped = false;
    take_samples(all, change->shift, true);
    if (all->count < LEAST_SAMPLES)
        take_samples(all, change->shift, false);
    if (all->count < LEAST_SAMPLES)
        return true;
    const exposure guess = guess_exposure(all);
    exposure fit = guess;
    int32_t median = median_residual(all, fit);
    for (int32_t i = 0, last = INT32_MAX; i < FITS && median < last - last / 8; i++) {
        fit = refit(all, fit, guess, 4 * median + 2 * ONE);
        last = median;
        median = median_residual(all, fit);
    }
    const double found = 1.48 * median / ONE; /* as for a normal distribution */
    if (all->model->frames > 1 && found > 12 + 3 * change->deviation)
        return false;
    *result = fit;
    change->deviation = found;
    measure_misfits(all, fit, change);
    return true;
}

static bool is_blank(int32_t level)
{
    return level <= BLANK_MARGIN || level >= UINT8_MAX - BLANK_MARGIN;
}

/* A camera's first frames are often black, white or filled with one level, and a room is black
 * before its light comes on. No exposure leads from those to the scene. */
static bool has_opened(const survey *all, int32_t min_contrast)
{
    const tsr_motion_probe *grid = all->probes->grid;
    int32_t watched = 0, known = 0, shown = 0;
    for (const tsr_motion_probe *probe = grid; probe < grid + SAMPLES; probe++) {
        if (!probe->is_watched)
            continue;
        watched++;
        known += !is_blank(probe->level) && probe->level != grid->fill;
        shown += !is_clipped(probe->now * ONE) && abs(probe->now - probe->level) > min_contrast;
    }
    return 8 * known < watched && 2 * shown > watched;
}

static void keep_edges(survey *all, double deviation)
{
    const int32_t least = EDGE_CONTRAST + (int32_t)(2 * deviation);
    int32_t kept = 0;
    for (int32_t i = 0; i < all->count; i++)
        if (all->samples[i].contrast >= least)
            all->samples[kept++] = all->samples[i];
    all->count = kept;
}

/* The residual at edges, in 256ths of their contrast, that LEAST_ZONES zones reach. `total` gets
 * the sum over all edges. */
static int32_t measure_shake(const survey *edges, exposure fit, tsr_point shift, int32_t noise,
                             int32_t *total)
{
    int32_t residuals[ZONES] = {0}, contrasts[ZONES] = {0}, shakes[ZONES];
    for (const sample *s = edges->samples; s < edges->samples + edges->count; s++) {
        const int32_t level = frame_at(edges, s, shift);
        residuals[s->zone] +=
            tsr_clamp(residual(fit, s->background, level) - noise, 0, s->contrast * ONE);
        contrasts[s->zone] += s->contrast;
    }
    *total = 0;
    for (int32_t zone = 0; zone < ZONES; zone++) {
        const int32_t shake = residuals[zone] * (256 / ONE) / tsr_max(contrasts[zone], 1);
        int32_t i = zone;
        for (; i > 0 && shakes[i - 1] < shake; i--)
            shakes[i] = shakes[i - 1];
        shakes[i] = shake;
        *total += residuals[zone];
    }
    return shakes[LEAST_ZONES - 1];
}

/* A shift must be clearly better than none, so that the model does not hop to and fro. */
static tsr_point find_shift(survey *edges, exposure fit, int32_t noise)
{
    const int32_t reach = edges->reach;
    tsr_point best = {0, 0};
    int32_t least = 0;
    if (measure_shake(edges, fit, best, noise, &least) < 24)
        return best;
    least -= least / 8;
    if (edges->probes->fetch_patches)
        edges->patches = edges->probes->fetch_patches(edges->probes->argument);
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            int32_t total = 0;
            measure_shake(edges, fit, (tsr_point){x, y}, noise, &total);
            if (total < least) {
                least = total;
                best = (tsr_point){x, y};
            }
        }
    }
    return best;
}

tsr_camera_change tsr_survey_camera(const tsr_motion_model *model, const tsr_image *frame,
                                    const tsr_motion_probes *probes,
                                    const tsr_motion_params *params)
{
    survey all;
    all.model = model;
    all.frame = frame;
    all.probes = probes;
    all.reach = params->max_sway;
    all.patches = NULL;
    tsr_camera_change change = {0};
    exposure fit;
    bool fits = fit_exposure(&all, &fit, &change);
    /* At rate 0 the caller's background stays, whatever it shows. */
    if ((!fits || all.count < LEAST_SAMPLES) && params->rate > 0 &&
        has_opened(&all, params->min_contrast))
        return (tsr_camera_change){.has_opened = true};
    if (params->max_sway > 0) {
        keep_edges(&all, change.deviation);
        change.shift = find_shift(&all, fit, (int32_t)(change.deviation * ONE));
        if (change.shift.x != 0 || change.shift.y != 0) {
            fits = fit_exposure(&all, &fit, &change);
            keep_edges(&all, change.deviation);
        }
        int32_t total = 0;
        const int32_t noise = (int32_t)((2 * change.deviation + 1) * ONE);
        change.shake = measure_shake(&all, fit, change.shift, noise, &total) * (3.0 / 256);
    }
    if (!fits)
        return (tsr_camera_change){.gain = 1, .deviation = model->deviation};
    change.gain = (double)fit.gain / unchanged.gain;
    change.offset = (double)fit.offset / ONE;
    return change;
}
