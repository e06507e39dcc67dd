/* Writes cases to files, for peers in other programs. */
#include "tests/bench/measure.h"

#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/catalog/geometry/sampling.h"

static FILE *create(const char *folder, const char *name)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file)
        err(1, "%s", path);
    return file;
}

static void finish(FILE *file, const char *folder)
{
    if (ferror(file) || fclose(file) != 0)
        err(1, "%s", folder);
}

static void append(FILE *file, const char *folder, const void *bytes, size_t size)
{
    if (fwrite(bytes, 1, size, file) != size)
        err(1, "%s", folder);
}

static void save_bytes(const char *folder, const char *name, const void *bytes, size_t size)
{
    FILE *file = create(folder, name);
    append(file, folder, bytes, size);
    finish(file, folder);
}

static void save_pixels(const char *folder, const char *name, const tsr_image *image)
{
    save_bytes(folder, name, image->planes[0].data,
               tsr_image_bytes(image->width, image->height, image->format));
}

void bench_save_results(const bench *self, const char *folder)
{
    char own[PATH_MAX];
    snprintf(own, sizeof own, "%s/%s", folder, self->name);
    if (access(own, F_OK) != 0)
        return;
    const catalog_items *list = &self->call.lists[0];
    save_bytes(own, "count", &list->count.stored, sizeof list->count.stored);
    if (list->items)
        save_bytes(own, "list", list->items,
                   list->capacity * self->call.operation->lists[0].item_bytes);
    if (self->outputs[0].width > 0)
        save_pixels(own, "output", &self->outputs[0]);
}

static void save_image(const char *folder, FILE *index, const char *name, const tsr_image *image)
{
    fprintf(index, "image %s %s %d %d\n", name, tsr_format_name(image->format), image->width,
            image->height);
    save_pixels(folder, name, image);
}

static void save_list(const char *folder, FILE *index, const catalog_list *kind,
                      const catalog_items *list)
{
    const size_t count = kind->role == CATALOG_FOUND ? list->count.stored : list->capacity;
    fprintf(index, "list %s %zu\n", kind->name, count);
    save_bytes(folder, kind->name, list->items, count * kind->item_bytes);
}

static void save_places(const char *folder, const catalog_call *call)
{
    FILE *file = create(folder, "places");
    for (int32_t y = 0; y < call->height; y++) {
        for (int32_t x = 0; x < call->width; x++) {
            const tsr_position place = tsr_map_at(call->objects[0], x, y);
            append(file, folder, &place, sizeof place);
        }
    }
    finish(file, folder);
}

void bench_save_case(const bench *self, const char *folder)
{
    const catalog_call *call = &self->call;
    const catalog_operation *operation = call->operation;
    char own[PATH_MAX];
    snprintf(own, sizeof own, "%s/%s", folder, self->name);
    if (mkdir(own, 0777) != 0)
        err(1, "%s", own);
    FILE *index = create(own, "index");
    fprintf(index, "field frame_height %d\n", call->height);
    for (size_t i = 0; i < CATALOG_MOST_PARAMS && operation->params[i]; i++)
        for (const catalog_field *field = operation->params[i]->fields; field->name; field++)
            fprintf(index, "field %s %.17g\n", field->name, catalog_read(field, call->params[i]));
    for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++)
        if (call->images[i])
            save_image(own, index, operation->images[i].name, call->images[i]);
    save_image(own, index, "picture", &self->picture.gray);
    for (size_t i = 0; i < CATALOG_MOST_LISTS; i++)
        if (call->lists[i].items)
            save_list(own, index, &operation->lists[i], &call->lists[i]);
    if (operation->object == &catalog_map && call->objects[0])
        save_places(own, call);
    finish(index, own);
}
