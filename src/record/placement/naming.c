#include "record/placement/naming.h"

#include "base/hash.h"
#include "record/placement/files.h"
#include "record/placement/folder.h"
#include "record/placement/runs_lock.h"
#include "record/runtime/proc.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum verdict {
    TRY_AGAIN,
    STAY_UNRANKED, /* this process only inherited the rank from the other */
    EARLIER_RUN,   /* the job's id has been used before */
};

enum {
    ATTEMPTS = 100,
    PAUSE_US = 50000,
};

/* Wrapper scripts and the children of a rank inherit its variables, so several processes of one
 * task may ask for its name. The one that is surest of its rank gets it, and among equals the
 * first. */
static enum verdict resolve_conflict(const char *run, const char *stem, const struct ftr_job *job,
                                     int rank, enum ftr_certainty certainty, int attempt)
{
    struct ftr_header other;
    bool may_wait = attempt < ATTEMPTS / 2;
    bool known = ftr_files_read_header(stem, &other) && other.rank_certainty;
    /* Where MPI renumbers the ranks, the other is about to move as well. */
    bool will_move = known && rank != job->rank &&
                     other.rank_certainty != FTR_CERTAINTY_CONFIRMED &&
                     other.state == FTR_STATE_OPEN;
    if (may_wait && (!known || will_move)) {
        ftr_runs_unlock();
        usleep(PAUSE_US);
        return TRY_AGAIN;
    }
    if (!known || strcmp(other.host, ftr_host()) != 0 ||
        other.first.wall_ns < ftr_job_task_start_ns(job))
        return EARLIER_RUN;
    if (certainty > other.rank_certainty && ftr_files_take_rank_away(run, stem))
        return TRY_AGAIN;
    return certainty == FTR_CERTAINTY_CONFIRMED ? EARLIER_RUN : STAY_UNRANKED;
}

static bool take_unranked(struct ftr_name *name)
{
    name->stem =
        ftr_files_reserve_unranked(name->run, ftr_host(), (unsigned)getpid(), &name->descriptor);
    return name->stem;
}

static bool take(const char *runs, struct ftr_job *job, int rank, enum ftr_certainty certainty,
                 struct ftr_name *name)
{
    unsigned generation = 0;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        struct ftr_folder folder;
        if (!ftr_folder_enter(runs, job, rank >= 0, generation, &folder))
            return false;
        free(name->run);
        name->run = folder.run;
        name->is_first |= folder.is_first;
        if (rank < 0)
            return take_unranked(name);
        char *stem = folder.world ? ftr_format("%s/world-%d/rank-%d", name->run, folder.world, rank)
                                  : ftr_format("%s/rank-%d", name->run, rank);
        name->descriptor = ftr_files_reserve(stem);
        if (name->descriptor >= 0) {
            name->stem = stem;
            name->rank = rank;
            name->world = folder.world;
            return true;
        }
        bool is_held = errno == EEXIST;
        enum verdict verdict =
            is_held ? resolve_conflict(name->run, stem, job, rank, certainty, attempt)
                    : STAY_UNRANKED;
        free(stem);
        if (!is_held)
            return false;
        if (verdict == STAY_UNRANKED)
            break;
        /* MPICH 5 gives every spawned world the same variables. A spawn returns only when all its
         * ranks have their names, so the first world with this name free is the right one. */
        if (verdict == EARLIER_RUN && job->spawned && !job->spawn_number) {
            job->world = ftr_mix(job->world, 1);
            attempt = 0;
        } else if (verdict == EARLIER_RUN) {
            generation = folder.generation + 1;
        }
    }
    return take_unranked(name);
}

bool ftr_name_reserve(const char *runs, struct ftr_job *job, int rank, enum ftr_certainty certainty,
                      struct ftr_name *name)
{
    *name = (struct ftr_name){.rank = -1, .descriptor = -1};
    bool taken = take(runs, job, rank, certainty, name);
    ftr_runs_unlock();
    if (!taken)
        free(name->run);
    return taken;
}
