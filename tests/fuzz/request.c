/* What the live page reads of a request itself: the lines Host, Origin, Sec-Fetch-Site and token,
 * then a body, with a setting of each kind. An empty line is a header that is absent. */
#include "board/cli/fail.h"
#include "board/cli/serve/guard.h"
#include "board/cli/serve/settings.h"
#include "board/common/color_ranges.h"
#include "board/common/tag_families.h"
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

static bool parse_region(const char *text)
{
    tsr_window region;
    const bool fits = parse_window(text, &region);
    REQUIRE(!fits || (region.x0 >= 0 && region.y0 >= 0 && !tsr_window_is_empty(region)));
    return fits;
}

static bool parse_size(const char *text)
{
    int32_t width = 1, height = 1;
    const bool fits = parse_size_option(text, &width, &height);
    REQUIRE(tsr_image_bytes(width, height, TSR_GRAY8) > 0);
    return fits;
}

static bool parse_colors(const char *text)
{
    tsr_value_range bounds[3];
    tsr_in_range_params range = TSR_IN_RANGE_DEFAULTS;
    if (!parse_bounds(text, TSR_CHANNELS_HSV, bounds, &range) &&
        !parse_bounds(text, TSR_CHANNELS_GRAY, bounds, &range))
        return false;
    set_8_bit_range(bounds, &range);
    const int32_t top = range.channels == TSR_CHANNELS_HSV ? TSR_MAX_HUE : UINT8_MAX;
    REQUIRE(range.low[0] >= 0 && range.low[0] <= top && range.high[0] >= 0 && range.high[0] <= top);
    return true;
}

static bool parse_families(const char *text)
{
    const int32_t families = parse_tag_families(text);
    REQUIRE(families != 0 && (families & ~TSR_ALL_TAG_FAMILIES) == 0);
    return true;
}

static const cli_option options[] = {
    {"flag", NULL, "", .flag = &is_on},
    {"number", "N", "", .integer = &number, .least = 1, .most = 9},
    {"share", "S", "", .real = &share, .most = 1},
    {"choice", "one|two", "", .choice = &choice},
    {"word", "WORD", "", .text = &word, .is_word = true},
    {"file", "FILE", "", .text = &file},
    {"roi", "X,Y,W,H", "", .parse = parse_region},
    {"size", "WxH", "", .parse = parse_size},
    {"range", "LO:HI", "", .parse = parse_colors},
    {"family", "NAMES", "", .parse = parse_families},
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
        const char *site = request->fetch_site;
        REQUIRE(request->origin || !site || !strcmp(site, "same-origin") || !strcmp(site, "none"));
    }
    REQUIRE(objection_to(&wider, request) || (request->token && !strcmp(request->token, TOKEN)));
}

static const char *take_header(char **rest)
{
    const char *line = strsep(rest, "\n");
    return line && *line ? line : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    char *text = check_memory(strndup((const char *)bytes, count)), *rest = text;
    credentials request = {.path = "/settings"};
    request.host = take_header(&rest);
    request.origin = take_header(&rest);
    request.fetch_site = take_header(&rest);
    request.token = take_header(&rest);
    try_headers(&request);
    body = rest ? rest : "";
    try_body();
    free(text);
    return 0;
}
