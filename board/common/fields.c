#include "board/common/fields.h"

void json_put_doubles(json_object *parent, const char *key, const double *values, size_t count)
{
    json_object *numbers = json_put_array(parent, key);
    for (size_t i = 0; i < count; i++)
        json_put_double(numbers, NULL, values[i]);
}

void json_put_vector(json_object *parent, const char *key, tsr_vector3 vector)
{
    json_put_doubles(parent, key, (const double[]){vector.x, vector.y, vector.z}, 3);
}

void json_put_box(json_object *parent, const char *key, tsr_window box)
{
    json_object *numbers = json_put_array(parent, key);
    json_put_integer(numbers, NULL, box.x0);
    json_put_integer(numbers, NULL, box.y0);
    json_put_integer(numbers, NULL, tsr_window_width(box));
    json_put_integer(numbers, NULL, tsr_window_height(box));
}
