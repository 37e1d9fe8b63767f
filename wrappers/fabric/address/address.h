/* Addresses as people read them, and those of an endpoint and its peer. No name is looked up. */
#pragma once

#include "fabric/address/linked.h"
#include "fabric/types.h"

enum {
    FTR_FORMAT_LINKED = INT32_MAX, /* fitrace's own name for the addresses of lnx */
};

/* Writes an address for people to read, and returns how many bytes it has: 0 if it cannot be read.
 * `size` bounds it, and may be 0 for a format whose addresses tell their own size. */
size_t ftr_address_text(char *text, uint32_t format, const void *address, size_t size);
uint64_t ftr_address_label(uint32_t format, const void *address, size_t size); /* or 0 */
void ftr_put_address(struct ftr_thread *thread, uint32_t format, const void *address, size_t size);
