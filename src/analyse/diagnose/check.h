/* A check looks for one kind of fault. It has a line in checks/table.c, and a definition:
 *
 *     const struct ftr_check ftr_check_busy_close = {
 *         .size = sizeof(struct state), .watch = {.fabric = see_call}, .conclude = conclude,
 *     };
 *
 * Its state is zeroed memory of `size` bytes that begins with `struct ftr_diagnosis *diagnosis`,
 * which is set. That state is the `self` of every callback. A false alarm is worse than a miss:
 * raise no error on a guess. */
#pragma once

#include "analyse/diagnose/finding.h"

struct ftr_diagnosis;

struct ftr_check {
    size_t size;
    struct ftr_observer watch;
    void (*begin)(void *self);
    void (*conclude)(void *self); /* after the last item, while operations are still pending */
    void (*release)(void *self);  /* frees what the state points to */
};

struct ftr_replay *ftr_diagnosis_replay(const struct ftr_diagnosis *diagnosis);

/* A new finding, or the one of this kind and severity that already has this key, so that a fault
 * repeated by a loop or by many ranks is said once: write the message only if its `count` is 1.
 * Key 0 always gives a new one. `kind` must be a literal. */
struct ftr_finding *ftr_report(struct ftr_diagnosis *diagnosis, const char *kind,
                               enum ftr_severity severity, enum ftr_precedence precedence,
                               uint64_t key);

/* The first finding so far of this kind, or any if that is NULL, and this severity; or NULL. */
struct ftr_finding *ftr_reported(const struct ftr_diagnosis *diagnosis, const char *kind,
                                 enum ftr_severity severity);

/* The finding so far with this `serial`; NULL past the last. */
struct ftr_finding *ftr_reported_nth(const struct ftr_diagnosis *diagnosis, size_t serial);

/* The first error so far of this kind that has the task's site among its own; or NULL. */
struct ftr_finding *ftr_reported_at(const struct ftr_diagnosis *diagnosis, const char *kind,
                                    const struct ftr_task *task, uint64_t site);

/* A key that is the same for one line of source in every rank. Combine keys with ftr_mix(). */
uint64_t ftr_site_key(const struct ftr_task *task, uint64_t site);

enum ftr_ending {
    FTR_RUNNING,
    FTR_EXITED,    /* by exit() or a return from main, with any status */
    FTR_CRASHED,   /* of a signal that it caused itself */
    FTR_ABORTED,   /* through MPI_Abort */
    FTR_FAILED,    /* of a fatal MPI error */
    FTR_SIGNALLED, /* of a signal from outside */
    FTR_VANISHED,  /* with no last word, as by SIGKILL */
    FTR_UNTRACED,  /* fitrace stopped recording, so nothing is known */
};

/* These two are for `conclude`. */
enum ftr_ending ftr_ending_of(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task);
/* True if it exited with status 0, and finalized MPI if it used it. */
bool ftr_ended_well(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task);

/* The diagnosis of a check's state; enough for a check that keeps nothing else. */
FTR_INLINE struct ftr_diagnosis *ftr_diagnosis_in(void *self)
{
    return *(struct ftr_diagnosis **)self;
}
