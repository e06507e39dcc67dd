#include "tests/support/tag_scenes.h"

#include "core/base/common.h"
#include "core/base/portable_math.h"
#include "core/ops/fitting/algebra.h"
#include "tests/support/contexts.h"

#include <math.h>
#include <string.h>

#define USUAL_LIGHT .contrast = {90, 210}, .margin = 1, .shade = 0.4f
const tag_scene_kind tag_scene_kinds[] = {
    {"mixed", {16, 110}, {0, 65}, {0, 1.5f}, {0, 8}, USUAL_LIGHT},
    {"small", {8, 22}, {0, 40}, {0, 0.9f}, {0, 4}, USUAL_LIGHT},
    {"huge", {150, 300}, {0, 55}, {0, 5}, {0, 8}, USUAL_LIGHT},
    {"steep", {40, 110}, {65, 82}, {0, 1.2f}, {0, 4}, USUAL_LIGHT},
    {"blurred", {30, 110}, {0, 45}, {1.8f, 4}, {0, 5}, USUAL_LIGHT},
    {"noisy", {20, 90}, {0, 50}, {0, 1.2f}, {12, 30}, USUAL_LIGHT},
    {"dark", {20, 90}, {0, 50}, {0, 1.2f}, {0.5f, 2}, USUAL_LIGHT, .darkness = 0.92f},
    {"against the light", {20, 90}, {0, 50}, {0, 1.2f}, {0, 3}, {8, 60}, 1, .shade = 0.2f},
    {"half in shadow",
     {24, 110},
     {0, 50},
     {0, 1.2f},
     {0, 4},
     {120, 210},
     1,
     0.75f,
     .has_shadow = true},
    {"on black", {14, 70}, {0, 60}, {0, 1.5f}, {0, 5}, USUAL_LIGHT, .is_on_black = true},
    {"thin margin",
     {30, 110},
     {0, 50},
     {0, 1.2f},
     {0, 5},
     {90, 210},
     0.35f,
     0.4f,
     .is_on_black = true},
    {"fisheye", {50, 260}, {0, 50}, {0, 1.2f}, {0, 5}, USUAL_LIGHT, .is_fisheye = true},
    {"at the frame's edge", {24, 100}, {0, 50}, {0, 1.2f}, {0, 5}, USUAL_LIGHT, .is_at_edge = true},
    {0}};

typedef tsr_vector3 vector;

/* The pixel (x, y) from the centre sees the ray (x, y, focal - bending * (x * x + y * y)). */
typedef struct camera {
    double x, y, focal, bending;
} camera;

/* A tag of side 1. */
typedef struct sheet {
    vector centre, right, down, normal;
    uint8_t cells[TSR_MAX_TAG_CELLS];
    int32_t side;
    double margin; /* as a share of the side */
    double black, white;
    double shade, shade_x, shade_y, shadow_at;
    bool has_shadow;
} sheet;

static vector mix(vector a, double of_a, vector b, double of_b)
{
    return tsr_add3(tsr_scale3(a, of_a), tsr_scale3(b, of_b));
}

static void turn(vector *from, vector *towards, double angle)
{
    const vector turned = mix(*from, tsr_cos(angle), *towards, tsr_sin(angle));
    *towards = mix(*towards, tsr_cos(angle), *from, -tsr_sin(angle));
    *from = turned;
}

static double between(random_state *random, double low, double high)
{
    return low + (high - low) * (double)random_float(random, 0, 1);
}

static double within(random_state *random, const float range[2])
{
    return between(random, (double)range[0], (double)range[1]);
}

static vector ray_of(const camera *eye, double x, double y)
{
    x -= eye->x;
    y -= eye->y;
    return (vector){x, y, eye->focal - eye->bending * (x * x + y * y)};
}

/* (u, v) is from the tag's centre. */
static tsr_position pixel_of(const camera *eye, const sheet *tag, double u, double v)
{
    const vector p = mix(tag->centre, 1, mix(tag->right, u, tag->down, v), 1);
    const double root = sqrt(p.z * p.z + 4 * eye->bending * eye->focal * (p.x * p.x + p.y * p.y));
    const double scale = 2 * eye->focal / (p.z + root);
    return (tsr_position){(float)(eye->x + scale * p.x), (float)(eye->y + scale * p.y)};
}

/* -1 beside the sheet. */
static double level_at(const camera *eye, const sheet *tag, double x, double y)
{
    const vector ray = ray_of(eye, x, y);
    const double distance = tsr_dot3(tag->centre, tag->normal) / tsr_dot3(ray, tag->normal);
    const vector place = mix(ray, distance, tag->centre, -1);
    const double u = tsr_dot3(place, tag->right), v = tsr_dot3(place, tag->down);
    const double reach = fmax(fabs(u), fabs(v));
    if (!(distance > 0 && reach < 0.5 + tag->margin))
        return -1;
    const bool is_white =
        reach >= 0.5 ||
        tag->cells[(int32_t)((v + 0.5) * tag->side) * tag->side + (int32_t)((u + 0.5) * tag->side)];
    const double along = u * tag->shade_x + v * tag->shade_y;
    const double dimming = tag->has_shadow ? along > tag->shadow_at : 0.5 + along * 0.8;
    return (is_white ? tag->white : tag->black) * (1 - tag->shade * fmax(dimming, 0));
}

/* A Fibonacci lattice over the pixel, unless its corners agree. */
static uint8_t render_pixel(const camera *eye, const sheet *tag, int32_t x, int32_t y,
                            uint8_t ground)
{
    double low = 255, high = -1;
    for (int32_t i = 0; i < 4; i++) {
        const double level = level_at(eye, tag, x - 0.5 + i % 2, y - 0.5 + (i > 1));
        low = fmin(low, level);
        high = fmax(high, level);
    }
    const int32_t samples = high - low < 3 ? 1 : 34;
    double sum = 0;
    for (int32_t i = 0; i < samples; i++) {
        const double level = level_at(eye, tag, x - 0.5 + (i + 0.5) / samples,
                                      y - 0.5 + (i * 21 % samples + 0.5) / samples);
        sum += level < 0 ? ground : level;
    }
    return (uint8_t)(sum / samples + 0.5);
}

/* Of the square that reaches so far from the centre: left, top, right, bottom. */
static void find_bounds(const camera *eye, const sheet *tag, double reach, float bounds[4])
{
    bounds[0] = bounds[1] = INFINITY;
    bounds[2] = bounds[3] = -INFINITY;
    for (int32_t i = 0; i < 81; i++) {
        const int32_t column = i % 9 - 4, row = i / 9 - 4;
        const tsr_position p = pixel_of(eye, tag, reach * column / 4, reach * row / 4);
        bounds[0] = fminf(bounds[0], p.x), bounds[2] = fmaxf(bounds[2], p.x);
        bounds[1] = fminf(bounds[1], p.y), bounds[3] = fmaxf(bounds[3], p.y);
    }
}

static void render(const tsr_image *image, const camera *eye, const sheet *tag, tsr_window plot)
{
    float bounds[4];
    find_bounds(eye, tag, 0.5 + tag->margin, bounds);
    for (int32_t y = tsr_max(plot.y0, (int32_t)bounds[1] - 1);
         y < tsr_min(plot.y1, (int32_t)bounds[3] + 3); y++) {
        uint8_t *row = tsr_row(tsr_iterate(image), y);
        for (int32_t x = tsr_max(plot.x0, (int32_t)bounds[0] - 1);
             x < tsr_min(plot.x1, (int32_t)bounds[2] + 3); x++)
            row[x] = render_pixel(eye, tag, x, y, row[x]);
    }
}

static void pose(sheet *tag, const camera *eye, const tag_scene_kind *kind, tsr_window plot,
                 double size, random_state *random)
{
    const double x = plot.x0 + tsr_window_width(plot) * between(random, 0.4, 0.6);
    const double y = plot.y0 + tsr_window_height(plot) * between(random, 0.4, 0.6);
    tag->normal = tsr_unit3(ray_of(eye, x, y));
    tag->centre = tsr_scale3(tag->normal, eye->focal / size);
    tag->right = tsr_unit3(tsr_cross3((vector){0, 1, 0}, tag->normal));
    tag->down = tsr_cross3(tag->normal, tag->right);
    turn(&tag->right, &tag->down, between(random, 0, 2 * TSR_PI));
    turn(&tag->right, &tag->normal, within(random, kind->tilt) * TSR_PI / 180);
    turn(&tag->right, &tag->down, between(random, 0, 2 * TSR_PI));
}

static void light(sheet *tag, const tag_scene_kind *kind, random_state *random)
{
    const double contrast = within(random, kind->contrast);
    const double direction = between(random, 0, 2 * TSR_PI);
    tag->black = between(random, 10, 40);
    tag->white = tag->black + contrast;
    tag->has_shadow = kind->has_shadow;
    tag->shade = between(random, kind->has_shadow ? 0.4 : 0, (double)kind->shade);
    tag->shade_x = tsr_cos(direction);
    tag->shade_y = tsr_sin(direction);
    tag->shadow_at = between(random, -0.4, 0.4);
}

/* Shifts the picture of the tag to a side of the frame, if its plot has one. */
static bool move_to_edge(camera *eye, const sheet *tag, tsr_window plot, tsr_window frame,
                         double gap)
{
    float bounds[4];
    find_bounds(eye, tag, 0.5, bounds);
    if (plot.y0 == 0)
        eye->y += gap - 0.5 - (double)bounds[1];
    else if (plot.y1 == frame.y1)
        eye->y += frame.y1 - 0.5 - gap - (double)bounds[3];
    else if (plot.x0 == 0)
        eye->x += gap - 0.5 - (double)bounds[0];
    else if (plot.x1 == frame.x1)
        eye->x += frame.x1 - 0.5 - gap - (double)bounds[2];
    else
        return false;
    return true;
}

static bool fits(const camera *eye, const sheet *tag, tsr_window plot)
{
    float bounds[4];
    find_bounds(eye, tag, 0.5 + tag->margin, bounds);
    return bounds[0] > (float)plot.x0 && bounds[1] > (float)plot.y0 &&
           bounds[2] < (float)plot.x1 - 1 && bounds[3] < (float)plot.y1 - 1;
}

static bool draw_tag(const tsr_image *image, const tag_scene_kind *kind, tsr_window plot,
                     double size, random_state *random, tsr_tag *truth)
{
    const double focal = tsr_max(image->width, image->height) / (kind->is_fisheye ? TSR_PI : 1.1);
    camera eye = {0.5 * (image->width - 1), 0.5 * (image->height - 1), focal,
                  kind->is_fisheye ? 0.4 / focal : 0};
    sheet tag;
    truth->id = random_between(random, 0, tsr_tag_id_count(truth->family) - 1);
    tag.side = tsr_tag_cells(truth->family, truth->id, tag.cells);
    tag.margin = (double)kind->margin / tag.side;
    light(&tag, kind, random);
    pose(&tag, &eye, kind, plot, size, random);
    while (!fits(&eye, &tag, plot)) {
        pose(&tag, &eye, kind, plot, size, random);
        size *= 0.97;
    }
    if (kind->is_at_edge &&
        !move_to_edge(&eye, &tag, plot, tsr_image_window(image), between(random, -1.5, 2.5)))
        return false;
    render(image, &eye, &tag, plot);
    for (int32_t i = 0; i < 4; i++)
        truth->corners[i] = pixel_of(&eye, &tag, i == 1 || i == 2 ? 0.5 : -0.5, i < 2 ? -0.5 : 0.5);
    const tsr_position centre = pixel_of(&eye, &tag, 0, 0);
    truth->x = centre.x;
    truth->y = centre.y;
    return true;
}

static void degrade(const tsr_image *image, float blur, double gain, double noise,
                    random_state *random)
{
    tsr_context *context = one_thread_context();
    tsr_gaussian_blur_params params = TSR_GAUSSIAN_BLUR_DEFAULTS;
    params.sigma = fmaxf(blur, 0.1f);
    tsr_image blurred;
    assert_int_equal(tsr_image_allocate(image->width, image->height, TSR_GRAY8, &blurred, NULL),
                     TSR_OK);
    assert_int_equal(tsr_gaussian_blur(context, image, &params, &blurred), TSR_OK);
    for (int32_t y = 0; y < image->height; y++) {
        const uint8_t *from = tsr_row(tsr_iterate(&blurred), y);
        uint8_t *to = tsr_row(tsr_iterate(image), y);
        for (int32_t x = 0; x < image->width; x++) {
            /* Four bytes add up to nearly a Gaussian, with a deviation of 147.8. */
            const uint32_t bits = random_bits(random);
            const uint32_t sum = bits % 256 + (bits >> 8) % 256 + (bits >> 16) % 256 + (bits >> 24);
            to[x] = (uint8_t)tsr_clamp(
                (int32_t)(gain * from[x] + 0.5 + (sum - 510.0) * (noise / 147.8)), 0, 255);
        }
    }
    tsr_image_free(&blurred);
    tsr_context_destroy(context);
}

size_t draw_tag_scene(const tsr_image *image, const tag_scene_kind *kind, tsr_tag_family family,
                      random_state *random, tsr_tag *truth)
{
    for (int32_t y = 0; y < image->height && kind->is_on_black; y++)
        memset(tsr_row(tsr_iterate(image), y), 20, (size_t)image->width);
    const double largest = kind->is_fisheye ? within(random, kind->size) : (double)kind->size[1];
    const int32_t columns = tsr_clamp((int32_t)(image->width / (1.4 * largest)), 1, 4);
    const int32_t rows = tsr_clamp((int32_t)(image->height / (1.4 * largest)), 1, 3);
    size_t count = 0;
    for (int32_t i = 0; i < columns * rows; i++) {
        const int32_t x = i % columns, y = i / columns;
        const tsr_window plot = {x * image->width / columns, y * image->height / rows,
                                 (x + 1) * image->width / columns, (y + 1) * image->height / rows};
        const double size = kind->is_fisheye ? largest : within(random, kind->size);
        truth[count] = (tsr_tag){.family = family};
        count += draw_tag(image, kind, plot, size, random, &truth[count]);
    }
    const float blur = (float)within(random, kind->blur);
    degrade(image, blur, 1 - (double)kind->darkness, within(random, kind->noise), random);
    return count;
}

tsr_tag draw_plain_tag(const tsr_image *image, tsr_tag_family family, int32_t id, int32_t x,
                       int32_t y, int32_t cell_side)
{
    uint8_t cells[TSR_MAX_TAG_CELLS];
    const int32_t side = tsr_tag_cells(family, id, cells), end = side * cell_side;
    for (int32_t v = -cell_side; v < end + cell_side; v++)
        for (int32_t u = -cell_side; u < end + cell_side; u++) {
            const bool is_inside = u >= 0 && v >= 0 && u < end && v < end;
            if (x + u >= 0 && y + v >= 0 && x + u < image->width && y + v < image->height)
                ((uint8_t *)tsr_row(tsr_iterate(image), y + v))[x + u] =
                    is_inside ? cells[v / cell_side * side + u / cell_side] : UINT8_MAX;
        }
    const float left = (float)x - 0.5f, top = (float)y - 0.5f, size = (float)end;
    return (tsr_tag){
        left + size / 2,
        top + size / 2,
        {{left, top}, {left + size, top}, {left + size, top + size}, {left, top + size}},
        family,
        .id = id};
}
