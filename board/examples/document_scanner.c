/* Finds a page that is brighter than its ground, prints its corners and saves it as seen from the
 * front.
 *
 *   document_scanner PHOTO OUTPUT */
#include <math.h>
#include <stdlib.h>
#include <tarsier/io.h>
#include <tarsier/tarsier.h>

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

static void find_corners(const tsr_image *photo, tsr_point corners[4])
{
    tsr_image gray;
    tsr_page page;
    check(tsr_image_allocate(photo->width, photo->height, TSR_GRAY8, &gray, NULL));
    check(tsr_convert(context, photo, &gray));
    check(tsr_find_page(context, &gray, NULL, &page));
    tsr_image_free(&gray);
    require(page.is_found, "no page: nothing bright has straight edges and four corners");
    for (size_t i = 0; i < 4; i++)
        corners[i] =
            (tsr_point){(int32_t)lroundf(page.corners[i].x), (int32_t)lroundf(page.corners[i].y)};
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
    tsr_point corners[4] = {{0}};
    check(tsr_context_create(NULL, &context));
    check(tsr_image_load(argv[1], NULL, &photo, NULL));
    find_corners(&photo, corners);
    for (size_t i = 0; i < 4; i++) /* as `tarsier warp --quad` takes them */
        printf("%d,%d%c", corners[i].x, corners[i].y, i < 3 ? ',' : '\n');
    save_page(&photo, corners, argv[2]);
    tsr_image_free(&photo);
    tsr_context_destroy(context);
    return EXIT_SUCCESS;
}
