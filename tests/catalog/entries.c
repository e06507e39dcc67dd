/* What the catalogue says of each operation is what the library does. Its back ends are checked in
 * tests/opencl/every_operation.c. */
#include "board/catalog/call.h"
#include "tests/support/images.h"

#include <math.h>
#include <string.h>

static catalog_picture picture;

static int make_picture(void **state)
{
    (void)state;
    const tsr_context_params params = {sizeof params, .threads = 1};
    picture.rgb = image_create(12, 10, TSR_RGB);
    picture.gray = image_create(12, 10, TSR_GRAY8);
    image_fill_noise(&picture.rgb, &(random_state){1});
    image_fill_noise(&picture.gray, &(random_state){2});
    return tsr_context_create(&params, &picture.context);
}

static int free_picture(void **state)
{
    (void)state;
    image_destroy(&picture.rgb);
    image_destroy(&picture.gray);
    tsr_context_destroy(picture.context);
    return 0;
}

static void begin(catalog_call *call, catalog_row row)
{
    *call = (catalog_call){.context = picture.context, .picture = &picture};
    if (!catalog_begin(call, row))
        fail_msg("%s has an unknown setting in \"%s\"", row.entry->name, row.entry->settings);
}

static tsr_status finish(catalog_call *call)
{
    assert_int_equal(catalog_allocate(call), TSR_OK);
    tsr_status status = catalog_prepare(call);
    if (status == TSR_OK)
        status = catalog_run(call);
    catalog_end(call);
    return status;
}

static bool are_same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

static void every_case_runs_and_has_names_of_its_own(void **state)
{
    (void)state;
    for (catalog_row row = {0}; catalog_next(&row);) {
        catalog_call call;
        begin(&call, row);
        if (finish(&call) != TSR_OK)
            fail_msg("%s fails: %s", row.entry->name, tsr_last_error(picture.context));
        for (catalog_row later = row; catalog_next(&later);)
            if (are_same(later.entry->name, row.entry->name) ||
                are_same(later.entry->title, row.entry->title))
                fail_msg("%s shares a name with %s", row.entry->name, later.entry->name);
    }
}

static void every_operation_is_in_selftest_and_in_both_benchmarks(void **state)
{
    (void)state;
    for (const catalog_operation *const *each = catalog_operations; *each; each++) {
        bool has_title = false, is_measured = false;
        for (size_t i = 0; i < CATALOG_MOST_CASES && (*each)->cases[i].name; i++) {
            has_title |= (*each)->cases[i].title != NULL;
            is_measured |= !(*each)->cases[i].is_extra;
        }
        if (!has_title || !is_measured || !(*each)->summary)
            fail_msg("%s needs a summary, a case with a title and one that is no extra",
                     (*each)->name);
    }
}

/* A few operations take no context, and succeed. */
static void a_missing_context_is_named_as_the_cause(void **state)
{
    (void)state;
    for (const catalog_operation *const *each = catalog_operations; *each; each++) {
        catalog_call call;
        begin(&call, (catalog_row){*each, (*each)->cases});
        assert_int_equal(catalog_allocate(&call), TSR_OK);
        assert_int_equal(catalog_prepare(&call), TSR_OK);
        *tsr_thread_error() = (tsr_error){"an earlier failure"};
        call.context = NULL;
        const tsr_status status = catalog_run(&call);
        call.context = picture.context;
        catalog_end(&call);
        if (status != TSR_OK && !are_same(tsr_error_text(), "context is NULL"))
            fail_msg("%s blames \"%s\"", (*each)->name, tsr_error_text());
    }
}

static void wrong_settings_are_refused(void **state)
{
    (void)state;
    static const char *const wrong[] = {"gradient",      "gradient=",   "gradient=3.5",
                                        "gradient=1e10", "gradient=3x", "border=mirror",
                                        "source=grey",   "colour=1",    "corners=none"};
    catalog_row row = {0};
    while (catalog_next(&row) && !are_same(row.operation->name, "corners"))
        continue;
    catalog_call call;
    begin(&call, row);
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(catalog_set(&call, wrong[i]));
    assert_true(catalog_set(&call, "gradient=5 k=0.5 border=constant mask=gray8 corners=7"));
    const tsr_corners_params *params = call.params[0];
    assert_true(params->gradient == 5 && params->k == 0.5f &&
                params->border == TSR_BORDER_CONSTANT);
    assert_true(call.images[1] && call.lists[0].capacity == 7);
}

/* A field of one of an operation's structs. */
typedef struct place {
    const catalog_operation *operation;
    size_t group;
    const catalog_field *field;
} place;

/* Whether the library refuses the value by the field's name, while `other` is `other_value`. */
static bool is_blamed(place at, const catalog_case *entry, double value, const catalog_field *other,
                      double other_value)
{
    catalog_call call;
    begin(&call, (catalog_row){at.operation, entry});
    if (other)
        catalog_write(other, call.params[at.group], other_value);
    catalog_write(at.field, call.params[at.group], value);
    return finish(&call) == TSR_ERROR_INVALID &&
           strstr(tsr_last_error(picture.context), at.field->name);
}

/* A limit may be reached only with another field at an end of its own range. The library names
 * only the first fault, so that end must not be one itself. */
static bool is_taken(place at, const catalog_case *entry, double value)
{
    if (!is_blamed(at, entry, value, NULL, 0))
        return true;
    for (const catalog_field *other = at.operation->params[at.group]->fields; other->name;
         other++) {
        const place there = {at.operation, at.group, other};
        const double ends[] = {other->least, other->most};
        for (size_t i = 0; i < 2 && other != at.field; i++)
            if (!is_blamed(at, entry, value, other, ends[i]) &&
                !is_blamed(there, entry, ends[i], at.field, value))
                return true;
    }
    return false;
}

/* Or only with some formats. */
static void require_taken(place at, double value)
{
    for (size_t i = 0; i < CATALOG_MOST_CASES && at.operation->cases[i].name; i++)
        if (is_taken(at, &at.operation->cases[i], value))
            return;
    fail_msg("%s refuses %g for %s", at.operation->name, value, at.field->name);
}

/* Some cases may not read the field. */
static void require_refused(place at, double value)
{
    const bool is_whole = at.field->type == CATALOG_INT || at.field->type == CATALOG_ODD;
    if ((is_whole && value > INT32_MAX) || (at.field->has_special && value == at.field->special))
        return;
    for (size_t i = 0; i < CATALOG_MOST_CASES && at.operation->cases[i].name; i++)
        if (is_blamed(at, &at.operation->cases[i], value, NULL, 0))
            return;
    fail_msg("%s takes %g for %s", at.operation->name, value, at.field->name);
}

static double step_beyond(const catalog_field *field, double limit)
{
    if (field->type == CATALOG_INT || field->type == CATALOG_ODD)
        return field->type == CATALOG_ODD ? 2 : 1;
    if (fabs(limit) == CATALOG_NO_LIMIT)
        return HUGE_VAL;
    /* The check of an angle allows for rounding, which counts for more at a tiny limit. */
    return limit == 0 ? 1e-3 : fabs(limit) / (fabs(limit) < 1e-3 ? 10 : 100);
}

static void check_field(place at)
{
    const catalog_field *field = at.field;
    assert_non_null(field->help);
    for (size_t i = 0; field->choices && (double)i <= field->most; i++)
        assert_non_null(field->choices[i]);
    require_taken(at, field->least);
    require_taken(at, field->most);
    if (field->has_special)
        require_taken(at, field->special);
    require_refused(at, field->least - step_beyond(field, field->least));
    require_refused(at, field->most + step_beyond(field, field->most));
    if (field->type == CATALOG_ODD)
        require_refused(at, field->least + 1);
    if (field->type == CATALOG_INT)
        require_taken(at, field->least + 1);
}

static void ranges_are_those_that_the_library_checks(void **state)
{
    (void)state;
    for (const catalog_operation *const *each = catalog_operations; *each; each++) {
        for (size_t i = 0; i < CATALOG_MOST_PARAMS && (*each)->params[i]; i++) {
            const catalog_params *params = (*each)->params[i];
            assert_true(params->size <= sizeof((catalog_call *)NULL)->storage[0]);
            for (const catalog_field *field = params->fields; field->name; field++)
                if (!params->is_setup)
                    check_field((place){*each, i, field});
        }
    }
}

static bool is_listed(const catalog_image *image, tsr_format format)
{
    for (size_t i = 0; i < CATALOG_MOST_FORMATS; i++)
        if (image->formats[i] == format)
            return true;
    return false;
}

static void check_format(const catalog_operation *operation, size_t index, tsr_format format)
{
    catalog_call call;
    begin(&call, (catalog_row){operation, operation->cases});
    for (size_t i = 0; i < CATALOG_MOST_IMAGES && operation->images[i].name; i++)
        call.images[i] = &call.slots[i].view;
    call.slots[index].view.format = format;
    const tsr_status status = finish(&call);
    /* The entry's `shape` may have chosen another. */
    format = call.slots[index].view.format;
    if (status != (is_listed(&operation->images[index], format) ? TSR_OK : TSR_ERROR_INVALID))
        fail_msg("%s with %s as %s: %s", operation->name, tsr_format_name(format),
                 operation->images[index].name,
                 status == TSR_OK ? "taken" : tsr_last_error(picture.context));
}

static void formats_are_those_that_the_library_takes(void **state)
{
    (void)state;
    for (const catalog_operation *const *each = catalog_operations; *each; each++)
        for (size_t i = 0; i < CATALOG_MOST_IMAGES && (*each)->images[i].name; i++)
            for (tsr_format format = TSR_GRAY8; tsr_format_planes(format) > 0; format++)
                if ((*each)->images[i].formats[0])
                    check_format(*each, i, format);
}

static void the_library_knows_each_operation_and_its_defaults_by_name(void **state)
{
    (void)state;
    max_align_t given[16];
    for (const catalog_operation *const *each = catalog_operations; *each; each++) {
        const catalog_params *params = (*each)->params[0];
        if (!tsr_context_supports(picture.context, (*each)->name))
            fail_msg("%s has no line in core/backend/operations.h", (*each)->name);
        if (!params || params->is_setup) {
            assert_int_equal(tsr_default_params((*each)->name, given, 4), TSR_ERROR_INVALID);
            continue;
        }
        assert_int_equal(tsr_default_params((*each)->name, given, params->size), TSR_OK);
        assert_memory_equal(given, params->defaults, params->size);
    }
    assert_false(tsr_context_supports(picture.context, "sobol"));
    assert_int_equal(tsr_default_params("sobol", given, 4), TSR_ERROR_UNSUPPORTED);
    assert_int_equal(tsr_default_params("sobel", given, sizeof given), TSR_ERROR_UNSUPPORTED);
    uint32_t older[3] = {0, 0, 77};
    assert_int_equal(tsr_default_params("sobel", older, 8), TSR_OK);
    assert_memory_equal(older, ((uint32_t[]){8, 3, 77}), sizeof older);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_knows_each_operation_and_its_defaults_by_name),
        cmocka_unit_test(every_case_runs_and_has_names_of_its_own),
        cmocka_unit_test(every_operation_is_in_selftest_and_in_both_benchmarks),
        cmocka_unit_test(a_missing_context_is_named_as_the_cause),
        cmocka_unit_test(wrong_settings_are_refused),
        cmocka_unit_test(ranges_are_those_that_the_library_checks),
        cmocka_unit_test(formats_are_those_that_the_library_takes),
    };
    return cmocka_run_group_tests(tests, make_picture, free_picture);
}
