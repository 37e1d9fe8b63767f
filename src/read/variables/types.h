/* Reads types from debug information, whose lock the caller holds. Types are kept by where their
 * entries are mapped, so this is not for a process that calls ftr_symbols_unmap(). */
#pragma once

#include "read/symbols/debug_info.h"
#include "read/variables/type.h"

/* The type of a variable, a member or a parameter; never NULL. */
const struct ftr_variable_type *ftr_type_of_die(Dwarf_Die *die);

/* The type of the elements that a pointer or an array gives access to; NULL for anything else. */
const struct ftr_variable_type *ftr_type_behind(Dwarf_Die *die);

uint64_t ftr_size_of_die(Dwarf_Die *die); /* of its type; 0 if that is not known */

bool ftr_is_fortran(Dwarf_Die *die);
