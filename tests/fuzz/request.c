/* What the live page reads of a request itself: the lines Host, Origin and token, then a body. */
#include "board/cli/fail.h"
#include "board/cli/serve/guard.h"
#include "board/cli/serve/settings.h"
#include "tests/fuzz/fuzz.h"

#include <json-c/json.h>
#include <string.h>
#include <strings.h>

#define TOKEN "0123456789abcdef0123456789abcdef"

static bool is_on;
static int32_t number = 5;
static float share = 0.5f;
static int choice;
static const char *file, *word = "first";

static const cli_option options[] = {
    {"flag", NULL, "", .flag = &is_on},
    {"number", "N", "", .integer = &number, .least = 1, .most = 9},
    {"share", "S", "", .real = &share, .most = 1},
    {"choice", "one|two", "", .choice = &choice},
    {"word", "WORD", "", .text = &word, .is_word = true},
    {"file", "FILE", "", .text = &file},
    {0},
};

static const char *body;
static json_object *settings;

static bool is_any(const cli_option *option)
{
    return option != NULL;
}

static void apply_body(struct cli_job *job)
{
    (void)job;
    json_object *older = settings;
    settings = changed_settings(older, body, is_any);
    json_object_put(older);
    store_settings(settings);
}

static void try_body(void)
{
    if (!option_at(0))
        add_options(options);
    settings = settings_of_command_line();
    cli_failure failure = {""};
    const bool is_taken = succeeds(apply_body, NULL, &failure);
    REQUIRE(is_taken == !failure.cause[0]);
    REQUIRE(!file && !option_given("file"));
    REQUIRE(!is_taken || (number >= 1 && number <= 9 && share >= 0 && share <= 1));
    REQUIRE(!is_taken || (word[0] && !strchr(word, '\n') && (choice == 0 || choice == 1)));
    json_object_put(settings);
}

static void try_headers(const credentials *request)
{
    static const page_guard loopback = {"", "", ""}, wider = {TOKEN, "0.0.0.0", "pi"};
    const char *host = request->host;
    if (!objection_to(&loopback, request)) {
        REQUIRE(host && (strcasestr(host, "localhost") || strstr(host, "127.0.0.1") ||
                         strstr(host, "[::1]")));
        REQUIRE(!request->origin || strcasecmp(request->origin + strlen("http://"), host) == 0);
    }
    REQUIRE(objection_to(&wider, request) || (request->token && !strcmp(request->token, TOKEN)));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    char *text = check_memory(strndup((const char *)bytes, count)), *rest = text;
    credentials request = {.path = "/settings"};
    request.host = strsep(&rest, "\n");
    request.origin = strsep(&rest, "\n");
    request.token = strsep(&rest, "\n");
    try_headers(&request);
    body = rest ? rest : "";
    try_body();
    free(text);
    return 0;
}
