#include "board/cli/serve/settings.h"
#include "board/cli/fail.h"

#include <ctype.h>
#include <json.h>
#include <string.h>

enum {
    LONGEST_VALUE = 256
};

static void put_setting(json_object *settings, const cli_option *option, const char *text)
{
    json_object *value = option->flag ? json_object_new_boolean(1) : json_object_new_string(text);
    if (json_object_object_add(settings, option->name, check_memory(value)))
        fail("out of memory");
}

static json_object *as_object(const cli_settings *list)
{
    json_object *settings = check_memory(json_object_new_object());
    for (size_t i = 0; i < list->count; i++)
        put_setting(settings, list->entries[i].option, list->entries[i].text);
    return settings;
}

static void as_list(json_object *settings, cli_settings *list)
{
    json_object_iter field;
    list->count = 0;
    json_object_object_foreachC(settings, field)
    {
        list->entries[list->count++] =
            (cli_setting){find_option(field.key), json_object_get_string(field.val)};
    }
}

json_object *settings_of_command_line(void)
{
    return as_object(command_line_settings());
}

static bool is_one_line(json_object *value)
{
    const char *text = json_object_get_string(value);
    const size_t length = json_object_is_type(value, json_type_string)
                              ? (size_t)json_object_get_string_len(value)
                              : strlen(text);
    for (size_t i = 0; i < length; i++)
        if (iscntrl((unsigned char)text[i]))
            return false;
    return length <= LONGEST_VALUE;
}

static void check_change(const char *name, json_object *value, option_test *is_offered)
{
    const cli_option *option = find_option(name);
    if (!option)
        fail_usage("this command has no option --%s", name);
    if (!option_is_tunable(option) || !is_offered(option))
        fail_usage("--%s cannot be changed during this run", name);
    const json_type type = json_object_get_type(value);
    if (type == json_type_null)
        return;
    if (option->flag && type != json_type_boolean)
        fail_usage("--%s takes true or false", name);
    if (!option->flag && type != json_type_string && type != json_type_int &&
        type != json_type_double)
        fail_usage("--%s needs a value: %s", name, option->value);
    if (!is_one_line(value))
        fail_usage("--%s takes one line of up to %d characters", name, LONGEST_VALUE);
}

static bool is_removal(json_object *value)
{
    return !value ||
           (json_object_is_type(value, json_type_boolean) && !json_object_get_boolean(value));
}

json_object *changed_settings(json_object *settings, const char *request, option_test *is_offered)
{
    static json_object *changes; /* a failure leaves it for the next call to free */
    json_object_put(changes);
    changes = json_tokener_parse(request);
    if (!json_object_is_type(changes, json_type_object))
        fail_usage("settings are a JSON object, such as {\"max\": 50}");
    json_object_iter field;
    json_object_object_foreachC(changes, field)
    {
        check_change(field.key, field.val, is_offered);
    }

    cli_settings list;
    as_list(settings, &list);
    json_object *changed = as_object(&list);
    json_object_object_foreachC(changes, field)
    {
        if (is_removal(field.val))
            json_object_object_del(changed, field.key);
        else
            put_setting(changed, find_option(field.key), json_object_get_string(field.val));
    }
    return changed;
}

void store_settings(json_object *settings)
{
    cli_settings list;
    as_list(settings, &list);
    replace_settings(&list);
}
