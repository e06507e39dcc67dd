#include "cl/runtime/tables.h"

#include "cl/runtime/memory.h"

#include <string.h>

typedef struct version {
    tsr_cl_block on_device;
    tsr_block key;    /* the first bytes of what the device holds */
    size_t key_bytes; /* 0 if it holds nothing */
} version;

typedef struct tsr_cl_constants {
    struct tsr_cl_constants *next;
    const char *name;
    version versions[TSR_CL_RECENT_TABLES]; /* the latest to be used first */
} tsr_cl_constants;

static tsr_cl_constants *find_constants(tsr_cl_call *call, const char *name)
{
    tsr_cl_constants **link = &call->context->opencl->constants;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    if (!*link)
        *link = tsr_cl_allocate(call->context, sizeof **link);
    if (*link)
        (*link)->name = name;
    else
        call->status = TSR_ERROR_MEMORY;
    return *link;
}

static bool holds(const version *kept, const void *key, size_t key_bytes)
{
    return key_bytes > 0 && key_bytes == kept->key_bytes &&
           memcmp(kept->key.memory, key, key_bytes) == 0;
}

/* Replaces the first of `count` versions. All get their memory at once, so that other data of this
 * size need none later. Without a sender, the content starts at its key. */
static void send(tsr_cl_call *call, version *versions, size_t count, const tsr_cl_content *content)
{
    for (size_t i = 0; i < count && call->status == TSR_OK; i++) {
        if (i == 0 || content->bytes > versions[i].on_device.bytes)
            versions[i].key_bytes = 0;
        call->status = tsr_block_reserve(call->context, &versions[i].key, content->key_bytes);
        if (call->status == TSR_OK)
            call->status = tsr_cl_reserve(call->context, &versions[i].on_device, content->bytes);
    }
    if (content->send)
        content->send(call, versions->on_device.buffer, content->argument);
    else
        tsr_cl_write(call, versions->on_device.buffer, 0, content->key, (size_t)content->bytes);
    if (call->status == TSR_OK && content->key_bytes > 0) {
        memcpy(versions->key.memory, content->key, content->key_bytes);
        versions->key_bytes = content->key_bytes;
    }
}

static cl_mem find_or_send(tsr_cl_call *call, const char *name, size_t count,
                           const tsr_cl_content *content)
{
    tsr_cl_constants *table = call->status == TSR_OK ? find_constants(call, name) : NULL;
    if (!table)
        return NULL;
    version *versions = table->versions;
    size_t index = 0;
    while (index + 1 < count && !holds(&versions[index], content->key, content->key_bytes))
        index++;
    const version chosen = versions[index];
    memmove(versions + 1, versions, index * sizeof chosen);
    versions[0] = chosen;
    if (!holds(versions, content->key, content->key_bytes))
        send(call, versions, count, content);
    return versions->on_device.buffer;
}

cl_mem tsr_cl_table(tsr_cl_call *call, const char *name, const void *data, size_t bytes)
{
    return find_or_send(call, name, 1, &(tsr_cl_content){data, bytes, .bytes = bytes});
}

cl_mem tsr_cl_recent_table(tsr_cl_call *call, const char *name, const void *data, size_t bytes,
                           size_t key_bytes)
{
    return find_or_send(call, name, TSR_CL_RECENT_TABLES,
                        &(tsr_cl_content){data, key_bytes, .bytes = bytes});
}

cl_mem tsr_cl_large_table(tsr_cl_call *call, const char *name, const tsr_cl_content *content)
{
    return find_or_send(call, name, TSR_CL_LARGE_TABLES, content);
}

void tsr_cl_release_constants(tsr_context *context)
{
    while (context->opencl->constants) {
        tsr_cl_constants *table = context->opencl->constants;
        context->opencl->constants = table->next;
        for (size_t i = 0; i < TSR_CL_RECENT_TABLES; i++) {
            tsr_cl_release_block(context, &table->versions[i].on_device);
            tsr_block_release(&context->allocator, &table->versions[i].key);
        }
        tsr_cl_free(context, table);
    }
}
