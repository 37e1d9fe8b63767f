/* All that generated wrappers, and the C in the tables, may use. */
#pragma once

#include "mpi/arguments.h"
#include "mpi/file.h"
#include "mpi/ignored_statuses.h"
#include "mpi/objects.h"
#include "mpi/request_set.h"
#include "mpi/wait.h"
#include "mpi/window.h"
#include "mpi/world.h"
#include <sys/param.h>

/* For a test whose only values are its requests. If this is false, they must be put as usual. */
FTR_INLINE bool ftr_mpi_test_again(struct ftr_wrapped *call, const struct ftr_function *function,
                                   const struct ftr_mpi_wait *wait, const uint64_t *words)
{
    return wait->unchanged &&
           ftr_enter_again(call->thread, call->site, function, words, &call->recorded);
}
