/* train and classify. */
#include "tests/cli/support/shell.h"

#include <string.h>

/* Four times white, greys 10 to 40, then grey 25 and a red that is like neither. */
static uint8_t pixels[2][5][4] = {
    {{255, 255, 255, 9},
     {255, 255, 255, 9},
     {255, 255, 255, 9},
     {255, 255, 255, 9},
     {25, 25, 25, 9}},
    {{10, 10, 10, 9}, {20, 20, 20, 9}, {30, 30, 30, 9}, {40, 40, 40, 9}, {60, 0, 0, 9}}};
static const uint8_t classes[10] = {0, 0, 0, 0, 1, 1, 1, 1, 1, 1};

#define SAMPLES "2 4 0 0 1 0 2 0 3 0 4 0 1 1 1 2 1 3 1"

static void save_view(const char *path, void *bytes, tsr_format format)
{
    const tsr_image image = tsr_image_wrap(bytes, 5, 2, 0, format);
    assert_int_equal(tsr_image_save(path, &image, NULL), TSR_OK);
}

static void make_files(void)
{
    save_view("in.data", pixels, TSR_RGBA);
    run_ok("echo " SAMPLES " >s.txt; tarsier train in.data --samples s.txt -o m.model");
}

static void assert_classes_in_alpha(const char *path)
{
    uint8_t expected[10][4];
    memcpy(expected, pixels, sizeof expected);
    for (size_t i = 0; i < 10; i++)
        expected[i][3] = classes[i];
    tsr_image result = load_picture(path);
    assert_true(result.width == 5 && result.height == 2 && result.format == TSR_RGBA);
    assert_memory_equal(result.planes[0].data, expected, sizeof expected);
    tsr_image_free(&result);
}

static void a_job_puts_classes_in_alpha_and_keeps_the_colors(void **state)
{
    (void)state;
    make_files();
    run_ok("printf 'in.data\\na.data\\n" SAMPLES "\\n' | tarsier classify --job -");
    assert_classes_in_alpha("a.data");
    run_ok("echo in.data b.data " SAMPLES " | tarsier classify --job -");
    assert_classes_in_alpha("b.data");
    run_ok("echo 'in.data,e.data, " SAMPLES "' | tarsier classify --job -");
    assert_classes_in_alpha("e.data");
    run_ok("cp in.data 'my in.DATA'; printf '# job\\r\\n\\r\\nmy in.DATA \\r\\n\"c "
           "d.data\"\\r\\n" SAMPLES "' >job; tarsier classify --job job");
    assert_classes_in_alpha("c d.data");
    run_ok("echo in.data in.data " SAMPLES " | tarsier classify --job -");
    assert_classes_in_alpha("in.data");

    assert_line_fails("echo in.data | tarsier classify --job -", 1, "the path of the output");
    assert_line_fails("printf 'in.data\\r\\na.data\\r\\n1 1 5 0' | tarsier classify --job -", 1,
                      "standard input, line 3: sample 0 of class 0 is at (5, 0)");
    assert_line_fails("printf 'in.data\\n#REF!\\n1 1 0 0' | tarsier classify --job -", 1,
                      "line 2: a spreadsheet's error");
    assert_classes_in_alpha("a.data");
    assert_line_fails("tarsier classify in.data --job job", 2, "its own input");
    assert_line_fails("tarsier classify --job job -o x.png", 2, "--job");
}

static void a_saved_model_gives_counts_and_labels(void **state)
{
    (void)state;
    make_files();
    run_json("tarsier train in.data --samples s.txt --json");
    assert_json("/0/classes/1/samples", "4");
    assert_json("/0/classes/1/mean", "[25,25,25]");
    assert_json("/0/regularized", "[0,1]");
    assert_contains(run_ok("tarsier train in.data --samples s.txt"), "regularised");

    run_json("tarsier classify in.data --model m.model --json -o l.npy");
    assert_json("/0/counts", "[4,6]");
    tsr_image labels = load_picture("l.npy");
    assert_memory_equal(labels.planes[0].data, classes, sizeof classes);
    tsr_image_free(&labels);

    run_json("tarsier classify in.data --samples s.txt --reject 3 --roi 3,0,2,2 --json -o c.png");
    assert_json("/0/counts", "[1,2]");
    assert_json("/0/unknown", "1");
    tsr_image colored = load_picture("c.png");
    const uint8_t *rgb = colored.planes[0].data;
    assert_memory_not_equal(rgb, rgb + 3, 3);
    assert_memory_equal(rgb + 3, rgb + 6, 3);
    assert_memory_equal(rgb + 9, "\0\0", 3);
    tsr_image_free(&colored);
}

static void samples_as_typed_and_labels_give_the_same_model(void **state)
{
    (void)state;
    make_files();
    run_ok("printf '\\357\\273\\2772\\r\\n\\r\\n4 # white\\r\\n0,0, 1,0\\r\\n(2, 0)\\t3;0\\r\\n"
           "4\\r\\n0 1 1 1 2 1 3.0 1,' | tarsier train in.data --samples - -o typed.model;"
           "cmp m.model typed.model");
    /* Every pixel of a 1080p frame as a sample takes this much text. */
    run_ok("{ head -c 18000000 /dev/zero | tr '\\0' ' '; cat s.txt; } |"
           "tarsier train in.data --samples - -o long.model && cmp m.model long.model");
    uint8_t given[10] = {0, 0, 0, 0, 255, 1, 1, 1, 1, 255};
    save_view("l.pgm", given, TSR_GRAY8);
    save_view("l.ppm", given, TSR_GRAY8);
    run_ok("for l in l.pgm l.ppm; do tarsier train in.data --labels $l -o l.model &&"
           " cmp m.model l.model || exit 1; done");
    /* The maximum of a label file is often its last class, which must not be taken for white. */
    run_ok("echo P2 5 2 255 0 0 0 0 0 1 1 1 1 1 >wide.pgm; sed s/255/1/ wide.pgm >tight.pgm;"
           "for l in wide tight; do tarsier train in.data --labels $l.pgm -o $l.model; done;"
           "cmp wide.model tight.model");
    given[4] = 40;
    save_view("l.pgm", given, TSR_GRAY8);
    assert_line_fails("tarsier train in.data --labels l.pgm", 1, "class 40 at (4, 0)");
    assert_line_fails("tarsier train scene --labels l.pgm", 1, "l.pgm: labels has the size 5x2");
}

static void wrong_samples_are_named_by_line_and_keep_the_older_model(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"33", "line 1: there are 33 classes"},
        {"2\\n1 0 0\\n0", "line 3: class 1 has 0 points"},
        {"2\\n1 0 0\\n2\\n0 0\\n0 -1",
         "line 5: sample 1 of class 1 is at (0, -1), outside the 5x2"},
        {"1\\n2000000000 0 0\\n1", "line 3: the text ends where y of sample 1 of class 0"},
        {"1\\n1 0 0\\n1 1", "line 3: 1 follows the last point"},
        {"1\\n1 0.5 0", "line 2: x of sample 0 of class 0 is 0.5"},
    };
    make_files();
    run_ok("cp m.model older.model");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_ok("printf '%s' >bad.txt", cases[i][0]);
        assert_line_fails("tarsier train in.data --samples bad.txt -o m.model", 1, cases[i][1]);
    }
    run_ok("cmp m.model older.model");
}

static void wrong_models_and_options_are_refused(void **state)
{
    (void)state;
    make_files();
    assert_line_fails("tarsier classify in.data --model s.txt", 1, "s.txt: not a model");
    assert_line_fails("tarsier classify in.data --model none", 1, "none: cannot read");
    assert_line_fails("head -c 99 m.model >cut; tarsier classify in.data --model cut", 1,
                      "cut: the model is cut short");
    assert_line_fails("tarsier classify in.data --model m.model --samples s.txt", 2, "--samples");
    assert_line_fails("tarsier classify in.data --reject -1", 2, "--reject");
    assert_line_fails("tarsier train in.data --samples s.txt --classes 2", 2, "--classes");
    assert_line_fails("tarsier train in.data in.data", 2, "one input");
}

static void without_samples_the_main_colors_are_the_classes(void **state)
{
    (void)state;
    make_files();
    run_json("tarsier classify in.data --classes 2 --json");
    assert_json("/0/counts", "[6,4]");
    save_picture("flat.pgm", image_flat(3, 3, TSR_GRAY8, 7));
    run_json("tarsier classify flat.pgm --json");
    assert_json("/0/counts", "[9]");
    run_ok("tarsier classify scene --size 64x48 --frames 2 -o v.y4m");
    assert_int_equal(run_json("tarsier classify v.y4m --roi 1,1,2,3 --classes 1 --json"), 2);
    assert_json("/1/counts", "[6]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_puts_classes_in_alpha_and_keeps_the_colors),
        cmocka_unit_test(a_saved_model_gives_counts_and_labels),
        cmocka_unit_test(samples_as_typed_and_labels_give_the_same_model),
        cmocka_unit_test(wrong_samples_are_named_by_line_and_keep_the_older_model),
        cmocka_unit_test(wrong_models_and_options_are_refused),
        cmocka_unit_test(without_samples_the_main_colors_are_the_classes),
    };
    return run_in_scratch_folder(tests);
}
