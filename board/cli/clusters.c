/* Classes for a picture that comes without samples: k-means over a grid of its pixels. Sums are
 * whole numbers, so every machine finds the same classes. */
#include "board/cli/samples.h"

#include <stdlib.h>

enum {
    GRID_SIDE = 96,
    ROUNDS = 12
};

typedef struct cluster {
    int32_t color[3];
    int32_t sums[3];
    int32_t count;
} cluster;

static const uint8_t *color_of(const tsr_image *rgb, tsr_sample point)
{
    return (const uint8_t *)tsr_row(tsr_iterate(rgb), point.y) + 3 * point.x;
}

/* Labels the point with its nearest cluster, and gives the squared distance. */
static int32_t assign(const tsr_image *rgb, const cluster *clusters, int32_t count,
                      tsr_sample *point)
{
    const uint8_t *color = color_of(rgb, *point);
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        int32_t distance = 0;
        for (int c = 0; c < 3; c++)
            distance += (color[c] - clusters[i].color[c]) * (color[c] - clusters[i].color[c]);
        if (distance < least) {
            least = distance;
            point->label = i;
        }
    }
    return least;
}

/* Each cluster starts at the colour farthest from those before, while there is another colour. */
static int32_t seed(const tsr_image *rgb, cli_samples *samples, int32_t most, cluster *clusters)
{
    for (int32_t count = 0; count < most; count++) {
        int32_t farthest = 0;
        for (size_t i = 0; i < samples->count; i++) {
            const int32_t distance = assign(rgb, clusters, count, &samples->points[i]);
            const uint8_t *color = color_of(rgb, samples->points[i]);
            if (distance > farthest) {
                farthest = distance;
                clusters[count] = (cluster){.color = {color[0], color[1], color[2]}};
            }
        }
        if (farthest == 0)
            return count;
    }
    return most;
}

static void gather(const tsr_image *rgb, cli_samples *samples, cluster *clusters, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        cluster moved = {.count = 0};
        for (int c = 0; c < 3; c++)
            moved.color[c] =
                clusters[i].count ? clusters[i].sums[c] / clusters[i].count : clusters[i].color[c];
        clusters[i] = moved;
    }
    for (tsr_sample *point = samples->points; point < samples->points + samples->count; point++) {
        assign(rgb, clusters, count, point);
        clusters[point->label].count++;
        for (int c = 0; c < 3; c++)
            clusters[point->label].sums[c] += color_of(rgb, *point)[c];
    }
}

/* Orders clusters by brightness, and equal ones by index. */
static int32_t order_of(const cluster *clusters, int32_t i)
{
    const int32_t *color = clusters[i].color;
    return (color[0] + color[1] + color[2]) * TSR_MAX_CLASSES + i;
}

void cluster_samples(const tsr_image *rgb, int32_t classes, cli_samples *samples)
{
    const int32_t columns = rgb->width < GRID_SIDE ? rgb->width : GRID_SIDE;
    const int32_t rows = rgb->height < GRID_SIDE ? rgb->height : GRID_SIDE;
    *samples = (cli_samples){.count = (size_t)columns * (size_t)rows};
    samples->points = check_memory(calloc(samples->count, sizeof *samples->points));
    for (int32_t i = 0; i < columns * rows; i++)
        samples->points[i] = (tsr_sample){(2 * (i % columns) + 1) * rgb->width / (2 * columns),
                                          (2 * (i / columns) + 1) * rgb->height / (2 * rows), 0};
    cluster clusters[TSR_MAX_CLASSES] = {{.count = 0}};
    const int32_t count = seed(rgb, samples, classes, clusters);
    for (int round = 0; round < ROUNDS; round++)
        gather(rgb, samples, clusters, count);

    /* A cluster that lost all its points gets no label. */
    int32_t labels[TSR_MAX_CLASSES] = {0};
    for (int32_t i = 0; i < count; i++) {
        samples->classes += clusters[i].count > 0;
        for (int32_t j = 0; j < count; j++)
            labels[i] += clusters[j].count > 0 && order_of(clusters, j) < order_of(clusters, i);
    }
    for (size_t i = 0; i < samples->count; i++)
        samples->points[i].label = labels[samples->points[i].label];
}
