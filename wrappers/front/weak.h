/* Programs test weak references to learn whether MPI, or a newer function of it, is there.
 * fitrace defines them all, so it takes back those that would have been NULL without it. */
#pragma once

#include <stdbool.h>

/* Whether any loaded object has a weak reference that was bound to a trampoline. */
bool ftr_weak_references_exist(void);

/* Clears the weak references to each slot's trampoline for which `defined[slot]` is false. */
void ftr_weak_references_clear(const bool *defined);
