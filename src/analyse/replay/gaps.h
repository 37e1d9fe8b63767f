/* Traces that lack calls: filters, dropped parts, and the checkpoints after them. */
#pragma once

#include "analyse/replay/state/state.h"

/* Before the run: finds out what kinds of call FITRACE_CALLS left out. */
void ftr_gap_find_filter(struct task *task);
/* Calls of the task are missing from here on, until a checkpoint. */
void ftr_gap_begin(struct task *task);
/* Acts on `dropped`, `checkpoint` and the events that restate the task's state. */
void ftr_gap_see_event(struct task *task, const struct ftr_item *event);

/* The task's trace has ended or has a gap, so what others wait for will not come. */
void ftr_stop_waiting_for(struct task *task);
