#include "board/python/native/call.h"

static void *overflow(void)
{
    PyErr_SetString(PyExc_SystemError, "a call has outgrown the limits in call.h");
    return NULL;
}

void *call_room(call *self, size_t bytes)
{
    const size_t step = _Alignof(max_align_t), padded = (bytes + step - 1) / step * step;
    if (padded > sizeof self->room - self->room_used)
        return overflow();
    self->room_used += padded;
    return memset(self->room + self->room_used - padded, 0, padded);
}

Py_buffer *call_buffer(call *self, PyObject *object, int flags)
{
    if (self->buffer_count == CALL_MOST_BUFFERS)
        return overflow();
    if (PyObject_GetBuffer(object, &self->buffers[self->buffer_count], flags) != 0)
        return NULL;
    return &self->buffers[self->buffer_count++];
}

/* Keeps the uses in the order of locking, with the exclusive one first among a handle's. */
bool call_use(call *self, handle_use use)
{
    if (self->use_count == CALL_MOST_USES)
        return overflow() != NULL;
    size_t i = self->use_count++;
    for (; i > 0; i--) {
        const uintptr_t before = (uintptr_t)self->uses[i - 1].handle;
        if (before < (uintptr_t)use.handle ||
            (before == (uintptr_t)use.handle && !use.is_exclusive))
            break;
        self->uses[i] = self->uses[i - 1];
    }
    self->uses[i] = use;
    Py_INCREF((PyObject *)use.handle);
    return true;
}

static void **pointer_at(void *frame, const field *member)
{
    return (void **)((char *)frame + member->offset);
}

/* The caller's, else that of the call's device images, else the thread's own. */
static bool store_context(call *self, const field *member, void *frame, PyObject *keywords)
{
    PyObject *given = PyDict_Size(keywords) ? PyDict_GetItemString(keywords, "context") : NULL;
    if (!given || given == Py_None)
        given = (PyObject *)self->context;
    static PyObject *default_context;
    if (!default_context && !(default_context = PyObject_GetAttrString(hooks, "default_context")))
        return false;
    PyObject *context = given ? Py_NewRef(given) : PyObject_CallNoArgs(default_context);
    const bool is_stored = context && store_field(self, member, frame, context);
    Py_XDECREF(context);
    return is_stored;
}

static bool store_implicit(call *self, const field *member, void *frame, PyObject *keywords)
{
    if (member->kind == KIND_PARAMS)
        return store_params(self, member, frame, keywords);
    if (member->kind == KIND_CONTEXT || member->kind == KIND_NULL)
        return true;
    /* An image is the largest of the outputs. */
    return (*pointer_at(frame, member) = call_room(self, sizeof(tsr_image))) != NULL;
}

static bool store_arguments(call *self, void *frame, PyObject *const *arguments, Py_ssize_t count)
{
    static const field no_fields[] = {{0}};
    static const layout no_layout = {"", 0, no_fields, ""};
    static const field no_params = {.name = "params", .kind = KIND_PARAMS, .layout = &no_layout};
    const field *first = self->function->fields + 1, *context = NULL;
    Py_ssize_t wanted = 1;
    bool has_params = false;
    for (const field *member = first; member->name; member++) {
        wanted += member->kind < KIND_PARAMS;
        has_params |= member->kind == KIND_PARAMS;
        context = member->kind == KIND_CONTEXT ? member : context;
    }
    if (count != wanted || !PyDict_Check(arguments[0])) {
        PyErr_Format(PyExc_TypeError, "%s() takes a dict and %zd more", self->function->name,
                     wanted - 1);
        return false;
    }
    self->takes_context = context != NULL;
    PyObject *keywords = *arguments++;
    void *unused = NULL;
    if (!has_params && !store_params(self, &no_params, &unused, keywords))
        return false;
    for (const field *member = first; member->name; member++)
        if (member->kind < KIND_PARAMS ? !store_field(self, member, frame, *arguments++)
                                       : !store_implicit(self, member, frame, keywords))
            return false;
    return !context || store_context(self, context, frame, keywords);
}

static bool is_first_use(const call *self, size_t i)
{
    return i == 0 || self->uses[i].handle != self->uses[i - 1].handle;
}

/* Without the GIL. Gives a handle that turned out to be closed, or NULL. */
static const handle *run_locked(call *self, void *frame)
{
    const handle *closed = NULL;
    for (size_t i = 0; i < self->use_count; i++)
        if (is_first_use(self, i))
            handle_lock(self->uses[i].handle, self->uses[i].is_exclusive);
    for (const handle_use *use = self->uses; use < self->uses + self->use_count; use++) {
        closed = use->handle->object ? closed : use->handle;
        if (use->argument)
            *use->argument = use->handle->object;
    }
    if (!closed) {
        self->function->run(frame);
        copy_result(self->function->fields, frame, &self->result);
    }
    for (size_t i = self->use_count; i-- > 0;) {
        if (self->uses[i].is_consumed && !closed)
            self->uses[i].handle->object = NULL;
        if (is_first_use(self, i))
            handle_unlock(self->uses[i].handle);
    }
    return closed;
}

static bool run(call *self, void *frame)
{
    for (size_t i = 0; i < self->use_count; i++)
        handle_notice_fork(self->uses[i].handle);
    PyThreadState *thread = PyEval_SaveThread();
    const handle *closed = run_locked(self, frame);
    PyEval_RestoreThread(thread);
    if (closed) {
        handle_raise_closed(closed);
        return false;
    }
    const tsr_status *status = frame;
    if (self->function->fields->kind != KIND_STATUS || *status >= 0)
        return true;
    Py_XDECREF(PyObject_CallMethod(hooks, "raise_status", "iys", *status, tsr_error_text(),
                                   self->function->name));
    return false;
}

static PyObject *load_output(const call *self, const field *member, void *output)
{
    const tsr_count *count = output;
    if (member->kind == KIND_COUNT)
        return Py_BuildValue("nO", (Py_ssize_t)count->stored, count->more ? Py_True : Py_False);
    if (member->kind == KIND_NEW_OBJECT)
        return handle_for_object(member->object, *(void **)output);
    return load_image(output, self->context);
}

static bool append(PyObject *list, PyObject *item)
{
    const bool is_appended = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return is_appended;
}

static PyObject *load_results(call *self, void *frame)
{
    PyObject *results = PyList_New(0);
    bool is_sound = results && append(results, load_result(self, frame));
    for (const field *member = self->function->fields + 1; is_sound && member->name; member++)
        if (member->kind == KIND_NEW_OBJECT || member->kind == KIND_NEW_IMAGE ||
            member->kind == KIND_COUNT)
            is_sound = append(results, load_output(self, member, *pointer_at(frame, member)));
    if (!is_sound)
        Py_CLEAR(results);
    return results;
}

PyObject *call_function(const function *called, PyObject *const *arguments, Py_ssize_t count)
{
    call self; /* too large to zero on every call */
    self.function = called;
    self.context = NULL;
    self.result = (result_copy){0};
    self.buffer_count = self.use_count = self.room_used = 0;

    void *frame = call_room(&self, called->frame_size);
    PyObject *results = NULL;
    if (frame && store_arguments(&self, frame, arguments, count) && run(&self, frame))
        results = load_results(&self, frame);

    free(self.result.bytes);
    tsr_image_free(&self.result.image);
    for (size_t i = 0; i < self.buffer_count; i++)
        PyBuffer_Release(&self.buffers[i]);
    for (size_t i = 0; i < self.use_count; i++)
        Py_DECREF((PyObject *)self.uses[i].handle);
    return results;
}
