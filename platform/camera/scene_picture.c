/* The picture is laid out on a sheet of 640x480 and stretched to the frame; only the moving objects
 * keep their shape. All arithmetic is in integers. */
#include "platform/camera/scene_picture.h"
#include "platform/camera/polygon.h"
#include "platform/common/errors.h"

#include <tarsier/iterator.h>
#include <tarsier/scene.h>
#include <tarsier/tags.h>

enum {
    SHEET_WIDTH = 640,
    SHEET_HEIGHT = 480,
    HORIZON = 240,
    MIDDLE = SHEET_WIDTH / 2,
    UNIT = TSR_SUBPIXELS, /* positions on the sheet have this many steps to one of its pixels */
    TURN = TSR_SCENE_PERIOD * 16, /* angles have this many steps to a full circle */
    ONE = 4096,                   /* sines have this many to 1 */
    MOST_SIDES = 32,
    SIGN_CELLS = 10, /* a tag and its margin */
    SIGN_HEIGHT = 50,
    SIGN_Y = 205
};

typedef struct mover {
    uint32_t color;
    int32_t sides, radius;
    int32_t x, y, swing_x, swing_y; /* its centre swings about (x, y) */
    int32_t swings_y, turns;        /* in one period, in which it swings once in x */
} mover;

static const mover movers[] = {
    [TSR_SCENE_RED_BALL] = {0xe1232d, MOST_SIDES, 24, MIDDLE, 56, 230, 18, 3, 0},
    [TSR_SCENE_BLUE_SQUARE] = {0x1950e1, 4, 36, 80, 316, 32, 20, 2, 1},
    [TSR_SCENE_GREEN_TRIANGLE] = {0x14aa41, 3, 38, 562, 316, -30, 20, 1, -1},
};

enum {
    MOVER_COUNT = sizeof movers / sizeof movers[0]
};

/* Bhaskara's ratio of two parabolas, which is within 0.002 of the sine. */
static int32_t sine(int32_t angle)
{
    const int64_t half = TURN / 2;
    int64_t turned = (angle % TURN + TURN) % TURN;
    int64_t arch = turned % half * (half - turned % half);
    int32_t size = (int32_t)(16 * arch * ONE / (5 * half * half - 4 * arch));
    return turned < half ? size : -size;
}

static int32_t phase_of(uint64_t sequence)
{
    return (int32_t)(sequence % TSR_SCENE_PERIOD) * (TURN / TSR_SCENE_PERIOD);
}

static tsr_vertex stretch(const tsr_image *image, int32_t x, int32_t y)
{
    return (tsr_vertex){(int32_t)((int64_t)x * image->width / SHEET_WIDTH),
                        (int32_t)((int64_t)y * image->height / SHEET_HEIGHT)};
}

static void draw_box(const tsr_image *image, int32_t x, int32_t y, int32_t width, int32_t height,
                     uint32_t color)
{
    tsr_vertex from = stretch(image, x * UNIT, y * UNIT);
    tsr_vertex to = stretch(image, (x + width) * UNIT, (y + height) * UNIT);
    const tsr_vertex corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    tsr_fill_polygon(image, corners, 4, color);
}

/* The point of the ground that is `below` the horizon, on the line along the road that meets the
 * sheet's bottom `aside` pixels from the middle. Such lines are 20 times closer at the horizon. */
static tsr_vertex on_ground(const tsr_image *image, int32_t aside, int32_t below)
{
    const int32_t depth = SHEET_HEIGHT - HORIZON;
    return stretch(image, MIDDLE * UNIT + aside * (depth * UNIT + 19 * below) / (20 * depth),
                   HORIZON * UNIT + below);
}

static void draw_strip(const tsr_image *image, int32_t left, int32_t right, int32_t far,
                       int32_t near, uint32_t color)
{
    const tsr_vertex corners[] = {on_ground(image, left, far), on_ground(image, right, far),
                                  on_ground(image, right, near), on_ground(image, left, near)};
    tsr_fill_polygon(image, corners, 4, color);
}

static void draw_sky_and_ground(const tsr_image *image)
{
    static const int32_t colors[4][3] = {
        {112, 142, 178}, {244, 218, 192}, {190, 176, 140}, {142, 132, 100}};
    for (int32_t y = 0; y < image->height; y++) {
        int32_t half = 2 * y >= image->height ? 1 : 0;
        int32_t along = 2 * y - half * image->height;
        const int32_t *from = colors[2 * half];
        const int32_t *to = colors[2 * half + 1];
        uint8_t color[3];
        for (int c = 0; c < 3; c++)
            color[c] = (uint8_t)(from[c] + (to[c] - from[c]) * along / image->height);
        uint8_t *pixel = tsr_row(tsr_iterate(image), y);
        for (int32_t x = 0; x < image->width; x++)
            for (int c = 0; c < 3; c++)
                *pixel++ = color[c];
    }
}

static void draw_hills(const tsr_image *image)
{
    static const int32_t peaks[][2] = {{250, 168}, {400, 182}, {60, 150}, {590, 160}};
    for (size_t i = 0; i < sizeof peaks / sizeof peaks[0]; i++) {
        int32_t x = peaks[i][0] * UNIT;
        const tsr_vertex corners[] = {stretch(image, x - 170 * UNIT, HORIZON * UNIT),
                                      stretch(image, x, peaks[i][1] * UNIT),
                                      stretch(image, x + 150 * UNIT, HORIZON * UNIT)};
        tsr_fill_polygon(image, corners, 3, i % 2 ? 0xa8a4b0 : 0xbab2b8);
    }
}

static void draw_town(const tsr_image *image)
{
    static const struct {
        int32_t x, columns, floors;
        uint32_t color;
    } houses[] = {{16, 3, 4, 0x4c5262},  {88, 2, 5, 0x6a5c5c},  {140, 3, 3, 0x3c4250},
                  {212, 2, 2, 0x5e6470}, {388, 2, 3, 0x665a58}, {440, 3, 5, 0x424858},
                  {512, 2, 2, 0x70686a}, {564, 3, 4, 0x505866}};
    for (int32_t i = 0; i < (int32_t)(sizeof houses / sizeof houses[0]); i++) {
        int32_t height = 22 * houses[i].floors + 12;
        int32_t top = HORIZON - height;
        draw_box(image, houses[i].x, top, 18 * houses[i].columns + 8, height, houses[i].color);
        for (int32_t window = 0; window < houses[i].columns * houses[i].floors; window++) {
            bool lit = (window * window + 3 * window + i) % 5 < 3;
            draw_box(image, houses[i].x + 8 + 18 * (window % houses[i].columns),
                     top + 10 + 22 * (window / houses[i].columns), 10, 12,
                     lit ? 0xfae8b4 : 0x1c202a);
        }
    }
}

/* An upright board, turned about its left edge so that its right edge is `recession` percent
 * further away. Its middle is at the height SIGN_Y. */
typedef struct sign {
    int32_t x, width, recession;
} sign;

/* The cells from (x0, y0) up to (x1, y1). */
static void draw_cells(const tsr_image *image, const sign *board, tsr_window cells, uint32_t color)
{
    tsr_vertex corners[4];
    for (int32_t i = 0; i < 4; i++) {
        const int32_t column = i == 1 || i == 2 ? cells.x1 : cells.x0;
        const int32_t row = (i < 2 ? cells.y0 : cells.y1) - SIGN_CELLS / 2;
        const int32_t depth = 100 * SIGN_CELLS + board->recession * column;
        const int32_t across = board->width * UNIT * column * (100 + board->recession) / depth;
        corners[i] = stretch(image, board->x * UNIT + across,
                             SIGN_Y * UNIT + SIGN_HEIGHT * UNIT * 100 * row / depth);
    }
    tsr_fill_polygon(image, corners, 4, color);
}

/* White cells are drawn in pairs where they touch, or the smoothing would leave a seam. */
static void draw_sign(const tsr_image *image, const sign *board, int32_t id)
{
    const uint32_t white = 0xe6e6e6;
    uint8_t cells[TSR_MAX_TAG_CELLS];
    const int32_t side = tsr_tag_cells(TSR_TAG_36H11, id, cells);
    draw_cells(image, board, (tsr_window){0, 0, SIGN_CELLS, SIGN_CELLS}, white);
    draw_cells(image, board, (tsr_window){1, 1, side + 1, side + 1}, 0x26282e);
    for (int32_t i = 0; i < side * side; i++) {
        if (!cells[i])
            continue;
        const int32_t x = i % side + 1, y = i / side + 1;
        draw_cells(image, board, (tsr_window){x, y, x + (cells[i + 1] ? 2 : 1), y + 1}, white);
        if (cells[i + side])
            draw_cells(image, board, (tsr_window){x, y, x + 1, y + 2}, white);
    }
}

static void draw_signs(const tsr_image *image)
{
    static const sign signs[] = {{266, SIGN_HEIGHT, 0}, {336, 38, 8}};
    for (int32_t id = 0; id < 2; id++)
        draw_sign(image, &signs[id], id);
}

void tsr_scene_draw_backdrop(const tsr_image *image)
{
    const int32_t bottom = (SHEET_HEIGHT - HORIZON) * UNIT;
    draw_sky_and_ground(image);
    draw_hills(image);
    draw_town(image);
    draw_signs(image);
    draw_strip(image, -275, 275, 0, bottom, 0x3a3c42);
    draw_strip(image, -247, -233, 0, bottom, 0xf5f5f5);
    draw_strip(image, 233, 247, 0, bottom, 0xf5f5f5);
}

/* A dash at distance d lies c / d below the horizon. Each takes its neighbour's place in 24 frames.
 */
static void draw_dashes(const tsr_image *image, uint64_t sequence)
{
    const int32_t spacing = 24;
    const int32_t nearest = 30;
    const int32_t scale = (SHEET_HEIGHT - HORIZON) * UNIT * nearest;
    for (int32_t i = 1; i <= 14; i++) {
        int32_t start = i * spacing + nearest - spacing / 2 - (int32_t)(sequence % 24);
        draw_strip(image, -6, 6, scale / (start + spacing / 2), scale / start, 0xf0dc96);
    }
}

static tsr_vertex centre_of(const mover *object, const tsr_image *image, int32_t phase)
{
    return stretch(image, object->x * UNIT + object->swing_x * UNIT * sine(phase) / ONE,
                   object->y * UNIT +
                       object->swing_y * UNIT * sine(object->swings_y * phase + TURN / 4) / ONE);
}

static void draw_mover(const mover *object, const tsr_image *image, int32_t phase)
{
    tsr_vertex centre = centre_of(object, image, phase);
    tsr_vertex radii = stretch(image, object->radius * UNIT, object->radius * UNIT);
    int64_t radius = radii.x < radii.y ? radii.x : radii.y;
    tsr_vertex corners[MOST_SIDES];
    for (int32_t i = 0; i < object->sides; i++) {
        int32_t angle = object->turns * phase + (2 * i + 1) * TURN / (2 * object->sides);
        corners[i] = (tsr_vertex){centre.x + (int32_t)(radius * sine(angle) / ONE),
                                  centre.y + (int32_t)(radius * sine(angle + TURN / 4) / ONE)};
    }
    tsr_fill_polygon(image, corners, object->sides, object->color);
}

void tsr_scene_draw_motion(const tsr_image *image, uint64_t sequence)
{
    draw_dashes(image, sequence);
    for (int i = 0; i < MOVER_COUNT; i++)
        draw_mover(&movers[i], image, phase_of(sequence));
}

tsr_status tsr_scene_locate(tsr_scene_object object, int32_t width, int32_t height,
                            uint64_t sequence, float *x, float *y)
{
    if ((unsigned)object >= MOVER_COUNT || width < 1 || width > TSR_MAX_SIDE || height < 1 ||
        height > TSR_MAX_SIDE || !x || !y)
        return tsr_error_set(NULL, TSR_ERROR_INVALID, "the object, size, x or y is invalid");
    const tsr_image frame = {.width = width, .height = height};
    tsr_vertex centre = centre_of(&movers[object], &frame, phase_of(sequence));
    *x = (float)centre.x / TSR_SUBPIXELS - 0.5f;
    *y = (float)centre.y / TSR_SUBPIXELS - 0.5f;
    return TSR_OK;
}
