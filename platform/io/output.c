/* Outputs are written as a draft beside their place, then renamed into it. */
#include "platform/common/errors.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tarsier/draft.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    MOST_DRAFT_NAMES = 100000,
    LONGEST_STEM = 210, /* with the next, leaves room for ".partial-N" in a name */
    LONGEST_EXTENSION = 16
};

struct tsr_output {
    FILE *stream;
    char name[PATH_MAX];   /* as the caller gave it */
    char target[PATH_MAX]; /* with symbolic links followed */
    char draft[PATH_MAX];  /* empty when writing directly */
    bool is_visible;       /* the draft is worth having even if it is never finished */
};

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool tsr_path_is_stdout(const char *path)
{
    struct stat named;
    struct stat standard;
    if (!path)
        return false;
    if (strcmp(path, "-") == 0)
        return true;
    return stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           same_file(&named, &standard);
}

/* Replaces the last part of a path, or all of it if `name` is absolute. */
static bool replace_name(char path[PATH_MAX], const char *name)
{
    const char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    size_t bytes = strlen(name) + 1;
    if (kept + bytes > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, bytes);
    return true;
}

/* Unlike realpath(), also follows a link to a file that is not there yet. It stops at a link in
 * /proc, such as the one behind /dev/fd/3, which stands for an open file and not for a name. */
static bool follow_links(char path[PATH_MAX])
{
    struct stat proc;
    bool has_proc = lstat("/proc/self", &proc) == 0;
    for (int i = 0; i < MOST_LINKS; i++) {
        struct stat link;
        if (lstat(path, &link) != 0)
            return errno == ENOENT;
        if (!S_ISLNK(link.st_mode) || (has_proc && link.st_dev == proc.st_dev))
            return true;
        char destination[PATH_MAX] = "";
        if (readlink(path, destination, sizeof destination - 1) < 0 ||
            !replace_name(path, destination))
            return false;
    }
    errno = ELOOP;
    return false;
}

/* Keeps the extension last, since players go by it. */
static void name_partial(const char *target, int attempt, char name[NAME_MAX + 1])
{
    const char *slash = strrchr(target, '/');
    const char *stem = slash ? slash + 1 : target;
    const char *dot = strrchr(stem, '.');
    const char *extension = dot && strlen(dot) <= LONGEST_EXTENSION ? dot : strchr(stem, '\0');
    int length = extension - stem < LONGEST_STEM ? (int)(extension - stem) : LONGEST_STEM;
    char number[16] = "";
    if (attempt > 0)
        (void)snprintf(number, sizeof number, "-%d", attempt + 1);
    (void)snprintf(name, NAME_MAX + 1, "%.*s.partial%s%.*s", length, stem, number,
                   LONGEST_EXTENSION, extension);
}

/* Attempt -1 is the target's own name. */
static bool name_draft(tsr_output *output, tsr_draft draft, int attempt)
{
    memcpy(output->draft, output->target, PATH_MAX);
    if (attempt < 0)
        return true;
    char name[NAME_MAX + 1];
    if (draft == TSR_DRAFT_HIDDEN)
        (void)snprintf(name, sizeof name, ".tarsier-%ld-%d", (long)getpid(), attempt);
    else
        name_partial(output->target, attempt, name);
    return replace_name(output->draft, name);
}

/* mkstemp() would ignore the umask, and a library cannot read that safely. */
static int create_draft(tsr_output *output, tsr_draft draft, mode_t mode)
{
    for (int i = draft == TSR_DRAFT_IN_PLACE ? -1 : 0;
         i < MOST_DRAFT_NAMES && name_draft(output, draft, i); i++) {
        int descriptor = open(output->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0)
            return descriptor;
        if (errno != EEXIST)
            break;
    }
    output->draft[0] = '\0';
    return -1;
}

/* As far as the system lets: only root can give a file away, and FAT has nothing to keep. */
static void inherit_access(int descriptor, const struct stat *older)
{
    mode_t mode = older->st_mode & 0777;
    if (fchown(descriptor, older->st_uid, older->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, older->st_gid) != 0)
        mode &= 0707 | (mode & 07) << 3; /* another group gets no more than everyone had */
    (void)fchmod(descriptor, mode);
}

static int open_descriptor(tsr_output *output, const char *path, tsr_draft draft)
{
    if (!replace_name(output->name, path) || !replace_name(output->target, path))
        return -1;
    if (tsr_path_is_stdout(path))
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (!follow_links(output->target))
        return -1;
    struct stat older;
    if (lstat(output->target, &older) != 0)
        return create_draft(output, draft, 0666);
    if (!S_ISREG(older.st_mode))
        return open(output->target, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    if (access(output->target, W_OK) != 0)
        return -1;
    int descriptor = create_draft(output, draft, 0600);
    if (descriptor >= 0)
        inherit_access(descriptor, &older);
    return descriptor;
}

static tsr_status cannot_write(const char *name, tsr_error *error)
{
    return tsr_error_prefix(error, tsr_system_error(error, "write"), name);
}

tsr_status tsr_output_open(const char *path, tsr_output **output, tsr_error *error)
{
    return tsr_output_open_draft(path, TSR_DRAFT_HIDDEN, output, error);
}

tsr_status tsr_output_open_draft(const char *path, tsr_draft draft, tsr_output **output,
                                 tsr_error *error)
{
    if (!output)
        return tsr_error_set(error, TSR_ERROR_INVALID, "output is NULL");
    *output = NULL;
    if (!path || !path[0])
        return tsr_error_set(error, TSR_ERROR_INVALID, "the output has no name");
    if ((unsigned)draft > TSR_DRAFT_IN_PLACE)
        return tsr_error_set(error, TSR_ERROR_INVALID, "draft %d is unknown", (int)draft);
    tsr_output *opened = calloc(1, sizeof *opened);
    if (!opened)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
    opened->is_visible = draft != TSR_DRAFT_HIDDEN;
    int descriptor = open_descriptor(opened, path, draft);
    opened->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (opened->stream) {
        *output = opened;
        return TSR_OK;
    }
    tsr_status status = cannot_write(path, error);
    if (descriptor >= 0)
        close(descriptor);
    tsr_output_discard(opened);
    return status;
}

FILE *tsr_output_stream(const tsr_output *output)
{
    return output ? output->stream : NULL;
}

const char *tsr_output_draft_path(const tsr_output *output)
{
    return output && output->draft[0] ? output->draft : NULL;
}

static bool finish(tsr_output *output)
{
    bool is_draft = output->draft[0] != '\0';
    if (fflush(output->stream) != 0 || ferror(output->stream))
        return false;
    /* Without this, a power cut after the rename could leave an empty file for the older one. */
    if (is_draft && fsync(fileno(output->stream)) != 0 && errno != EINVAL)
        return false;
    FILE *stream = output->stream;
    output->stream = NULL;
    if (fclose(stream) != 0 || (is_draft && rename(output->draft, output->target) != 0))
        return false;
    output->draft[0] = '\0';
    return true;
}

tsr_status tsr_output_commit(tsr_output *output, tsr_error *error)
{
    if (!output)
        return tsr_error_set(error, TSR_ERROR_INVALID, "output is NULL");
    const tsr_status status = finish(output) ? TSR_OK : cannot_write(output->name, error);
    if (status == TSR_OK || !output->is_visible || !output->draft[0]) {
        tsr_output_discard(output);
        return status;
    }
    char cause[sizeof error->text], kept[PATH_MAX];
    (void)snprintf(cause, sizeof cause, "%s", tsr_error_text());
    (void)tsr_output_salvage(output, kept, sizeof kept, NULL);
    return tsr_error_set(error, status, "%s; what was written is in %s", cause, kept);
}

tsr_status tsr_output_salvage(tsr_output *output, char *path, size_t capacity, tsr_error *error)
{
    if (!output)
        return tsr_error_set(error, TSR_ERROR_INVALID, "output is NULL");
    const char *kept = output->draft;
    tsr_status status = TSR_OK;
    if (output->stream) { /* a failed commit may have closed it */
        (void)fflush(output->stream);
        if (kept[0] && fsync(fileno(output->stream)) != 0 && errno != EINVAL)
            status = cannot_write(kept, error);
    }
    struct stat older;
    if (kept[0] && lstat(output->target, &older) != 0 && rename(kept, output->target) == 0)
        kept = output->target;
    if (path)
        (void)snprintf(path, capacity, "%s", kept);
    output->draft[0] = '\0';
    tsr_output_discard(output);
    return status;
}

void tsr_output_discard(tsr_output *output)
{
    if (!output)
        return;
    if (output->stream)
        (void)fclose(output->stream);
    if (output->draft[0])
        unlink(output->draft);
    free(output);
}

tsr_status tsr_file_save(const char *path, const void *bytes, size_t size, tsr_error *error)
{
    if (!bytes)
        return tsr_error_set(error, TSR_ERROR_INVALID, "bytes is NULL");
    tsr_output *output = NULL;
    tsr_status status = tsr_output_open(path, &output, error);
    if (!output)
        return status;
    (void)fwrite(bytes, 1, size, output->stream);
    return tsr_output_commit(output, error);
}
