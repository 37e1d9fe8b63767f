/* What the writers of YAML files need from the reader, beyond read/journal/reader.h. */
#pragma once

#include "read/journal/reader.h"

/* Reads through the descriptor that the function gives each time. `keep_lines`, if set, gets each
 * location that is resolved to a line, encoded as an FTR_DEFINE_LINES. */
struct ftr_reader *ftr_reader_open_own(int (*descriptor)(void), unsigned flags,
                                       void (*keep_lines)(const void *definition, size_t size));

/* A second reader of the same journal, with other flags. NULL on failure. */
struct ftr_reader *ftr_reader_reopen(const struct ftr_reader *reader, unsigned flags);

/* Before the first item: passes over those whose `order` is lower, mostly without reading them. */
void ftr_reader_seek(struct ftr_reader *reader, int64_t order);

/* Like ftr_reader_next(), but NULL while the next item's `order` is not below the limit. */
const struct ftr_item *ftr_reader_next_before(struct ftr_reader *reader, int64_t limit);

/* Resolves the sites that have been defined since the last time. */
void ftr_reader_resolve_sites(struct ftr_reader *reader);

char *ftr_path_beside(const char *journal_path, const char *suffix); /* for free() */

const struct ftr_header *ftr_reader_header(const struct ftr_reader *reader);
uint64_t ftr_reader_fact_records(const struct ftr_reader *reader);
