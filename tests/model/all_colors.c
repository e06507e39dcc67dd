/* The classifier on each of the 2^24 colours, a plane of one red at a time. */
#include "core/backend/jobs/classify.h"
#include "tests/support/models.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEVELS = 256
};

static uint8_t colors[LEVELS][LEVELS][3];

static void fill_plane(int32_t red)
{
    for (int32_t green = 0; green < LEVELS; green++)
        for (int32_t blue = 0; blue < LEVELS; blue++)
            memcpy(colors[green][blue], (uint8_t[]){(uint8_t)red, (uint8_t)green, (uint8_t)blue},
                   3);
}

static void classify_plane(tsr_context *context, const tsr_model *model, void *labels)
{
    const tsr_image source = tsr_image_wrap(colors, LEVELS, LEVELS, 0, TSR_RGB);
    const tsr_image destination = tsr_image_wrap(labels, LEVELS, LEVELS, 0, TSR_GRAY8);
    assert_ok(context, tsr_classify(context, &source, model, NULL, &destination));
}

/* Along a line of blues, a class's cost is lowest + bend * (blue - vertex)^2. */
typedef struct parabola {
    double lowest, bend, vertex;
} parabola;

static parabola along_blue(const naive_class *class, int32_t red, int32_t green)
{
    const double *row = class->inverse[2];
    const double pull = row[0] * (red - class->mean[0]) + row[1] * (green - class->mean[1]);
    const double vertex[3] = {red, green, class->mean[2] - pull / row[2]};
    return (parabola){naive_squared_distance(class, vertex) + class->log_determinant, row[2],
                      vertex[2]};
}

static double cost_at(parabola line, double blue)
{
    return line.lowest + line.bend * (blue - line.vertex) * (blue - line.vertex);
}

static void check_line(const naive_class *classes, int32_t red, int32_t green,
                       const uint8_t *labels)
{
    parabola lines[TSR_MAX_CLASSES];
    for (int32_t i = 0; i < TSR_MAX_CLASSES; i++)
        lines[i] = along_blue(&classes[i], red, green);
    double chosen[LEVELS], least[LEVELS];
    double highest = -HUGE_VAL;
    for (int32_t blue = 0; blue < LEVELS; blue++) {
        if (labels[blue] >= TSR_MAX_CLASSES)
            fail_msg("(%d, %d, %d) has the label %d", red, green, blue, labels[blue]);
        least[blue] = chosen[blue] = cost_at(lines[labels[blue]], blue);
        highest = chosen[blue] > highest ? chosen[blue] : highest;
    }
    for (int32_t i = 0; i < TSR_MAX_CLASSES; i++) {
        for (int32_t blue = 0; lines[i].lowest < highest && blue < LEVELS; blue++) {
            const double cost = cost_at(lines[i], blue);
            least[blue] = cost < least[blue] ? cost : least[blue];
        }
    }
    for (int32_t blue = 0; blue < LEVELS; blue++)
        if (!is_as_good_as(chosen[blue], least[blue]))
            fail_msg("(%d, %d, %d) has class %d with a cost of %.9g, but the least is %.9g", red,
                     green, blue, labels[blue], chosen[blue], least[blue]);
}

static void check_against_formula(tsr_context *context, model_kind kind)
{
    random_state random = {kind};
    tsr_model *model = model_random(context, kind, TSR_MAX_CLASSES, &random);
    naive_class classes[TSR_MAX_CLASSES];
    for (int32_t i = 0; i < TSR_MAX_CLASSES; i++)
        classes[i] = naive_class_of(tsr_model_class(model, i));
    static uint8_t labels[LEVELS][LEVELS];
    for (int32_t red = 0; red < LEVELS; red++) {
        fill_plane(red);
        classify_plane(context, model, labels);
        for (int32_t green = 0; green < LEVELS; green++)
            check_line(classes, red, green, labels[green]);
    }
    tsr_model_destroy(model);
}

static void agrees_with_the_formula_in_double(void **state)
{
    for (model_kind kind = MODEL_SHADED; kind < MODEL_KINDS; kind++)
        check_against_formula(*state, kind);
}

/* The scalar path takes only each pixel's own candidates, where vectors add their neighbours'. */
static void ruling_classes_out_changes_no_label(void **state)
{
    tsr_context_params scalar = TSR_CONTEXT_DEFAULTS;
    scalar.backend = TSR_BACKEND_SCALAR;
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(&scalar, &context), TSR_OK);
    random_state random = {7};
    tsr_model *model = model_random(context, MODEL_MIXED, TSR_MAX_CLASSES, &random);
    static tsr_model unpruned;
    unpruned = *model;
    memset(unpruned.classifier.candidates, 0xFF, sizeof unpruned.classifier.candidates);
    static uint8_t labels[2][LEVELS][LEVELS];
    for (int32_t red = 0; red < LEVELS; red++) {
        fill_plane(red);
        classify_plane(context, model, labels[0]);
        classify_plane(*state, &unpruned, labels[1]);
        assert_memory_equal(labels[0], labels[1], sizeof labels[0]);
    }
    tsr_model_destroy(model);
    tsr_context_destroy(context);
}

static int create_context(void **state)
{
    return tsr_context_create(NULL, (tsr_context **)state);
}

static int destroy_context(void **state)
{
    tsr_context_destroy(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_formula_in_double),
        cmocka_unit_test(ruling_classes_out_changes_no_label),
    };
    return cmocka_run_group_tests(tests, create_context, destroy_context) ? EXIT_FAILURE
                                                                          : EXIT_SUCCESS;
}
