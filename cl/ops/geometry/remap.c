/* The device gets a map as the CPU keeps it, behind an index that stands in for its runs. */
#include "cl/ops/geometry/sampling.h"

tsr_status tsr_cl_sample(tsr_context *context, const tsr_sampling *sampling, const char *name,
                         tsr_cl_size tile, tsr_cl_place_finder find_places, const void *job)
{
    const tsr_format format = sampling->source->format;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, sampling->source);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, sampling->destination);
    for (int32_t i = 0; i < tsr_format_planes(format); i++) {
        const tsr_cl_image from = tsr_cl_plane_of(&source, i);
        const tsr_cl_image to = tsr_cl_plane_of(&destination, i);
        const cl_int2 border = {{sampling->replicates, (cl_int)sampling->borders[i]}};
        tsr_cl_kernel *kernel = tsr_cl_find_kernel(&call, "remap", name, "-DBYTES=%d -DDEEP=%d",
                                                   tsr_cl_pixel_bytes(&from), format == TSR_GRAY16);
        cl_mem places = find_places(&call, job, i > 0);
        TSR_CL_LAUNCH(&call, kernel, tsr_cl_tiles(&to.layout, tile.x, tile.y, 100),
                      TSR_CL_IMAGE(from), TSR_CL_IMAGE(to), TSR_CL_VALUE(border),
                      TSR_CL_BUFFER(places));
    }
    return tsr_cl_end(&call);
}

static size_t tile_count(const tsr_plane_map *map)
{
    return map->tiles * (size_t)tsr_divide_up(map->sizes.height, 2);
}

/* A tile's word is its offset among its band's places, plus 1 if it has patches. */
static void send_map(tsr_cl_call *call, cl_mem buffer, const void *argument)
{
    const tsr_plane_map *map = argument;
    const size_t count = tile_count(map), index_bytes = count * sizeof(uint32_t);
    uint32_t *index = tsr_cl_host_scratch(call, index_bytes);
    for (size_t band = 0; index && band < count; band += map->tiles) {
        uint32_t offset = 0;
        size_t tile = band;
        for (const tsr_tile_run *run = map->runs + band; tile < band + map->tiles; run++)
            for (size_t i = 0; i < run->count; i++, offset += (uint32_t)tsr_tile_bytes(run->kind))
                index[tile++] = offset + (run->kind == TSR_TILE_PATCHES);
    }
    tsr_cl_write(call, buffer, 0, index, index_bytes);
    tsr_cl_write(call, buffer, index_bytes, map->places, 2 * count * sizeof *map->places);
}

static cl_mem find_map(tsr_cl_call *call, const void *job, bool is_chroma)
{
    const tsr_map *map = ((const tsr_remap_job *)job)->map;
    const tsr_plane_map *plane = is_chroma ? &map->chroma : &map->full;
    const tsr_cl_content content = {&map->serial, sizeof map->serial,
                                    (uint64_t)tile_count(plane) *
                                        (sizeof(uint32_t) + 2 * sizeof *plane->places),
                                    send_map, plane};
    return tsr_cl_large_table(call, is_chroma ? "chroma map" : "map", &content);
}

tsr_status tsr_cl_remap(tsr_context *context, const tsr_remap_job *job)
{
    return tsr_cl_sample(context, &job->sampling, "remap", (tsr_cl_size){4, 2}, find_map, job);
}
