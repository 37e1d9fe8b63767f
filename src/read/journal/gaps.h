/* Why a trace lacks calls. */
#pragma once

#include "read/journal/reader.h"

/* True if the default budget set the limit of that file: "journal" or "yaml". */
bool ftr_budget_lowers(const struct ftr_reader *reader, const char *file);
