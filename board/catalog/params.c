#include "board/catalog/params.h"

#include <stdlib.h>
#include <string.h>

double catalog_read(const catalog_field *field, const void *values)
{
    const void *place = (const char *)values + field->offset;
    if (field->type == CATALOG_DOUBLE)
        return *(const double *)place;
    return field->type == CATALOG_FLOAT ? (double)*(const float *)place : *(const int32_t *)place;
}

void catalog_write(const catalog_field *field, void *values, double value)
{
    void *place = (char *)values + field->offset;
    if (field->type == CATALOG_DOUBLE)
        *(double *)place = value;
    else if (field->type == CATALOG_FLOAT)
        *(float *)place = (float)value;
    else
        *(int32_t *)place = (int32_t)value;
}

static bool parse_value(const catalog_field *field, const char *text, double *value)
{
    for (int i = field->choices ? (int)field->least : 0; field->choices && field->choices[i]; i++) {
        *value = i;
        if (strcmp(text, field->choices[i]) == 0)
            return true;
    }
    char *end = NULL;
    *value = strtod(text, &end);
    const bool is_whole = *value >= INT32_MIN && *value <= INT32_MAX && *value == (int32_t)*value;
    return end != text && !*end &&
           (is_whole || field->type == CATALOG_FLOAT || field->type == CATALOG_DOUBLE);
}

bool catalog_parse(const catalog_field *fields, void *values, const char *name, const char *text)
{
    double value = 0;
    for (const catalog_field *field = fields; field && field->name; field++) {
        if (strcmp(name, field->name) == 0 && parse_value(field, text, &value)) {
            catalog_write(field, values, value);
            return true;
        }
    }
    return false;
}
