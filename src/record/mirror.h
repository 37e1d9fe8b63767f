/* Keeps a copy of a node-local journal in the run's folder. Safe in a signal handler. */
#pragma once

#include "format/layout.h"
#include <stdbool.h>

bool ftr_mirror_start(int copy_descriptor, uint32_t max_slots, uint32_t chunk_size);
void ftr_mirror_note_reuse(uint32_t slot);

/* True if the copy is now whole. Says once why it is not. */
bool ftr_mirror_sync(const struct ftr_header *header, int local_descriptor);
