#include "platform/camera/file_type.h"
#include "platform/common/signature.h"

#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *tsr_extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

const char *tsr_container_of(const char *path)
{
    static const char *const containers[][2] = {
        {".mp4", "mp4"},   {".m4v", "mp4"}, {".mov", "mov"},     {".mkv", "matroska"},
        {".webm", "webm"}, {".avi", "avi"}, {".mjpeg", "mjpeg"}, {".mjpg", "mjpeg"}};
    for (size_t i = 0; i < sizeof containers / sizeof containers[0]; i++)
        if (strcasecmp(tsr_extension_of(path), containers[i][0]) == 0)
            return containers[i][1];
    return NULL;
}

/* Opens nothing but a regular file, since reading would use up a pipe's bytes. */
static bool read_signature(const char *path, uint8_t start[TSR_SIGNATURE_BYTES])
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    ssize_t count = pread(descriptor, start, TSR_SIGNATURE_BYTES, 0);
    close(descriptor);
    return count > 0;
}

tsr_file_reader tsr_reader_of_file(const char *path)
{
    uint8_t start[TSR_SIGNATURE_BYTES] = {0};
    if (tsr_file_type_of(path) == TSR_FILE_DATA || !read_signature(path, start))
        return TSR_READER_IMAGES;
    switch (tsr_file_type_by_signature(start)) {
    case TSR_FILE_UNKNOWN:
        return TSR_READER_FFMPEG;
    case TSR_FILE_Y4M:
        return TSR_READER_Y4M;
    case TSR_FILE_JPEG: /* Motion JPEG starts like any JPEG */
        return tsr_container_of(path) ? TSR_READER_FFMPEG : TSR_READER_IMAGES;
    default:
        return TSR_READER_IMAGES;
    }
}
