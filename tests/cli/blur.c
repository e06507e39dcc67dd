#include "tests/cli/support/shell.h"

#include <string.h>

/* Blurs a dot of 90 in the middle of 3x3. */
static void assert_dot_becomes(const char *options, const uint8_t expected[9])
{
    write_literal("dot.pgm", "P2 3 3 255 0 0 0 0 90 0 0 0 0");
    run_ok("tarsier blur dot.pgm --border constant -o out.pgm %s", options);
    tsr_image image = load_picture("out.pgm");
    assert_memory_equal(image.planes[0].data, expected, 9);
    tsr_image_free(&image);
}

static void each_filter_gives_its_weights(void **state)
{
    (void)state;
    assert_dot_becomes("--box 3", (const uint8_t[]){10, 10, 10, 10, 10, 10, 10, 10, 10});
    assert_dot_becomes("--box 3x1", (const uint8_t[]){0, 0, 0, 30, 30, 30, 0, 0, 0});
    assert_dot_becomes("--gaussian 3", (const uint8_t[]){6, 11, 6, 11, 23, 11, 6, 11, 6});
    assert_dot_becomes("", (const uint8_t[]){6, 8, 6, 8, 13, 8, 6, 8, 6});
    assert_dot_becomes("--sigma 0.1", (const uint8_t[]){0, 0, 0, 0, 90, 0, 0, 0, 0});
    write_literal("k", "1\n0\n2\n");
    assert_dot_becomes("--kernel - --normalize <k", (const uint8_t[]){0, 60, 0, 0, 0, 0, 0, 30, 0});
}

static void the_median_removes_specks_and_keeps_edges(void **state)
{
    (void)state;
    assert_dot_becomes("--median 3", (const uint8_t[9]){0});
    assert_dot_becomes("--median 3 --border-value 99",
                       (const uint8_t[]){99, 0, 99, 0, 0, 0, 99, 0, 99});
    write_literal("edge.pgm", "P2 7 1 65535 300 301 65535 302 900 901 902");
    run_ok("tarsier blur edge.pgm --median 5 -o out.png");
    tsr_image image = load_picture("out.png");
    static const uint16_t expected[] = {300, 301, 302, 900, 901, 901, 902};
    assert_memory_equal(image.planes[0].data, expected, sizeof expected);
    tsr_image_free(&image);
    assert_line_fails("tarsier blur scene --median 7", 2, "--median is '7'");
    assert_line_fails("tarsier blur scene --median 3 --box 3", 2, "cannot be used together");
}

static void colour_and_alpha_come_through(void **state)
{
    (void)state;
    write_literal("a.data", "\2\0\0\0\1\0\0\0\3\6\11\1\6\11\14\2");
    run_ok("tarsier blur a.data --box 3x1 --border replicate --keep-alpha -o b.data");
    tsr_image image = load_picture("b.data");
    assert_memory_equal(image.planes[0].data, "\4\7\12\1\5\10\13\2", 8);
    tsr_image_free(&image);
    run_json("tarsier blur scene --size 64x48 --frames 2 -o - | tarsier blur - --roi 1,1,9,7 -o - |"
             "tarsier blur - --json");
    assert_json("/1/width", "9");
}

static void a_kernel_reads_the_same_however_it_is_typed(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "0 0.5 1\n0 -1 2\n0.1 0 0\n",
        "\xef\xbb\xbf# title\r\n\r\n0,0.5,1,\r\n0, -1, +2 // note\r\n\r\n.1,0,0",
        "0\t1/2\t1\r0\t-1\t2.\r1e-1\t0\t0\r",
        "\"0\";\"0.5\";\"1\"\n;;\n0;\u22121;2\n0.1\u00a00 0\n",
        ",,,\n,0,0.5,1 # a, b\n,0,-1,2\n,0.1,0,0",
        "[[0, 0.5, 1],\n [0, -1, 2],\n [0.1, 0, 0]]",
        "[[0, 0.5, 1], [0, -1, 2], [0.1, 0, 0]]",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_file("k", texts[i], strlen(texts[i]));
        assert_dot_becomes("--kernel k", (const uint8_t[]){0, 0, 9, 180, 0, 0, 90, 45, 0});
    }
}

static void a_wrong_kernel_is_refused_by_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"# nothing\n", "k holds no weights"},
        {"1 2 1\r\n\r\n2 4\r\n1 2 1", "k, line 3: this row has 2 weights, but the first has 3"},
        {"1 2 1\n2 four 2", "line 2: 'four' is not a number"},
        {"1 nan 1", "line 1: 'nan'"},
        {"1,2,1\n#DIV/0!,4,2", "line 2: '#DIV/0!'"},
        {"1,2,1\n#SPILL!\n", "line 2: '#SPILL!'"},
        {"1 (2) 1", "could be negative"},
        {"1/0", "line 1: '1/0'"},
        {"1e60", "line 1: the weight 1e+60 is too large"},
        {"1e6 1 1", "k: weights are too large"},
        {"0,5 1 0,5", "line 1: the row mixes separators"},
        {"1 2 1; 2 4 2; 1 2 1", "line 1: the row mixes separators"},
        {"1,,\n,1,\n,,1", "line 2: a cell is empty"},
        {";;1\n;1;\n1;;", "line 2: a cell is empty"},
        {"1,,2,3\n1,2,,3", "line 1: a cell is empty"},
        {"\"1\", \"\", \"2\"", "line 1: a cell is empty"},
        {"0,25\n0,5\n0,25", "decimal sign"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("k", cases[i][0], strlen(cases[i][0]));
        assert_line_fails("tarsier blur scene --kernel k", 1, cases[i][1]);
    }
    assert_line_fails("seq 32 | tarsier blur scene --kernel -", 1, "line 32: a kernel has at most");
    assert_line_fails("seq -s ' ' 32 | tarsier blur scene --kernel -", 1, "at most 31 weights");
    assert_line_fails("echo 1 0 -1 | tarsier blur scene --kernel - --normalize", 1, "add up to 0");
    write_literal("k", "\xff\xfe"
                       "1\0");
    assert_line_fails("tarsier blur scene --kernel k", 1, "save it as UTF-8");
    assert_line_fails("tarsier blur scene --kernel none", 1, "none: cannot read");
    assert_line_fails("tarsier blur scene --box 3 --gaussian 3", 2, "cannot be used together");
    assert_line_fails("tarsier blur scene --box 4", 2, "--box is '4'");
    assert_line_fails("tarsier blur scene --box 3x257", 2, "odd sides up to 255");
    assert_line_fails("tarsier blur scene --gaussian 4", 2, "--gaussian is 4; it must be odd");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_filter_gives_its_weights),
        cmocka_unit_test(the_median_removes_specks_and_keeps_edges),
        cmocka_unit_test(colour_and_alpha_come_through),
        cmocka_unit_test(a_kernel_reads_the_same_however_it_is_typed),
        cmocka_unit_test(a_wrong_kernel_is_refused_by_line),
    };
    return run_in_scratch_folder(tests);
}
