#include "tests/fuzz/picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    if (count > 0 && bytes[0] == 'P')
        read_picture_as(TSR_FILE_PNM, bytes, count);
    return 0;
}
