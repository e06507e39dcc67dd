/* From Python's values to the arguments and parameters of the library. */
#include "board/python/native/call.h"

#include <tarsier/points.h>

static bool refuse_type(const field *member, const char *wanted, PyObject *value)
{
    PyErr_Clear();
    PyObject *name = PyObject_GetAttrString((PyObject *)Py_TYPE(value), "__name__");
    if (name)
        PyErr_Format(PyExc_TypeError, "%s must be %s, not %S", member->name, wanted, name);
    Py_XDECREF(name);
    return false;
}

static bool store_integer(const field *member, void *place, PyObject *value)
{
    PyObject *whole = PyNumber_Index(value);
    if (!whole)
        return refuse_type(member, "a whole number", value);
    int overflow = 0;
    const int64_t number = PyLong_AsLongLongAndOverflow(whole, &overflow);
    Py_DECREF(whole);
    const bool is_signed = member->kind != KIND_UNSIGNED;
    const size_t bits = 8 * member->size - is_signed;
    const int64_t most = bits >= 63 ? INT64_MAX : (INT64_C(1) << bits) - 1;
    if (overflow || number > most || number < (is_signed ? -most - 1 : 0)) {
        PyErr_Format(PyExc_ValueError, "%s is out of range: %S", member->name, value);
        return false;
    }
    if (member->size == sizeof(uint8_t))
        *(uint8_t *)place = (uint8_t)number;
    else if (member->size == sizeof(uint32_t))
        *(uint32_t *)place = (uint32_t)number;
    else
        *(int64_t *)place = number;
    return true;
}

static bool store_real(const field *member, void *place, PyObject *value)
{
    const double number = PyFloat_AsDouble(value);
    if (PyErr_Occurred())
        return refuse_type(member, "a number", value);
    if (member->size == sizeof(float))
        *(float *)place = (float)number;
    else
        *(double *)place = number;
    return true;
}

static bool store_flag(const field *member, void *place, PyObject *value)
{
    const int truth = PyObject_IsTrue(value);
    if (member->size == sizeof(bool))
        *(bool *)place = truth > 0;
    else
        *(int32_t *)place = truth > 0;
    return truth >= 0;
}

static bool store_choice(const field *member, int32_t *place, PyObject *value)
{
    for (const choice *each = member->choices; PyUnicode_Check(value) && each->name; each++)
        if (PyUnicode_CompareWithASCIIString(value, each->name) == 0) {
            *place = each->value;
            return true;
        }
    /* The hook knows other spellings, and how to refuse. */
    PyObject *number =
        PyObject_CallMethod(hooks, "choice_value", "ssO", member->name, member->type, value);
    if (!number)
        return false;
    *place = (int32_t)PyLong_AsLong(number);
    Py_DECREF(number);
    return true;
}

/* Takes over `converted`, and holds it by its buffer. */
static Py_buffer *hold(call *self, PyObject *converted)
{
    Py_buffer *view = converted ? call_buffer(self, converted, PyBUF_SIMPLE) : NULL;
    Py_XDECREF(converted);
    return view;
}

static bool store_text(call *self, const field *member, void **place, PyObject *value)
{
    if (!PyUnicode_Check(value) && !PyBytes_Check(value))
        return refuse_type(member, "text", value);
    const Py_buffer *view =
        hold(self, PyBytes_Check(value) ? Py_NewRef(value) : PyUnicode_AsUTF8String(value));
    if (!view)
        return false;
    if (strlen(view->buf) != (size_t)view->len) {
        PyErr_Format(PyExc_ValueError, "%s holds a null character", member->name);
        return false;
    }
    *place = view->buf;
    return true;
}

/* The library gets a copy, which no other thread can change after it has been checked. */
static bool store_copy(call *self, const field *member, void *place, PyObject *value)
{
    const Py_ssize_t bytes =
        (Py_ssize_t)(member->kind == KIND_VALUE ? member->size
                                                : member->length * member->item_size);
    const Py_buffer *view = hold(
        self, PyObject_CallMethod(hooks, "to_c", "ssnO", member->name, member->type, bytes, value));
    if (!view)
        return false;
    if (view->len < bytes)
        return refuse_type(member, member->type, value);
    if (member->kind == KIND_ARRAY)
        *(void **)place = view->buf;
    else
        memcpy(place, view->buf, member->size);
    return true;
}

static bool store_buffer(call *self, void **place, PyObject *value, int flags)
{
    const Py_buffer *view = call_buffer(self, value, flags);
    if (view)
        *place = view->buf;
    return view != NULL;
}

static bool store_points(call *self, const field *member, tsr_points *place, PyObject *value)
{
    const Py_buffer *view = call_buffer(self, value, PyBUF_CONTIG | PyBUF_FORMAT);
    if (!view)
        return false;
    const bool is_whole = strchr("il", view->format[0]) && view->itemsize == sizeof(int32_t);
    if (view->ndim != 2 || view->shape[1] != 2 || !(is_whole || strchr("fd", view->format[0])))
        return refuse_type(member, "points", value);
    const tsr_coordinates coordinates = is_whole                 ? TSR_COORDINATES_INT32
                                        : view->format[0] == 'f' ? TSR_COORDINATES_FLOAT
                                                                 : TSR_COORDINATES_DOUBLE;
    *place =
        tsr_points_wrap(view->buf, (size_t)view->shape[0], 2 * (size_t)view->itemsize, coordinates);
    return true;
}

/* `value` is a handle, or has one. */
static bool store_object(call *self, const field *member, void **place, PyObject *value)
{
    PyObject *owner =
        Py_TYPE(value) == handle_type ? Py_NewRef(value) : PyObject_GetAttrString(value, "_handle");
    handle *used = owner && Py_TYPE(owner) == handle_type ? (handle *)owner : NULL;
    bool is_stored = false;
    if (used && used->kind == member->object)
        is_stored = call_use(self, (handle_use){used, member->kind != KIND_SHARED_OBJECT,
                                                member->kind == KIND_CONSUMED_OBJECT, place});
    else
        PyErr_Format(PyExc_TypeError, "%s must be a %s of Tarsier's", member->name, member->type);
    if (is_stored && member->kind == KIND_CONTEXT)
        self->context = used;
    Py_XDECREF(owner);
    return is_stored;
}

bool store_field(call *self, const field *member, void *base, PyObject *value)
{
    void *place = (char *)base + member->offset;
    switch (member->kind) {
    case KIND_SIGNED:
    case KIND_UNSIGNED:
        return store_integer(member, place, value);
    case KIND_FLAG:
        return store_flag(member, place, value);
    case KIND_REAL:
        return store_real(member, place, value);
    case KIND_ENUM:
        return store_choice(member, place, value);
    case KIND_TEXT:
        return store_text(self, member, place, value);
    case KIND_VALUE:
        return store_copy(self, member, place, value);
    case KIND_ARRAY:
        return value == Py_None || store_copy(self, member, place, value);
    case KIND_BYTES:
        return store_buffer(self, place, value, PyBUF_SIMPLE);
    case KIND_BUFFER:
        return value == Py_None || store_buffer(self, place, value, PyBUF_WRITABLE);
    case KIND_POINTS:
        return store_points(self, member, place, value);
    case KIND_IMAGE:
    case KIND_DESTINATION:
        return value == Py_None || store_image(self, member, place, value);
    case KIND_PARAMS:
        return store_params(self, member, base, value);
    default:
        return store_object(self, member, place, value);
    }
}

static bool store_keyword(call *self, const layout *params, void *base, PyObject *name,
                          PyObject *value)
{
    for (const field *member = params->fields; PyUnicode_Check(name) && member->name; member++)
        if (PyUnicode_CompareWithASCIIString(name, member->name) == 0)
            return value == Py_None || store_field(self, member, base, value);
    if (self->takes_context && PyUnicode_Check(name) &&
        PyUnicode_CompareWithASCIIString(name, "context") == 0)
        return true;
    PyErr_Format(PyExc_TypeError, "%s() got an unexpected keyword argument %R",
                 self->function->name, name);
    return false;
}

/* Starts from the library's defaults, which None leaves as they are. */
bool store_params(call *self, const field *member, void *base, PyObject *keywords)
{
    if (!PyDict_Check(keywords))
        return refuse_type(member, "a dict", keywords);
    void *params = call_room(self, member->layout->size);
    if (!params)
        return false;
    *(void **)((char *)base + member->offset) =
        memcpy(params, member->layout->defaults, member->layout->size);
    PyObject *name = NULL, *value = NULL;
    bool is_stored = true;
    for (Py_ssize_t next = 0; is_stored && PyDict_Next(keywords, &next, &name, &value);) {
        /* A conversion runs the caller's code, which could empty the dict. */
        Py_INCREF(name);
        Py_INCREF(value);
        is_stored = store_keyword(self, member->layout, params, name, value);
        Py_DECREF(name);
        Py_DECREF(value);
    }
    return is_stored;
}
