/* A region for each call, with records of messages and collectives at its two ends. */
#pragma once

#include "export/otf2/numbering.h"

/* Writes the events of these sources, which may be any part of the run. */
void ftr_otf2_write_events(struct ftr_otf2 *self, const struct ftr_sources *sources,
                           const struct ftr_observer *also);
