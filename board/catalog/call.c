#include "board/catalog/call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 64 /* as of the outputs that OpenCV allocates for itself */
};

bool catalog_next(catalog_row *row)
{
    const catalog_operation *const *next = catalog_operations;
    if (row->operation) {
        if (++row->entry < row->operation->cases + CATALOG_MOST_CASES && row->entry->name)
            return true;
        while (*next++ != row->operation)
            continue;
    }
    *row = (catalog_row){*next, *next ? (*next)->cases : NULL};
    return *next != NULL;
}

bool catalog_begin(catalog_call *call, catalog_row row)
{
    const catalog_operation *operation = call->operation = row.operation;
    if (call->width == 0) {
        call->width = call->picture->gray.width;
        call->height = call->picture->gray.height;
    }
    for (int i = 0; i < CATALOG_MOST_PARAMS && operation->params[i]; i++)
        call->params[i] =
            memcpy(call->storage[i], operation->params[i]->defaults, operation->params[i]->size);
    for (int i = 0; i < CATALOG_MOST_IMAGES && operation->images[i].name; i++) {
        const catalog_image *image = &operation->images[i];
        const tsr_image view = {call->width, call->height, .format = image->formats[0]};
        call->slots[i] = (catalog_slot){view, image->role, image->content, NULL};
        call->images[i] = image->is_optional ? NULL : &call->slots[i].view;
    }
    for (int i = 0; i < CATALOG_MOST_LISTS && operation->lists[i].name; i++)
        call->lists[i] = (catalog_items){.capacity = operation->lists[i].capacity,
                                         .is_used = !operation->lists[i].is_optional};
    const bool is_known = catalog_set(call, row.entry->settings);
    if (row.entry->adjust)
        row.entry->adjust(call);
    return is_known;
}

static bool set_format(catalog_call *call, int index, const char *text)
{
    for (tsr_format format = TSR_GRAY8; tsr_format_planes(format) > 0; format++) {
        if (strcmp(text, tsr_format_name(format)) == 0) {
            call->slots[index].view.format = format;
            call->images[index] = &call->slots[index].view;
            return true;
        }
    }
    return false;
}

static bool set_one(catalog_call *call, const char *name, const char *text)
{
    const catalog_operation *operation = call->operation;
    for (int i = 0; i < CATALOG_MOST_PARAMS && operation->params[i]; i++)
        if (catalog_parse(operation->params[i]->fields, call->params[i], name, text))
            return true;
    for (int i = 0; i < CATALOG_MOST_IMAGES && operation->images[i].name; i++)
        if (strcmp(name, operation->images[i].name) == 0)
            return set_format(call, i, text);
    for (int i = 0; i < CATALOG_MOST_LISTS && operation->lists[i].name; i++) {
        if (strcmp(name, operation->lists[i].name) == 0) {
            call->lists[i] = (catalog_items){.capacity = strtoul(text, NULL, 10), .is_used = true};
            return call->lists[i].capacity > 0;
        }
    }
    return false;
}

bool catalog_set(catalog_call *call, const char *settings)
{
    char name[64], text[64];
    for (int length = 0; *settings; settings += length)
        if (sscanf(settings, "%63[^=]=%63s %n", name, text, &length) != 2 ||
            !set_one(call, name, text))
            return false;
    return true;
}

void catalog_shape(catalog_call *call)
{
    for (int i = 1; i < CATALOG_MOST_IMAGES; i++)
        if (!call->slots[i].view.format)
            call->slots[i].view.format = call->slots[0].view.format;
    for (int i = 1; i < CATALOG_MOST_LISTS; i++)
        if (call->operation->lists[i].capacity == 0)
            call->lists[i].capacity = call->lists[0].capacity;
    if (call->operation->shape)
        call->operation->shape(call);
}

static void *allocate(size_t bytes, uint8_t filler)
{
    void *memory = NULL;
    return posix_memalign(&memory, ALIGNMENT, bytes + 1) ? NULL : memset(memory, filler, bytes);
}

static tsr_status allocate_image(const catalog_call *call, catalog_slot *slot)
{
    const tsr_format format = slot->view.format;
    const int32_t width = call->margin + slot->view.width, height = slot->view.height;
    slot->memory = allocate(tsr_image_bytes(width, height, format), call->filler);
    if (!slot->memory)
        return TSR_ERROR_MEMORY;
    /* Not tsr_image_view(), which would refuse an odd margin in YUV. */
    slot->view = tsr_image_wrap(slot->memory, width, height, 0, format);
    slot->view.width -= call->margin;
    slot->view.planes[0].data =
        (uint8_t *)slot->memory + tsr_plane_row_bytes(format, 0, 2) / 2 * (size_t)call->margin;
    return slot->role == CATALOG_OUT ? TSR_OK
                                     : catalog_paint(call->picture, slot->content, &slot->view);
}

tsr_status catalog_allocate(catalog_call *call)
{
    catalog_shape(call);
    for (int i = 0; i < CATALOG_MOST_LISTS; i++) {
        const catalog_list *list = &call->operation->lists[i];
        catalog_items *own = &call->lists[i];
        if (!own->is_used)
            continue;
        own->items = own->memory =
            allocate(own->capacity * list->item_bytes, list->role == CATALOG_IN ? 0 : call->filler);
        own->count = (tsr_count){call->filler, call->filler & 1};
        if (!own->items)
            return TSR_ERROR_MEMORY;
    }
    for (int i = 0; i < CATALOG_MOST_IMAGES; i++)
        if (call->images[i])
            CATALOG_TRY(allocate_image(call, &call->slots[i]));
    return TSR_OK;
}

static void bind(catalog_call *call, size_t offset, const void *pointer)
{
    if (offset > 0)
        memcpy((char *)call->params[0] + offset, &pointer, sizeof pointer);
}

tsr_status catalog_prepare(catalog_call *call)
{
    const catalog_operation *operation = call->operation;
    for (int i = 0; i < CATALOG_MOST_IMAGES; i++)
        bind(call, operation->images[i].offset, call->images[i]);
    for (int i = 0; i < CATALOG_MOST_LISTS; i++)
        bind(call, operation->lists[i].offset, call->lists[i].items);
    return operation->prepare ? operation->prepare(call) : TSR_OK;
}

tsr_status catalog_run(catalog_call *call)
{
    if (call->made)
        call->operation->object->destroy(call->made);
    call->made = NULL;
    const tsr_status status = call->operation->run(call);
    call->runs++;
    return status;
}

/* FNV-1a, in which no change of a single byte goes unseen. */
static uint64_t mix(uint64_t digest, uint64_t value)
{
    return (digest ^ value) * 0x100000001B3u;
}

uint64_t catalog_digest_image(uint64_t digest, const tsr_image *image)
{
    for (int32_t plane = 0; plane < tsr_format_planes(image->format); plane++) {
        const size_t row_bytes = tsr_plane_row_bytes(image->format, plane, image->width);
        for (int32_t y = 0; y < tsr_plane_rows(image->format, plane, image->height); y++) {
            const uint8_t *row = tsr_row(tsr_iterate_plane(image, plane), y);
            for (size_t i = 0; i < row_bytes; i++)
                digest = mix(digest, row[i]);
        }
    }
    return digest;
}

uint64_t catalog_digest_lists(const catalog_call *call)
{
    uint64_t digest = 0xCBF29CE484222325u;
    for (int i = 0; i < CATALOG_MOST_LISTS; i++) {
        const catalog_list *list = &call->operation->lists[i];
        const catalog_items *own = &call->lists[i];
        if (!own->items || list->role == CATALOG_IN)
            continue;
        size_t stored = own->capacity;
        if (list->role == CATALOG_FOUND) {
            stored = own->count.stored;
            digest = mix(mix(digest, stored), own->count.more);
        }
        const uint8_t *bytes = own->items;
        for (size_t at = 0; at < own->capacity * list->item_bytes; at++)
            digest = mix(digest, bytes[at] ^ (at < stored * list->item_bytes ? 0 : call->filler));
    }
    const catalog_object *kind = call->operation->object;
    const void *result = call->made ? call->made : call->objects[0];
    return result && kind->digest ? mix(digest, kind->digest(result)) : digest;
}

uint64_t catalog_digest(const catalog_call *call)
{
    uint64_t digest = catalog_digest_lists(call);
    for (int i = 0; i < CATALOG_MOST_IMAGES; i++)
        if (call->images[i] && call->slots[i].role != CATALOG_IN)
            digest = catalog_digest_image(digest, call->images[i]);
    return digest;
}

void catalog_end(catalog_call *call)
{
    for (int i = 0; i < CATALOG_MOST_IMAGES; i++)
        free(call->slots[i].memory);
    for (int i = 0; i < CATALOG_MOST_LISTS; i++)
        free(call->lists[i].memory);
    for (int i = 0; i < CATALOG_MOST_OBJECTS; i++)
        if (call->objects[i])
            call->operation->object->destroy(call->objects[i]);
    if (call->made)
        call->operation->object->destroy(call->made);
}
