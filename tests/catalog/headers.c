/* The catalogue lacks nothing that the public headers declare. */
#include "board/catalog/call.h"
#include "tests/support/test.h"

#include <glob.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAME = 128
};

/* All headers of operations, without their comments. */
static char *declarations;

/* Calls `visit` with what the pattern's first group matches, for each match. Gives their count. */
static int for_each_match(const char *pattern, const char *text,
                          void (*visit)(const char *found, const void *user), const void *user)
{
    regex_t expression;
    regmatch_t groups[2];
    int count = 0;
    assert_int_equal(regcomp(&expression, pattern, REG_EXTENDED), 0);
    for (; regexec(&expression, text, 2, groups, 0) == 0; text += groups[0].rm_eo, count++) {
        char *found = strndup(text + groups[1].rm_so, (size_t)(groups[1].rm_eo - groups[1].rm_so));
        visit(found, user);
        free(found);
    }
    regfree(&expression);
    return count;
}

static void copy_without_comments(const char *path, FILE *to)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t size = 0;
    assert_non_null(file);
    assert_true(getdelim(&text, &size, '\0', file) > 0);
    const char *rest = text;
    for (const char *comment; (comment = strstr(rest, "/*")); rest = strstr(comment, "*/") + 2)
        fprintf(to, "%.*s", (int)(comment - rest), rest);
    fputs(rest, to);
    free(text);
    fclose(file);
}

static int read_headers(void **state)
{
    (void)state;
    static const char basics[] = "/context.h /device.h /image.h"; /* they hold no operation */
    glob_t headers;
    size_t size = 0;
    assert_int_equal(glob(HEADERS "/*.h", 0, NULL, &headers), 0);
    FILE *all = open_memstream(&declarations, &size);
    for (size_t i = 0; i < headers.gl_pathc; i++)
        if (!strstr(basics, strrchr(headers.gl_pathv[i], '/')))
            copy_without_comments(headers.gl_pathv[i], all);
    globfree(&headers);
    return fclose(all);
}

static void require_entry(const char *function, const void *user)
{
    (void)user;
    for (const catalog_operation *const *each = catalog_operations; *each; each++) {
        const catalog_operation *operation = *each;
        char constructor[MOST_NAME] = "";
        if (operation->object)
            snprintf(constructor, sizeof constructor, "%s_create", operation->object->name);
        if (strcmp(function, operation->name) == 0 || strcmp(function, constructor) == 0 ||
            (operation->also && strcmp(function, operation->also) == 0))
            return;
    }
    fail_msg("tsr_%s() has no entry; add board/catalog/FAMILY/%s.c", function, function);
}

/* An operation is an exported function that can fail. */
static void every_operation_has_an_entry(void **state)
{
    (void)state;
    const int functions =
        for_each_match("TSR_API[[:space:]]+tsr_status[[:space:]]+tsr_([a-z0-9_]+)", declarations,
                       require_entry, NULL);
    int entries = 0;
    for (; catalog_operations[entries]; entries++) {
        char declared[MOST_NAME];
        snprintf(declared, sizeof declared, "tsr_%s(", catalog_operations[entries]->name);
        assert_non_null(strstr(declarations, declared));
    }
    assert_true(functions >= entries);
}

/* Also "low[0]" for `low`, and "color.red" for `color`. */
static bool names(const char *name, const char *member)
{
    return name && strncmp(name, member, strlen(member)) == 0 && strchr("[.", name[strlen(member)]);
}

/* A pointer to other parameters, such as `flow`, is described by their struct. */
static void require_member(const char *member, const void *user)
{
    const catalog_operation *operation = user;
    char nested[MOST_NAME];
    snprintf(nested, sizeof nested, "tsr_%s_params", member);
    bool is_described = strcmp(member, "size") == 0;
    for (const catalog_field *field = operation->params[0]->fields; field->name; field++)
        is_described |= names(field->name, member);
    for (size_t i = 1; i < CATALOG_MOST_PARAMS && operation->params[i]; i++)
        is_described |= names(operation->params[i]->type, nested);
    for (size_t i = 0; i < CATALOG_MOST_IMAGES; i++)
        is_described |= names(operation->images[i].name, member);
    for (size_t i = 0; i < CATALOG_MOST_LISTS; i++)
        is_described |= names(operation->lists[i].name, member);
    if (!is_described)
        fail_msg("the entry of %s lacks the parameter `%s`", operation->name, member);
}

static void require_members(const char *body, const void *operation)
{
    assert_true(for_each_match("([a-z0-9_]+)(\\[[^]]*\\])*[,;]", body, require_member, operation) >=
                1); /* `size`, at least */
}

static void every_parameter_is_described(void **state)
{
    (void)state;
    for (const catalog_operation *const *each = catalog_operations; *each; each++) {
        const catalog_params *params = (*each)->params[0];
        if (!params || params->is_setup)
            continue;
        char pattern[MOST_NAME];
        snprintf(pattern, sizeof pattern, "struct %s [{]([^}]*)", params->type);
        assert_int_equal(for_each_match(pattern, declarations, require_members, *each), 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_has_an_entry),
        cmocka_unit_test(every_parameter_is_described),
    };
    return cmocka_run_group_tests(tests, read_headers, NULL);
}
