/* Turns the location of a variable into an offset from an address that is known. */
#pragma once

#include "read/symbols/debug_info.h"

enum ftr_anchor_kind {
    FTR_FROM_NOTHING, /* in a register, computed, or thread-local */
    FTR_FROM_MODULE,
    FTR_FROM_CFA,
    FTR_FROM_STACK_POINTER,
    FTR_FROM_FRAME_POINTER,
};

struct ftr_position {
    enum ftr_anchor_kind from;
    uint64_t offset; /* wraps around, as addresses do */
};

/* What the locations in a function count from, during one call that it makes. */
struct ftr_frame_base {
    struct ftr_position base, stack_pointer;
    unsigned stack_register, frame_register;
};

struct ftr_frame_base ftr_frame_base_at(const struct ftr_debug_info *info, Dwarf_Die *function,
                                        uint64_t instruction);

/* Without `frame`, only a static variable has a position. */
struct ftr_position ftr_position_of(const struct ftr_frame_base *frame, Dwarf_Attribute *location,
                                    const Dwarf_Op *steps, size_t count);
