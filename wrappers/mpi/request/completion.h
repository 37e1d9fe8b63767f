/* Records what a wait or test completed. ftr_mpi_wait_end() releases the records afterwards. */
#pragma once

#include "mpi/request/wait.h"

/* Each puts the status or statuses, then `completes`; or nothing. True if it put both. `flag` is
 * NULL for a wait. */
bool ftr_mpi_complete_one(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                          const int *flag);
bool ftr_mpi_complete_any(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                          const int *flag, const int *index);
bool ftr_mpi_complete_all(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                          const int *flag);
bool ftr_mpi_complete_some(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                           const int *count, const int *indices);
