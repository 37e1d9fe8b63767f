#include "mpi/comm/comm.h"

#include "mpi/comm/traffic.h"
#include <pthread.h>
#include <stdlib.h>

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

enum {
    WORLD_ORIGIN = 1,
    SELF_ORIGIN,
    STRINGTAG_MAX = 1024,
};

struct use_count {
    uint64_t origin, uses;
    UT_hash_handle hh;
};

static uint64_t count_use(uint64_t origin)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct use_count *counts;
    struct use_count *count;
    pthread_mutex_lock(&lock);
    HASH_FIND(hh, counts, &origin, sizeof origin, count);
    if (!count && (count = calloc(1, sizeof *count))) {
        count->origin = origin;
        HASH_ADD(hh, counts, origin, sizeof origin, count);
    }
    uint64_t uses = count ? ++count->uses : 0;
    pthread_mutex_unlock(&lock);
    return uses;
}

static struct ftr_mpi_members members_by(ftr_real_MPI_Comm_group get_group, MPI_Comm real)
{
    struct ftr_mpi_members members = {0};
    MPI_Group group;
    if (get_group(real, &group) == MPI_SUCCESS) {
        members = ftr_mpi_members_of(group);
        PMPI(Group_free)(&group);
    }
    return members;
}

static void learn_predefined(struct ftr_mpi_comm *comm, bool is_world)
{
    int rank = 0, size = 0;
    PMPI(Comm_rank)(MPI_COMM_WORLD, &rank);
    PMPI(Comm_size)(MPI_COMM_WORLD, &size);
    comm->identity = is_world ? WORLD_ORIGIN : SELF_ORIGIN;
    comm->rank = is_world ? rank : 0;
    comm->members = is_world ? ftr_mpi_members_range(0, size) : ftr_mpi_members_range(rank, 1);
}

static void learn_made(struct ftr_mpi_comm *comm, MPI_Comm real)
{
    int inter = 0;
    PMPI(Comm_rank)(real, &comm->rank);
    PMPI(Comm_test_inter)(real, &inter);
    comm->inter = inter;
    comm->members = members_by(PMPI(Comm_group), real);
    if (inter)
        comm->remote = members_by(PMPI(Comm_remote_group), real);
    else if (comm->topology.present)
        comm->topology = ftr_mpi_topology_of(real, comm->topology.kind, comm->rank);
}

static void learn(struct ftr_mpi_handle *handle)
{
    struct ftr_mpi_comm *comm = (struct ftr_mpi_comm *)handle;
    MPI_Comm real = (MPI_Comm)handle->base.key;
    if (!ftr_mpi_is_freeable(handle)) {
        if (!ftr_mpi_world_running())
            return;
        learn_predefined(comm, real == MPI_COMM_WORLD);
    } else if (!comm->copied) {
        learn_made(comm, real);
    }

    /* A sum, so that both sides of an intercommunicator get the same. */
    uint64_t members = ftr_mpi_members_hash(&comm->members) + ftr_mpi_members_hash(&comm->remote);
    comm->identity = ftr_mix(comm->identity, members);
    if (comm->among_members)
        comm->identity = ftr_mix(comm->identity, count_use(comm->identity));
    comm->peers = comm->inter ? comm->remote.size : comm->members.size;
    handle->known = true;
}

static void describe(struct ftr_thread *thread, const struct ftr_mpi_handle *handle)
{
    const struct ftr_mpi_comm *comm = (const struct ftr_mpi_comm *)handle;
    if (!handle->known)
        return;
    ftr_put_key_word(thread, "identity", FTR_TYPE(HEX), comm->identity);
    if (comm->parent)
        ftr_put_key_word(thread, "parent", &ftr_mpi_type_comm, comm->parent);
    ftr_put_key_int(thread, "own_rank", comm->rank);
    ftr_mpi_put_members(thread, "size", "members", &comm->members);
    if (comm->inter)
        ftr_mpi_put_members(thread, "remote_size", "remote_members", &comm->remote);
    ftr_mpi_put_topology(thread, &comm->topology);
}

static void dispose(struct ftr_mpi_handle *handle)
{
    struct ftr_mpi_comm *comm = (struct ftr_mpi_comm *)handle;
    ftr_mpi_traffic_free(comm);
    ftr_mpi_members_free(&comm->members);
    ftr_mpi_members_free(&comm->remote);
    free(comm->topology.neighbours);
}

FTR_MPI_KIND(comm, .learn = learn, .describe = describe, .dispose = dispose,
             .describes_predefined = true, .factory.restate = ftr_mpi_traffic_restate);

void ftr_mpi_comm_derive(struct ftr_mpi_comm *comm, const struct ftr_mpi_comm *parent,
                         uint64_t sequence)
{
    if (!comm->handle.fresh)
        return;
    comm->parent = parent->handle.base.name;
    comm->identity = ftr_mix(parent->identity, sequence);

    /* Unknown parents have no identity, so their children are told apart by counting. */
    comm->among_members = !parent->handle.known;
}

void ftr_mpi_comm_among(struct ftr_mpi_comm *comm, uint64_t seed)
{
    comm->identity = seed;
    comm->among_members = true;
}

uint64_t ftr_mpi_hash_tag(const char *stringtag)
{
    return stringtag ? ftr_hash(0, stringtag, strnlen(stringtag, STRINGTAG_MAX)) : 0;
}

void ftr_mpi_comm_copy(struct ftr_mpi_comm *comm, const struct ftr_mpi_comm *original)
{
    comm->handle.unseen = !original->handle.known;
    comm->copied = true;
    comm->rank = original->rank;
    comm->inter = original->inter;
    comm->members = ftr_mpi_members_copy(&original->members);
    comm->remote = ftr_mpi_members_copy(&original->remote);
    comm->topology = ftr_mpi_topology_copy(&original->topology);
}

struct ftr_mpi_comm_facts ftr_mpi_comm_facts_of(const struct ftr_mpi_comm *comm, uint64_t sequence)
{
    return (struct ftr_mpi_comm_facts){ftr_mix(comm->identity, sequence), comm->handle.base.name,
                                       comm->rank, ftr_mpi_members_copy(&comm->members)};
}

void ftr_mpi_put_comm_facts(struct ftr_thread *thread, const struct ftr_mpi_comm_facts *facts)
{
    ftr_put_key_word(thread, "comm", &ftr_mpi_type_comm, facts->name);
    if (!facts->members.size)
        return;
    ftr_put_key_word(thread, "identity", FTR_TYPE(HEX), facts->identity);
    ftr_put_key_int(thread, "own_rank", facts->rank);
    ftr_mpi_put_members(thread, "size", "members", &facts->members);
}
