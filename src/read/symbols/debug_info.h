/* A module's debug information, for questions other than lines. */
#pragma once

#include "read/symbols/scopes.h"
#include "read/symbols/symbols.h"

struct ftr_debug_info {
    Elf *code;    /* NULL if the file is gone, or has been rebuilt */
    Dwarf *dwarf; /* NULL if there is none for the build that ran */
    struct ftr_unit_index **indexes;
    struct ftr_variable_tables **variables; /* starts as NULL, and lasts as long as the process */
};

/* One thread at a time holds the lock. What libdw gives is valid only until it is given back. */
struct ftr_debug_info ftr_debug_info_lock(const struct ftr_module *module);
void ftr_debug_info_unlock(void);

bool ftr_unit_find(Dwarf *dwarf, uint64_t address, Dwarf_Die *unit);

/* Attributes, also those of an entry's declaration. NULL and 0 if there is none. */
const char *ftr_die_string(Dwarf_Die *die, unsigned name);
Dwarf_Word ftr_die_number(Dwarf_Die *die, unsigned name);

#define FTR_EACH_CHILD(child, parent)                                                              \
    for (Dwarf_Die child, *child##_next = dwarf_child(parent, &child) ? NULL : &child;             \
         child##_next; child##_next = dwarf_siblingof(&child, &child) ? NULL : &child)
