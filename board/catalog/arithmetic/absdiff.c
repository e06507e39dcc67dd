#include "board/catalog/arithmetic/shared.h"

const catalog_params catalog_arithmetic_params = {
    CATALOG_STRUCT(tsr_arithmetic_params, TSR_ARITHMETIC_DEFAULTS)};

CATALOG_OPERATOR(absdiff, "The absolute difference of two images",
                 {"absdiff-gray", "", "absolute difference", .instructions = 0.22, .speed_up = 1},
                 {"absdiff-gray16", "a=gray16", .is_extra = true});
