/* The `backtrace` of an event, in a finding. */
#pragma once

#include "analyse/findings/finding.h"

/* The user's frame, in the form of `at`; NULL if there is none. It lasts as a phrase does. */
const char *ftr_backtrace_site(const struct ftr_item *event);
const char *ftr_backtrace_line(const struct ftr_item *event); /* only the user's own line */

/* Equal for the same lines of the user's code, in any rank. */
uint64_t ftr_backtrace_key(const struct ftr_item *event);

/* Adds the user's frame to `sites`, and the backtrace to `stacks`. Returns words like those of
 * ftr_phrase_where(), which are empty if there is no user's frame. */
const char *ftr_finding_backtrace(struct ftr_finding *finding, const struct ftr_task *task,
                                  const struct ftr_item *event);

/* The same for the call in which the event was written. The backtrace stands in where the call's
 * own path does not reach the user's line. */
const char *ftr_backtrace_caller(struct ftr_finding *finding, const struct ftr_task *task,
                                 const struct ftr_item *event, uint64_t site);

/* True if the innermost frame is in MPI's binding for mpif.h and `use mpi`. */
bool ftr_backtrace_begins_in_mpif_binding(const struct ftr_item *event);

/* True if a function of the program is on the stack. None is after a return from main. */
bool ftr_backtrace_passes_program(const struct ftr_item *event);

/* True if the program's code was running as a destructor or an exit handler. */
bool ftr_backtrace_is_in_exit(const struct ftr_item *event);

/* Why the C or C++ run-time library aborted the process, or NULL. */
const char *ftr_backtrace_abort_reason(const struct ftr_item *event);

/* Adds a line for each of the innermost frames. */
void ftr_backtrace_tell(struct ftr_finding *finding, const struct ftr_item *event);
