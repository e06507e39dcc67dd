/* Entries on disk that outlive the process: program binaries and tuned work-groups.
 *
 * The cache only ever saves time, so nothing here fails. An entry is written under another name and
 * then renamed, so readers and other writers see all of it or none, and it carries a checksum,
 * since drivers may crash on a damaged binary. Storing one prunes the cache to 64 MB. */
#ifndef TARSIER_CL_CACHE_H
#define TARSIER_CL_CACHE_H

#include "cl/runtime/device.h"

/* Where the environment says that the cache is; an empty text if there is to be none. */
void tsr_cl_find_cache(char *folder, size_t capacity);

/* Keys are made by hashing one text after another, starting from any key or 0. */
uint64_t tsr_cl_hash_text(uint64_t key, const char *text);

/* The entry's bytes, for tsr_cl_free(); or NULL. */
void *tsr_cl_load_entry(tsr_context *context, uint64_t key, size_t *bytes);
void tsr_cl_store_entry(tsr_context *context, uint64_t key, const void *data, size_t bytes);

#endif
