/* Cut and lying files, full disks and odd names. */
#include "tests/cli/support/shell.h"

#include <stdlib.h>
#include <string.h>

/* The system enforces both limits, and counts the processor's time, so a busy machine changes
 * nothing. A sanitizer would spend both on itself. */
#ifdef SANITIZED
#define LIMITS ""
#else
#define LIMITS "ulimit -t 1; ulimit -v 1000000; "
#endif

static void assert_refused_within_limits(const char *making, const char *cause)
{
    run_ok("rm -f bad.*; %s", making);
    assert_line_fails(LIMITS "tarsier minmax bad.* --threads 1", 1, cause);
}

/* These lack only their last byte. The file system keeps no zeros, so they cost nothing. */
static void the_largest_pictures_are_refused_at_once_when_cut(void **state)
{
    (void)state;
    static const char *const makings[] = {
        "echo P4 16383 16384 >bad.pbm; truncate -s +33554431 bad.pbm",
        "echo P2 8192 8192 9 >bad.pgm; truncate -s +134217726 bad.pgm",
        "echo P5 16384 16384 4095 >bad.pgm; truncate -s +536870911 bad.pgm",
        "echo P6 16384 16384 99 >bad.ppm; truncate -s +805306367 bad.ppm",
        "printf '\\0@\\0\\0\\0@\\0\\0' >bad.data; truncate -s +1073741823 bad.data",
        ("printf '\\223NUMPY\\1\\0\\72\\0%s' \"{'descr':'|u1','fortran_order':True,"
         "'shape':(16384,16384)}\" >bad.npy; truncate -s +268435455 bad.npy"),
        ("printf 'YUV4MPEG2 W16384 H16384 C444alpha\\nFRAME\\n' >bad.y4m;"
         "truncate -s +1073741823 bad.y4m")};
    for (size_t i = 0; i < COUNT_OF(makings); i++)
        assert_refused_within_limits(makings[i], "cut short");
}

/* Saves a small picture with other bytes at the first `mark`. */
static void save_forged(const char *path, const char *mark, const char *forgery, size_t bytes)
{
    save_picture(path, four_dots());
    size_t count = 0;
    char *content = read_file(path, &count);
    char *place = memmem(content, count, mark, strlen(mark));
    assert_non_null(place);
    memcpy(place, forgery, bytes);
    write_file(path, content, count);
    free(content);
}

/* Each claims 16000x16000 pixels. Padding makes the file large enough to hold them. */
static void compressed_files_that_lie_are_refused_at_once(void **state)
{
    (void)state;
    save_forged("lie.png", "IHDR", "IHDR\0\0\x3e\x80\0\0\x3e\x80\x08\0\0\0\0\x64\x15\x80\x02", 21);
    save_forged("lie.jpg", "\xff\xc0", "\xff\xc0\0\x0b\x08\x3e\x80\x3e\x80", 9);
    save_forged("arithmetic.jpg", "\xff\xc0", "\xff\xc9\0\x0b\x08\x3e\x80\x3e\x80", 9);
    static const char *const cases[][2] = {
        {"cp lie.png bad.png", "promises 16000x16000"},
        {"cp lie.jpg bad.jpg", "promises 16000x16000"},
        {"cp arithmetic.jpg bad.jpg; truncate -s 1M bad.jpg", "arithmetic-coded"},
        {"cp lie.png bad.png; truncate -s 1M bad.png", "Not enough image data"},
        {"cp lie.jpg bad.jpg; truncate -s 1M bad.jpg", "premature end of data"},
        /* Zeros are valid blocks, so a decoder would go on for seconds before it missed the end. */
        {"head -c -2 lie.jpg >bad.jpg; truncate -s 60M bad.jpg", "cut short"},
        {"head -c -12 lie.png >bad.png; truncate -s 1M bad.png", "cut short"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused_within_limits(cases[i][0], cases[i][1]);
    assert_line_fails(LIMITS "printf 'YUV4MPEG2 W16384 H16384\\nFRAME\\nabc' | tarsier minmax -", 1,
                      "cut short");
}

/* Eight classes take more than the one block of 512 bytes that the limit leaves. */
static void a_full_disk_leaves_the_older_model_or_video(void **state)
{
    (void)state;
    write_literal("old.model", "old");
    write_literal("old.y4m", "old");
    assert_line_fails(
        WITH_SMALL_DISK(1) "tarsier train scene --size 64x48 --classes 8 -o old.model", 1,
        "old.model: cannot write: File too large");
    assert_line_fails(WITH_SMALL_DISK(20) "tarsier blur scene --size 64x48 --frames 9 -o old.y4m",
                      1, "old.y4m: cannot write: File too large");
    assert_file_holds("old.model", "old");
    assert_file_holds("old.y4m", "old");
    assert_int_equal(count_files(".tarsier*") + count_files("*.partial*"), 0);
    assert_line_fails("tarsier train scene --size 64x48 -o /dev/full", 1, "No space left");
}

static void odd_names_stay_text_in_json(void **state)
{
    (void)state;
    char controls[' '] = "";
    for (int i = 1; i < ' '; i++)
        controls[i - 1] = (char)i;
    static const char *const names[][2] = {
        {"\x7f'$(a)`b`;*.pgm", "\"\x7f'$(a)`b`;*.pgm\""},
        {"\xf0\x9f\x90\x92\xe2\x80\xa8.pgm", "\"\U0001F412\u2028.pgm\""},
        {"\xc0\xaf\xf4\x90\x80\x80.pgm\xe2\x82",
         "\"\ufffd\ufffd\ufffd\ufffd\ufffd\ufffd.pgm\ufffd\ufffd\""},
        {"-%n%d.pgm", "\"-%n%d.pgm\""}};
    for (size_t i = 0; i <= COUNT_OF(names); i++) {
        const char *path = i < COUNT_OF(names) ? names[i][0] : controls;
        write_literal(path, "P2 1 1 255 7");
        setenv("NAME", path, 1);
        const char *line = run_ok("tarsier minmax --json -- \"$NAME\"");
        assert_int_equal(parse_json_lines(line), 1);
        assert_int_equal(strcspn(line, controls), strlen(line) - 1);
        if (i < COUNT_OF(names))
            assert_json("/0/input", names[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_pictures_are_refused_at_once_when_cut),
        cmocka_unit_test(compressed_files_that_lie_are_refused_at_once),
        cmocka_unit_test(a_full_disk_leaves_the_older_model_or_video),
        cmocka_unit_test(odd_names_stay_text_in_json),
    };
    return run_in_scratch_folder(tests);
}
