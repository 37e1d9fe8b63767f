/* The member of a pack that holds the kept answers about variables. */
#pragma once

#include "pack/values.h"

#define FTR_VARIABLES_FILE ".variables"

/* Only the copier's anonymiser is used. */
void ftr_kept_variables_encode(const struct ftr_copier *copier, struct ftr_text *out);

/* Adds the answers, up to the first record that is not sound. */
void ftr_kept_variables_decode(struct ftr_text *bytes);
