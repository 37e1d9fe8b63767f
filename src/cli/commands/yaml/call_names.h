/* Checks the names that a user gives against the calls that fitrace can trace. */
#pragma once

#include "analyse/replay/sources.h"

/* Ends the program with advice if one of the globs fits no call, be it of this release or of the
 * sources. */
void ftr_require_call_names(const char *globs, const struct ftr_sources *sources);

/* True if some process has made a call that the globs choose. */
bool ftr_was_any_called(const char *globs, const struct ftr_sources *sources);
