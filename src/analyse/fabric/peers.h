/* Tells which traced process owns the libfabric or UCX address in a call's `peer`. */
#pragma once

#include "read/journal/reader.h"

struct ftr_peers *ftr_peers_new(void);
void ftr_peers_free(struct ftr_peers *peers);

/* Notes a process's own addresses. They are in its `start`, so no item is read, and the reader may
 * be closed afterwards. Adding a process again does no harm. */
void ftr_peers_add(struct ftr_peers *peers, const struct ftr_reader *reader);

/* The rank behind the item's `peer`. It is -1 if the item has none, or if not exactly one rank of
 * the item's world had that address. Several threads may ask at once. */
int ftr_peers_rank(const struct ftr_peers *peers, const struct ftr_item *item);

/* The same for an address as the process behind `reader` saw it. */
int ftr_peers_rank_of(const struct ftr_peers *peers, const struct ftr_reader *reader,
                      const char *address);

/* The same for any process, with a rank or not: how many were added before it, or SIZE_MAX. Each
 * must have been added once. */
size_t ftr_peers_index_of(const struct ftr_peers *peers, const struct ftr_reader *reader,
                          const char *address);
