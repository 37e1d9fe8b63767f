#include "record/placement/seat.h"

#include "base/hash.h"
#include "record/identity/proc.h"
#include "record/placement/folder.h"
#include "record/placement/turn.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum verdict {
    TRY_AGAIN,
    GO_WITHOUT,  /* this process is the helper */
    EARLIER_RUN, /* the job's id has been used before */
};

enum {
    ATTEMPTS = 100,
    PAUSE_US = 50000,
};

/* Wrapper scripts and the children of a rank inherit its variables, so several processes of one
 * task may ask for its name. It goes to the strongest claim, and among equals to the first. */
static enum verdict contest(const char *run, const char *stem, const struct ftr_job *job, int rank,
                            enum ftr_claim claim, int attempt)
{
    struct ftr_header other;
    bool patient = attempt < ATTEMPTS / 2;
    bool known = ftr_occupant_read(stem, &other) && other.rank_claim;
    /* Where MPI renumbers the ranks, the other is about to move as well. */
    bool will_move = known && rank != job->rank && other.rank_claim != FTR_CLAIM_CONFIRMED &&
                     other.state == FTR_STATE_OPEN;
    if (patient && (!known || will_move)) {
        ftr_turn_end();
        usleep(PAUSE_US);
        return TRY_AGAIN;
    }
    if (!known || strcmp(other.host, ftr_host()) != 0 ||
        other.first.wall_ns < ftr_job_task_start_ns(job))
        return EARLIER_RUN;
    if (claim > other.rank_claim && ftr_occupant_evict(run, stem))
        return TRY_AGAIN;
    return claim == FTR_CLAIM_CONFIRMED ? EARLIER_RUN : GO_WITHOUT;
}

static bool take_unranked(struct ftr_seat *seat)
{
    seat->stem = ftr_reserve_unranked(seat->run, ftr_host(), (unsigned)getpid(), &seat->descriptor);
    return seat->stem;
}

static bool take(const char *runs, struct ftr_job *job, int rank, enum ftr_claim claim,
                 struct ftr_seat *seat)
{
    unsigned generation = 0;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        struct ftr_folder folder;
        if (!ftr_folder_enter(runs, job, rank >= 0, generation, &folder))
            return false;
        free(seat->run);
        seat->run = folder.run;
        seat->is_first |= folder.is_first;
        if (rank < 0)
            return take_unranked(seat);
        char *stem = folder.world ? ftr_format("%s/world-%d/rank-%d", seat->run, folder.world, rank)
                                  : ftr_format("%s/rank-%d", seat->run, rank);
        seat->descriptor = ftr_reserve(stem);
        if (seat->descriptor >= 0) {
            seat->stem = stem;
            seat->rank = rank;
            seat->world = folder.world;
            return true;
        }
        bool is_held = errno == EEXIST;
        enum verdict verdict =
            is_held ? contest(seat->run, stem, job, rank, claim, attempt) : GO_WITHOUT;
        free(stem);
        if (!is_held)
            return false;
        if (verdict == GO_WITHOUT)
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
    return take_unranked(seat);
}

bool ftr_seat_take(const char *runs, struct ftr_job *job, int rank, enum ftr_claim claim,
                   struct ftr_seat *seat)
{
    *seat = (struct ftr_seat){.rank = -1, .descriptor = -1};
    bool taken = take(runs, job, rank, claim, seat);
    ftr_turn_end();
    if (!taken)
        free(seat->run);
    return taken;
}
