#include "record/thread.h"

#include "record/calls/stream.h"
#include "record/journal/journal.h"
#include "record/journal/slots.h"
#include "record/loader/sanitizers.h"
#include "record/process.h"
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

__thread struct ftr_thread *ftr_self __attribute__((tls_model("initial-exec")));
_Atomic uint8_t ftr_gate;

static struct ftr_thread *_Atomic threads;
static pthread_key_t exit_key;

struct ftr_thread *ftr_threads(void)
{
    return threads;
}

static struct ftr_thread *new_state(pid_t tid)
{
    uint32_t chunk_size = ftr_slots_chunk_size();
    if (!chunk_size)
        return NULL;
    /* The chunk's address is reserved once, and each slot is mapped over it. */
    uint8_t *pages = ftr_pages(chunk_size + sizeof(struct ftr_thread) + sizeof(struct ftr_site));
    if (!pages)
        return NULL;
    struct ftr_thread *thread = (struct ftr_thread *)(pages + chunk_size);
    ftr_show_to_leak_checker(thread, sizeof *thread);
    thread->chunk = (struct ftr_chunk *)pages;
    thread->spare_site = (struct ftr_site *)(thread + 1);
    thread->top = thread->frames;
    thread->top->stack = UINTPTR_MAX;
    thread->epoch = thread->fold_epoch = 1;
    thread->number = -1;
    thread->tid = tid;
    thread->next = threads;
    while (!atomic_compare_exchange_weak(&threads, &thread->next, thread))
        continue;
    return thread;
}

struct ftr_thread *ftr_thread_new_own(void)
{
    return new_state(-1);
}

/* Leaves the state, with its chunk, to a later thread. */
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

static struct ftr_thread *reuse_state(pid_t tid)
{
    for (struct ftr_thread *thread = threads; thread; thread = thread->next) {
        pid_t nobody = 0;
        if (__atomic_compare_exchange_n(&thread->tid, &nobody, tid, false, __ATOMIC_ACQUIRE,
                                        __ATOMIC_RELAXED))
            return thread;
    }
    return NULL;
}

struct ftr_thread *ftr_thread_attach(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Atomic int numbers;
    pid_t tid = gettid();
    struct ftr_thread *thread = reuse_state(tid);
    if (!thread)
        thread = new_state(tid);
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

struct ftr_thread *ftr_thread_acquire_slowly(uintptr_t stack)
{
    if (ftr_gate == FTR_GATE_SHUT)
        return NULL;
    if (!ftr_self) {
        int saved_errno = errno;
        if (ftr_process_start() && (ftr_self || ftr_thread_attach()))
            ftr_process_run_hooks(FTR_AT_THREAD, ftr_self);
        errno = saved_errno;
    }
    struct ftr_thread *thread = ftr_self;
    if (!thread || thread->busy || ftr_gate == FTR_GATE_SHUT)
        return NULL;
    thread->busy = true;
    /* A call whose place on the stack is in use again was left by longjmp or an exception. */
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
