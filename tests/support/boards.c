#include "tests/support/boards.h"
#include "core/base/portable_math.h"

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLES = 128, /* of a pixel that an edge crosses */
    BLACK = 0,
    WHITE = 1,
    GROUND = 2
};

typedef struct board_point {
    float x, y;
} board_point;

board_camera board_camera_create(tsr_context *context, tsr_lens lens)
{
    const size_t columns = (size_t)lens.width + 1;
    const size_t count = columns * ((size_t)lens.height + 1);
    const board_camera camera = {lens, calloc(count, sizeof(tsr_vector3))};
    tsr_position *pixels = calloc(count, sizeof *pixels);
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns;
        pixels[i] = (tsr_position){(float)(i % columns) - 0.5f, (float)row - 0.5f};
    }
    assert_ok(context,
              tsr_unproject(context, &lens, TSR_POINTS(pixels, count), NULL, camera.rays, NULL));
    free(pixels);
    return camera;
}

void board_camera_destroy(const board_camera *camera)
{
    free(camera->rays);
}

/* Turns the rotation further, from one of the camera's axes towards another. */
static void rotate(double rotation[9], int32_t from, int32_t to, double degrees)
{
    const double cosine = tsr_cos(degrees * TSR_PI / 180);
    const double sine = tsr_sin(degrees * TSR_PI / 180);
    for (int32_t i = 0; i < 3; i++) {
        const double a = rotation[3 * from + i];
        const double b = rotation[3 * to + i];
        rotation[3 * from + i] = cosine * a - sine * b;
        rotation[3 * to + i] = sine * a + cosine * b;
    }
}

static void put_middle_at(board_scene *scene, tsr_vector3 place)
{
    const double *r = scene->pose.rotation;
    const double x = (scene->columns - 1) / 2.0;
    const double y = (scene->rows - 1) / 2.0;
    scene->pose.translation =
        (tsr_vector3){place.x - r[0] * x - r[1] * y, place.y - r[3] * x - r[4] * y,
                      place.z - r[6] * x - r[7] * y};
}

board_scene board_at(int32_t columns, int32_t rows, tsr_vector3 place, double turn, double tilt_x,
                     double tilt_y)
{
    board_scene scene = {columns, rows, {.rotation = {1, 0, 0, 0, 1, 0, 0, 0, 1}}, 30, 220, 0, 0};
    rotate(scene.pose.rotation, 0, 1, turn);
    rotate(scene.pose.rotation, 1, 2, tilt_x);
    rotate(scene.pose.rotation, 2, 0, tilt_y);
    put_middle_at(&scene, place);
    return scene;
}

board_scene board_in_view(tsr_context *context, const tsr_lens *lens, int32_t columns, int32_t rows,
                          double most_tilt, double share, random_state *random)
{
    tsr_position *corners = calloc((size_t)columns * (size_t)rows, sizeof *corners);
    for (;;) {
        tsr_position middle;
        middle.x = random_float(random, 0, (float)lens->width);
        middle.y = random_float(random, 0, (float)lens->height);
        const double turn = (double)random_float(random, 0, 360);
        const double tilt = most_tilt * sqrt((double)random_float(random, 0, 1));
        tsr_vector3 ray;
        assert_ok(context, tsr_unproject(context, lens, TSR_POINTS(&middle, 1), NULL, &ray, NULL));
        board_scene scene = board_at(columns, rows, ray, turn, tilt, 0);
        rotate(scene.pose.rotation, 0, 1, (double)random_float(random, 0, 360));
        rotate(scene.pose.rotation, 2, 1, 90 - tsr_acos(ray.y) * 180 / TSR_PI);
        rotate(scene.pose.rotation, 2, 0, tsr_atan2(ray.x, ray.z) * 180 / TSR_PI);
        const double distance = (columns - 1) * lens->fx / (share * lens->width);
        put_middle_at(&scene, (tsr_vector3){ray.x * distance, ray.y * distance, ray.z * distance});
        if (board_corners(context, lens, &scene, 6, corners)) {
            free(corners);
            return scene;
        }
    }
}

bool board_corners(tsr_context *context, const tsr_lens *lens, const board_scene *scene,
                   float margin, tsr_position *corners)
{
    const int32_t count = scene->columns * scene->rows;
    tsr_vector3 *points = calloc((size_t)count, sizeof *points);
    for (int32_t j = 0; j < scene->rows; j++)
        for (int32_t i = 0; i < scene->columns; i++)
            points[j * scene->columns + i] = (tsr_vector3){i, j, 0};
    tsr_project_params params = TSR_PROJECT_DEFAULTS;
    params.pose = &scene->pose;
    assert_ok(context, tsr_project(context, lens, points, &params,
                                   TSR_POINTS(corners, (size_t)count), NULL));
    free(points);
    bool is_inside = true;
    for (int32_t i = 0; i < count; i++)
        is_inside &= corners[i].x >= margin && corners[i].x <= (float)lens->width - 1 - margin &&
                     corners[i].y >= margin && corners[i].y <= (float)lens->height - 1 - margin;
    return is_inside;
}

static double along_axis(const tsr_pose *pose, int32_t axis, tsr_vector3 v)
{
    return pose->rotation[axis] * v.x + pose->rotation[3 + axis] * v.y +
           pose->rotation[6 + axis] * v.z;
}

/* Where a ray meets the board's plane, from the corner of its margin; far off if nowhere. */
static board_point meet(const tsr_pose *pose, tsr_vector3 origin, tsr_vector3 ray)
{
    const double distance = origin.z / along_axis(pose, 2, ray);
    if (!(distance > 0 && distance < 1e4))
        return (board_point){-1e4f, -1e4f};
    return (board_point){(float)(distance * along_axis(pose, 0, ray) - origin.x + 2),
                         (float)(distance * along_axis(pose, 1, ray) - origin.y + 2)};
}

static int32_t shade_at(const board_scene *scene, board_point point)
{
    const int32_t x = (int32_t)point.x;
    const int32_t y = (int32_t)point.y;
    if (point.x < 0 || point.y < 0 || x > scene->columns + 2 || y > scene->rows + 2)
        return GROUND;
    return x < 1 || y < 1 || x > scene->columns + 1 || y > scene->rows + 1 ? WHITE : (x + y) % 2;
}

/* `upper` and `lower` each have two of the pixel's corners. */
static float pixel_level(const board_scene *scene, const board_point *upper,
                         const board_point *lower)
{
    const float levels[] = {scene->black, scene->white, (3 * scene->black + scene->white) / 4};
    const int32_t shade = shade_at(scene, upper[0]);
    if (shade == shade_at(scene, upper[1]) && shade == shade_at(scene, lower[0]) &&
        shade == shade_at(scene, lower[1]))
        return levels[shade];
    float sum = 0;
    for (int32_t i = 0; i < SAMPLES; i++) { /* a lattice with no two points in a row or column */
        const float a = ((float)i + 0.5f) / SAMPLES;
        const float b = ((float)(i * 49 % SAMPLES) + 0.5f) / SAMPLES;
        sum += levels[shade_at(
            scene,
            (board_point){upper->x + a * (upper[1].x - upper->x) + b * (lower->x - upper->x),
                          upper->y + a * (upper[1].y - upper->y) + b * (lower->y - upper->y)})];
    }
    return sum / SAMPLES;
}

float board_noise(random_state *random)
{
    const uint32_t bits = random_bits(random);
    const uint32_t sum = (bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24);
    return ((float)sum - 510) / 147.8f;
}

void board_render(tsr_context *context, const board_camera *camera, const board_scene *scene,
                  random_state *random, const tsr_image *image)
{
    const tsr_pose *pose = &scene->pose;
    const tsr_vector3 origin = {along_axis(pose, 0, pose->translation),
                                along_axis(pose, 1, pose->translation),
                                along_axis(pose, 2, pose->translation)};
    const size_t columns = (size_t)image->width + 1;
    const size_t count = columns * ((size_t)image->height + 1);
    board_point *points = calloc(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = meet(pose, origin, camera->rays[i]);
    uint8_t *pixels = malloc(count);
    for (size_t i = 0; i + columns + 1 < count; i++)
        pixels[i] = (uint8_t)(pixel_level(scene, points + i, points + i + columns) + 0.5f);
    const tsr_image sharp =
        tsr_image_wrap(pixels, image->width, image->height, (ptrdiff_t)columns, TSR_GRAY8);
    tsr_gaussian_blur_params blur = TSR_GAUSSIAN_BLUR_DEFAULTS;
    blur.sigma = scene->blur;
    assert_ok(context, scene->blur > 0 ? tsr_gaussian_blur(context, &sharp, &blur, image)
                                       : tsr_convert(context, &sharp, image));
    for (int32_t y = 0; y < image->height && scene->noise > 0; y++) {
        uint8_t *row = tsr_row(tsr_iterate(image), y);
        for (int32_t x = 0; x < image->width; x++) {
            const float level = (float)row[x] + scene->noise * board_noise(random) + 0.5f;
            row[x] = (uint8_t)(level < 0 ? 0 : level > UINT8_MAX ? UINT8_MAX : level);
        }
    }
    free(pixels);
    free(points);
}
