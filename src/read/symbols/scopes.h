/* Finds the functions that hold an address, through an index of each unit of debug information. */
#pragma once

#include <elfutils/libdw.h>
#include <stdbool.h>

enum {
    FTR_MAX_SCOPES = 64
};

struct ftr_scopes {
    Dwarf_Die functions[FTR_MAX_SCOPES]; /* innermost first: inlined ones, then their host */
    size_t count;
};

struct ftr_unit_index;

/* `indexes` starts as NULL, serves one binary, and stays valid if that is opened again. False if no
 * function holds the address. */
bool ftr_scopes_find(struct ftr_unit_index **indexes, Dwarf_Die *unit, uint64_t address,
                     struct ftr_scopes *scopes);
