#include "base/escape.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* Returns the length of the UTF-8 character at `at`, or 0. mbrtowc() would follow the traced
 * program's locale. */
static size_t decode_utf8(const uint8_t *at, size_t size, uint32_t *character)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *character = at[0];
    if (at[0] < 0x80)
        return 1;
    size_t length = at[0] >= 0xf8 ? 0 : at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    if (at[0] < 0xc0 || !length || length > size)
        return 0;
    *character &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        *character = *character << 6 | (at[i] & 0x3f);
    }
    bool surrogate = *character >= 0xd800 && *character <= 0xdfff;
    return *character < least[length] || *character > 0x10ffff || surrogate ? 0 : length;
}

/* Controls, line breaks of YAML 1.1, bidirectional overrides, and what YAML forbids. */
static bool needs_escape(uint32_t character)
{
    return character < 0x20 || (character >= 0x7f && character <= 0x9f) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xfeff ||
           character == 0xfffe || character == 0xffff;
}

size_t ftr_escape_character(char shown[FTR_ESCAPE_ROOM], const char *bytes, size_t size,
                            bool quoted)
{
    uint32_t character;
    size_t length = decode_utf8((const uint8_t *)bytes, size, &character);
    if (!length) {
        snprintf(shown, FTR_ESCAPE_ROOM, "%s\\x%02x", quoted ? "\\" : "", (uint8_t)*bytes);
        return 1;
    }
    if (character == '\n' || character == '\t') {
        memcpy(shown, character == '\n' ? "\\n" : "\\t", 3);
    } else if (needs_escape(character)) {
        snprintf(shown, FTR_ESCAPE_ROOM, "\\u%04x", (uint16_t)character);
    } else {
        if (quoted && (character == '"' || character == '\\'))
            *shown++ = '\\';
        *(char *)mempcpy(shown, bytes, length) = '\0';
    }
    return length;
}
