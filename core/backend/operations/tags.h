/* Rows of ../operations.h. */
/* clang-format off */
#define TSR_FOR_EACH_TAGS_OPERATION(CPU, ANY, JOB) \
    ANY(tag_pose, tag_pose, TAG_POSE) \
    CPU(tags, tags, TAGS)
/* clang-format on */
