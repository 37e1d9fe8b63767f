#include "record/rank.h"

#include "record/encoding/event.h"
#include "record/journal/copier.h"
#include "record/journal/journal.h"
#include "record/placement/place.h"
#include "record/runtime/background.h"
#include "record/runtime/hooks.h"
#include "record/start_facts.h"
#include <errno.h>
#include <pthread.h>

static struct ftr_identity *self; /* set when the trace starts */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

/* Puts the identity in the journal's header and in `start`. */
static void record_identity(struct ftr_thread *thread)
{
    struct ftr_header *header = ftr_journal_header();
    bool ranked = self->rank >= 0;
    header->world = self->world;
    header->world_size = ranked ? self->size : 0;
    header->rank = self->rank;
    header->rank_certainty = ranked ? self->certainty : FTR_CERTAINTY_NONE;
    ftr_rank_read_from(&header->rank);
    struct ftr_event facts = ftr_facts_begin(thread);
    ftr_put_key_name(thread, "rank_source", ranked ? self->source : "unknown");
    if (header->world_size)
        ftr_put_key_int(thread, "world_size", self->size);
    if (self->job.size && self->job.size != self->size) {
        ftr_put_key_int(thread, "launcher_rank", self->job.rank);
        ftr_put_key_int(thread, "launcher_size", self->job.size);
        if (self->job.launcher)
            ftr_put_key_name(thread, "launcher", self->job.launcher);
    }
    ftr_put_key_string(thread, "job", self->job.id);
    ftr_facts_end(thread, facts);
}

static struct {
    int rank;
    bool is_other_job;
} learnt;

static void move_files(void)
{
    if (!learnt.is_other_job && learnt.rank == self->rank && ftr_place_is_kept())
        return;
    /* When MPI renumbers the ranks, two of them may each want the other's name. So each first gives
     * up its own. */
    if (self->rank >= 0 && learnt.rank != self->rank && !learnt.is_other_job)
        ftr_place_move(self, -1);
    ftr_place_move(self, learnt.rank);
}

static void change_rank(struct ftr_thread *thread, int rank, bool is_other_job)
{
    if (!ftr_process_is_traced())
        return;
    learnt.rank = rank;
    learnt.is_other_job = is_other_job;
    if (!ftr_background_await(move_files, NULL) || !ftr_process_is_traced())
        return;
    record_identity(thread);
    ftr_start_facts_update_binding(thread);
    if (ftr_process_is_traced())
        ftr_copier_update();
}

/* DMAPP and GASNet may have been started after the first call. */
static void ask_again(struct ftr_thread *thread)
{
    if (pthread_mutex_trylock(&mutex) != 0)
        return;
    int rank = self->source ? -1 : ftr_identity_ask_runtimes();
    if (rank >= 0)
        change_rank(thread, rank, true);
    pthread_mutex_unlock(&mutex);
}

void ftr_rank_start(struct ftr_thread *thread)
{
    self = ftr_identity();
    record_identity(thread);
    if (!self->source)
        ftr_process_on(FTR_AT_EXIT, ask_again);
}

void ftr_rank_from_mpi(struct ftr_thread *thread, int rank, int size, bool spawned)
{
    if (rank < 0 || !ftr_process_is_traced())
        return;
    int saved_errno = errno;
    pthread_mutex_lock(&mutex);
    if (self->certainty != FTR_CERTAINTY_CONFIRMED)
        change_rank(thread, rank, ftr_identity_confirm(rank, size, spawned));
    pthread_mutex_unlock(&mutex);
    errno = saved_errno;
}
