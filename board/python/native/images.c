/* From arrays and tarsier.Image to tsr_image. Pixels are used in place wherever they can be. */
#include "board/python/native/call.h"

/* 0 unless a plain array of this shape and type is an image. */
static tsr_format plain_format(const Py_buffer *view)
{
    if (view->ndim < 2 || view->ndim > 3 || !view->format[0] || view->format[1])
        return (tsr_format)0;
    const Py_ssize_t channels = view->ndim == 3 ? view->shape[2] : 1;
    if (view->format[0] == 'B' && (channels == 3 || channels == 4))
        return channels == 3 ? TSR_RGB : TSR_RGBA;
    switch (channels == 1 ? view->format[0] : 0) {
    case 'B':
        return TSR_GRAY8;
    case 'H':
        return TSR_GRAY16;
    case 'h':
        return TSR_S16;
    case 'f':
        return TSR_F32;
    case 'i':
    case 'l':
        return view->itemsize == sizeof(int32_t) ? TSR_S32 : (tsr_format)0;
    default:
        return (tsr_format)0;
    }
}

/* False unless the array holds the plane, in aligned rows that are contiguous and apart. */
static bool view_plane(const Py_buffer *view, tsr_image *image, int32_t plane)
{
    if (view->ndim < 2)
        return false;
    Py_ssize_t row_bytes = view->itemsize;
    for (int axis = view->ndim - 1; axis > 0; axis--) {
        if (view->shape[axis] > 1 && view->strides[axis] != row_bytes)
            return false;
        row_bytes *= view->shape[axis];
    }
    const Py_ssize_t stride = view->shape[0] > 1 ? view->strides[0] : row_bytes;
    image->planes[plane] = (tsr_plane){view->buf, stride, 0};
    return view->shape[0] >= tsr_plane_rows(image->format, plane, image->height) &&
           (size_t)row_bytes >= tsr_plane_row_bytes(image->format, plane, image->width) &&
           (stride >= row_bytes || stride <= -row_bytes) && stride % view->itemsize == 0 &&
           (uintptr_t)view->buf % (size_t)view->itemsize == 0;
}

/* The next three give false for what cannot be used as it is, with or without an exception. */
static bool view_array(call *self, PyObject *array, int flags, tsr_image *image)
{
    const Py_buffer *view = call_buffer(self, array, flags);
    if (!view || !plain_format(view) || view->shape[0] > TSR_MAX_SIDE ||
        view->shape[1] > TSR_MAX_SIDE)
        return false;
    *image =
        (tsr_image){(int32_t)view->shape[1], (int32_t)view->shape[0], .format = plain_format(view)};
    return view_plane(view, image, 0);
}

static bool view_device_image(call *self, handle *owner, tsr_image *image)
{
    if (!owner->context)
        return false;
    const tsr_color_space color_space = image->color_space;
    *image = owner->image;
    image->color_space = color_space;
    self->context = self->context ? self->context : owner->context;
    return call_use(self, (handle_use){.handle = owner}) &&
           call_use(self, (handle_use){owner->context, .is_exclusive = true});
}

/* An Image describes itself as its format, width, height, colour space and planes. */
static bool view_described(call *self, PyObject *value, int flags, tsr_image *image)
{
    PyObject *description = PyObject_GetAttrString(value, "_description"), *planes = NULL;
    int format = 0, color_space = 0;
    bool is_viewed = description && PyArg_ParseTuple(description, "iiiiO", &format, &image->width,
                                                     &image->height, &color_space, &planes);
    image->format = (tsr_format)format;
    image->color_space = (tsr_color_space)color_space;
    if (is_viewed && Py_TYPE(planes) == handle_type)
        is_viewed = view_device_image(self, (handle *)planes, image);
    else
        for (int32_t plane = 0; is_viewed && plane < tsr_format_planes(image->format); plane++) {
            PyObject *array = PyTuple_GetItem(planes, plane);
            const Py_buffer *view = array ? call_buffer(self, array, flags) : NULL;
            is_viewed = view && view_plane(view, image, plane);
        }
    Py_XDECREF(description);
    return is_viewed;
}

static bool view_image(call *self, PyObject *value, int flags, tsr_image *image)
{
    return PyObject_CheckBuffer(value) ? view_array(self, value, flags, image)
                                       : view_described(self, value, flags, image);
}

bool store_image(call *self, const field *member, const tsr_image **place, PyObject *value)
{
    const bool is_written = member->kind == KIND_DESTINATION;
    const int flags = is_written ? PyBUF_RECORDS : PyBUF_RECORDS_RO;
    tsr_image *image = call_room(self, sizeof *image);
    *place = image;
    if (!image || view_image(self, value, flags, image))
        return image != NULL;

    /* The hook copies a source, or raises the error that says what is wrong. */
    PyErr_Clear();
    PyObject *copy = PyObject_CallMethod(hooks, is_written ? "refuse_destination" : "copy_source",
                                         "sO", member->name, value);
    const bool is_viewed = copy && view_image(self, copy, flags, image);
    Py_XDECREF(copy);
    if (!is_viewed && !PyErr_Occurred())
        PyErr_Format(PyExc_ValueError, "%s cannot be used as an image", member->name);
    return is_viewed;
}
