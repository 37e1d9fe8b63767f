#include "mpi/objects/window.h"

#include "mpi/world.h"
#include <stdlib.h>

/* In the order of `enum epoch` in spec/one_sided.spec. */
enum epoch {
    EPOCH_NONE,
    EPOCH_FENCE,
    EPOCH_START,
    EPOCH_LOCK,
    EPOCH_LOCK_ALL,
};

void ftr_mpi_win_derive(struct ftr_mpi_win *win, const struct ftr_mpi_comm *comm, uint64_t sequence)
{
    if (!win->handle.fresh)
        return;
    win->comm = ftr_mpi_comm_facts_of(comm, sequence);
    if (win->comm.members.size)
        win->locked = calloc((size_t)win->comm.members.size, sizeof *win->locked);
}

void ftr_mpi_win_holds(struct ftr_mpi_win *win, const char *flavor, const void *base, int64_t bytes,
                       int64_t disp_unit)
{
    win->flavor = flavor;
    win->base = base;
    win->bytes = bytes;
    win->disp_unit = disp_unit;
}

void ftr_mpi_win_start(struct ftr_mpi_win *win, const struct ftr_mpi_group *targets)
{
    if (!win->handle.known)
        return;
    ftr_mpi_members_free(&win->targets);
    win->targets = ftr_mpi_members_copy(&targets->members);
    win->started = true;
}

static bool is_rank_of(const struct ftr_mpi_win *win, int rank)
{
    return rank >= 0 && rank < win->comm.members.size;
}

void ftr_mpi_win_lock(struct ftr_mpi_win *win, int rank, bool locked)
{
    if (win->locked && is_rank_of(win, rank))
        win->locked[rank] = locked;
    ftr_mpi_add(&win->lock_count, locked ? 1 : (uint64_t)-1);
}

static bool was_started_for(const struct ftr_mpi_win *win, int rank)
{
    return !win->targets.known || !win->comm.members.known ||
           ftr_mpi_members_have(&win->targets, ftr_mpi_member_at(&win->comm.members, rank));
}

uint64_t ftr_mpi_epoch(const struct ftr_mpi_win *win, int target)
{
    if (!win->handle.known)
        return FTR_ABSENT;
    bool any = !is_rank_of(win, target);
    if (win->locked_all)
        return EPOCH_LOCK_ALL;
    if (win->lock_count && (any || !win->locked || win->locked[target]))
        return EPOCH_LOCK;
    if (win->started && (any || was_started_for(win, target)))
        return EPOCH_START;
    return win->fenced && !win->started && !win->lock_count ? EPOCH_FENCE : EPOCH_NONE;
}

static void describe_win(struct ftr_thread *thread, const struct ftr_mpi_handle *handle)
{
    const struct ftr_mpi_win *win = (const struct ftr_mpi_win *)handle;
    ftr_mpi_put_comm_facts(thread, &win->comm);
    ftr_put_key_name(thread, "flavor", win->flavor);
    ftr_put_key_word(thread, "base", FTR_TYPE(HEX), (uintptr_t)win->base);
    ftr_put_key_int(thread, "bytes", win->bytes);
    ftr_put_key_int(thread, "disp_unit", win->disp_unit);
}

static void restate_win(struct ftr_thread *thread, const struct ftr_handle *record)
{
    const struct ftr_mpi_win *win = (const struct ftr_mpi_win *)record;
    if (!win->handle.known)
        return;
    struct ftr_event event = ftr_event_begin(thread, "epoch");
    ftr_put_key_word(thread, "win", &ftr_mpi_type_win, record->name);
    ftr_put_key_word(thread, "sequence", FTR_TYPE(UINT), win->sequence);
    ftr_put_key_word(thread, "epoch", &ftr_mpi_type_epoch, ftr_mpi_epoch(win, MPI_PROC_NULL));
    ftr_put_key_word(thread, "exposed", FTR_TYPE(BOOL), win->exposed);
    ftr_event_end(thread, event);
}

static void dispose_win(struct ftr_mpi_handle *handle)
{
    struct ftr_mpi_win *win = (struct ftr_mpi_win *)handle;
    ftr_mpi_members_free(&win->comm.members);
    ftr_mpi_members_free(&win->targets);
    free(win->locked);
}

FTR_MPI_KIND(win, .describe = describe_win, .dispose = dispose_win, .factory.restate = restate_win);
