/* The address formats that libfabric itself defines. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    FTR_ADDRESS_TEXT = 288 /* the size of every `text` */
};

/* See ftr_address_text(). */
size_t ftr_plain_address_text(char *text, uint32_t format, const void *address, size_t size);
