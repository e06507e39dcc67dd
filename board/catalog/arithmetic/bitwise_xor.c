#include "board/catalog/arithmetic/shared.h"

CATALOG_OPERATOR(bitwise_xor, "The bits in which two images differ",
                 {"xor-gray", "", "bitwise xor", .speed_up = 1});
