/* Usage: record_catalog INDEX.json DATA.bin
 *
 * Makes every call of the catalogue, and once more with each parameter changed, and records what
 * went in and came out. test_catalog.py makes the same calls from Python. */
#include "board/catalog/geometry/sampling.h"
#include "board/catalog/lens/shared.h"

#include <json.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/camera.h>

enum {
    WIDTH = 131, /* odd sides show how results are rounded */
    HEIGHT = 97
};

static FILE *data;

static void require(bool is_sound, const char *what)
{
    if (is_sound)
        return;
    fprintf(stderr, "record_catalog: %s failed: %s\n", what, tsr_error_text());
    exit(EXIT_FAILURE);
}

static json_object *put(json_object *object, const char *key, json_object *value)
{
    require(json_object_object_add(object, key, value) == 0, key);
    return value;
}

/* Gives their range in the data, from `start`. */
static json_object *written_since(long start)
{
    json_object *range = json_object_new_array();
    json_object_array_add(range, json_object_new_int64(start));
    json_object_array_add(range, json_object_new_int64(ftell(data)));
    return range;
}

static json_object *write_bytes(const void *bytes, size_t size)
{
    const long start = ftell(data);
    require(fwrite(bytes, 1, size, data) == size, "writing");
    return written_since(start);
}

/* The catalogue's images have no padding. */
static json_object *write_image(const tsr_image *image)
{
    json_object *described = json_object_new_object();
    put(described, "format", json_object_new_string(tsr_format_name(image->format)));
    put(described, "width", json_object_new_int(image->width));
    put(described, "height", json_object_new_int(image->height));
    const size_t bytes = tsr_image_bytes(image->width, image->height, image->format);
    put(described, "bytes", write_bytes(image->planes[0].data, bytes));
    return described;
}

static json_object *write_map(const tsr_map *map)
{
    const long start = ftell(data);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const tsr_position place = tsr_map_at(map, i % WIDTH, i / WIDTH);
        require(fwrite(&place, sizeof place, 1, data) == 1, "writing");
    }
    return written_since(start);
}

static json_object *write_model(const tsr_model *model)
{
    uint8_t bytes[TSR_MAX_MODEL_BYTES];
    size_t size = 0;
    require(tsr_model_encode(model, bytes, sizeof bytes, &size, NULL) == TSR_OK, "a model");
    return write_bytes(bytes, size);
}

static json_object *write_pyramid(const tsr_pyramid *pyramid)
{
    json_object *levels = json_object_new_array();
    for (int32_t i = 0; tsr_pyramid_level(pyramid, i); i++)
        json_object_array_add(levels, write_image(tsr_pyramid_level(pyramid, i)));
    return levels;
}

static void record_object(const catalog_call *call, json_object *record)
{
    const char *kind = call->operation->object ? call->operation->object->name : "";
    const void *object = call->made ? call->made : call->objects[0];
    if (strcmp(kind, "map") == 0)
        put(record, kind, write_map(object));
    else if (strcmp(kind, "model") == 0)
        put(record, kind, write_model(object));
    else if (strcmp(kind, "pyramid") == 0)
        put(record, kind, write_pyramid(object));
}

static json_object *describe_values(const catalog_field *fields, const void *values)
{
    json_object *described = json_object_new_object();
    for (const catalog_field *field = fields; field->name; field++) {
        const double value = catalog_read(field, values);
        put(described, field->name,
            field->choices                ? json_object_new_string(field->choices[(int)value])
            : field->type < CATALOG_FLOAT ? json_object_new_int64((int64_t)value)
                                          : json_object_new_double(value));
    }
    return described;
}

static void record_params(const catalog_call *call, json_object *record)
{
    json_object *values = put(record, "params", json_object_new_array());
    json_object *defaults = put(record, "defaults", json_object_new_array());
    for (int i = 0; i < CATALOG_MOST_PARAMS && call->operation->params[i]; i++) {
        const catalog_params *params = call->operation->params[i];
        json_object_array_add(values, describe_values(params->fields, call->params[i]));
        json_object_array_add(defaults, describe_values(params->fields, params->defaults));
        if (params == &catalog_lens_params) {
            const tsr_lens lens = catalog_lens(call, call->params[i]);
            put(record, "lens", write_bytes(&lens, sizeof lens));
        }
    }
}

/* Those that the call reads, or else those that it writes. */
static json_object *write_arguments(const catalog_call *call, catalog_role left_out)
{
    json_object *arguments = json_object_new_object();
    for (int i = 0; i < CATALOG_MOST_IMAGES; i++)
        if (call->images[i] && call->slots[i].role != left_out)
            put(arguments, call->operation->images[i].name, write_image(call->images[i]));
    for (int i = 0; i < CATALOG_MOST_LISTS; i++) {
        const catalog_list *list = &call->operation->lists[i];
        const catalog_items *own = &call->lists[i];
        const bool is_counted = list->role == CATALOG_FOUND && left_out == CATALOG_IN;
        const size_t count = is_counted ? own->count.stored : own->capacity;
        if (own->items && list->role == CATALOG_FOUND && !is_counted)
            put(arguments, list->name, json_object_new_int64((int64_t)count));
        else if (own->items && list->role != left_out)
            put(arguments, list->name, write_bytes(own->items, count * list->item_bytes));
    }
    return arguments;
}

/* To the next choice, or to a third of the way through its usual range. */
static void change(const catalog_field *field, void *values)
{
    const bool has_usual = field->usual[0] < field->usual[1];
    const double least = has_usual ? field->usual[0] : field->least;
    const double most = has_usual ? field->usual[1] : field->most;
    const double old = catalog_read(field, values);
    double value = least + (most - least) / 3;
    if (field->choices || (field->type == CATALOG_INT && most - least == 1))
        value = old < most ? old + 1 : least;
    else if (field->type == CATALOG_ODD)
        value = 2 * floor(value / 2) + 1;
    catalog_write(field, values, field->type == CATALOG_INT ? floor(value) : value);
}

/* A changed parameter may make a call that is refused, which is left out. */
static void record_call(json_object *records, const catalog_picture *picture, catalog_row row,
                        const catalog_field *changed)
{
    catalog_call call = {.context = picture->context, .picture = picture};
    require(catalog_begin(&call, row), row.entry->name);
    if (changed)
        change(changed, call.params[0]);
    json_object *record = json_object_new_object();
    put(record, "operation", json_object_new_string(row.operation->name));
    put(record, "case", json_object_new_string(row.entry->name));
    put(record, "changed", json_object_new_string(changed ? changed->name : ""));
    bool has_run = catalog_allocate(&call) == TSR_OK && catalog_prepare(&call) == TSR_OK;
    if (has_run) {
        record_params(&call, record);
        put(record, "inputs", write_arguments(&call, CATALOG_OUT));
        has_run = catalog_run(&call) == TSR_OK;
    }
    require(has_run || changed, row.entry->name);
    if (has_run) {
        put(record, "outputs", write_arguments(&call, CATALOG_IN));
        record_object(&call, record);
        json_object_array_add(records, json_object_get(record));
    }
    json_object_put(record);
    catalog_end(&call);
}

static void record_all(const catalog_picture *picture, const char *path)
{
    json_object *records = json_object_new_array();
    for (catalog_row row = {0}; catalog_next(&row);) {
        record_call(records, picture, row, NULL);
        const catalog_params *params = row.operation->params[0];
        if (row.entry == row.operation->cases && params && !params->is_setup)
            for (const catalog_field *field = params->fields; field->name; field++)
                record_call(records, picture, row, field);
    }
    require(json_object_to_file(path, records) == 0, path);
    json_object_put(records);
}

int main(int argc, char **argv)
{
    require(argc == 3 && (data = fopen(argv[2], "wb")), "opening the data");
    tsr_camera_params wish = TSR_CAMERA_DEFAULTS;
    wish.width = WIDTH;
    wish.height = HEIGHT;
    tsr_camera *scene = NULL;
    const tsr_frame *frame = NULL;
    catalog_picture picture = {.is_noisy = true};
    require(tsr_context_create(NULL, &picture.context) == TSR_OK &&
                tsr_camera_open("scene", &wish, &scene, NULL) == TSR_OK &&
                tsr_camera_acquire(scene, TSR_WAIT_FOREVER, &frame, NULL) == TSR_OK &&
                tsr_image_allocate(WIDTH, HEIGHT, TSR_GRAY8, &picture.gray, NULL) == TSR_OK &&
                tsr_convert(picture.context, &frame->image, &picture.gray) == TSR_OK,
            "the picture");
    picture.rgb = frame->image;
    record_all(&picture, argv[1]);
    require(fclose(data) == 0, argv[2]);
    tsr_image_free(&picture.gray);
    tsr_camera_close(scene);
    tsr_context_destroy(picture.context);
    return EXIT_SUCCESS;
}
