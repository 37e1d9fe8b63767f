/* Counts each communicator's messages by peer, so that matching can resume at a checkpoint. */
#pragma once

#include "mpi/comm/comm.h"
#include "mpi/world.h"

struct ftr_mpi_tally {
    uint64_t sent, sent_tags, received, received_tags;
};

/* Tallies come in pages, made when one of their peers is first reached. */
enum {
    FTR_MPI_PAGE_PEERS = 32
};

struct ftr_mpi_tally *ftr_mpi_tally_slowly(struct ftr_mpi_comm *comm, uint64_t peer);
void ftr_mpi_traffic_restate(struct ftr_thread *thread, const struct ftr_handle *comm);
void ftr_mpi_traffic_free(struct ftr_mpi_comm *comm);

/* NULL for anything that is not a rank of the communicator. */
FTR_INLINE struct ftr_mpi_tally *ftr_mpi_tally(struct ftr_mpi_comm *comm, uint64_t peer)
{
    if (peer >= (uint64_t)comm->peers)
        return NULL;
    struct ftr_mpi_tally *_Atomic *pages = comm->traffic;
    struct ftr_mpi_tally *page = pages ? pages[peer / FTR_MPI_PAGE_PEERS] : NULL;
    return FTR_LIKELY(page) ? &page[peer % FTR_MPI_PAGE_PEERS] : ftr_mpi_tally_slowly(comm, peer);
}

/* `messages` is 1, or -1 for one that was cancelled. */
FTR_INLINE void ftr_mpi_count_sent(struct ftr_mpi_comm *comm, int dest, int tag, int messages)
{
    struct ftr_mpi_tally *tally = ftr_mpi_tally(comm, (uint64_t)dest);
    if (!tally)
        return;
    ftr_mpi_add(&tally->sent, (uint64_t)messages);
    ftr_mpi_add(&tally->sent_tags, (uint64_t)messages * ftr_mix((uint64_t)tag, 0));
}

FTR_INLINE void ftr_mpi_count_received(struct ftr_mpi_comm *comm, uint64_t source, uint64_t tag)
{
    struct ftr_mpi_tally *tally = ftr_mpi_tally(comm, source);
    if (!tally)
        return;
    ftr_mpi_add(&tally->received, 1);
    ftr_mpi_add(&tally->received_tags, ftr_mix(tag, 0));
}
