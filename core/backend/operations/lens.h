/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_LENS_OPERATION(CPU, ANY, JOB) \
    ANY(homography_from_quad, no, NO) \
    ANY(lens_scale, no, NO) \
    ANY(project, project, PROJECT) \
    ANY(undistort_points, undistort_points, UNDISTORT_POINTS) \
    ANY(unproject, unproject, UNPROJECT)
/* clang-format on */
