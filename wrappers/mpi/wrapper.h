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
