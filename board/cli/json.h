/* json-c, made to give valid JSON for every number and every file name. */
#ifndef TARSIER_CLI_JSON_H
#define TARSIER_CLI_JSON_H

#include "board/common/fields.h"

#include <json.h>
#include <stdio.h>

json_object *json_new_object(void);

/* Prints the object as one line, and frees it. */
void json_print(json_object *object);

/* The same to any stream, but the object stays. */
void json_write(FILE *stream, json_object *object);

/* Whether json_put_text() leaves the text as it is. */
bool is_utf8(const char *text);

#endif
