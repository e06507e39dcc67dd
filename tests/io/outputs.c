/* Outputs appear whole or not at all, wherever they point. */
#include "tests/support/files.h"
#include "tests/support/images.h"
#include "tests/support/models.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <tarsier/draft.h>
#include <unistd.h>

static tsr_error error;

static void save_text(const char *path)
{
    assert_int_equal(tsr_file_save(path, "new", 3, &error), TSR_OK);
}

static void the_older_file_stays_until_the_commit(void **state)
{
    (void)state;
    write_literal("kept", "old");
    assert_int_equal(chmod("kept", 0640), 0);
    tsr_output *output = NULL;
    assert_int_equal(tsr_output_open("kept", &output, &error), TSR_OK);
    fputs("half", tsr_output_stream(output));
    fflush(tsr_output_stream(output));
    assert_file_holds("kept", "old");
    tsr_output_discard(output);
    assert_file_holds("kept", "old");

    save_text("kept");
    assert_file_holds("kept", "new");
    struct stat file;
    assert_int_equal(stat("kept", &file), 0);
    assert_int_equal(file.st_mode & 0777, 0640);
    assert_int_equal(count_files(".tarsier*"), 0);
}

/* Root can give a file to anyone, and others to any group of their own. */
static void a_replaced_file_keeps_its_owner_and_group(void **state)
{
    (void)state;
    gid_t groups[256] = {getegid()};
    const int count = getgroups(COUNT_OF(groups), groups);
    const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
    const gid_t group = geteuid() == 0 ? 5678 : groups[count > 0 ? count - 1 : 0];
    write_literal("theirs", "old");
    assert_int_equal(chown("theirs", owner, group), 0);
    save_text("theirs");
    struct stat file;
    assert_int_equal(stat("theirs", &file), 0);
    assert_int_equal(file.st_uid, owner);
    assert_int_equal(file.st_gid, group);
}

static void assert_salvaged(const char *path, tsr_draft draft, const char *lies, const char *kept)
{
    tsr_output *output = NULL;
    char name[64];
    assert_int_equal(tsr_output_open_draft(path, draft, &output, &error), TSR_OK);
    assert_string_equal(tsr_output_draft_path(output), lies);
    fputs(kept, tsr_output_stream(output));
    assert_int_equal(tsr_output_salvage(output, name, sizeof name, &error), TSR_OK);
    assert_string_equal(name, kept);
    assert_file_holds(kept, kept);
}

static void a_salvaged_draft_replaces_nothing(void **state)
{
    (void)state;
    assert_salvaged("r.x", TSR_DRAFT_PARTIAL, "r.partial.x", "r.x");
    assert_salvaged("r.x", TSR_DRAFT_PARTIAL, "r.partial.x", "r.partial.x");
    assert_salvaged("r.x", TSR_DRAFT_IN_PLACE, "r.partial-2.x", "r.partial-2.x");
    assert_file_holds("r.x", "r.x");
    assert_file_holds("r.partial.x", "r.partial.x");
    assert_salvaged("./s", TSR_DRAFT_IN_PLACE, "./s", "./s");
    assert_salvaged("./s", TSR_DRAFT_IN_PLACE, "./s.partial", "./s.partial");
    tsr_output *output = NULL;
    assert_error(tsr_output_open_draft("t", (tsr_draft)3, &output, &error), TSR_ERROR_INVALID,
                 error, "unknown");
}

static void a_write_that_fails_leaves_the_older_file(void **state)
{
    (void)state;
    static const char *const paths[] = {"f.png", "f.jpg", "f.ppm", "f.npy", "f.data"};
    random_state random = {1};
    tsr_image image = image_create(96, 96, TSR_RGB);
    image_fill_noise(&image, &random);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_literal(paths[i], "old");
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
        tsr_status status = tsr_image_save(paths[i], &image, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_error(status, TSR_ERROR_IO, error, "cannot write: File too large");
        assert_file_holds(paths[i], "old");
    }
    assert_error(tsr_image_save("f.pgm", &image, &error), TSR_ERROR_UNSUPPORTED, error,
                 "f.pgm: a .pgm file cannot hold rgb");
    assert_error(tsr_image_save("f.bmp", &image, &error), TSR_ERROR_UNSUPPORTED, error, ".png");
    assert_error(tsr_image_save("no/f.png", &image, &error), TSR_ERROR_IO, error, "No such file");
    assert_int_equal(count_files("f.*") + count_files(".tarsier*"), COUNT_OF(paths));
    image_destroy(&image);
}

static void a_visible_draft_outlasts_a_failed_commit(void **state)
{
    (void)state;
    tsr_output *output = NULL;
    assert_int_equal(tsr_output_open_draft("late.txt", TSR_DRAFT_PARTIAL, &output, &error), TSR_OK);
    fputs("so far", tsr_output_stream(output));
    assert_int_equal(mkdir("late.txt", 0777), 0);
    assert_error(tsr_output_commit(output, &error), TSR_ERROR_IO, error,
                 "Is a directory; what was written is in late.partial.txt");
    assert_file_holds("late.partial.txt", "so far");
}

static void die_at_once(int number)
{
    (void)number;
    raise(SIGKILL);
}

/* The limit on a file's size sets the moment: the first write that goes past it. */
static void kill_while_saving(const char *path, const tsr_image *image, const tsr_model *model)
{
    write_literal(path, "old");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, die_at_once);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){50, 50});
        _exit(image ? tsr_image_save(path, image, NULL) : tsr_model_save(path, model, NULL));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    assert_file_holds(path, "old");
}

static void a_kill_in_mid_write_leaves_the_older_file(void **state)
{
    (void)state;
    const tsr_context_params params = {sizeof params, .threads = 1};
    tsr_context *context = NULL;
    assert_int_equal(tsr_context_create(&params, &context), TSR_OK);
    tsr_model *model = model_random(context, MODEL_BROAD, 1, &(random_state){1});
    const tsr_image image = image_flat(9, 9, TSR_GRAY8, 1);
    assert_int_equal(mkdir("killed", 0777), 0);
    kill_while_saving("killed/a.png", &image, NULL);
    kill_while_saving("killed/a.model", NULL, model);
    assert_int_equal(count_files("killed/.tarsier*"), 2);
    save_text("killed/a.model");
    assert_file_holds("killed/a.model", "new");
    image_destroy(&image);
    tsr_model_destroy(model);
    tsr_context_destroy(context);
}

static void links_are_followed_and_stay_links(void **state)
{
    (void)state;
    assert_int_equal(mkdir("folder", 0777), 0);
    assert_int_equal(symlink("folder/second", "first"), 0);
    assert_int_equal(symlink("real", "folder/second"), 0);
    save_text("first");
    assert_file_holds("folder/real", "new");
    write_literal("folder/real", "old");
    save_text("first");
    assert_file_holds("folder/real", "new");

    assert_int_equal(symlink("loop", "loop"), 0);
    assert_error(tsr_file_save("loop", "", 0, &error), TSR_ERROR_IO, error, "symbolic links");
}

static void pipes_and_open_files_are_written_directly(void **state)
{
    (void)state;
    char text[8] = "";
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    save_text("pipe");
    assert_int_equal(read(reader, text, sizeof text), 3);
    close(reader);

    write_literal("log", "old ");
    int log = open("log", O_WRONLY | O_APPEND);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", log);
    save_text(path);
    fflush(stdout);
    int standard = dup(STDOUT_FILENO);
    dup2(log, STDOUT_FILENO);
    tsr_status by_name = tsr_file_save("/dev/stdout", "1", 1, &error);
    tsr_status by_dash = tsr_file_save("-", "2", 1, &error);
    dup2(standard, STDOUT_FILENO);
    close(standard);
    close(log);
    assert_true(by_name == TSR_OK && by_dash == TSR_OK);
    assert_file_holds("log", "old new12");
}

static void patterns_take_one_number_and_nothing_else(void **state)
{
    (void)state;
    char path[12];
    assert_true(tsr_numbered_path("%%a%04d.png", 12, path, sizeof path));
    assert_string_equal(path, "%a0012.png");
    assert_true(tsr_numbered_path("%d", 12345, path, sizeof path));
    assert_string_equal(path, "12345");
    static const char *const refused[] = {"a",    "%s",    "%d%n",  "%d%d", "%d%",
                                          "%-4d", "%012d", "%099d", "%3d",  "my%20doc"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(tsr_numbered_path(refused[i], 1, path, sizeof path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_older_file_stays_until_the_commit),
        cmocka_unit_test(a_replaced_file_keeps_its_owner_and_group),
        cmocka_unit_test(a_salvaged_draft_replaces_nothing),
        cmocka_unit_test(a_write_that_fails_leaves_the_older_file),
        cmocka_unit_test(a_visible_draft_outlasts_a_failed_commit),
        cmocka_unit_test(a_kill_in_mid_write_leaves_the_older_file),
        cmocka_unit_test(links_are_followed_and_stay_links),
        cmocka_unit_test(pipes_and_open_files_are_written_directly),
        cmocka_unit_test(patterns_take_one_number_and_nothing_else),
    };
    return run_in_scratch_folder(tests);
}
