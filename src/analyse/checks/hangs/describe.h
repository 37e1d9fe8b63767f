/* The findings that come from the graph of waits. */
#pragma once

#include "analyse/findings/tasks.h"
#include "analyse/waits/waits.h"

/* deadlock.c. A deadlock that rests on an `ignored` doubt, or on a polling loop that still runs, is
 * a warning. `need_cause` asks for a near miss. True if there is a finding. */
bool ftr_report_deadlocks(struct ftr_waits *waits, enum ftr_doubt ignored, bool need_cause);

/* straggler.c, for a graph with no deadlock. Each is true if there is a finding. */
bool ftr_report_stragglers(struct ftr_waits *waits);
bool ftr_report_unknown_waits(struct ftr_waits *waits);
bool ftr_report_slow_calls(struct ftr_waits *waits);

/* network.c, for a graph with no deadlock. True if there is a finding. */
bool ftr_report_cut_hosts(struct ftr_waits *waits);

/* telling.c */

/* Settles the graph. Ranks under a doubt up to this one count as blocked. */
void ftr_waits_settle(struct ftr_waits *waits, enum ftr_doubt ignored);

const struct ftr_want *ftr_main_want(const struct ftr_waits *waits,
                                     const struct ftr_waiter *waiter);
/* Adds "rank 0 has waited 58 s in MPI_Recv at a.c:3 for tag 7 from rank 1 on MPI_COMM_WORLD" for
 * the first few, the places of the rest, and the sites of all. `first` may be NULL, or the want to
 * tell of the first. */
void ftr_tell_waits(struct ftr_finding *finding, const struct ftr_waits *waits,
                    const struct ftr_tasks *tasks, const struct ftr_want *first);
const char *ftr_phrase_tasks(const struct ftr_tasks *tasks);
