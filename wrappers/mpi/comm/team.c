#include "mpi/comm/team.h"

struct ftr_mpi_team ftr_mpi_team_of(const struct ftr_mpi_comm *comm, uint64_t sequence)
{
    return (struct ftr_mpi_team){ftr_mix(comm->identity, sequence), comm->handle.base.name,
                                 comm->rank, ftr_mpi_members_copy(&comm->members)};
}

void ftr_mpi_put_team(struct ftr_thread *thread, const struct ftr_mpi_team *team)
{
    ftr_put_key_word(thread, "comm", &ftr_mpi_type_comm, team->comm);
    if (!team->members.size)
        return;
    ftr_put_key_word(thread, "identity", FTR_TYPE(HEX), team->identity);
    ftr_put_key_int(thread, "own_rank", team->rank);
    ftr_mpi_put_members(thread, "size", "members", &team->members);
}
