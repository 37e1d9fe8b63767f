/* Where this process's files go: the run's folder, and their name in it. */
#pragma once

#include "record/identity/identity.h"
#include <stddef.h>

/* Chooses the folder and creates an empty journal there. Returns it open for reading and writing,
 * or -1: after a line that says why, or silently if FITRACE_RANKS leaves this process out. */
int ftr_place_create(void);

/* Opens this process's file with that suffix under its present name, for the owner only and closed
 * on exec. Both files are renamed when the rank becomes known. Safe in a signal handler. */
FTR_EXPORT int ftr_place_open(const char *suffix, int flags);

/* That file's absolute path at this moment. Safe in a signal handler. */
FTR_EXPORT bool ftr_place_path(const char *suffix, char *path, size_t size);

/* Renames the files for another rank, or with -1 for none, and updates the identity. Deletes them
 * and stops the trace if FITRACE_RANKS leaves that rank out. */
void ftr_place_move(struct ftr_identity *identity, int rank);

/* False once a process that is surer of the rank has taken this process's name. */
bool ftr_place_is_kept(void);

void ftr_place_delete(void); /* the files of a trace that never began */
