/* Prints the items of many processes in the order of time. Rendering is most of the work, so each
 * process renders a batch ahead, on every core, and only finished text is merged. */
#pragma once

#include "analyse/replay/sources.h"
#include "cli/commands/yaml/filter.h"

/* `selections` is indexed like the run's processes. */
void ftr_print_interleaved(const struct ftr_sources *sources, const struct ftr_filter *filter,
                           struct ftr_selection *selections);
