#include "record/calls/attach.h"

#include "record/encoding/stream.h"
#include "record/journal/journal.h"
#include <pthread.h>
#include <unistd.h>

static pthread_key_t exit_key;

/* Frees the state and its chunk for use by a later thread. */
static void on_thread_exit(void *state)
{
    struct ftr_thread *thread = state;
    thread->busy = true;
    ftr_stream_abandon(thread, thread->frames);
    ftr_self = NULL;
    __atomic_store_n(&thread->tid, 0, __ATOMIC_RELEASE);
}

static void create_exit_key(void)
{
    pthread_key_create(&exit_key, on_thread_exit);
}

struct ftr_thread *ftr_thread_attach(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Atomic int numbers;
    struct ftr_thread *thread = ftr_thread_take(gettid());
    if (!thread)
        return NULL;
    ftr_journal_allow_faults();
    thread->number = numbers++;
    if (thread->cursor)
        ftr_stream_note(thread, FTR_RECORD_THREAD, (uint64_t)thread->number + 1);
    thread->busy = false;
    pthread_once(&once, create_exit_key);
    pthread_setspecific(exit_key, thread);
    return ftr_self = thread;
}

struct ftr_thread *ftr_thread_acquire_attached(uintptr_t stack)
{
    struct ftr_thread *thread = ftr_self;
    if (!thread || thread->busy || ftr_tracing == FTR_TRACING_OFF)
        return NULL;
    thread->busy = true;
    /* If an open call's part of the stack is in use again, longjmp() or an exception has left that
     * call. */
    struct ftr_frame *open = thread->top;
    while (stack >= open->stack)
        open--;
    if (open != thread->top)
        ftr_stream_abandon(thread, open);
    if (open == &thread->frames[FTR_MAX_DEPTH]) {
        __atomic_fetch_add(&ftr_journal_header()->unrecorded, 1, __ATOMIC_RELAXED);
        thread->busy = false;
        return NULL;
    }
    thread->stack = stack;
    return thread;
}
