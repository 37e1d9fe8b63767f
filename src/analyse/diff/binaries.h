/* Finds the programs and libraries on a process's call paths that are another build in the other
 * run. */
#pragma once

#include "analyse/diff/pair.h"

/* Adds a line for each to the pair's `binaries`. */
void ftr_compare_binaries(struct ftr_pair *pair);

/* Adds to `notes` those of the pair's lines that it lacks, and frees them. */
void ftr_note_binaries(struct ftr_text *notes, struct ftr_pair *pair);
