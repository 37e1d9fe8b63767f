/* Reads the dynamic symbols of loaded files without dlsym() or dladdr(). Those wait for the
 * loader's lock, which another thread may hold while its constructor waits for this one. */
#pragma once

#include "base/compiler.h"
#include <link.h>
#include <stdbool.h>
#include <stdint.h>

/* For code that may run before a sanitizer's run-time has started. It calls no library function. */
#if defined(__clang__) && __clang_major__ >= 14
#define FTR_EARLY __attribute__((disable_sanitizer_instrumentation, no_sanitize("address")))
#else
#define FTR_EARLY __attribute__((no_sanitize("address", "thread", "undefined")))
#endif

/* One file's, until it is unloaded. All zeros stand for a file that exports nothing. */
struct ftr_exports {
    uintptr_t base;
    const ElfW(Dyn) * dynamic;
};

FTR_EXPORT struct ftr_exports ftr_exports_of(const struct dl_phdr_info *file);

/* These two are FTR_EARLY, and give NULL if the file has no such table or symbol. */
const void *ftr_dynamic_table(struct ftr_exports file, ElfW(Sxword) tag);
FTR_EXPORT void *ftr_export_named(struct ftr_exports file, const char *name);

bool ftr_is_same_name(const char *one, const char *other); /* FTR_EARLY */

/* The name of the symbol that holds the address, or NULL. */
FTR_EXPORT const char *ftr_export_holding(struct ftr_exports file, const void *address);

/* The definition in the first file that has one, be its scope global or local. Passes over
 * libfitrace.so. */
void *ftr_export_anywhere(const char *name);
