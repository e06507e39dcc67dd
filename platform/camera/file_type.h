/* Which reader or writer a file is for. */
#ifndef TARSIER_CAMERA_FILE_TYPE_H
#define TARSIER_CAMERA_FILE_TYPE_H

typedef enum tsr_file_reader {
    TSR_READER_IMAGES, /* also whatever is not a readable file, which that reader reports */
    TSR_READER_Y4M,
    TSR_READER_FFMPEG
} tsr_file_reader;

/* By the content of a regular file, and by its name where the content cannot tell. */
tsr_file_reader tsr_reader_of_file(const char *path);

/* From the last dot of the file's name on; "" if there is none. */
const char *tsr_extension_of(const char *path);

/* FFmpeg's name for the container that the extension stands for; NULL if Tarsier writes none. */
const char *tsr_container_of(const char *path);

#endif
