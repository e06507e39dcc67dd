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

/* The outline of the largest bright area, which text and pictures only make holes in. It is empty
 * if that is small, or reaches three of the photo's sides as the ground does. */
static tsr_points find_outline(const tsr_image *mask)
{
    static tsr_point points[MOST_POINTS];
    tsr_contour largest = {0};
    tsr_count count, point_count;
    check(
        tsr_contours(context, mask, NULL, &largest, 1, &count, points, MOST_POINTS, &point_count));
    const tsr_window box = largest.box;
    const int sides =
        (box.x0 == 0) + (box.y0 == 0) + (box.x1 == mask->width) + (box.y1 == mask->height);
    const bool may_be_page = sides < 3 && largest.area > (double)mask->width * mask->height / 50;
    return TSR_POINTS(points + largest.first, may_be_page ? largest.count : 0);
}

/* Returns the area less its misfit, or 0 for no quad. The hull bridges a thumb on the edge. */
static double fit_quad(tsr_points outline, tsr_point corners[4])
{
    static tsr_point hull[TSR_USUAL_HULL_CORNERS];
    tsr_count count;
    tsr_shape_measures whole, quad;
    check(tsr_measure_shape(context, outline, NULL, &whole));
    check(
        tsr_convex_hull(context, outline, NULL, TSR_POINTS(hull, TSR_USUAL_HULL_CORNERS), &count));
    tsr_simplify_params params = TSR_SIMPLIFY_DEFAULTS;
    params.tolerance = 0.08f * (float)sqrt(whole.area);
    check(tsr_simplify(context, TSR_POINTS(hull, count.stored), &params, TSR_POINTS(corners, 4),
                       &count));
    check(tsr_measure_shape(context, TSR_POINTS(corners, count.stored), NULL, &quad));
    const double misfit = fabs(whole.area - quad.area);
    return count.stored == 4 && !count.more && misfit < 0.15 * quad.area ? whole.area - misfit : 0;
}

/* No one threshold suits a shadow across the page and a pale desk, so many are tried. A true edge
 * stays put from one to the next. The corners run clockwise from the top left. */
static void find_page(const tsr_image *photo, tsr_point corners[4])
{
    tsr_image gray, mask, spare;
    check(tsr_image_allocate(photo->width, photo->height, TSR_GRAY8, &gray, NULL));
    check(tsr_image_allocate(photo->width, photo->height, TSR_GRAY8, &mask, NULL));
    check(tsr_image_allocate(photo->width, photo->height, TSR_GRAY8, &spare, NULL));
    check(tsr_convert(context, photo, &spare));
    check(tsr_gaussian_blur(context, &spare, NULL, &gray));
    double best = 0, last[2] = {0}; /* the areas at the two thresholds before */
    tsr_threshold_params params = TSR_THRESHOLD_DEFAULTS;
    for (params.level = 8; params.level < 255; params.level += 1 + params.level / 32) {
        check(tsr_threshold(context, &gray, &params, &mask));
        check(tsr_erode(context, &mask, NULL, &spare)); /* these two cut thin links to the ground */
        check(tsr_dilate(context, &spare, NULL, &mask));
        tsr_point quad[4] = {{0}};
        const double area = fit_quad(find_outline(&mask), quad);
        const double score = area - 50 * (fabs(area - last[0]) + fabs(last[0] - last[1]));
        last[1] = last[0], last[0] = area;
        if (score <= best)
            continue;
        best = score;
        size_t first = 0;
        for (size_t i = 1; i < 4; i++)
            first = quad[i].x + quad[i].y < quad[first].x + quad[first].y ? i : first;
        for (size_t i = 0; i < 4; i++)
            corners[i] = quad[(first + i) % 4];
    }
    require(best > 0, "no page: no large bright area has four corners");
    tsr_image_free(&gray);
    tsr_image_free(&mask);
    tsr_image_free(&spare);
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
    find_page(&photo, corners);
    for (size_t i = 0; i < 4; i++) /* as `tarsier warp --quad` takes them */
        printf("%d,%d%c", corners[i].x, corners[i].y, i < 3 ? ',' : '\n');
    save_page(&photo, corners, argv[2]);
    tsr_image_free(&photo);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
