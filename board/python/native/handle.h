/* Handle: the Python object that owns a C object or an image. Calls run without the GIL, so each
 * holds the locks of its handles, and closing one waits for them. */
#ifndef TARSIER_PYTHON_HANDLE_H
#define TARSIER_PYTHON_HANDLE_H

#include <Python.h>

#include "board/python/native/tables.h"

#include <pthread.h>
#include <tarsier/image.h>

typedef struct handle {
    PyObject base;
    const object_kind *kind;
    void *_Atomic object;   /* NULL once closed */
    tsr_image image;        /* if it owns one; it never changes */
    struct handle *context; /* of a device image */
    pthread_rwlock_t lock;
    bool is_written; /* a call has it exclusively */
    bool is_parent_only;
    bool is_lost;   /* to a fork */
    unsigned forks; /* how many lay behind the process that used it last */
} handle;

extern PyTypeObject *handle_type;

/* These return false or NULL with an exception set, and then free what they were given. */
bool handle_create_type(void);
PyObject *handle_for_object(const object_kind *kind, void *object);
PyObject *handle_for_image(tsr_image *image, handle *context);

/* Call this with the GIL before taking the lock, which a fork may have left held for ever. */
void handle_notice_fork(handle *self);

/* Without the GIL. To avoid deadlock, several are locked in the order of their addresses. */
void handle_lock(handle *self, bool is_exclusive);
void handle_unlock(handle *self);

void handle_raise_closed(const handle *self);

#endif
