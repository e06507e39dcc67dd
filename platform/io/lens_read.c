/* Reading lens files. docs/lens-format.md lists the keys. */
#include "core/base/params.h"
#include "platform/io/file_start.h"
#include "platform/io/yaml_fields.h"

#include <locale.h>
#include <math.h>
#include <tarsier/lens_file.h>

#define MATRIX_KEYS "cameramatrix intrinsics intrinsicmatrix mtx k m"
#define COEFFICIENT_KEYS \
    "distortioncoefficients distortioncoeffs distcoeffs distcoeff distortion dist d"

/* One camera of a file. */
typedef struct camera {
    tsr_yaml *yaml;
    const yaml_node_t *mapping;
    char suffix[16]; /* of its keys, as in the M1, D1, R1 and P1 of OpenCV's stereo files */
    bool names_model;
    tsr_lens lens;
    tsr_lens_details details;
} camera;

static tsr_status find(const camera *from, const char *keys, tsr_yaml_field *field)
{
    return tsr_yaml_find(from->yaml, from->mapping, keys, from->suffix, field);
}

/* For a key that the cameras of a stereo file may share. */
static tsr_status find_shared(const camera *from, const char *keys, tsr_yaml_field *field)
{
    YAML_TRY(find(from, keys, field));
    return field->node ? TSR_OK : tsr_yaml_find(from->yaml, from->mapping, keys, "", field);
}

/* Kalibr's cam0, the whole file, or keys that end in 1. */
static tsr_status locate(camera *found, int32_t index, tsr_yaml_field *matrix)
{
    tsr_yaml *yaml = found->yaml;
    const yaml_node_t *root = yaml_document_get_root_node(&yaml->document);
    tsr_yaml_field nested;
    char number[16];
    (void)snprintf(number, sizeof number, "%d", index);
    YAML_TRY(tsr_yaml_find(yaml, root, "cam", number, &nested));
    found->mapping = nested.node ? nested.node : root;
    YAML_TRY(find(found, MATRIX_KEYS, matrix));
    if (matrix->node && (nested.node || index == 0))
        return TSR_OK;
    (void)snprintf(found->suffix, sizeof found->suffix, "%u", (unsigned)index + 1);
    YAML_TRY(find(found, MATRIX_KEYS, matrix));
    if (matrix->node && matrix->node->type != YAML_SCALAR_NODE) /* a scalar k1 is a coefficient */
        return TSR_OK;
    if (index > 0)
        return tsr_error_set(yaml->error, TSR_ERROR_FORMAT, "there is no camera %d in it", index);
    return tsr_error_set(yaml->error, TSR_ERROR_FORMAT,
                         "it has no camera_matrix or intrinsics; a lens file is the YAML of ROS, "
                         "OpenCV or Kalibr");
}

static tsr_status read_model(camera *found, tsr_yaml_field *model)
{
    tsr_yaml *yaml = found->yaml;
    tsr_yaml_field kind, flag, mirror;
    YAML_TRY(find_shared(found, "cameramodel model", &kind));
    YAML_TRY(find_shared(found, "distortionmodel", model));
    YAML_TRY(find_shared(found, "fisheyemodel fisheye", &flag));
    YAML_TRY(find_shared(found, "xi", &mirror));
    const char *fisheyes = "equidistant equi fisheye kannalabrandt";
    if (kind.node && !tsr_yaml_is(kind, "pinhole") && !tsr_yaml_is(kind, fisheyes))
        return tsr_yaml_fail(yaml, TSR_ERROR_UNSUPPORTED, kind,
                             "is \"%.40s\"; only pinhole and fisheye are known",
                             tsr_yaml_text(kind.node));
    if (mirror.node)
        return tsr_yaml_fail(yaml, TSR_ERROR_UNSUPPORTED, mirror,
                             "belongs to the omnidirectional model, which is not known");
    if (model->node && !tsr_yaml_is(*model, fisheyes) &&
        !tsr_yaml_is(*model, "plumbbob rationalpolynomial radtan radialtangential none"))
        return tsr_yaml_fail(yaml, TSR_ERROR_UNSUPPORTED, *model,
                             "is \"%.40s\"; the known ones are plumb_bob, rational_polynomial, "
                             "radtan, equidistant and none",
                             tsr_yaml_text(model->node));
    if (flag.node && !tsr_yaml_is(flag, "0 false no 1 true yes"))
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, flag, "must be 0 or 1");
    const bool is_fisheye = tsr_yaml_is(kind, fisheyes) || tsr_yaml_is(*model, fisheyes) ||
                            tsr_yaml_is(flag, "1 true yes");
    found->lens.model = is_fisheye ? TSR_LENS_FISHEYE : TSR_LENS_PINHOLE;
    found->names_model = kind.node || model->node || flag.node;
    return TSR_OK;
}

/* `m` has three rows of `columns`. */
static tsr_status check_form(tsr_yaml *yaml, tsr_yaml_field field, const double *m, size_t columns)
{
    const double *last = m + 2 * columns;
    if (m[0] == 0 && m[columns + 1] == 0)
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field,
                             "has focal lengths of 0: the camera was not calibrated");
    if (m[columns] != 0 || last[0] != 0 || last[1] != 0 || last[2] != 1)
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field,
                             "must have the rows fx 0 cx, 0 fy cy and 0 0 1");
    return TSR_OK;
}

static tsr_status read_matrix(camera *found, tsr_yaml_field field)
{
    tsr_lens *lens = &found->lens;
    tsr_yaml_numbers numbers;
    const double *m = numbers.values;
    YAML_TRY(tsr_yaml_read_numbers(found->yaml, field, &numbers));
    if (numbers.count == 4)
        numbers = (tsr_yaml_numbers){{m[0], 0, m[2], 0, m[1], m[3], 0, 0, 1}, 9};
    if (numbers.count != 9)
        return tsr_yaml_fail(found->yaml, TSR_ERROR_FORMAT, field,
                             "has %zu numbers; it must have 9, or fx, fy, cx and cy",
                             numbers.count);
    lens->fx = m[0];
    lens->skew = m[1];
    lens->cx = m[2];
    lens->fy = m[4];
    lens->cy = m[5];
    return check_form(found->yaml, field, m, 3);
}

/* OpenCV writes no model, and four numbers for a fisheye; but a pinhole may have four too. Then the
 * last two are tangential, and so small. No fisheye sees under about 90 degrees, and none bends
 * more than the orthographic one, whose k1 is -1/6. */
static bool may_be_either_model(const camera *found, const tsr_yaml_numbers *numbers)
{
    const double *k = numbers->values;
    if (found->names_model || numbers->count != 4 ||
        (k[0] == 0 && k[1] == 0 && k[2] == 0 && k[3] == 0))
        return false;
    const tsr_lens *lens = &found->lens;
    const bool is_wide = lens->cx > 0.8 * lens->fx || lens->cy > 0.8 * lens->fy;
    return fabs(k[2]) > 0.02 || fabs(k[3]) > 0.02 || (is_wide && k[0] > -1.0 / 6);
}

static tsr_status read_distortion(camera *found, tsr_yaml_field model)
{
    tsr_yaml *yaml = found->yaml;
    tsr_yaml_field field;
    tsr_yaml_numbers numbers;
    const bool is_none = tsr_yaml_is(model, "none");
    YAML_TRY(find(found, COEFFICIENT_KEYS, &field));
    if (!field.node)
        return is_none ? TSR_OK
                       : tsr_error_set(yaml->error, TSR_ERROR_FORMAT,
                                       "it has no distortion_coefficients");
    YAML_TRY(tsr_yaml_read_numbers(yaml, field, &numbers));
    const size_t count = numbers.count;
    const size_t known = is_none ? 0 : found->lens.model == TSR_LENS_FISHEYE ? 4 : 8;
    const bool may_be_long = known == 8 && !tsr_yaml_is(model, "radtan radialtangential");
    if (count != 0 && count != 4 && count != 5 &&
        !(may_be_long && (count == 8 || count == 12 || count == 14)))
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field, "has %zu numbers; it must have %s",
                             count, may_be_long ? "4, 5 or 8" : "4");
    for (size_t i = known; i < count; i++)
        if (numbers.values[i] != 0)
            return tsr_yaml_fail(
                yaml, TSR_ERROR_UNSUPPORTED, field, "has %zu numbers, but the model has %zu%s",
                count, known, known == 8 ? ": thin prisms and tilted sensors are not known" : "");
    if (may_be_either_model(found, &numbers))
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field,
                             "has 4 numbers, which fit two models; beside it, write "
                             "\"distortion_model: equidistant\" for a fisheye, or "
                             "\"distortion_model: plumb_bob\"");
    memcpy(found->lens.distortion, numbers.values, known * sizeof(double));
    return TSR_OK;
}

static tsr_status read_side(tsr_yaml *yaml, tsr_yaml_field field, size_t count, size_t index,
                            int32_t *side)
{
    tsr_yaml_numbers numbers;
    YAML_TRY(tsr_yaml_read_exactly(yaml, field, count, &numbers));
    const double value = numbers.values[index];
    if (value < 1 || value > TSR_MAX_SIDE || value != (int32_t)value)
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field,
                             "has %g; a side is a whole number from 1 to %d", value, TSR_MAX_SIDE);
    *side = (int32_t)value;
    return TSR_OK;
}

static tsr_status read_size(camera *found)
{
    tsr_yaml_field width, height, both;
    YAML_TRY(find_shared(found, "imagewidth width", &width));
    YAML_TRY(find_shared(found, "imageheight height", &height));
    YAML_TRY(find_shared(found, "resolution cameraresolution imagesize dim", &both));
    if (!width.node != !height.node)
        return tsr_yaml_fail(found->yaml, TSR_ERROR_FORMAT, width.node ? width : height,
                             "is given without the other side");
    const size_t count = width.node ? 1 : 2;
    if (!width.node)
        width = height = both;
    if (!width.node)
        return TSR_OK;
    YAML_TRY(read_side(found->yaml, width, count, 0, &found->lens.width));
    return read_side(found->yaml, height, count, count - 1, &found->lens.height);
}

/* Leaves `numbers` if the matrix is absent or all 0, as drivers send one that they lack. */
static tsr_status read_optional(tsr_yaml *yaml, tsr_yaml_field field, tsr_yaml_numbers *numbers,
                                bool *is_given)
{
    tsr_yaml_numbers read = {0};
    if (field.node)
        YAML_TRY(tsr_yaml_read_exactly(yaml, field, numbers->count, &read));
    for (size_t i = 0; i < read.count; i++) {
        if (read.values[i] != 0) {
            *numbers = read;
            *is_given = true;
        }
    }
    return TSR_OK;
}

static tsr_status read_rectified(camera *found)
{
    const tsr_lens *lens = &found->lens;
    tsr_yaml_field projection, rotation;
    YAML_TRY(find(found, "projectionmatrix p", &projection));
    /* An R without a P is some other rotation. */
    YAML_TRY(
        find(found, projection.node ? "rectificationmatrix r" : "rectificationmatrix", &rotation));
    tsr_yaml_numbers p = {{lens->fx, 0, lens->cx, 0, 0, lens->fy, lens->cy, 0, 0, 0, 1, 0}, 12};
    tsr_yaml_numbers r = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, 9};
    bool is_given = false;
    YAML_TRY(read_optional(found->yaml, projection, &p, &is_given));
    if (is_given)
        YAML_TRY(check_form(found->yaml, projection, p.values, 4));
    YAML_TRY(read_optional(found->yaml, rotation, &r, &is_given));
    if (!is_given)
        return TSR_OK;
    tsr_pinhole *view = &found->details.rectified;
    *view = (tsr_pinhole){lens->width,       lens->height,      .fx = p.values[0],
                          .fy = p.values[5], .cx = p.values[2], .cy = p.values[6]};
    memcpy(view->rotation, r.values, sizeof view->rotation);
    found->details.tx = p.values[3];
    found->details.ty = p.values[7];
    if (tsr_pinhole_check(view, found->yaml->error) == TSR_OK)
        return TSR_OK;
    return tsr_error_prefix(found->yaml->error, TSR_ERROR_FORMAT,
                            "rectification_matrix and projection_matrix");
}

static tsr_status read_name(camera *found)
{
    tsr_yaml_field field;
    YAML_TRY(find(found, "cameraname", &field));
    const char *name = tsr_yaml_text(field.node);
    size_t length = strnlen(name, sizeof found->details.name - 1);
    while (((unsigned char)name[length] & 0xc0) == 0x80) /* the middle of a character */
        length--;
    memcpy(found->details.name, name, length);
    return TSR_OK;
}

static tsr_status read_camera(camera *found, int32_t index)
{
    tsr_yaml_field matrix, model;
    YAML_TRY(locate(found, index, &matrix));
    YAML_TRY(read_model(found, &model));
    YAML_TRY(read_matrix(found, matrix));
    YAML_TRY(read_distortion(found, model));
    YAML_TRY(read_size(found));
    if (tsr_lens_check(&found->lens, found->yaml->error) != TSR_OK)
        return TSR_ERROR_FORMAT;
    YAML_TRY(read_rectified(found));
    return read_name(found);
}

static tsr_status read_in_c_locale(camera *found, int32_t index)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return tsr_system_error(found->yaml->error, "read");
    const locale_t before = uselocale(plain);
    const tsr_status status = read_camera(found, index);
    uselocale(before);
    freelocale(plain);
    return status;
}

tsr_status tsr_lens_decode(const void *bytes, size_t size, const tsr_lens_load_params *params,
                           tsr_lens *lens, tsr_lens_details *details, tsr_error *error)
{
    tsr_lens_load_params settings = TSR_LENS_LOAD_DEFAULTS;
    YAML_TRY(tsr_read_params(error, params, &settings, sizeof settings));
    if (!bytes || !lens)
        return tsr_error_set(error, TSR_ERROR_INVALID, "%s is NULL", lens ? "bytes" : "lens");
    if (settings.camera < 0)
        return tsr_error_set(error, TSR_ERROR_INVALID, "camera is %d; it must be 0 or more",
                             settings.camera);
    if (size > TSR_MAX_LENS_FILE_BYTES)
        return tsr_error_set(error, TSR_ERROR_FORMAT,
                             "too long for a lens file, which has at most %d MB",
                             TSR_MAX_LENS_FILE_BYTES >> 20);
    if (size >= 5 && memcmp(bytes, "<?xml", 5) == 0)
        return tsr_error_set(error, TSR_ERROR_UNSUPPORTED,
                             "it is XML; OpenCV writes YAML if the file's name ends in .yml");
    tsr_yaml yaml = {.error = tsr_error_or_threads(error)};
    YAML_TRY(tsr_yaml_load(&yaml, bytes, size));
    camera found = {.yaml = &yaml};
    const tsr_status status = read_in_c_locale(&found, settings.camera);
    yaml_document_delete(&yaml.document);
    if (status == TSR_OK)
        *lens = found.lens;
    if (status == TSR_OK && details)
        *details = found.details;
    return status;
}

tsr_status tsr_lens_load(const char *path, const tsr_lens_load_params *params, tsr_lens *lens,
                         tsr_lens_details *details, tsr_error *error)
{
    if (!path)
        return tsr_error_set(error, TSR_ERROR_INVALID, "path is NULL");
    const size_t capacity = TSR_MAX_LENS_FILE_BYTES + 1; /* shows a file that is too long */
    void *bytes = malloc(capacity);
    size_t size = 0;
    tsr_status status = bytes ? tsr_read_file_start(path, bytes, capacity, &size, error)
                              : tsr_system_error(error, "read");
    if (status == TSR_OK)
        status = tsr_lens_decode(bytes, size, params, lens, details, error);
    free(bytes);
    return tsr_error_prefix(error, status, path);
}
