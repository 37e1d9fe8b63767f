/* Definitions: the types, functions, modules, sites and labels that the journal stores once and
 * never drops. These functions take a lock, so call them on first use and not for every call. They
 * do not use the heap. */
#pragma once

#include "format/layout.h"
#include "format/schema.h"

bool ftr_define_start(void); /* takes stream 0, so it comes before any other record */

/* The word for FTR_TYPE(LABEL). Equal strings get equal words. */
FTR_EXPORT uint64_t ftr_define_label(const char *string);

/* The word for FTR_TYPE(CODE): a return address, or if `exact` the instruction itself. */
FTR_EXPORT uint64_t ftr_define_code(const void *address, bool exact);

FTR_EXPORT uint32_t ftr_define_type(struct ftr_type *type);
uint32_t ftr_define_site(const struct ftr_function *function, uint64_t at, uint64_t outer,
                         uint32_t path, uint32_t addresses);

/* Equal keys get the same definition. */
uint32_t ftr_define_addresses(uint64_t key, const void *bytes, size_t size);

uint32_t ftr_defined_sites(void); /* so far; takes no lock */

/* Appends a definition that is already encoded. */
FTR_EXPORT void ftr_define(enum ftr_definition kind, const void *bytes, size_t size);
