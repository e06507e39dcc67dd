/* tarsier._native: a function for each of the library's, and the tables of its types. It trusts the
 * package with the lengths of lists, and so is private. */
#include "board/python/native/call.h"

PyObject *hooks;

static PyObject *dispatch(PyObject *index, PyObject *const *arguments, Py_ssize_t count)
{
    return call_function(&functions[PyLong_AsSize_t(index)], arguments, count);
}

/* Takes over `value`. */
static bool put(PyObject *dict, const char *key, PyObject *value)
{
    const bool is_put = dict && value && PyDict_SetItemString(dict, key, value) == 0;
    Py_XDECREF(value);
    return is_put;
}

static PyObject *finished(PyObject *object, bool is_sound)
{
    if (!is_sound)
        Py_CLEAR(object);
    return object;
}

static PyObject *describe_choices(const choice *each)
{
    PyObject *values = PyDict_New();
    while (each->name && put(values, each->name, PyLong_FromLong(each->value)))
        each++;
    return finished(values, !each->name);
}

/* The size, and for each member its type, offset, size and default. */
static PyObject *describe_layout(const layout *described)
{
    PyObject *members = PyDict_New();
    const field *each = described->fields;
    while (each->name &&
           put(members, each->name,
               Py_BuildValue("snnN", each->type, (Py_ssize_t)each->offset, (Py_ssize_t)each->size,
                             described->defaults ? load_field(each, described->defaults)
                                                 : Py_NewRef(Py_None))))
        each++;
    return Py_BuildValue("nN", (Py_ssize_t)described->size, finished(members, !each->name));
}

static bool add_tables(PyObject *names)
{
    PyObject *enums = PyDict_New(), *structs = PyDict_New(), *numbers = PyDict_New();
    bool is_sound = true;
    for (const constant *each = constants; is_sound && each->name; each++)
        is_sound = put(numbers, each->name, PyFloat_FromDouble(each->value));
    for (const enumeration *each = enumerations; is_sound && each->name; each++)
        is_sound = put(enums, each->name, describe_choices(each->choices));
    for (const layout *const *each = layouts; is_sound && *each; each++)
        is_sound = put(structs, (*each)->name, describe_layout(*each));
    is_sound &= put(names, "CONSTANTS", numbers);
    is_sound &= put(names, "ENUMS", enums);
    is_sound &= put(names, "STRUCTS", structs);
    return is_sound;
}

static bool add_functions(PyObject *names)
{
    static PyMethodDef method = {"call", (PyCFunction)(void (*)(void))dispatch, METH_FASTCALL,
                                 NULL};
    bool is_sound = true;
    for (size_t i = 0; is_sound && functions[i].name; i++) {
        PyObject *index = PyLong_FromSize_t(i);
        is_sound = index && put(names, functions[i].name, PyCFunction_New(&method, index));
        Py_XDECREF(index);
    }
    return is_sound;
}

static PyObject *set_hooks(PyObject *module, PyObject *given)
{
    (void)module;
    hooks = Py_NewRef(given);
    return Py_NewRef(Py_None);
}

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    static PyMethodDef methods[] = {{"set_hooks", set_hooks, METH_O, NULL}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "tarsier._native", .m_size = -1,
                                     .m_methods = methods};
    hooks = Py_None;
    PyObject *module = PyModule_Create(&definition);
    PyObject *names = module ? PyModule_GetDict(module) : NULL;
    return finished(module, names && handle_create_type() && add_tables(names) &&
                                add_functions(names) &&
                                put(names, "Handle", Py_NewRef((PyObject *)handle_type)));
}
