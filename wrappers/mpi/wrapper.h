/* All that generated wrappers, and the C in the tables, may use. */
#pragma once

#include "mpi/errors/class.h"
#include "mpi/errors/event.h"
#include "mpi/objects/file.h"
#include "mpi/objects/objects.h"
#include "mpi/objects/window.h"
#include "mpi/request/ignored_statuses.h"
#include "mpi/request/request_set.h"
#include "mpi/request/request_table.h"
#include "mpi/startup.h"
#include <sys/param.h>

/* For a test whose only values are its requests. If this is false, they must be put as usual. */
FTR_INLINE bool ftr_mpi_test_again(struct ftr_wrapped *call, const struct ftr_function *function,
                                   const struct ftr_mpi_wait *wait, const uint64_t *words)
{
    return wait->unchanged &&
           ftr_enter_again(call->thread, call->site, function, words, &call->recorded);
}
