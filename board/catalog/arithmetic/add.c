#include "board/catalog/arithmetic/shared.h"

CATALOG_OPERATOR(add, "The sum of two images, saturated", {"add-gray", "", "add", .speed_up = 1});
