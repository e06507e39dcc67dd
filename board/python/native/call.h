/* One call from Python to the library. What its arguments point to is held until it ends.
 *
 * Functions that return a bool or a pointer give false or NULL with an exception set. */
#ifndef TARSIER_PYTHON_CALL_H
#define TARSIER_PYTHON_CALL_H

#include "board/python/native/handle.h"

#include "board/python/native/copies.h"

#include <stdlib.h>
#include <string.h>

enum {
    CALL_MOST_BUFFERS = 32,
    CALL_MOST_USES = 16,
    CALL_ROOM_BYTES = 4096
};

typedef struct handle_use {
    handle *handle;
    bool is_exclusive, is_consumed;
    void **argument; /* receives the object once it is locked; or NULL */
} handle_use;

typedef struct call {
    const function *function;
    handle *context; /* that of its device images, until one is chosen */
    bool takes_context;
    result_copy result;
    size_t buffer_count, use_count, room_used;
    Py_buffer buffers[CALL_MOST_BUFFERS];
    handle_use uses[CALL_MOST_USES];
    _Alignas(max_align_t) char room[CALL_ROOM_BYTES];
} call;

/* The module tarsier._hooks, which has the conversions that need NumPy. */
extern PyObject *hooks;

/* Takes a dict of keywords, and then the C arguments that the tables do not supply. Gives a list of
 * the result, and then each new object, new image and count. */
PyObject *call_function(const function *called, PyObject *const *arguments, Py_ssize_t count);

/* Zeroed memory, and a buffer, for the length of the call. */
void *call_room(call *self, size_t bytes);
Py_buffer *call_buffer(call *self, PyObject *object, int flags);

bool call_use(call *self, handle_use use);

/* store.c: sets a member of the struct at `base`. */
bool store_field(call *self, const field *member, void *base, PyObject *value);
bool store_params(call *self, const field *member, void *base, PyObject *keywords);

/* images.c */
bool store_image(call *self, const field *member, const tsr_image **place, PyObject *value);

/* load.c: a member as a number, the name of a choice, or the bytes of a struct; otherwise None. */
PyObject *load_field(const field *member, const void *base);
PyObject *load_result(call *self, const void *frame);

/* Takes over an image, and gives its handle, format, width, height and colour space; or None. */
PyObject *load_image(tsr_image *image, handle *context);

#endif
