#include "cl/runtime/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    MAX_CACHE_BYTES = 64 << 20,
    /* A smaller entry counts as this large, which also bounds the number of files. */
    MIN_COUNTED_BYTES = 32 << 10,
    KEY_DIGITS = 16,
    DRAFT_SUFFIX_LENGTH = 7,
    MAX_PATH = TSR_CL_MAX_FOLDER + 32
};

void tsr_cl_find_cache(char *folder, size_t capacity)
{
    const char *chosen = tsr_cl_setting("TARSIER_CACHE_DIR");
    const char *shared = tsr_cl_setting("XDG_CACHE_HOME");
    const char *home = tsr_cl_setting("HOME");
    int length = -1;
    if (chosen)
        length = snprintf(folder, capacity, "%s", chosen);
    else if (shared && *shared == '/')
        length = snprintf(folder, capacity, "%s/tarsier", shared);
    else if (home && *home == '/')
        length = snprintf(folder, capacity, "%s/.cache/tarsier", home);
    if (length < 0 || (size_t)length >= capacity)
        *folder = '\0';
}

/* FNV-1a. */
static uint64_t hash(uint64_t key, const void *data, size_t bytes)
{
    key ^= UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < bytes; i++)
        key = (key ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001B3);
    return key;
}

uint64_t tsr_cl_hash_text(uint64_t key, const char *text)
{
    return hash(key, text, strlen(text) + 1);
}

static bool name_entry(const tsr_context *context, uint64_t key, const char *suffix,
                       char path[MAX_PATH])
{
    const char *folder = context->opencl->cache_folder;
    (void)snprintf(path, MAX_PATH, "%s/%016" PRIx64 "%s", folder, key, suffix);
    return *folder != '\0';
}

/* A file is the checksum, which starts from the key, and then the data. */
static void *read_entry(tsr_context *context, int file, uint64_t key, size_t *bytes)
{
    uint64_t checksum = 0;
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size <= (off_t)sizeof checksum || status.st_size > MAX_CACHE_BYTES)
        return NULL;
    *bytes = (size_t)status.st_size - sizeof checksum;
    void *data = tsr_cl_allocate(context, *bytes);
    const struct iovec parts[] = {{&checksum, sizeof checksum}, {data, *bytes}};
    if (data && readv(file, parts, 2) == status.st_size && checksum == hash(key, data, *bytes))
        return data;
    tsr_cl_free(context, data);
    return NULL;
}

void *tsr_cl_load_entry(tsr_context *context, uint64_t key, size_t *bytes)
{
    char path[MAX_PATH];
    const int file =
        name_entry(context, key, "", path) ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (file < 0)
        return NULL;
    void *data = read_entry(context, file, key, bytes);
    if (data)
        (void)futimens(file, NULL); /* pruning goes by this time */
    close(file);
    return data;
}

static void create_parents(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

typedef struct stored_file {
    char name[KEY_DIGITS + DRAFT_SUFFIX_LENGTH + 1];
    struct timespec used;
    int64_t bytes;
} stored_file;

/* An entry, or the draft that a killed program left. Other files are never touched. */
static bool is_our_name(const char *name)
{
    return strspn(name, "0123456789abcdef") == KEY_DIGITS &&
           (name[KEY_DIGITS] == '\0' ||
            (name[KEY_DIGITS] == '.' && strlen(name + KEY_DIGITS) == DRAFT_SUFFIX_LENGTH));
}

static bool next_file(DIR *folder, stored_file *file)
{
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        struct stat status;
        if (!is_our_name(entry->d_name) ||
            fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        memcpy(file->name, entry->d_name, strlen(entry->d_name) + 1);
        file->used = status.st_mtim;
        file->bytes = status.st_size > MIN_COUNTED_BYTES ? status.st_size : MIN_COUNTED_BYTES;
        return true;
    }
    return false;
}

static int oldest_first(const void *one, const void *other)
{
    const struct timespec a = ((const stored_file *)one)->used;
    const struct timespec b = ((const stored_file *)other)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? -1 : 1;
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

/* Deletes the least recently used entries until the rest fit. `newest` is spared by its name, since
 * a board without a clock may date it before the others. */
static void prune(tsr_context *context, DIR *folder, const char *newest)
{
    int64_t total = 0;
    size_t capacity = 0;
    for (stored_file file; next_file(folder, &file); capacity++)
        total += file.bytes;
    stored_file *files =
        total > MAX_CACHE_BYTES ? tsr_cl_allocate(context, capacity * sizeof *files) : NULL;
    if (!files)
        return;
    rewinddir(folder);
    size_t count = 0;
    while (count < capacity && next_file(folder, &files[count]))
        count++;
    qsort(files, count, sizeof *files, oldest_first);
    for (size_t i = 0; i < count && total > MAX_CACHE_BYTES; i++) {
        if (strcmp(files[i].name, newest) == 0)
            continue;
        (void)unlinkat(dirfd(folder), files[i].name, 0);
        total -= files[i].bytes;
    }
    tsr_cl_free(context, files);
}

void tsr_cl_store_entry(tsr_context *context, uint64_t key, const void *data, size_t bytes)
{
    char path[MAX_PATH];
    char draft[MAX_PATH];
    if (!name_entry(context, key, "", path) || !name_entry(context, key, ".XXXXXX", draft))
        return;
    create_parents(path);
    const int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return;
    uint64_t checksum = hash(key, data, bytes);
    const struct iovec parts[] = {{&checksum, sizeof checksum}, {(void *)data, bytes}};
    const bool is_whole = writev(file, parts, 2) == (ssize_t)(sizeof checksum + bytes);
    if (close(file) != 0 || !is_whole || rename(draft, path) != 0)
        (void)unlink(draft);
    DIR *folder = opendir(context->opencl->cache_folder);
    if (folder) {
        prune(context, folder, strrchr(path, '/') + 1);
        closedir(folder);
    }
}
