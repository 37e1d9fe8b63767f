/* The sign of a launcher that does not belong to the MPI. */
#pragma once

#include "read/journal/reader.h"

/* True if a launcher started the process among others, and MPI made it a world of its own. */
bool ftr_is_singleton(struct ftr_reader *reader);
