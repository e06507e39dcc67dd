/* Both models put a ray on an ideal plane, at the tangent of its angle from the axis or at the
 * angle itself, and then distort that plane. So one solver inverts them both. */
#include "core/ops/lens/optics.h"

#include "core/base/portable_math.h"
#include "core/ops/fitting/algebra.h"

#include <math.h>

/* In pixels. */
#define CONVERGED 1e-10
#define ACCEPTED 1e-5

enum {
    REACH_SAMPLES = 256,
    /* A fitted rational model often has a pole that a zero all but cancels, which is no fold. */
    SAMPLES_IN_A_FOLD = 3,
    MOST_STEPS = 60,
    MOST_HALVINGS = 40
};

/* What multiplies a radius, and its derivative by the squared radius. */
typedef struct radial {
    double gain, slope;
} radial;

/* A distorted point with its Jacobian, which is symmetric. */
typedef struct distorted {
    tsr_xy point;
    double xx, xy, yy;
} distorted;

static inline radial radial_at(const tsr_lens *lens, double s)
{
    const double *k = lens->distortion;
    if (lens->model == TSR_LENS_FISHEYE)
        return (radial){1 + s * (k[0] + s * (k[1] + s * (k[2] + s * k[3]))),
                        k[0] + s * (2 * k[1] + s * (3 * k[2] + s * 4 * k[3]))};
    const double inverse = 1 / (1 + s * (k[5] + s * (k[6] + s * k[7])));
    const double gain = (1 + s * (k[0] + s * (k[1] + s * k[4]))) * inverse;
    const double above = k[0] + s * (2 * k[1] + s * 3 * k[4]);
    const double below = k[5] + s * (2 * k[6] + s * 3 * k[7]);
    return (radial){gain, (above - gain * below) * inverse};
}

static inline distorted distort(const tsr_lens *lens, tsr_xy ideal)
{
    const double x = ideal.x, y = ideal.y, s = x * x + y * y;
    const bool is_tangential = lens->model == TSR_LENS_PINHOLE;
    const double p1 = is_tangential ? lens->distortion[2] : 0;
    const double p2 = is_tangential ? lens->distortion[3] : 0;
    const radial r = radial_at(lens, s);
    const double gain = r.gain + 2 * (p1 * y + p2 * x);
    return (distorted){{x * gain + p2 * s, y * gain + p1 * s},
                       .xx = gain + 2 * x * (x * r.slope + 2 * p2),
                       .xy = 2 * (x * y * r.slope + p1 * x + p2 * y),
                       .yy = gain + 2 * y * (y * r.slope + 2 * p1)};
}

static bool rises_at(const tsr_lens *lens, double radius)
{
    const radial r = radial_at(lens, radius * radius);
    return r.gain > 0 && r.gain + 2 * radius * radius * r.slope > 0;
}

static double sampled_radius(const tsr_lens *lens, int32_t sample)
{
    const double part = (double)sample / REACH_SAMPLES;
    return lens->model == TSR_LENS_FISHEYE ? part * TSR_PI : part / (1 - part);
}

static double fold_between(const tsr_lens *lens, double rising, double falling)
{
    for (int32_t i = 0; i < MOST_HALVINGS; i++) {
        const double middle = (rising + falling) / 2;
        *(rises_at(lens, middle) ? &rising : &falling) = middle;
    }
    return rising;
}

tsr_optics tsr_optics_of(const tsr_lens *lens)
{
    int32_t last_rising = 0;
    for (int32_t i = 1; i < REACH_SAMPLES && i <= last_rising + SAMPLES_IN_A_FOLD; i++)
        if (rises_at(lens, sampled_radius(lens, i)))
            last_rising = i;
    if (last_rising == REACH_SAMPLES - 1)
        return (tsr_optics){*lens, lens->model == TSR_LENS_FISHEYE ? TSR_PI : HUGE_VAL};
    return (tsr_optics){*lens, fold_between(lens, sampled_radius(lens, last_rising),
                                            sampled_radius(lens, last_rising + 1))};
}

/* Tangential terms move the fold a little from where `reach` has it, which the Jacobian shows. */
static bool is_in_reach(const tsr_optics *optics, tsr_xy ideal, const distorted *at)
{
    return ideal.x * ideal.x + ideal.y * ideal.y < optics->reach * optics->reach && at->xx > 0 &&
           at->xx * at->yy > at->xy * at->xy;
}

static tsr_xy ideal_of(const tsr_lens *lens, tsr_vector3 ray)
{
    if (lens->model == TSR_LENS_PINHOLE)
        return (tsr_xy){ray.x / ray.z, ray.y / ray.z};
    const double aside = sqrt(ray.x * ray.x + ray.y * ray.y);
    const double scale = aside > 0 ? tsr_atan2(aside, ray.z) / aside : 0;
    return (tsr_xy){ray.x * scale, ray.y * scale};
}

static tsr_vector3 ray_of(const tsr_lens *lens, tsr_xy ideal)
{
    const double square = ideal.x * ideal.x + ideal.y * ideal.y;
    if (lens->model == TSR_LENS_PINHOLE || square == 0) {
        const double z = 1 / sqrt(1 + square);
        return (tsr_vector3){ideal.x * z, ideal.y * z, z};
    }
    const double angle = sqrt(square), scale = tsr_sin(angle) / angle;
    return (tsr_vector3){ideal.x * scale, ideal.y * scale, tsr_cos(angle)};
}

static tsr_xy pixel_of(const tsr_lens *lens, tsr_xy point)
{
    return (tsr_xy){lens->fx * point.x + lens->skew * point.y + lens->cx,
                    lens->fy * point.y + lens->cy};
}

tsr_xy tsr_lens_formula(const tsr_lens *lens, tsr_vector3 ray)
{
    return pixel_of(lens, distort(lens, ideal_of(lens, ray)).point);
}

bool tsr_optics_project(const tsr_optics *optics, tsr_vector3 ray, tsr_xy *pixel)
{
    const tsr_lens *lens = &optics->lens;
    const double aside_squared = ray.x * ray.x + ray.y * ray.y;
    const bool is_seen = ray.z > 0 || (lens->model == TSR_LENS_FISHEYE && aside_squared > 0);
    if (!is_seen || !isfinite(aside_squared + ray.z))
        return false;
    const tsr_xy ideal = ideal_of(lens, ray);
    const distorted at = distort(lens, ideal);
    const tsr_xy found = pixel_of(lens, at.point);
    if (!is_in_reach(optics, ideal, &at) || !isfinite(found.x + found.y))
        return false;
    *pixel = found;
    return true;
}

typedef struct estimate {
    tsr_xy ideal;
    distorted at;
    double squared_miss; /* in pixels */
} estimate;

static estimate estimate_at(const tsr_lens *lens, tsr_xy ideal, tsr_xy target)
{
    const distorted at = distort(lens, ideal);
    const double dx = (at.point.x - target.x) * lens->fx, dy = (at.point.y - target.y) * lens->fy;
    return (estimate){ideal, at, dx * dx + dy * dy};
}

/* Newton's step, halved until it gains and stays within reach. False if none does. */
static bool improve(const tsr_optics *optics, tsr_xy target, estimate *best)
{
    const distorted *at = &best->at;
    const double dx = target.x - at->point.x, dy = target.y - at->point.y;
    const double determinant = at->xx * at->yy - at->xy * at->xy;
    tsr_xy step = {(at->yy * dx - at->xy * dy) / determinant,
                   (at->xx * dy - at->xy * dx) / determinant};
    for (int32_t i = 0; i < MOST_HALVINGS; i++, step = (tsr_xy){step.x / 2, step.y / 2}) {
        const tsr_xy ideal = {best->ideal.x + step.x, best->ideal.y + step.y};
        const estimate next = estimate_at(&optics->lens, ideal, target);
        if (next.squared_miss < best->squared_miss && is_in_reach(optics, ideal, &next.at)) {
            *best = next;
            return true;
        }
    }
    return false;
}

bool tsr_optics_unproject(const tsr_optics *optics, tsr_xy pixel, tsr_vector3 *unit_ray)
{
    const tsr_lens *lens = &optics->lens;
    const double y = (pixel.y - lens->cy) / lens->fy;
    const tsr_xy target = {(pixel.x - lens->cx - lens->skew * y) / lens->fx, y};
    estimate best = estimate_at(lens, (tsr_xy){0, 0}, target);
    for (int32_t i = 0; i < MOST_STEPS && best.squared_miss > CONVERGED * CONVERGED; i++)
        if (!improve(optics, target, &best))
            break;
    if (!(best.squared_miss <= ACCEPTED * ACCEPTED))
        return false;
    *unit_ray = ray_of(lens, best.ideal);
    return true;
}

bool tsr_pinhole_project(const tsr_pinhole *pinhole, tsr_vector3 ray, tsr_xy *pixel)
{
    const tsr_vector3 turned = tsr_apply3(pinhole->rotation, ray);
    if (!(turned.z > 1e-9))
        return false;
    *pixel = (tsr_xy){pinhole->fx * turned.x / turned.z + pinhole->cx,
                      pinhole->fy * turned.y / turned.z + pinhole->cy};
    return true;
}

tsr_vector3 tsr_pinhole_unproject(const tsr_pinhole *pinhole, tsr_xy pixel)
{
    const tsr_vector3 ray = {(pixel.x - pinhole->cx) / pinhole->fx,
                             (pixel.y - pinhole->cy) / pinhole->fy, 1};
    return tsr_apply_transposed3(pinhole->rotation, ray);
}
