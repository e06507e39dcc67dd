#include "board/python/native/handle.h"

#include <tarsier/device.h>

PyTypeObject *handle_type;

static const object_kind host_image = {"image", NULL, false};
static const object_kind device_image = {"device image", NULL, true};

static unsigned forks;

static void count_fork(void)
{
    forks++;
}

/* An object that another thread was changing is half changed in the child, and is leaked. */
void handle_notice_fork(handle *self)
{
    if (self->forks == forks)
        return;
    self->forks = forks;
    if (self->object && (self->is_written || self->is_parent_only)) {
        self->object = NULL;
        self->is_lost = true;
    }
    self->is_written = false;
    pthread_rwlock_init(&self->lock, NULL);
}

void handle_lock(handle *self, bool is_exclusive)
{
    if (!is_exclusive) {
        pthread_rwlock_rdlock(&self->lock);
        return;
    }
    pthread_rwlock_wrlock(&self->lock);
    self->is_written = true;
}

void handle_unlock(handle *self)
{
    if (self->is_written)
        self->is_written = false;
    pthread_rwlock_unlock(&self->lock);
}

void handle_raise_closed(const handle *self)
{
    const char *why = !self->is_lost         ? "is closed"
                      : self->is_parent_only ? "belongs to the parent process"
                                             : "was in use when this process was forked";
    PyErr_Format(PyExc_ValueError, "the %s %s", self->kind->name, why);
}

/* Every use of a device image holds its context's lock, so that one serves for both. */
static void destroy(handle *self)
{
    handle *guard = self->context ? self->context : self;
    handle_notice_fork(self);
    handle_notice_fork(guard);
    PyThreadState *thread = PyEval_SaveThread();
    handle_lock(guard, true);
    tsr_image image = self->image;
    if (self->object && !self->context)
        self->kind->destroy(self->object);
    else if (self->object && guard->object)
        tsr_device_image_destroy(guard->object, &image);
    self->object = NULL;
    handle_unlock(guard);
    PyEval_RestoreThread(thread);
}

/* Arrays may still be looking at a host image, so it lasts as long as its handle. */
static PyObject *close_handle(PyObject *object, PyObject *unused)
{
    (void)unused;
    if (((handle *)object)->kind != &host_image)
        destroy((handle *)object);
    return Py_NewRef(Py_None);
}

static PyObject *is_closed(PyObject *object, PyObject *unused)
{
    (void)unused;
    handle_notice_fork((handle *)object);
    return PyBool_FromLong(!((handle *)object)->object);
}

static void deallocate(PyObject *object)
{
    handle *self = (handle *)object;
    if (self->kind == &host_image)
        tsr_image_free(&self->image);
    else
        destroy(self);
    pthread_rwlock_destroy(&self->lock);
    Py_XDECREF((PyObject *)self->context);
    PyObject_Free(object);
    Py_DECREF((PyObject *)handle_type);
}

static int lend_pixels(PyObject *object, Py_buffer *view, int flags)
{
    const tsr_image *image = &((handle *)object)->image;
    const size_t bytes = tsr_image_bytes(image->width, image->height, image->format);
    void *pixels = image->planes[0].data;
    return PyBuffer_FillInfo(view, object, pixels, pixels ? (Py_ssize_t)bytes : 0, 0, flags);
}

static handle *create(const object_kind *kind, void *object)
{
    handle *self = PyObject_New(handle, handle_type);
    if (!self)
        return NULL;
    *self =
        (handle){self->base, kind, object, .is_parent_only = kind->is_parent_only, .forks = forks};
    pthread_rwlock_init(&self->lock, NULL);
    return self;
}

PyObject *handle_for_object(const object_kind *kind, void *object)
{
    handle *self = create(kind, object);
    if (!self)
        kind->destroy(object);
    else if (kind == context_kind)
        self->is_parent_only = tsr_context_backend(object) == TSR_BACKEND_OPENCL;
    return (PyObject *)self;
}

PyObject *handle_for_image(tsr_image *image, handle *context)
{
    handle *self = create(image->memory ? &device_image : &host_image, image->memory);
    if (!self) {
        if (!image->memory) /* a device image goes with its context */
            tsr_image_free(image);
        return NULL;
    }
    self->image = *image;
    if (image->memory) {
        Py_INCREF((PyObject *)context);
        self->context = context;
    }
    return (PyObject *)self;
}

bool handle_create_type(void)
{
    static PyMethodDef methods[] = {{"close", close_handle, METH_NOARGS, NULL},
                                    {"is_closed", is_closed, METH_NOARGS, NULL},
                                    {0}};
    static PyType_Slot slots[] = {{Py_tp_dealloc, __extension__(void *) deallocate},
                                  {Py_bf_getbuffer, __extension__(void *) lend_pixels},
                                  {Py_tp_methods, methods},
                                  {0}};
    static PyType_Spec spec = {"tarsier._native.Handle", sizeof(handle), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    if (pthread_atfork(NULL, NULL, count_fork) != 0) {
        PyErr_NoMemory();
        return false;
    }
    handle_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return handle_type != NULL;
}
