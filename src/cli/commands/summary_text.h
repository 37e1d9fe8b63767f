/* A summary for the terminal. */
#pragma once

#include "analyse/summary/summary.h"

/* Each table is cut to its `rows` largest entries. */
void ftr_summary_text(struct ftr_text *out, const struct ftr_summary *summary, size_t rows);
