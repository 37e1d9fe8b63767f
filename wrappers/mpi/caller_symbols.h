/* Names the function that holds an address. */
#pragma once

#include <stdint.h>

/* By the dynamic symbols. NULL if none holds it. */
const char *ftr_exported_function_at(const void *code);

/* By the executable's full symbol table, for what it does not export. `address` is the link-time
 * one. NULL also if the executable is stripped. */
const char *ftr_executable_function_at(uintptr_t address);
