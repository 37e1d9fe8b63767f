#include "fabric/address/linked.h"

#include "fabric/library.h"
#include <stdio.h>
#include <string.h>

enum {
    MAX_PARTS = 16,
    MAX_PART_SIZE = 1024,
    FIRST_HEADER_SIZE = FI_NAME_MAX + sizeof(int), /* before libfabric 2.2 */
    HEADER_SIZE = FI_NAME_MAX + sizeof(uint64_t),  /* also of each part, in every version */
};

/* A part has `count` addresses of `size` bytes. */
struct part {
    uint32_t count;
    uint64_t size;
};

static struct part read_part(const char *header, bool has_count)
{
    uint32_t words[2];
    uint64_t size;
    memcpy(words, header + FI_NAME_MAX, sizeof words);
    memcpy(&size, words, sizeof size);
    return has_count ? (struct part){words[0], words[1]} : (struct part){1, size};
}

/* A part does not name its format. Text that does not fit is cut. */
static void append_part(char *text, const char *address, size_t size)
{
    char part[FTR_ADDRESS_TEXT] = "?";
    bool is_string = size > 3 && strncmp(address, "fi_", 3) == 0;
    ftr_plain_address_text(part, is_string ? FI_ADDR_STR : FI_SOCKADDR, address, size);
    size_t used = strlen(text);
    (void)snprintf(text + used, FTR_ADDRESS_TEXT - used, "%s%.*s", text[used - 1] == '/' ? "" : "+",
                   (int)(FTR_ADDRESS_TEXT - used), part);
}

size_t ftr_linked_address_text(char *text, const char *address, size_t size)
{
    bool has_counts = ftr_library.version < FI_VERSION(2, 2);
    size_t room = size ? size : SIZE_MAX, used = has_counts ? FIRST_HEADER_SIZE : HEADER_SIZE;
    uint32_t parts = 0;
    if (room >= used)
        memcpy(&parts, address + FI_NAME_MAX, sizeof parts);
    if (!parts || parts > MAX_PARTS)
        return 0;
    (void)snprintf(text, FTR_ADDRESS_TEXT, "lnx://%.*s/", FI_NAME_MAX - 1, address);
    while (parts--) {
        if (room - used < HEADER_SIZE)
            return 0;
        struct part part = read_part(address + used, has_counts);
        used += HEADER_SIZE;
        if (part.count > MAX_PARTS || !part.size || part.size > MAX_PART_SIZE ||
            room - used < part.count * part.size)
            return 0;
        for (; part.count; part.count--, used += part.size)
            append_part(text, address + used, part.size);
    }
    return used;
}
