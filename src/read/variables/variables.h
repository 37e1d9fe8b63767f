/* Finds the variable at an address, from the frames of a call and the debug information of their
 * modules. A module that has been rebuilt has no variables. Thread-safe. */
#pragma once

#include "read/symbols/stack_frame.h"
#include "read/variables/variable.h"

void ftr_variables_at(const struct ftr_stack_frame *frames, size_t count, uint64_t address,
                      struct ftr_variables *found);

/* The index of the frame that holds the address, or `count`. */
size_t ftr_frame_holding(const struct ftr_stack_frame *frames, size_t count, uint64_t address);
