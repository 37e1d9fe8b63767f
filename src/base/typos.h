/* How far a typed name is from a real one. */
#pragma once

#include <stddef.h>

/* Edits that turn one name into the other. Case is ignored, and a swap of neighbours is one. */
size_t ftr_typos_between(const char *left, const char *right);
