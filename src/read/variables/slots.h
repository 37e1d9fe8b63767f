/* Lists the variables that have a place in memory: those of one frame, or a module's static ones.
 */
#pragma once

#include "read/variables/frame_base.h"

struct ftr_slot {
    struct ftr_position position;
    uint64_t size;
    uint64_t storage; /* bytes from its start to the end of its common block; else its size */
    Dwarf_Off die;
    Dwarf_Off function; /* that declares it, which may be an inlined one; 0 for a global */
    bool in_scope;
};

struct ftr_slots {
    struct ftr_slot *all;
    size_t count, capacity;
};

/* Those of all scopes of the function that holds the instruction, since scopes share memory. */
struct ftr_slots ftr_slots_of_frame(const struct ftr_debug_info *info, uint64_t instruction);

/* By address. The `storage` of variables that overlap reaches to the end of them all. */
struct ftr_slots ftr_slots_of_module(const struct ftr_debug_info *info);

/* The functions that hold an instruction. False if there is none. */
bool ftr_functions_at(const struct ftr_debug_info *info, uint64_t instruction,
                      struct ftr_scopes *scopes);
