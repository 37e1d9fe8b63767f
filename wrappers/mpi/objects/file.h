/* The records of files. */
#pragma once

#include "mpi/comm/comm.h"

struct ftr_mpi_file {
    struct ftr_mpi_handle handle;
    struct ftr_mpi_comm_facts comm;
    uint64_t sequence;
    char *filename;
};

extern FTR_LOCAL struct ftr_mpi_kind ftr_mpi_kind_file;

void ftr_mpi_file_derive(struct ftr_mpi_file *file, const struct ftr_mpi_comm *comm,
                         uint64_t sequence);
void ftr_mpi_file_named(struct ftr_mpi_file *file, const char *filename);
