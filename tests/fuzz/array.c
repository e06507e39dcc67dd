/* NumPy's arrays, and the plain ones of .data files, which have no signature. */
#include "tests/fuzz/picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    const bool is_npy = count > 0 && bytes[0] == 0x93;
    read_picture_as(is_npy ? TSR_FILE_NPY : TSR_FILE_DATA, bytes, count);
    return 0;
}
