#include "record/process.h"

#include "record/background.h"
#include "record/clock.h"
#include "record/handles/handles.h"
#include "record/identity/claim.h"
#include "record/identity/rank.h"
#include "record/identity/start.h"
#include "record/journal/define.h"
#include "record/journal/journal.h"
#include "record/journal/mirror.h"
#include "record/journal/slots.h"
#include "record/live.h"
#include "record/placement/place.h"
#include "record/settings.h"
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_HOOKS = 32
};

static void (*_Atomic hooks[FTR_HOOK_POINTS][MAX_HOOKS])(struct ftr_thread *thread);
static _Atomic pid_t traced_pid;

void ftr_process_on(enum ftr_hook_point moment, void (*hook)(struct ftr_thread *thread))
{
    static _Atomic unsigned counts[FTR_HOOK_POINTS];
    unsigned index = counts[moment]++;
    if (index < MAX_HOOKS)
        hooks[moment][index] = hook;
}

void ftr_process_run_hooks(enum ftr_hook_point moment, struct ftr_thread *thread)
{
    if (moment == FTR_AT_CHECKPOINT)
        ftr_handles_restate(thread);
    for (unsigned i = 0; i < MAX_HOOKS; i++)
        if (hooks[moment][i])
            hooks[moment][i](thread);
}

bool ftr_process_is_traced(void)
{
    return ftr_gate != FTR_GATE_SHUT && traced_pid == getpid();
}

void ftr_process_stop(void)
{
    if (atomic_exchange(&ftr_gate, FTR_GATE_SHUT) != FTR_GATE_SHUT && traced_pid == getpid())
        ftr_journal_header()->state = FTR_STATE_STOPPED;
}

/* The child may return through a wrapper, and must not write into its parent's journal. */
static void in_forked_child(void)
{
    int saved_errno = errno;
    ftr_gate = FTR_GATE_SHUT;
    if (ftr_self)
        ftr_slots_detach(ftr_self);
    errno = saved_errno;
}

/* exit() may come from a signal handler that interrupted the recorder. */
static struct ftr_thread *state_for_exit(void)
{
    if (!ftr_process_is_traced())
        return NULL;
    struct ftr_thread *thread = ftr_self ? ftr_thread_acquire() : NULL;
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
    ftr_slots_cut_off();
    ftr_journal_heartbeat(true);
    ftr_journal_header()->state = FTR_STATE_ENDED;
}

void ftr_process_end(int exit_status)
{
    struct ftr_thread *thread = state_for_exit();
    if (thread)
        write_end(thread, exit_status);
}

static void after_destructors(int exit_status, void *unused)
{
    (void)unused;
    struct ftr_thread *thread = state_for_exit();
    if (!thread)
        return;
    if (ftr_rank() <= 0)
        ftr_settings_complain_of_filter();
    ftr_process_run_hooks(FTR_AT_END, thread);
    write_end(thread, exit_status);
    ftr_live_finish();
    ftr_gate = FTR_GATE_SHUT;
    ftr_journal_close();
}

/* A handler from a library's constructor is older than the loader's own, and so runs after it. */
__attribute__((constructor)) static void watch_for_exit(void)
{
    static _Atomic bool watching;
    if (!atomic_exchange(&watching, true))
        on_exit(after_destructors, NULL);
}

static struct ftr_anchor first_anchor;

static void create_files(void)
{
    int descriptor = ftr_place_create();
    if (descriptor >= 0 && ftr_journal_create(descriptor, first_anchor))
        ftr_mirror_update();
}

static void delete_files(void)
{
    ftr_journal_remove_original();
    ftr_place_delete();
}

static struct ftr_thread *open_trace(void)
{
    pthread_atfork(NULL, NULL, in_forked_child);
    ftr_settings_read();
    first_anchor = ftr_clock_start();
    ftr_identity(); /* it may ask the program's libraries, which expect this thread */
    ftr_live_spare_address_space();
    if (!ftr_background_await(create_files, delete_files) || !ftr_journal_header() ||
        !ftr_define_start())
        return NULL;
    struct ftr_thread *thread = ftr_thread_attach();
    if (!thread)
        return NULL;
    thread->busy = true;
    traced_pid = getpid();
    ftr_start_describe(thread);
    ftr_journal_heartbeat(false);
    return thread;
}

bool ftr_process_start(void)
{
    static pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    static _Atomic bool tried;
    if (tried || ftr_gate == FTR_GATE_SHUT)
        return ftr_process_is_traced();
    int saved_errno = errno;
    ftr_background_prepare();
    if (pthread_mutex_lock(&mutex) != 0)
        return false; /* a call from within the start itself */
    struct ftr_thread *thread = tried ? NULL : open_trace();
    if (!tried && !thread)
        ftr_process_stop();
    tried = true;
    pthread_mutex_unlock(&mutex);
    /* These load libraries, and another thread may hold the loader's lock while it waits above. */
    if (thread) {
        watch_for_exit(); /* first, so that it runs last */
        atexit(before_destructors);
        ftr_crash_start();
        ftr_live_start();
        ftr_thread_release(thread);
    }
    errno = saved_errno;
    return ftr_process_is_traced();
}
