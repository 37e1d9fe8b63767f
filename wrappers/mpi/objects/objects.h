/* The kinds of handle that have few facts or none. */
#pragma once

#include "mpi/comm/comm.h"
#include "mpi/objects/datatype.h"

struct ftr_mpi_group {
    struct ftr_mpi_handle handle;
    struct ftr_mpi_members members;
};

struct ftr_mpi_op {
    struct ftr_mpi_handle handle;
    bool commute;
};

struct ftr_mpi_info {
    struct ftr_mpi_handle handle;
};

struct ftr_mpi_errhandler {
    struct ftr_mpi_handle handle;
};

struct ftr_mpi_message {
    struct ftr_mpi_handle handle;
};

extern FTR_LOCAL struct ftr_mpi_kind ftr_mpi_kind_group, ftr_mpi_kind_op, ftr_mpi_kind_info,
    ftr_mpi_kind_errhandler, ftr_mpi_kind_message;
