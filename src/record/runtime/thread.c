#include "record/runtime/thread.h"

#include "record/runtime/sanitizers.h"
#include <stdatomic.h>

__thread struct ftr_thread *ftr_self __attribute__((tls_model("initial-exec")));

static struct ftr_thread *_Atomic threads;
uint32_t ftr_chunk_size;

struct ftr_thread *ftr_threads(void)
{
    return threads;
}

static struct ftr_thread *new_state(pid_t tid)
{
    if (!ftr_chunk_size)
        return NULL;
    /* The chunk's address is reserved once, and each slot is mapped over it. */
    uint8_t *pages =
        ftr_pages(ftr_chunk_size + sizeof(struct ftr_thread) + sizeof(struct ftr_site));
    if (!pages)
        return NULL;
    struct ftr_thread *thread = (struct ftr_thread *)(pages + ftr_chunk_size);
    ftr_show_to_leak_checker(thread, sizeof *thread);
    thread->chunk = (struct ftr_chunk *)pages;
    thread->spare_site = (struct ftr_site *)(thread + 1);
    thread->top = thread->frames;
    thread->top->stack = UINTPTR_MAX;
    thread->epoch = thread->fold_epoch = 1;
    thread->number = -1;
    thread->code_may_be_gone = true; /* a dlclose() may be under way */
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

struct ftr_thread *ftr_thread_take(pid_t tid)
{
    for (struct ftr_thread *thread = threads; thread; thread = thread->next) {
        pid_t nobody = 0;
        if (__atomic_compare_exchange_n(&thread->tid, &nobody, tid, false, __ATOMIC_ACQUIRE,
                                        __ATOMIC_RELAXED))
            return thread;
    }
    return new_state(tid);
}
