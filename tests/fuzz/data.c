#include "tests/fuzz/picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    read_picture_as(TSR_FILE_DATA, bytes, count);
    return 0;
}
