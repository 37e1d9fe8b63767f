#include "mpi/comm/members.h"

#include "base/hash.h"
#include "mpi/world.h"
#include <stdlib.h>
#include <string.h>

/* A run is all foreign or not at all. */
static bool extend(struct ftr_mpi_run *run, int rank)
{
    if ((rank == FTR_MPI_FOREIGN) != (run->first == FTR_MPI_FOREIGN))
        return false;
    if (run->count == 1)
        run->stride = rank - run->first;
    if (rank != run->first + (int64_t)run->count * run->stride)
        return false;
    run->count++;
    return true;
}

static struct ftr_mpi_members compress(const int *ranks, int size)
{
    struct ftr_mpi_members loose = {calloc((size_t)size, sizeof *loose.runs), 0, size, true};
    if (!loose.runs)
        return (struct ftr_mpi_members){.size = size};
    for (int i = 0; i < size; i++) {
        int rank = ranks[i] < 0 ? FTR_MPI_FOREIGN : ranks[i];
        if (!loose.run_count || !extend(&loose.runs[loose.run_count - 1], rank))
            loose.runs[loose.run_count++] = (struct ftr_mpi_run){rank, 1, 1};
    }
    struct ftr_mpi_members members = ftr_mpi_members_copy(&loose);
    free(loose.runs);
    return members;
}

struct ftr_mpi_members ftr_mpi_members_of(MPI_Group group)
{
    struct ftr_mpi_members members = {0};
    PMPI(Group_size)(group, &members.size);
    int size = members.size;
    members.known = size == 0;
    int *ranks = size ? calloc(2 * (size_t)size, sizeof *ranks) : NULL;
    MPI_Group world;
    if (ranks && ftr_mpi_world_group(&world)) {
        for (int i = 0; i < size; i++)
            ranks[i] = i;
        if (PMPI(Group_translate_ranks)(group, size, ranks, world, ranks + size) == MPI_SUCCESS)
            members = compress(ranks + size, size);
        PMPI(Group_free)(&world);
    }
    free(ranks);
    return members;
}

struct ftr_mpi_members ftr_mpi_members_range(int first, int count)
{
    struct ftr_mpi_run run = {first, count, 1};
    return ftr_mpi_members_copy(&(struct ftr_mpi_members){&run, 1, count, true});
}

struct ftr_mpi_members ftr_mpi_members_copy(const struct ftr_mpi_members *members)
{
    struct ftr_mpi_members copy = *members;
    if (!members->run_count)
        return copy;
    size_t bytes = (size_t)members->run_count * sizeof *copy.runs;
    copy.runs = malloc(bytes);
    if (!copy.runs)
        return (struct ftr_mpi_members){.size = members->size};
    memcpy(copy.runs, members->runs, bytes);
    return copy;
}

void ftr_mpi_members_free(struct ftr_mpi_members *members)
{
    free(members->runs);
    *members = (struct ftr_mpi_members){0};
}

uint64_t ftr_mpi_members_hash(const struct ftr_mpi_members *members)
{
    if (!members->run_count)
        return 0;
    return ftr_hash(0, members->runs, (size_t)members->run_count * sizeof *members->runs);
}

int ftr_mpi_member_at(const struct ftr_mpi_members *members, int rank)
{
    for (int i = 0; i < members->run_count && rank >= 0; rank -= members->runs[i++].count)
        if (rank < members->runs[i].count)
            return members->runs[i].first + rank * members->runs[i].stride;
    return FTR_MPI_FOREIGN;
}

bool ftr_mpi_members_have(const struct ftr_mpi_members *members, int world_rank)
{
    for (int i = 0; i < members->run_count; i++) {
        const struct ftr_mpi_run *run = &members->runs[i];
        int distance = world_rank - run->first;
        if (distance == 0 || (run->stride && distance % run->stride == 0 &&
                              (unsigned)(distance / run->stride) < (unsigned)run->count))
            return true;
    }
    return false;
}

void ftr_mpi_put_members(struct ftr_thread *thread, const char *size_key, const char *runs_key,
                         const struct ftr_mpi_members *members)
{
    ftr_put_key_int(thread, size_key, members->size);
    if (!members->known)
        return;
    ftr_put_key(thread, runs_key);
    ftr_put_array(thread, &ftr_mpi_type_ranks, (size_t)members->run_count);
    for (int i = 0; i < members->run_count; i++) {
        ftr_put_element(thread, (uint64_t)members->runs[i].first);
        ftr_put_element(thread, (uint64_t)members->runs[i].count);
        ftr_put_element(thread, (uint64_t)members->runs[i].stride);
    }
}
