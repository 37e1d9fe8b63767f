/* Reserves file space, so that storing into a mapping of it cannot raise SIGBUS. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* True if the file system rewrites reserved blocks in place, and keeps mappings cheap. */
bool ftr_storage_can_map(int descriptor);

bool ftr_storage_is_memory(int descriptor);

/* The bytes that a user can still write there; UINT64_MAX if the file system does not say. */
FTR_EXPORT uint64_t ftr_storage_free(int descriptor);

/* Returns 0 or an errno. Raises no SIGXFSZ. */
int ftr_storage_reserve(int descriptor, uint64_t offset, uint64_t size);
bool ftr_storage_within_limit(uint64_t size);
void ftr_storage_release(int descriptor, uint64_t offset, uint64_t size); /* leaves a hole */

/* Writes zeros over reserved space of at most a chunk. The kernel then holds it in large pages
 * that are already dirty, and filling it through a mapping takes a fraction of the faults. */
void ftr_storage_warm(int descriptor, uint64_t offset, size_t size);

/* Creates a file on node-local storage that can be mapped, if possible with room to spare. Returns
 * it open, or -1. */
int ftr_storage_create_local(char *path, size_t size);
