/* What wrappers need to explain a failure: backtraces, pending operations and the printed report.
 */
#pragma once

#include "record/handles/handles.h"

/* Puts the key `backtrace` and the calling thread's stack, without fitrace's own frames, into an
 * open event or map. */
FTR_EXPORT void ftr_put_backtrace(struct ftr_thread *thread);

/* Lists a factory's records under `pending` in reports, if `is_pending` says so, each with `name`,
 * `made_by`, `at` and the keys that `describe` puts (it may be NULL). Both run in signal handlers,
 * while other threads may be changing the record. */
FTR_EXPORT void ftr_report_pending_from(const struct ftr_factory *factory,
                                        bool (*is_pending)(const struct ftr_handle *handle),
                                        void (*describe)(struct ftr_thread *thread,
                                                         const struct ftr_handle *handle));

/* Puts the keys `in_progress`, `pending` and `pending_count` into an open event. Visits every
 * thread and record, so it is for fatal events only. Safe in a signal handler. */
FTR_EXPORT void ftr_put_activity(struct ftr_thread *thread);

/* The process is about to die of the `error` event that `thread` has just ended. Runs the abort
 * hooks, prints the report, completes the YAML and honours FITRACE_PAUSE. A SIGABRT that follows is
 * not reported as a crash. Only the first call in a process does anything. */
FTR_EXPORT void ftr_report_fatal(struct ftr_thread *thread);

/* An exit with status 0 gets a backtrace too, if `is_early` then says so. */
FTR_EXPORT void ftr_report_exit_while(bool (*is_early)(void));

/* The hook runs once, before the report of a fatal error or of SIGABRT, on the failing thread, and
 * writes events through the state that it is given. Wrapped calls pass through meanwhile. It is
 * abandoned if it faults or takes more than a few seconds. A failing _exit() runs it too. */
FTR_EXPORT void ftr_report_before_abort(void (*hook)(struct ftr_thread *thread));
