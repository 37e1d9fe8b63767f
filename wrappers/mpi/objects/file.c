#include "mpi/objects/file.h"

#include "mpi/errors/errors.h"
#include <stdlib.h>

void ftr_mpi_file_derive(struct ftr_mpi_file *file, const struct ftr_mpi_comm *comm,
                         uint64_t sequence)
{
    if (file->handle.fresh)
        file->team = ftr_mpi_team_of(comm, sequence);
}

void ftr_mpi_file_named(struct ftr_mpi_file *file, const char *filename)
{
    file->filename = strdup(filename);
}

static void describe_file(struct ftr_thread *thread, const struct ftr_mpi_handle *handle)
{
    const struct ftr_mpi_file *file = (const struct ftr_mpi_file *)handle;
    ftr_mpi_put_team(thread, &file->team);
    ftr_put_key_string(thread, "filename", file->filename);
}

static void dispose_file(struct ftr_mpi_handle *handle)
{
    struct ftr_mpi_file *file = (struct ftr_mpi_file *)handle;
    ftr_mpi_members_free(&file->team.members);
    free(file->filename);
}

FTR_MPI_KIND(file, .describe = describe_file, .dispose = dispose_file);

uint64_t ftr_mpi_file_name(struct ftr_thread *thread, MPI_File file)
{
    return ftr_mpi_find_as_is(thread, &ftr_mpi_kind_file, (uintptr_t)file)->base.name;
}
