/* The points are listed, and work-groups vote with a slice of the list for one or two angles each.
 * The host never learns how many points there are, so it plans for an image full of them. */
#include "cl/ops/hough/hough_votes.h"

enum {
    PATCH_WIDTH = 16,
    PATCH_HEIGHT = 8,
    POINT_COST = 20,
    VOTE_COST = 10,
    CELL_COST = 20,
    VOTING_LANES = 256,
    /* Enough work-groups to hide the wait for memory, in what a compute unit has of local memory.
     */
    GROUPS_PER_UNIT = 6,
    MOST_LOCAL_BYTES = 36 * 1024,
    RESERVED_LOCAL_BYTES = 256, /* some drivers keep a kernel's arguments there */
    MOST_POINTS_PER_ITEM = 4096,
    LEAST_SLICE_POINTS = 4096, /* as in hough_votes.cl */
    EARLY_KEYS = 1023          /* these come with the count, which mostly saves a second wait */
};

typedef struct vote_buffers {
    cl_mem angles, points, directions;
    cl_mem cells; /* and after the last, the count of points */
    int32_t cell_count;
} vote_buffers;

static size_t bytes_of_patches(const tsr_image *edges)
{
    return (size_t)tsr_divide_up(edges->width, PATCH_WIDTH) *
           (size_t)tsr_divide_up(edges->height, PATCH_HEIGHT) * sizeof(cl_ushort8);
}

tsr_cl_votes tsr_cl_take_votes(tsr_arena *arena, const tsr_hough_job *job)
{
    tsr_cl_votes votes = {.job = job};
    votes.angles = tsr_take(arena, (uint64_t)job->angles, sizeof *votes.angles);
    votes.keys = tsr_take_with_margin(arena, (int32_t)tsr_most_peaks(job), 1, sizeof *votes.keys);
    votes.host_patches = tsr_take(arena, bytes_of_patches(job->edges), 1);
    return votes;
}

static tsr_cl_kernel *find_kernel(tsr_cl_call *call, const char *name)
{
    return tsr_cl_find_kernel(call, "hough_votes", name, TSR_CL_NO_OPTIONS);
}

static uint64_t most_points(const tsr_hough_job *job)
{
    return (uint64_t)job->edges->width * (uint64_t)job->edges->height;
}

static void list_points(tsr_cl_call *call, tsr_cl_votes *votes, const vote_buffers *buffers)
{
    const tsr_hough_job *job = votes->job;
    tsr_cl_range range = tsr_cl_tiles(job->edges, PATCH_WIDTH, PATCH_HEIGHT, POINT_COST);
    range.is_tunable = false;
    votes->patch_count = range.items;
    votes->patches = tsr_cl_scratch(call, bytes_of_patches(job->edges));
    const tsr_cl_image edges = tsr_cl_input(call, job->edges);
    const tsr_cl_image mask = tsr_cl_input(call, job->params.mask);
    const tsr_cl_image dx = tsr_cl_input(call, job->params.dx);
    const tsr_cl_image dy = tsr_cl_input(call, job->params.dy);
    TSR_CL_LAUNCH(call, find_kernel(call, "list_points"), range, TSR_CL_IMAGE(edges),
                  TSR_CL_IMAGE(mask), TSR_CL_IMAGE(dx), TSR_CL_IMAGE(dy), TSR_CL_SIZE(range.items),
                  TSR_CL_BUFFER(votes->patches), TSR_CL_BUFFER(buffers->points),
                  TSR_CL_BUFFER(buffers->directions), TSR_CL_BUFFER(buffers->cells),
                  TSR_CL_INT(buffers->cell_count));
}

static int32_t longest_row(const tsr_cl_votes *votes)
{
    int32_t longest = 1;
    for (int32_t i = 0; i < votes->job->angles; i++)
        longest = tsr_max(longest, votes->angles[i].columns);
    return longest;
}

/* Cuts the list of points into slices; one row of work-groups votes with a slice for all angles.
 * There are enough slices to fill the device and to let a long launch be split. No more are made
 * than the image could fill, since empty ones would make the estimated cost of the others too low.
 */
static tsr_cl_range plan_slices(const tsr_cl_call *call, const tsr_cl_kernel *kernel,
                                const tsr_hough_job *job, int32_t angles_per_group)
{
    const tsr_cl_size group = tsr_cl_fit_group(call, kernel, (tsr_cl_size){VOTING_LANES, 1});
    const int32_t groups = tsr_divide_up(job->angles, angles_per_group);
    const uint64_t per_lane = most_points(job) / (uint64_t)group.x + 1;
    const uint64_t work = most_points(job) * (uint64_t)job->angles * VOTE_COST;
    const int32_t wanted = tsr_max(GROUPS_PER_UNIT * call->limits->compute_units / groups,
                                   1 + tsr_max((int32_t)(per_lane / MOST_POINTS_PER_ITEM),
                                               (int32_t)(work / call->limits->launch_work)));
    const int32_t slices = tsr_min(wanted, (int32_t)(most_points(job) / LEAST_SLICE_POINTS) + 1);
    return (tsr_cl_range){.items = {groups * group.x, slices},
                          .group = group,
                          .item_cost =
                              ((int64_t)per_lane / slices + 1) * angles_per_group * VOTE_COST};
}

static void vote(tsr_cl_call *call, const tsr_cl_votes *votes, const vote_buffers *buffers)
{
    const tsr_hough_job *job = votes->job;
    const cl_ulong offered = call->limits->local_bytes;
    const int32_t room =
        (offered < MOST_LOCAL_BYTES ? (int32_t)offered : MOST_LOCAL_BYTES) - RESERVED_LOCAL_BYTES;
    const int32_t row_cells = longest_row(votes);
    const int32_t local_rows = tsr_clamp(room / (int32_t)sizeof(cl_uint) / row_cells, 0, 2);
    tsr_cl_kernel *kernel = find_kernel(call, "vote");
    const tsr_cl_range range = plan_slices(call, kernel, job, tsr_max(local_rows, 1));
    TSR_CL_LAUNCH(call, kernel, range, TSR_CL_BUFFER(buffers->points),
                  TSR_CL_BUFFER(buffers->directions), TSR_CL_INT(job->params.dx != NULL),
                  TSR_CL_INT(range.items.y), TSR_CL_BUFFER(buffers->angles),
                  TSR_CL_AS(cl_int2, {job->bins, job->angles}), TSR_CL_INT(job->shift),
                  TSR_CL_BUFFER(buffers->cells),
                  TSR_CL_LOCAL((size_t)tsr_max(local_rows * row_cells, 1) * sizeof(cl_uint)),
                  TSR_CL_INT(local_rows), TSR_CL_BUFFER(votes->peak_list));
}

void tsr_cl_cast_votes(tsr_cl_call *call, tsr_cl_votes *votes)
{
    const tsr_hough_job *job = votes->job;
    tsr_tabulate_angles(job, votes->angles);
    vote_buffers buffers = {.cell_count = job->angles * job->bins};
    buffers.angles = tsr_cl_table(call, "hough_angles", votes->angles,
                                  (size_t)job->angles * sizeof *votes->angles);
    buffers.points = tsr_cl_scratch(call, most_points(job) * sizeof(cl_uint));
    buffers.directions =
        tsr_cl_scratch(call, job->params.dx ? most_points(job) * sizeof(cl_ushort) : 0);
    buffers.cells = tsr_cl_scratch(call, ((uint64_t)buffers.cell_count + 1) * sizeof(cl_uint));
    votes->peak_list = tsr_cl_scratch(call, ((uint64_t)tsr_most_peaks(job) + 1) * sizeof(cl_ulong));

    tsr_cl_fill(call, buffers.cells, 0, (size_t)buffers.cell_count + 1);
    list_points(call, votes, &buffers);
    vote(call, votes, &buffers);
    const tsr_cl_range cells = {
        .items = {job->bins, job->angles}, .group = {128, 1}, .item_cost = CELL_COST};
    TSR_CL_LAUNCH(call, find_kernel(call, "find_peaks"), cells, TSR_CL_BUFFER(buffers.cells),
                  TSR_CL_SIZE(cells.items), TSR_CL_INT(job->wraps),
                  TSR_CL_INT(job->params.min_votes), TSR_CL_INT(job->background_step),
                  TSR_CL_BUFFER(votes->peak_list));
}

void tsr_cl_read_peaks(tsr_cl_call *call, tsr_cl_votes *votes)
{
    const size_t most = tsr_most_peaks(votes->job);
    const size_t early = most < EARLY_KEYS ? most : EARLY_KEYS;
    uint64_t *list = votes->keys - 1;
    votes->peaks = 0;
    if (!tsr_cl_read(call, votes->peak_list, 0, list, (1 + early) * sizeof *list))
        return;
    const size_t peaks = (size_t)list[0];
    const size_t late = peaks > early ? peaks - early : 0;
    if (tsr_cl_read(call, votes->peak_list, (1 + early) * sizeof *list, votes->keys + early,
                    late * sizeof *list))
        votes->peaks = peaks;
}

tsr_edge_bits tsr_cl_read_edge_bits(tsr_cl_call *call, const tsr_cl_votes *votes)
{
    const tsr_image *edges = votes->job->edges;
    if (votes->peaks > 0)
        tsr_cl_read(call, votes->patches, 0, votes->host_patches, bytes_of_patches(edges));
    return (tsr_edge_bits){.bytes = votes->host_patches,
                           .width = edges->width,
                           .height = edges->height,
                           .per_16_columns = sizeof(cl_ushort8),
                           .per_row = sizeof(cl_ushort),
                           .per_8_rows = (size_t)votes->patch_count.x * sizeof(cl_ushort8)};
}
