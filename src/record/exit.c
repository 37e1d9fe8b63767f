#include "record/exit.h"

#include "record/calls/attach.h"
#include "record/crash/guard.h"
#include "record/crash/handler.h"
#include "record/crash/shutdown.h"
#include "record/encoding/event.h"
#include "record/journal/copier.h"
#include "record/journal/journal.h"
#include "record/journal/slots.h"
#include "record/loader/live_module.h"
#include "record/runtime/hooks.h"
#include "record/runtime/libc.h"
#include "record/runtime/settings.h"
#include "record/signals/actions.h"
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The state through which to write the end. exit() may come from a signal handler that interrupted
 * the recorder, and the thread's own state is then in use. */
static struct ftr_thread *state_for_exit(void)
{
    if (!ftr_process_is_traced())
        return NULL;
    struct ftr_thread *thread = ftr_thread_acquire_attached((uintptr_t)__builtin_dwarf_cfa());
    return thread ? thread : ftr_thread_new_own();
}

static void before_destructors(void)
{
    int saved_errno = errno;
    struct ftr_thread *thread = state_for_exit();
    if (thread) {
        ftr_process_run_hooks(FTR_AT_EXIT, thread);
        ftr_thread_release(thread);
    }
    errno = saved_errno;
}

static void write_end(struct ftr_thread *thread, int exit_status)
{
    static _Atomic bool ended;
    if (atomic_exchange(&ended, true))
        return;
    struct ftr_event event = ftr_event_begin(thread, "end");
    ftr_put_key_int(thread, "exit_status", exit_status & 0xff);
    ftr_process_run_hooks(FTR_IN_END, thread);
    ftr_event_end(thread, event);
    /* Threads that still run are left out from here on, so that the YAML can be complete. */
    ftr_slots_close(FTR_CALLS_AND_EVENTS);
    ftr_journal_heartbeat(true);
    ftr_journal_header()->state = FTR_STATE_ENDED;
}

static void after_destructors(int exit_status, void *unused FTR_UNUSED)
{
    struct ftr_thread *thread = state_for_exit();
    if (!thread)
        return;
    if (ftr_rank() <= 0)
        ftr_settings_warn_of_filter();
    ftr_process_run_hooks(FTR_AT_END, thread);
    write_end(thread, exit_status);
    ftr_live_finish();
    ftr_tracing = FTR_TRACING_OFF;
    ftr_slots_close(FTR_DEFINITIONS);
    ftr_copier_finish();
}

static void end_at_once(void *status)
{
    struct ftr_thread *thread = state_for_exit();
    if (thread)
        write_end(thread, *(int *)status);
}

void ftr_before_immediate_exit(int status)
{
    if (!ftr_actions_active())
        return;
    ftr_block_signals(NULL);
    ftr_crash_before_exit(status, NULL);
    if (status) /* Open MPI aborts this way */
        ftr_shutdown_run_abort_hooks();
    /* The live thread needs the heap, whose lock the caller may hold if this is a signal handler.
     * So another process completes the YAML. */
    if (ftr_process_is_traced()) {
        ftr_guard_run(end_at_once, &status, FTR_STEP_SECONDS);
        ftr_shutdown_complete_yaml();
    }
}

static int quick_exit_status;

void ftr_before_quick_exit(int status)
{
    quick_exit_status = status;
}

static void after_quick_exit_handlers(void)
{
    ftr_before_immediate_exit(quick_exit_status);
}

/* Exit handlers run newest first. Those that a constructor registers are older than the program's,
 * which may still call MPI, and than the loader's, which runs the destructors. So they run last. */
__attribute__((constructor)) static void watch_for_exit(void)
{
    static _Atomic bool watching;
    if (atomic_exchange(&watching, true))
        return;
    on_exit(after_destructors, NULL);
    at_quick_exit(after_quick_exit_handlers);
}

void ftr_exit_start(void)
{
    watch_for_exit(); /* first, so that it runs last */
    atexit(before_destructors);
}
