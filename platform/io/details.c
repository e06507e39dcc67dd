#include <stdlib.h>
#include <tarsier/io.h>

void tsr_file_details_free(tsr_file_details *details)
{
    if (!details)
        return;
    for (int i = 0; i < 3; i++)
        tsr_image_free(&details->deep_color[i]);
    tsr_image_free(&details->alpha);
    free(details);
}
