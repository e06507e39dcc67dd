#include "board/common/tag_families.h"

#include "board/common/checks.h"

#include <string.h>

static tsr_tag_family family_named(const char *text, size_t length)
{
    for (tsr_tag_family family = 0; family < TSR_TAG_FAMILY_COUNT; family++) {
        const char *name = tsr_tag_family_name(family);
        if (strlen(name) == length && strncmp(name, text, length) == 0)
            return family;
    }
    fail_usage("%sfamily has '%.*s'; a family is " TAG_FAMILY_NAMES, option_prefix, (int)length,
               text);
}

tsr_tag_family parse_tag_family(const char *text)
{
    return family_named(text, strlen(text));
}

int32_t parse_tag_families(const char *text)
{
    if (strcmp(text, "all") == 0)
        return TSR_ALL_TAG_FAMILIES;
    int32_t families = 0;
    do {
        const size_t length = strcspn(text, ",");
        families |= TSR_TAG_FAMILY_BIT(family_named(text, length));
        text += length;
    } while (*text++);
    return families;
}
