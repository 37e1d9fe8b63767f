#include "mpi/objects/file.h"

#include <stdlib.h>

void ftr_mpi_file_derive(struct ftr_mpi_file *file, const struct ftr_mpi_comm *comm,
                         uint64_t sequence)
{
    if (file->handle.fresh)
        file->comm = ftr_mpi_comm_facts_of(comm, sequence);
}

void ftr_mpi_file_named(struct ftr_mpi_file *file, const char *filename)
{
    file->filename = strdup(filename);
}

static void describe_file(struct ftr_thread *thread, const struct ftr_mpi_handle *handle)
{
    const struct ftr_mpi_file *file = (const struct ftr_mpi_file *)handle;
    ftr_mpi_put_comm_facts(thread, &file->comm);
    ftr_put_key_string(thread, "filename", file->filename);
}

static void dispose_file(struct ftr_mpi_handle *handle)
{
    struct ftr_mpi_file *file = (struct ftr_mpi_file *)handle;
    ftr_mpi_members_free(&file->comm.members);
    free(file->filename);
}

FTR_MPI_KIND(file, .describe = describe_file, .dispose = dispose_file);
