#include "board/catalog/arithmetic/shared.h"

CATALOG_OPERATOR(subtract, "The difference of two images, saturated",
                 {"subtract-gray", "", "subtract", .speed_up = 1});
