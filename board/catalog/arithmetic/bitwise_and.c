#include "board/catalog/arithmetic/shared.h"

CATALOG_OPERATOR(bitwise_and, "The bits that two images both have",
                 {"and-gray", "", "bitwise and", .speed_up = 1});
