/* The addresses of the lnx provider. Whatever format it reports, each is a host's name and then one
 * part for each provider that it links. Bytes between the members are never written. */
#pragma once

#include "fabric/address/plain.h"

/* See ftr_address_text(). */
size_t ftr_linked_address_text(char *text, const char *address, size_t size);
