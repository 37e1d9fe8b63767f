/* Creates the journal: in the run's folder if that can be mapped, and otherwise on the node. */
#pragma once

#include "format/layout.h"
#include <stdbool.h>

/* Takes over an empty file that is open for reading and writing. On failure says why. */
bool ftr_journal_create(int descriptor, struct ftr_anchor first);
