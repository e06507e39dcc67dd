/* Writing a lens as ROS's camera_info. */
#include "platform/io/yaml_fields.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <tarsier/io.h>
#include <tarsier/lens_file.h>

enum {
    MOST_NAME_BYTES = 2048 /* with every byte escaped */
};

/* The name as one quoted line, whatever it holds. False if it is no UTF-8, or memory is short. */
static bool quote(const char *name, size_t length, char quoted[MOST_NAME_BYTES])
{
    yaml_char_t copy[sizeof((tsr_lens_details *)NULL)->name];
    yaml_emitter_t emitter;
    yaml_document_t document;
    size_t size = 0;
    if (!yaml_emitter_initialize(&emitter))
        return false;
    yaml_emitter_set_output_string(&emitter, (unsigned char *)quoted, MOST_NAME_BYTES - 1, &size);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    bool is_done = yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1);
    if (is_done) {
        is_done = yaml_document_add_scalar(&document, NULL, memcpy(copy, name, length), (int)length,
                                           YAML_DOUBLE_QUOTED_SCALAR_STYLE) != 0;
        is_done &= yaml_emitter_dump(&emitter, &document) != 0; /* which deletes the document */
    }
    yaml_emitter_delete(&emitter);
    quoted[size] = '\0';
    quoted[strcspn(quoted, "\n")] = '\0';
    return is_done;
}

/* The fewest digits that read back exactly. PyYAML takes a number as a float only with a point. */
static void print_number(FILE *file, double value)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    const int mantissa = (int)strcspn(text, "e");
    (void)fprintf(file, "%.*s%s%s", mantissa, text, strchr(text, '.') ? "" : ".0", text + mantissa);
}

static void print_matrix(FILE *file, const char *key, int rows, int columns, const double *values)
{
    (void)fprintf(file, "%s:\n  rows: %d\n  cols: %d\n  data: [", key, rows, columns);
    for (int i = 0; i < rows * columns; i++) {
        print_number(file, values[i]);
        (void)fputs(i + 1 < rows * columns ? ", " : "]\n", file);
    }
}

static void print_lens(FILE *file, const tsr_lens *lens, const char *quoted_name,
                       const tsr_lens_details *details)
{
    const double *k = lens->distortion;
    const int count = lens->model == TSR_LENS_FISHEYE       ? 4
                      : k[5] == 0 && k[6] == 0 && k[7] == 0 ? 5
                                                            : 8;
    const char *model = count == 4   ? "equidistant"
                        : count == 5 ? "plumb_bob"
                                     : "rational_polynomial";
    const tsr_pinhole *view = &details->rectified;
    (void)fprintf(file, "image_width: %d\nimage_height: %d\ncamera_name: %s\n", lens->width,
                  lens->height, quoted_name);
    print_matrix(file, "camera_matrix", 3, 3,
                 (const double[]){lens->fx, lens->skew, lens->cx, 0, lens->fy, lens->cy, 0, 0, 1});
    (void)fprintf(file, "distortion_model: %s\n", model);
    print_matrix(file, "distortion_coefficients", 1, count, k);
    print_matrix(file, "rectification_matrix", 3, 3, view->rotation);
    print_matrix(file, "projection_matrix", 3, 4,
                 (const double[]){view->fx, 0, view->cx, details->tx, 0, view->fy, view->cy,
                                  details->ty, 0, 0, 1, 0});
}

static tsr_status complete(const tsr_lens *lens, tsr_lens_details *details, tsr_error *error)
{
    YAML_TRY(tsr_lens_check(lens, error));
    if (lens->width == 0)
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "the lens has no size; tsr_lens_scale() gives it one");
    if (!details->name[0])
        memcpy(details->name, "camera", sizeof "camera");
    tsr_pinhole *view = &details->rectified;
    if (view->fx == 0)
        *view = (tsr_pinhole){
            0, 0, lens->fx, lens->fy, lens->cx, lens->cy, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    if (view->width != 0 && (view->width != lens->width || view->height != lens->height))
        return tsr_error_set(error, TSR_ERROR_INVALID,
                             "the rectified view is for %dx%d, but the lens for %dx%d", view->width,
                             view->height, lens->width, lens->height);
    if (!isfinite(details->tx) || !isfinite(details->ty))
        return tsr_error_set(error, TSR_ERROR_INVALID, "tx and ty must be finite");
    return tsr_pinhole_check(view, error);
}

tsr_status tsr_lens_save(const char *path, const tsr_lens *lens, const tsr_lens_details *details,
                         tsr_error *error)
{
    tsr_lens_details all = details ? *details : (tsr_lens_details){0};
    YAML_TRY(complete(lens, &all, error));
    char name[MOST_NAME_BYTES];
    errno = 0;
    if (!quote(all.name, strnlen(all.name, sizeof all.name - 1), name))
        return errno == ENOMEM
                   ? tsr_system_error(error, "write")
                   : tsr_error_set(error, TSR_ERROR_INVALID, "the camera's name is not UTF-8");
    const locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return tsr_system_error(error, "write");
    tsr_output *output = NULL;
    tsr_status status = tsr_output_open(path, &output, error);
    if (status == TSR_OK) {
        const locale_t before = uselocale(plain);
        print_lens(tsr_output_stream(output), lens, name, &all);
        uselocale(before);
        status = tsr_output_commit(output, error);
    }
    freelocale(plain);
    return status;
}
