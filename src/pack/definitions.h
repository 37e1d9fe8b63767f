/* Copies a journal's definitions into a pack, with every line that is known. */
#pragma once

#include "pack/values.h"

/* The bytes of the stream of definitions, as far as they can be read now. The reader then knows all
 * that they define. */
struct ftr_text ftr_definitions_snapshot(struct ftr_reader *reader);

/* Adds the new stream to `out`. Call it after the records were copied, whose backtraces add lines.
 */
void ftr_definitions_copy(const struct ftr_copier *copier, struct ftr_text *snapshot,
                          struct ftr_text *out);
