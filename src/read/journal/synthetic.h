/* The events that no record holds: `start`, and `dropped` for what the reader finds missing. */
#pragma once

#include "read/journal/state.h"

/* The caller frees both. `calls` is left out if it is 0. */
struct ftr_item *ftr_start_event(struct ftr_reader *reader);
struct ftr_item *ftr_dropped_event(struct ftr_reader *reader, int64_t t, const char *reason,
                                   uint64_t calls, const char *message);

/* True if `start` says that the default budget set the limit of that file: "journal" or "yaml". */
bool ftr_budget_lowers(const struct ftr_reader *reader, const char *file);
