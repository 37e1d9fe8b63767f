#include "record/identity/rank.h"

#include "base/hash.h"
#include "record/background.h"
#include "record/calls/event.h"
#include "record/identity/claim.h"
#include "record/identity/proc.h"
#include "record/identity/start.h"
#include "record/journal/journal.h"
#include "record/loader/exports.h"
#include "record/loader/symbols.h"
#include "record/process.h"
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <unistd.h>

static struct ftr_identity self = {.rank = -1};
static _Atomic bool expects_mpi, recorded;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

int ftr_rank(void)
{
    /* A helper whose name a rank has taken finds that in its header. */
    const struct ftr_header *header = ftr_journal_header();
    return recorded && header ? header->rank : self.rank;
}

void ftr_rank_expect_mpi(void)
{
    expects_mpi = true;
}

static bool ask_dmapp(int *rank, int *size)
{
    struct {
        int version, hardware_version, size, rank;
        uint64_t segments[64]; /* more room than any release needs */
    } job = {.rank = -1};
    int (*get_jobinfo)(void *job) = ftr_export_anywhere("dmapp_get_jobinfo");
    if (!get_jobinfo || get_jobinfo(&job) != 0 || job.rank < 0)
        return false;
    *rank = job.rank;
    *size = job.size > job.rank ? job.size : 0;
    return true;
}

/* GASNet is a static library, so a program seldom exports these. */
static bool ask_gasnet(int *rank, int *size)
{
    static const char *const names[] = {"gasneti_mynode", "gasneti_nodes"};
    const void *found[] = {ftr_export_anywhere(names[0]), ftr_export_anywhere(names[1])};
    if (!found[0])
        ftr_find_variables(names, found, FTR_COUNT(names), sizeof(uint32_t));
    const uint32_t *node = found[0], *nodes = found[1];
    if (!node || *node > INT_MAX) /* all ones until GASNet has started */
        return false;
    *rank = (int)*node;
    *size = nodes && *nodes > *node && *nodes <= INT_MAX ? (int)*nodes : 0;
    return true;
}

/* Returns the rank, or -1. */
static int ask_runtimes(void)
{
    int rank = -1;
    const char *source = ask_dmapp(&rank, &self.size)    ? "dmapp"
                         : ask_gasnet(&rank, &self.size) ? "gasnet"
                                                         : NULL;
    if (source) {
        self.source = source;
        self.claim = FTR_CLAIM_EXPECTED;
        if (self.size != 1)
            ftr_job_join_anonymous(&self.job, self.size);
    }
    return rank;
}

struct ftr_identity *ftr_identity(void)
{
    if (self.job.id[0])
        return &self;
    ftr_job_read(&self.job);
    self.size = self.job.size;
    self.claim = expects_mpi ? FTR_CLAIM_EXPECTED : FTR_CLAIM_INHERITED;
    self.rank = self.job.rank >= 0 || expects_mpi ? self.job.rank : ask_runtimes();
    if (self.job.rank >= 0)
        self.source = self.job.rank_variable;
    return &self;
}

void ftr_identity_record(struct ftr_thread *thread)
{
    struct ftr_header *header = ftr_journal_header();
    bool ranked = self.rank >= 0;
    header->world = self.world;
    header->world_size = ranked ? self.size : 0;
    header->rank = self.rank;
    header->rank_claim = ranked ? self.claim : FTR_CLAIM_NONE;
    recorded = true;
    struct ftr_event facts = ftr_facts_begin(thread);
    ftr_put_key_name(thread, "rank_source", ranked ? self.source : "unknown");
    if (header->world_size)
        ftr_put_key_int(thread, "world_size", self.size);
    if (self.job.size && self.job.size != self.size) {
        ftr_put_key_int(thread, "launcher_rank", self.job.rank);
        ftr_put_key_int(thread, "launcher_size", self.job.size);
        if (self.job.launcher)
            ftr_put_key_name(thread, "launcher", self.job.launcher);
    }
    ftr_put_key_string(thread, "job", self.job.id);
    ftr_facts_end(thread, facts);
}

static struct {
    int rank;
    bool is_other_job;
} learnt;

static void move_files(void)
{
    if (!learnt.is_other_job && learnt.rank == self.rank && ftr_place_is_kept())
        return;
    /* Ranks that MPI renumbers may each want the name that another holds. */
    if (self.rank >= 0 && learnt.rank != self.rank && !learnt.is_other_job)
        ftr_place_move(&self, -1);
    ftr_place_move(&self, learnt.rank);
}

static void settle(struct ftr_thread *thread, int rank, bool is_other_job)
{
    if (!ftr_process_is_traced())
        return;
    learnt.rank = rank;
    learnt.is_other_job = is_other_job;
    if (!ftr_background_await(move_files, NULL) || !ftr_process_is_traced())
        return;
    ftr_identity_record(thread);
    ftr_start_note_binding(thread);
    ftr_journal_sync();
}

void ftr_identity_ask_again(struct ftr_thread *thread)
{
    if (pthread_mutex_trylock(&mutex) != 0)
        return;
    int rank = self.source ? -1 : ask_runtimes();
    if (rank >= 0)
        settle(thread, rank, true);
    pthread_mutex_unlock(&mutex);
}

/* Returns true if MPI's answer shows that the process is in another world than it seemed to be. */
static bool correct_job(struct ftr_job *job, int rank, int size, bool spawned)
{
    struct ftr_job before = *job;
    if (job->alone && size > 1)
        ftr_job_join_world(job, size);
    /* Tasks that MPI cannot connect each run a world of one, and so may a rank's child. */
    if (size == 1 && !job->alone && (rank != job->rank || (self.rank < 0 && job->size > 1)))
        job->world = ftr_hash((uint64_t)getpid(), ftr_host(), strlen(ftr_host()));
    if (spawned && !job->spawned && !self.world) {
        job->spawned = true;
        job->world++;
    }
    return job->family != before.family || job->world != before.world;
}

void ftr_rank_from_mpi(struct ftr_thread *thread, int rank, int size, bool spawned)
{
    if (rank < 0 || !ftr_process_is_traced())
        return;
    int saved_errno = errno;
    pthread_mutex_lock(&mutex);
    if (self.claim != FTR_CLAIM_CONFIRMED) {
        bool is_other_job = correct_job(&self.job, rank, size, spawned);
        self.claim = FTR_CLAIM_CONFIRMED;
        self.source = "mpi";
        self.size = size;
        settle(thread, rank, is_other_job);
    }
    pthread_mutex_unlock(&mutex);
    errno = saved_errno;
}
