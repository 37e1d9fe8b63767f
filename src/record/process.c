#include "record/process.h"

#include "record/acquire.h"
#include "record/calls/attach.h"
#include "record/crash/handler.h"
#include "record/encoding/define.h"
#include "record/exit.h"
#include "record/identity/identity.h"
#include "record/journal/copier.h"
#include "record/journal/create.h"
#include "record/journal/journal.h"
#include "record/journal/slots.h"
#include "record/loader/live_module.h"
#include "record/placement/place.h"
#include "record/python/python.h"
#include "record/rank.h"
#include "record/runtime/background.h"
#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include "record/runtime/settings.h"
#include "record/start_facts.h"
#include <errno.h>
#include <pthread.h>

/* A forked child may return through a wrapper, and must not write into its parent's journal. */
static void in_forked_child(void)
{
    int saved_errno = errno;
    ftr_tracing = FTR_TRACING_OFF;
    if (ftr_self)
        ftr_slots_detach(ftr_self);
    errno = saved_errno;
}

static struct ftr_anchor first_anchor;

static void create_files(void)
{
    int descriptor = ftr_place_create();
    if (descriptor >= 0 && ftr_journal_create(descriptor, first_anchor))
        ftr_copier_update();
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
    ftr_background_spare_address_space();
    if (!ftr_background_await(create_files, delete_files) || !ftr_journal_header() ||
        !ftr_define_start())
        return NULL;
    struct ftr_thread *thread = ftr_thread_attach();
    if (!thread)
        return NULL;
    thread->busy = true;
    ftr_process_set_traced(ftr_journal_header());
    ftr_start_facts_update_budget(thread);
    ftr_rank_start(thread);
    ftr_start_facts_write(thread);
    ftr_journal_heartbeat(false);
    return thread;
}

bool ftr_process_start(void)
{
    static pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    static _Atomic bool tried;
    if (tried || ftr_tracing == FTR_TRACING_OFF)
        return ftr_process_is_traced();
    int saved_errno = errno;
    /* The first look-up waits for the loader's lock, so it must come before any other lock. */
    ftr_libc(FTR_LIBC_PTHREAD_CREATE);
    if (pthread_mutex_lock(&mutex) != 0)
        return false; /* a call from within the start itself */
    struct ftr_thread *thread = tried ? NULL : open_trace();
    if (!tried && !thread)
        ftr_process_stop();
    tried = true;
    pthread_mutex_unlock(&mutex);
    /* These load libraries, so they run outside the mutex: a thread that waits for it in a
     * constructor holds the loader's lock. */
    if (thread) {
        ftr_exit_start();
        ftr_crash_start();
        ftr_python_start();
        ftr_live_start();
        ftr_thread_release(thread);
    }
    errno = saved_errno;
    return ftr_process_is_traced();
}

struct ftr_thread *ftr_thread_acquire_slowly(uintptr_t stack)
{
    if (ftr_tracing == FTR_TRACING_OFF)
        return NULL;
    if (!ftr_self) {
        int saved_errno = errno;
        if (ftr_process_start() && (ftr_self || ftr_thread_attach()))
            ftr_process_run_hooks(FTR_AT_THREAD, ftr_self);
        errno = saved_errno;
    }
    return ftr_thread_acquire_attached(stack);
}
