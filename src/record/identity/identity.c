#include "record/identity/identity.h"

#include "base/hash.h"
#include "record/loader/exports.h"
#include "record/loader/symbols.h"
#include "record/runtime/proc.h"
#include "record/runtime/state.h"
#include <limits.h>
#include <unistd.h>

static struct ftr_identity self = {.rank = -1};
static _Atomic bool expects_mpi;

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

int ftr_identity_ask_runtimes(void)
{
    int rank = -1;
    const char *source = ask_dmapp(&rank, &self.size)    ? "dmapp"
                         : ask_gasnet(&rank, &self.size) ? "gasnet"
                                                         : NULL;
    if (source) {
        self.source = source;
        self.certainty = FTR_CERTAINTY_EXPECTED;
        if (self.size != 1)
            ftr_job_join_anonymous(&self.job, self.size);
    }
    return rank;
}

struct ftr_identity *ftr_identity(void)
{
    if (self.job.id[0])
        return &self;
    ftr_rank_read_from((const void *)&self.rank);
    ftr_job_read(&self.job);
    self.size = self.job.size;
    self.certainty = expects_mpi ? FTR_CERTAINTY_EXPECTED : FTR_CERTAINTY_INHERITED;
    self.rank = self.job.rank >= 0 || expects_mpi ? self.job.rank : ftr_identity_ask_runtimes();
    if (self.job.rank >= 0)
        self.source = self.job.rank_variable;
    return &self;
}

bool ftr_identity_confirm(int rank, int size, bool spawned)
{
    struct ftr_job *job = &self.job;
    struct ftr_job before = *job;
    if (job->alone && size > 1)
        ftr_job_join_world(job, size);
    /* Tasks that MPI cannot connect each run a world of one process, and so may a rank's child.
     * Each such world needs a key of its own. */
    if (size == 1 && !job->alone && (rank != job->rank || (self.rank < 0 && job->size > 1)))
        job->world = ftr_hash((uint64_t)getpid(), ftr_host(), strlen(ftr_host()));
    if (spawned && !job->spawned && !self.world) {
        job->spawned = true;
        job->world++;
    }
    self.certainty = FTR_CERTAINTY_CONFIRMED;
    self.source = "mpi";
    self.size = size;
    return job->family != before.family || job->world != before.world;
}
