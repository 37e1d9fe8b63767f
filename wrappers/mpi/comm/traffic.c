#include "mpi/comm/traffic.h"

#include <pthread.h>
#include <stdlib.h>

/* Guards the pages, not the counts in them. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static size_t page_count(const struct ftr_mpi_comm *comm)
{
    return (size_t)comm->peers / FTR_MPI_PAGE_PEERS + 1;
}

struct ftr_mpi_tally *ftr_mpi_tally_slowly(struct ftr_mpi_comm *comm, uint64_t peer)
{
    struct ftr_mpi_tally *page = NULL;
    pthread_mutex_lock(&lock);
    if (!comm->traffic)
        comm->traffic = calloc(page_count(comm), sizeof *comm->traffic);
    if (comm->traffic) {
        struct ftr_mpi_tally *_Atomic *slot = &comm->traffic[peer / FTR_MPI_PAGE_PEERS];
        if (!*slot)
            *slot = calloc(FTR_MPI_PAGE_PEERS, sizeof *page);
        page = *slot;
    }
    pthread_mutex_unlock(&lock);
    return page ? &page[peer % FTR_MPI_PAGE_PEERS] : NULL;
}

/* Visits the tallies in use, at most `limit`, and puts them if there is a thread. */
static size_t visit_tallies(struct ftr_thread *thread, const struct ftr_mpi_comm *comm,
                            size_t limit)
{
    size_t count = 0;
    for (size_t page = 0; comm->traffic && page < page_count(comm); page++) {
        const struct ftr_mpi_tally *tallies = comm->traffic[page];
        for (size_t i = 0; tallies && i < FTR_MPI_PAGE_PEERS && count < limit; i++) {
            struct ftr_mpi_tally tally = tallies[i];
            if (!tally.sent && !tally.received)
                continue;
            count++;
            uint64_t words[] = {page * FTR_MPI_PAGE_PEERS + i, tally.sent, tally.sent_tags,
                                tally.received, tally.received_tags};
            for (size_t word = 0; thread && word < FTR_COUNT(words); word++)
                ftr_put_element(thread, words[word]);
        }
    }
    return count;
}

void ftr_mpi_traffic_restate(struct ftr_thread *thread, const struct ftr_handle *record)
{
    const struct ftr_mpi_comm *comm = (const struct ftr_mpi_comm *)record;
    if (!comm->handle.known)
        return;
    struct ftr_event event = ftr_event_begin(thread, "traffic");
    ftr_put_key_word(thread, "comm", &ftr_mpi_type_comm, record->name);
    ftr_put_key_word(thread, "sequence", FTR_TYPE(UINT), comm->sequence);
    ftr_put_key(thread, "peers");

    pthread_mutex_lock(&lock);
    size_t count = visit_tallies(NULL, comm, SIZE_MAX);
    ftr_put_array(thread, &ftr_mpi_type_tally, count);
    size_t missing = count - visit_tallies(thread, comm, count); /* cancelled meanwhile */
    pthread_mutex_unlock(&lock);
    for (size_t i = 0; i < missing * ftr_mpi_type_tally.field_count; i++)
        ftr_put_element(thread, FTR_ABSENT);
    ftr_event_end(thread, event);
}

void ftr_mpi_traffic_free(struct ftr_mpi_comm *comm)
{
    if (!comm->traffic)
        return;
    pthread_mutex_lock(&lock);
    for (size_t page = 0; page < page_count(comm); page++)
        free(comm->traffic[page]);
    free((void *)comm->traffic);
    comm->traffic = NULL;
    pthread_mutex_unlock(&lock);
}
