/* Finds a run by its name. Internal. */
#pragma once

/* The newest run in `runs` that has this name, perhaps with a suffix for using it again; or else
 * the newest of a program of that name. The caller frees it. NULL if there is none. */
char *ftr_run_named(const char *runs, const char *name);
