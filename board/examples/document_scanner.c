/* Finds a bright page on a darker ground, prints its corners and saves it as seen from the front.
 *
 *   document_scanner PHOTO OUTPUT */
#include <math.h>
#include <stdlib.h>
#include <tarsier/io.h>
#include <tarsier/tarsier.h>

enum {
    MOST_POINTS = 1 << 18
};

static tsr_context *context;

static void require(bool condition, const char *cause)
{
    if (condition)
        return;
    fprintf(stderr, "%s\n", cause);
    exit(EXIT_FAILURE);
}

static void check(tsr_status status)
{
    require(status >= TSR_OK, tsr_error_text());
}

/* The outline of the largest bright area, which text and pictures only make holes in. */
static tsr_points find_outline(const tsr_image *photo)
{
    static tsr_point points[MOST_POINTS];
    tsr_image mask, spare;
    check(tsr_image_allocate(photo->width, photo->height, TSR_GRAY8, &mask, NULL));
    check(tsr_image_allocate(photo->width, photo->height, TSR_GRAY8, &spare, NULL));
    check(tsr_convert(context, photo, &mask));
    check(tsr_gaussian_blur(context, &mask, NULL, &spare));
    check(tsr_otsu(context, &spare, NULL, &mask, NULL));
    check(tsr_erode(context, &mask, NULL, &spare)); /* these two cut thin links to the ground */
    check(tsr_dilate(context, &spare, NULL, &mask));

    tsr_contour largest = {0};
    tsr_count count, point_count;
    check(
        tsr_contours(context, &mask, NULL, &largest, 1, &count, points, MOST_POINTS, &point_count));
    require(largest.area > (double)photo->width * photo->height / 50,
            "no page: nothing large is bright");
    tsr_image_free(&mask);
    tsr_image_free(&spare);
    return TSR_POINTS(points + largest.first, largest.count);
}

/* Clockwise from the top left. The hull bridges a thumb or a shadow on the page's edge. */
static void find_corners(tsr_points outline, tsr_point corners[4])
{
    static tsr_point hull[TSR_USUAL_HULL_CORNERS], kept[4];
    tsr_count count;
    tsr_shape_measures whole, quad;
    check(tsr_measure_shape(context, outline, NULL, &whole));
    check(
        tsr_convex_hull(context, outline, NULL, TSR_POINTS(hull, TSR_USUAL_HULL_CORNERS), &count));
    tsr_simplify_params params = TSR_SIMPLIFY_DEFAULTS;
    params.tolerance = 0.08f * (float)sqrt(whole.area);
    check(tsr_simplify(context, TSR_POINTS(hull, count.stored), &params, TSR_POINTS(kept, 4),
                       &count));
    check(tsr_measure_shape(context, TSR_POINTS(kept, count.stored), NULL, &quad));
    require(count.stored == 4 && !count.more && fabs(whole.area / quad.area - 1) < 0.15,
            "no page: the largest bright area does not have four corners");

    size_t first = 0;
    for (size_t i = 1; i < 4; i++)
        if (kept[i].x + kept[i].y < kept[first].x + kept[first].y)
            first = i;
    for (size_t i = 0; i < 4; i++)
        corners[i] = kept[(first + i) % 4];
}

static double distance(tsr_point a, tsr_point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static void save_page(const tsr_image *photo, const tsr_point at[4], const char *path)
{
    const int32_t right = (int32_t)fmax(distance(at[0], at[1]), distance(at[3], at[2]));
    const int32_t bottom = (int32_t)fmax(distance(at[0], at[3]), distance(at[1], at[2]));
    const tsr_point upright[] = {{0, 0}, {right, 0}, {right, bottom}, {0, bottom}};
    double homography[9];
    tsr_image page;
    check(tsr_homography_from_quad(TSR_POINTS(at, 4), TSR_POINTS(upright, 4), homography, NULL));
    check(tsr_image_allocate(right + 1, bottom + 1, photo->format, &page, NULL));
    check(tsr_warp_perspective(context, photo, homography, NULL, &page));
    check(tsr_image_save(path, &page, NULL));
    tsr_image_free(&page);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: document_scanner PHOTO OUTPUT\n");
        return 2;
    }
    tsr_image photo;
    tsr_point corners[4];
    check(tsr_context_create(NULL, &context));
    check(tsr_image_load(argv[1], NULL, &photo, NULL));
    find_corners(find_outline(&photo), corners);
    for (size_t i = 0; i < 4; i++) /* as `tarsier warp --quad` takes them */
        printf("%d,%d%c", corners[i].x, corners[i].y, i < 3 ? ',' : '\n');
    save_page(&photo, corners, argv[2]);
    tsr_image_free(&photo);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
