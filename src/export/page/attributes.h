/* Collects what the page lists as attributes: how the run was set up, what libfabric negotiated,
 * and the communicators that the program named. */
#pragma once

#include "analyse/replay/sources.h"
#include "read/render/emit.h"

struct ftr_attributes *ftr_attributes_new(const struct ftr_sources *sources,
                                          struct ftr_replay *replay);
void ftr_attributes_emit(const struct ftr_attributes *attributes, struct ftr_emitter *emitter);
void ftr_attributes_free(struct ftr_attributes *attributes);
