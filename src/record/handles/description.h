/* The copy of its `handle` event that a record keeps on the heap, for checkpoints to write again.
 */
#pragma once

#include "record/handles/handles.h"

/* Replaces the copy by these encoded values, or with NULL by none. Keeps errno. */
void ftr_description_keep(struct ftr_handle *handle, const void *bytes, size_t size);

/* Puts the copy, or returns false if there is none. Another thread may be replacing it. */
bool ftr_description_put(struct ftr_thread *thread, const struct ftr_handle *handle);
