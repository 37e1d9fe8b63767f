/* Finds the function that holds an address in a binary's symbol tables. */
#pragma once

#include "base/text.h"
#include "read/symbols/binary.h"

/* Starts zeroed, serves one binary, and stays valid if that is opened again. */
struct ftr_symbol_table {
    struct ftr_symbol *symbols; /* by address */
    size_t count, capacity;
    struct ftr_text mini_names; /* copied from MiniDebugInfo */
    bool has_code, has_debug;   /* the files that have been read */
};

/* The mangled name, which lasts until the next call; or NULL. Only a symbol whose extent holds the
 * address counts: the nearest one is often wrong in stripped code. */
const char *ftr_symbol_table_find(struct ftr_symbol_table *table, const struct ftr_module *module,
                                  const struct ftr_binary *binary, uint64_t address);
