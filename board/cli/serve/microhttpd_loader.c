#include "board/cli/serve/microhttpd_loader.h"
#include "board/cli/fail.h"

#include <dlfcn.h>
#include <string.h>

mhd_functions mhd;

static void *found(void *address)
{
    if (!address)
        fail("--serve needs the package libmicrohttpd12: %s", dlerror());
    return address;
}

static void load_function(void *library, const char *name, void *pointer)
{
    const void *address = found(dlsym(library, name));
    memcpy(pointer, &address, sizeof address);
}

void load_microhttpd(void)
{
    void *library = found(dlopen("libmicrohttpd.so.12", RTLD_NOW));
#define LOAD_FUNCTION(name) load_function(library, "MHD_" #name, &mhd.name);
    FOR_EACH_MHD_FUNCTION(LOAD_FUNCTION)
}
