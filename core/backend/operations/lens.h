/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_LENS_OPERATION(CPU, ANY, JOB) \
    ANY(homography_from_quad, no, NO) \
    ANY(lens_pinhole, lens_pinhole, LENS_PINHOLE) \
    ANY(lens_scale, no, NO) \
    CPU(map_create, map, MAP) \
    CPU(map_from_lens, map, MAP) \
    ANY(project, project, PROJECT) \
    CPU(remap, remap, REMAP) \
    ANY(undistort_points, undistort_points, UNDISTORT_POINTS) \
    ANY(unproject, unproject, UNPROJECT) \
    CPU(warp_affine, warp, WARP) \
    CPU(warp_perspective, warp, WARP)
/* clang-format on */
