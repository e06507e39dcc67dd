#include "board/catalog/arithmetic/shared.h"

CATALOG_OPERATOR(bitwise_or, "The bits that either of two images has",
                 {"or-gray", "", "bitwise or", .speed_up = 1});
