/* Watches a few bytes of this rank's windows, and writes `access` events. Whether one of them races
 * with a one-sided call is found when the run is read. Call these under the checks' lock, but for
 * the first. */
#pragma once

#include "mpi/library.h"

bool ftr_windows_exist(void);

/* `base` is where displacements count from: `start`, or 0 in a dynamic window. */
void ftr_windows_add(MPI_Win win, uintptr_t base, uintptr_t start, size_t size, size_t unit);

/* With a `start` of 0, all memory of the window. */
void ftr_windows_remove(MPI_Win win, uintptr_t start);
void ftr_windows_remove_all(void);

/* Ranks tend to do alike, so others are likely to access here what this rank accesses there. */
void ftr_windows_hint(MPI_Win win, MPI_Aint displacement);

/* Chooses the bytes anew, for the calling thread. */
void ftr_windows_watch(uint64_t turn);
