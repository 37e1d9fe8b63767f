/* The part of a summary that comes from totals, and not from a replay. */
#pragma once

#include "analyse/summary/summary.h"

/* Adds what each process saved of the calls that its journal dropped, and sets `counts_from`. */
void ftr_summary_add_saved(struct ftr_summary *summary);

/* In place of running the replay: adds up each journal alone, which gives no waits or efficiencies.
 * `also` gets the calls through `returned`. */
void ftr_summary_add_up(struct ftr_summary *summary, const struct ftr_observer *also);

void ftr_summary_see_event(void *summary, struct ftr_task *task, const struct ftr_item *event);

/* True if saved totals make up for every call that the process dropped. */
bool ftr_totals_are_whole(const struct ftr_rank_summary *rank);
