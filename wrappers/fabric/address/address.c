#include "fabric/address/address.h"

#include "record/encoding/define.h"

size_t ftr_address_text(char *text, uint32_t format, const void *address, size_t size)
{
    if (!address)
        return 0;
    return format == FTR_FORMAT_LINKED ? ftr_linked_address_text(text, address, size)
                                       : ftr_plain_address_text(text, format, address, size);
}

uint64_t ftr_address_label(uint32_t format, const void *address, size_t size)
{
    char text[FTR_ADDRESS_TEXT];
    return ftr_address_text(text, format, address, size) ? ftr_define_label(text) : 0;
}

void ftr_put_address(struct ftr_thread *thread, uint32_t format, const void *address, size_t size)
{
    char text[FTR_ADDRESS_TEXT];
    ftr_put_string(thread, ftr_address_text(text, format, address, size) ? text : NULL);
}
