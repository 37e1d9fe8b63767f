/* Finds the definitions that fitrace's own hide, also in a library that was loaded locally.
 * Lookups wait for the loader's lock, so the caller must hold no lock of fitrace's. */
#pragma once

#include "core/export.h"

/* The section of all code that stands for a traced library's exported functions. */
#define FTR_STUB_CODE __attribute__((section("ftr_stub_code")))

bool ftr_is_stub_code(const void *address); /* FTR_EARLY */

/* For a layer whose exports are not those of stub.h. Says whether the code at `caller`, whose
 * dlsym() on a library's handle has found `real`, gets fitrace's function of that name instead. */
typedef bool ftr_handle_rule(const char *name, const void *real, const void *caller);
#define FTR_HANDLE_RULE(rule)                                                                      \
    __attribute__((section("ftr_handle_rules"), used)) static ftr_handle_rule *listed_##rule = rule

/* True if `address` lies in that code, and no other loaded file defines `name`. FTR_EARLY for any
 * other address. Takes no lock that a constructor may hold. */
bool ftr_only_fitrace_defines(const char *name, const void *address);

/* How many files were loaded so far, and how many unloaded. */
struct ftr_load_counts {
    unsigned long long loads, unloads;
};

struct ftr_load_counts ftr_load_counts(void);

/* A dlopen handle for a file that is loaded already, or NULL. */
void *ftr_open_loaded(const char *file);

/* A scope in which `name` has a definition besides fitrace's, or NULL. That is RTLD_NEXT or a
 * handle, which keeps its files loaded until it is closed. Unless `caller` is NULL, the definition
 * is the one that the code at that address was linked with. `version` may be NULL. */
void *ftr_lookup_scope(const char *name, const char *version, const void *caller);

/* The definition that a call from that scope would reach without fitrace, or NULL. */
void *ftr_lookup_next(void *scope, const char *name);
