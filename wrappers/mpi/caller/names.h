/* What the names of bindings' libraries and functions say. */
#pragma once

#include <stdbool.h>

enum ftr_entry_match {
    FTR_NOT_AN_ENTRY, /* no MPI function's entry point, or no name at all */
    FTR_SAME_ENTRY,
    FTR_OTHER_ENTRY,
};

bool ftr_names_binding_library(const char *file);
bool ftr_names_mpi_component(const char *file);
bool ftr_names_cxx_binding(const char *symbol);

/* Whether `symbol`, in a Fortran or C++ binding, is the entry point for the C `function`. */
enum ftr_entry_match ftr_binding_entry_match(const char *symbol, const char *function);
