#include "tests/support/call_arguments.h"

#include <string.h>

enum {
    MOST_ITEMS = 12 /* of an input list whose length is free */
};

static double choose_value(call *at, const catalog_field *field, double present)
{
    double low = field->least, high = field->most;
    if (field->axis && !once_in(at->from, 8))
        low = 0, high = (field->axis == 'x' ? at->width : at->height) - 1;
    if (field->usual[0] < field->usual[1] && !once_in(at->from, 8))
        low = field->usual[0], high = field->usual[1];
    if (field->has_special && once_in(at->from, 6))
        return field->special;
    if (field->type == CATALOG_INT)
        return choose_int(at->from, (int32_t)present, (int32_t)low, (int32_t)high);
    if (field->type == CATALOG_ODD)
        return choose_side(at->from, (int32_t)present, (int32_t)low, (int32_t)high);
    return (double)choose_float(at->from, (float)present, (float)low, (float)high);
}

/* Wild values are only for what the library checks. */
static void vary_fields(call *at, const catalog_field *fields, void *values, bool may_be_wild)
{
    for (const catalog_field *field = fields; field->name; field++) {
        const double value = choose_value(at, field, catalog_read(field, values));
        if (may_be_wild || (value >= field->least && value <= field->most))
            catalog_write(field, values, value);
    }
}

/* What the parameters point to mostly comes in sets, which the cases have right. */
static bool toggles(call *at, bool is_optional, bool stands_alone)
{
    return is_optional && once_in(at->from, stands_alone ? 3 : 32);
}

static void choose_formats(call *at, catalog_call *made)
{
    for (int i = 0; i < CATALOG_MOST_IMAGES && made->operation->images[i].name; i++) {
        const catalog_image *image = &made->operation->images[i];
        tsr_image *view = &made->slots[i].view;
        if (toggles(at, image->is_optional, !image->offset || image->content == CATALOG_MASK))
            made->images[i] = made->images[i] ? NULL : view;
        int32_t count = 0;
        while (count < CATALOG_MOST_FORMATS && image->formats[count])
            count++;
        if (count > 1 && once_in(at->from, 2))
            view->format = image->formats[choose(at->from, count)];
        if (count > 1 && i > 0 && once_in(at->from, 8))
            view->format = made->slots[0].view.format;
    }
}

static void choose_lengths(call *at, catalog_call *made)
{
    static const size_t capacities[] = {20, 0, 1, 2, 7, 64, 300, 3000};
    for (int i = 0; i < CATALOG_MOST_LISTS && made->operation->lists[i].name; i++) {
        const catalog_list *list = &made->operation->lists[i];
        catalog_items *own = &made->lists[i];
        if (toggles(at, list->is_optional, !list->offset))
            own->is_used = !own->is_used;
        if (list->role == CATALOG_FOUND)
            own->capacity = capacities[choose(at->from, COUNT_OF(capacities))];
        if (list->role == CATALOG_IN)
            own->capacity = (size_t)(4 + choose(at->from, MOST_ITEMS)) % MOST_ITEMS;
    }
}

static picture picture_for(catalog_content content)
{
    switch (content) {
    case CATALOG_MASK:
    case CATALOG_BLOBS:
        return PICTURE_BINARY;
    case CATALOG_EDGES:
        return PICTURE_LINES;
    case CATALOG_LABELS:
        return PICTURE_LABELS;
    case CATALOG_DY:
        return PICTURE_EXTREMES;
    default:
        return PICTURE_BLOCKS;
    }
}

static void lend_images(call *at, catalog_call *made)
{
    for (int i = 0; i < CATALOG_MOST_IMAGES; i++) {
        const catalog_slot *slot = &made->slots[i];
        if (!made->images[i])
            continue;
        at->width = slot->view.width;
        at->height = slot->view.height;
        if (made->operation->images[i].has_any_size && once_in(at->from, 2))
            choose_size(at);
        at->scroll = slot->content == CATALOG_NEXT_FRAME ? (2 + choose(at->from, 12)) % 12 : 0;
        made->images[i] = slot->role == CATALOG_IN
                              ? lend_input(at, slot->view.format, picture_for(slot->content))
                              : lend_output(at, slot->view.format);
    }
    at->width = made->width;
    at->height = made->height;
}

void choose_arguments(call *at, catalog_call *made)
{
    const catalog_operation *operation = made->operation;
    for (int i = 0; i < CATALOG_MOST_PARAMS && operation->params[i]; i++) {
        const catalog_params *params = operation->params[i];
        vary_fields(at, params->fields, made->params[i], !params->is_setup);
        if (i > 0 && strncmp(params->type, "tsr_", 4) == 0 && once_in(at->from, 8))
            made->params[i] = NULL;
    }
    choose_formats(at, made);
    choose_lengths(at, made);
    catalog_shape(made);
    lend_images(at, made);
    for (int i = 0; i < CATALOG_MOST_LISTS; i++) {
        const catalog_list *list = &operation->lists[i];
        catalog_items *own = &made->lists[i];
        if (own->is_used && !(list->role == CATALOG_FOUND && once_in(at->from, 128)))
            own->items = lend_list(at, own->capacity, list->item_bytes);
    }
}

void vary_items(call *at, catalog_call *made)
{
    for (int i = 0; i < CATALOG_MOST_LISTS; i++) {
        const catalog_list *list = &made->operation->lists[i];
        const catalog_items *own = &made->lists[i];
        if (!own->items || !list->fields)
            continue;
        for (int32_t left = choose(at->from, 8); left > 0; left--) {
            const size_t index = (size_t)choose(at->from, (int32_t)own->capacity);
            vary_fields(at, list->fields, (char *)own->items + index * list->item_bytes, true);
        }
    }
}

void spoil_params(call *at, catalog_call *made)
{
    const catalog_params *params = made->operation->params[0];
    if (!params || params->is_setup || !once_in(at->from, 64))
        return;
    uint32_t *size = made->params[0];
    const uint32_t sizes[] = {0, sizeof *size, *size - 1, *size + 8, UINT32_MAX};
    *size = sizes[choose(at->from, COUNT_OF(sizes))];
    if (once_in(at->from, 2))
        made->params[0] = NULL;
}
