/* What the dlsym() interposer asks of the MPI front. */
#pragma once

#include <stdbool.h>

/* True if `name` is an MPI function that only fitrace defines, so that looking it up must fail. */
bool ftr_front_lacks(const char *name);

/* To be called at each dlsym(), which is how a program enters a plug-in: once MPI is in use, puts
 * right the weak references of objects that were loaded since. Keeps errno. */
void ftr_front_notice_new_objects(void);
