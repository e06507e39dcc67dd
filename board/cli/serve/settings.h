/* The options that are given, as a JSON object in their order: for each name its text, or true for
 * a flag. The page changes them with such an object, in which null takes an option away. */
#ifndef TARSIER_CLI_SERVE_SETTINGS_H
#define TARSIER_CLI_SERVE_SETTINGS_H

#include "board/cli/options.h"

typedef struct json_object json_object;
typedef bool option_test(const cli_option *option);

json_object *settings_of_command_line(void);

/* Gives new settings, or fails if the request is malformed or names an option that the page does
 * not offer. The values are checked only by store_settings(). */
json_object *changed_settings(json_object *settings, const char *request, option_test *is_offered);

/* Makes them the run's options. They must last until others are stored. */
void store_settings(json_object *settings);

#endif
