/* From the library's results and defaults to Python's values. */
#include "board/python/native/call.h"

static PyObject *load_integer(const field *member, const void *place)
{
    if (member->size == sizeof(uint32_t))
        return member->kind == KIND_UNSIGNED ? PyLong_FromUnsignedLong(*(const uint32_t *)place)
                                             : PyLong_FromLong(*(const int32_t *)place);
    return member->kind == KIND_UNSIGNED ? PyLong_FromUnsignedLongLong(*(const uint64_t *)place)
                                         : PyLong_FromLongLong(*(const int64_t *)place);
}

static PyObject *load_choice(const field *member, int32_t value)
{
    for (const choice *each = member->choices; each->name; each++)
        if (each->value == value)
            return PyUnicode_FromString(each->name);
    return Py_NewRef(Py_None);
}

PyObject *load_field(const field *member, const void *base)
{
    const void *place = (const char *)base + member->offset;
    switch (member->kind) {
    case KIND_SIGNED:
    case KIND_UNSIGNED:
    case KIND_STATUS:
        return load_integer(member, place);
    case KIND_FLAG:
        return PyBool_FromLong(member->size == sizeof(bool) ? *(const bool *)place
                                                            : *(const int32_t *)place);
    case KIND_REAL:
        return PyFloat_FromDouble(member->size == sizeof(float) ? (double)*(const float *)place
                                                                : *(const double *)place);
    case KIND_ENUM:
        return load_choice(member, *(const int32_t *)place);
    case KIND_VALUE:
        return PyBytes_FromStringAndSize(place, (Py_ssize_t)member->size);
    default:
        return Py_NewRef(Py_None);
    }
}

PyObject *load_image(tsr_image *image, handle *context)
{
    if (!image->width)
        return Py_NewRef(Py_None);
    tsr_image taken = *image;
    *image = (tsr_image){0};
    PyObject *owner = handle_for_image(&taken, context);
    return Py_BuildValue("Nsiii", owner, tsr_format_name(taken.format), taken.width, taken.height,
                         taken.color_space);
}

PyObject *load_result(call *self, const void *frame)
{
    const field *result = self->function->fields;
    const char *bytes = self->result.bytes;
    const Py_ssize_t size = (Py_ssize_t)self->result.size;
    if (self->result.lacks_memory)
        return PyErr_NoMemory();
    if (result->kind == KIND_IMAGE)
        return load_image(&self->result.image, NULL);
    if (!bytes)
        return load_field(result, frame);
    return result->kind == KIND_TEXT ? PyUnicode_DecodeFSDefaultAndSize(bytes, size)
                                     : PyBytes_FromStringAndSize(bytes, size);
}
