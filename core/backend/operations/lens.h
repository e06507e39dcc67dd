/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_LENS_OPERATION(CPU, ANY, JOB) \
    ANY(lens_scale, no, NO) \
    ANY(project, project, PROJECT) \
    ANY(undistort_points, undistort_points, UNDISTORT_POINTS) \
    ANY(unproject, unproject, UNPROJECT)
/* clang-format on */
