/* Modules hold the code that links with a large library whose soname changes. They are loaded when
 * first needed, so all else works where that library is missing. */
#ifndef TARSIER_CAMERA_MODULE_LOADER_H
#define TARSIER_CAMERA_MODULE_LOADER_H

#include <limits.h>
#include <stdbool.h>
#include <tarsier/status.h>

#define TSR_TEXT_OF(name) #name
#define TSR_NAME_OF(macro) TSR_TEXT_OF(macro)

typedef struct tsr_module_kind {
    const char *library; /* as users know it */
    const char *files;   /* a pattern for the module's file, one for each version of the library */
    const char *entry;   /* the module's one symbol */
} tsr_module_kind;

/* $TARSIER_MODULES, or else lib/tarsier near the program or where it is installed. */
bool tsr_find_module_folder(char folder[PATH_MAX]);

/* The entry of the newest module that loads, or NULL and the reason. A module is never unloaded.
 * `folder` is NULL if there is none. */
const void *tsr_load_module(const tsr_module_kind *kind, const char *folder, tsr_error *reason);

#endif
