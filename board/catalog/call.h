/* One call of an operation in the catalogue, with all its arguments:
 *
 *     catalog_call call = {.context = context, .picture = &picture};
 *     catalog_begin(&call, row);
 *     if (catalog_allocate(&call) == TSR_OK && catalog_prepare(&call) == TSR_OK)
 *         status = catalog_run(&call);
 *     catalog_end(&call);
 *
 * A caller with memory of its own uses catalog_shape() in the place of catalog_allocate(). */
#ifndef TARSIER_CATALOG_CALL_H
#define TARSIER_CATALOG_CALL_H

#include "board/catalog/operation.h"

TSR_BEGIN_DECLS

typedef struct catalog_row {
    const catalog_operation *operation;
    const catalog_case *entry;
} catalog_row;

/* Steps from a zeroed row through every case of every operation. False after the last. */
bool catalog_next(catalog_row *row);

typedef struct catalog_slot {
    tsr_image view;
    catalog_role role;
    catalog_content content;
    void *memory; /* from catalog_allocate() */
} catalog_slot;

typedef struct catalog_items {
    void *items;
    size_t capacity;
    tsr_count count; /* of a CATALOG_FOUND list */
    bool is_used;
    void *memory;
} catalog_items;

/* The arrays follow the operation's. It points into itself, so it cannot be copied. */
struct catalog_call {
    tsr_context *context;
    const catalog_picture *picture;
    int32_t width, height; /* of the images; 0 for the picture's */
    int32_t margin;        /* pixels before each row, which put it out of alignment */
    uint8_t filler;        /* what each byte of the outputs holds at first */

    const catalog_operation *operation;
    void *params[CATALOG_MOST_PARAMS];
    const tsr_image *images[CATALOG_MOST_IMAGES]; /* a slot's view, or NULL if it is left out */
    catalog_slot slots[CATALOG_MOST_IMAGES];
    catalog_items lists[CATALOG_MOST_LISTS];
    void *objects[CATALOG_MOST_OBJECTS];
    void *made;  /* the object that the last run gave */
    size_t runs; /* before this one */
    max_align_t storage[CATALOG_MOST_PARAMS][16];
};

/* A CATALOG_FOUND list as the three arguments that the library takes. */
#define CATALOG_LIST(call, index) \
    (call)->lists[index].items, (call)->lists[index].capacity, &(call)->lists[index].count

/* All the room of a list of tsr_position. */
static inline tsr_points catalog_positions(const catalog_call *call, int list)
{
    return tsr_points_wrap(call->lists[list].items, call->lists[list].capacity,
                           sizeof(tsr_position), TSR_COORDINATES_FLOAT);
}

/* Returns a status other than TSR_OK from the function. */
#define CATALOG_TRY(call)                \
    do {                                 \
        const tsr_status tried = (call); \
        if (tried != TSR_OK)             \
            return tried;                \
    } while (0)

/* Gives a call, of which only the fields above `operation` are set, the case's parameters and
 * formats. False if the operation lacks one of the case's settings. */
bool catalog_begin(catalog_call *call, catalog_row row);

/* Takes settings such as "side=5 border=constant source=rgb mask=gray8 corners=100": a field's
 * value, an image's format or a list's capacity. False at the first that is unknown. */
bool catalog_set(catalog_call *call, const char *settings);

/* Settles every format, size and capacity. */
void catalog_shape(catalog_call *call);

/* Does that, makes the images and lists, and paints the inputs. */
tsr_status catalog_allocate(catalog_call *call);

/* Points the parameters to their images and lists, and makes the other inputs. */
tsr_status catalog_prepare(catalog_call *call);

tsr_status catalog_run(catalog_call *call);

/* Of all that the call gave. Whatever it should have written and did not depends on `filler`, and
 * so does whatever it wrote past the entries that a list counts. */
uint64_t catalog_digest(const catalog_call *call);
uint64_t catalog_digest_lists(const catalog_call *call); /* with the objects, without the images */
uint64_t catalog_digest_image(uint64_t digest, const tsr_image *image);

/* Frees the memory and the objects. */
void catalog_end(catalog_call *call);

TSR_END_DECLS

#endif
