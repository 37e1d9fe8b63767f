/* The lock of the recorder's slow paths. Signals are blocked while it is held, so a signal handler
 * may take it too, and the holder cannot be cancelled. SIGBUS alone stays unblocked, since a store
 * into a truncated journal raises it. Unlocking restores errno. */
#pragma once

#include <errno.h>
#include <pthread.h>
#include <signal.h>

struct ftr_lock {
    pthread_mutex_t mutex;
    sigset_t mask;
    int cancel_state, saved_errno;
};

#define FTR_LOCK_INITIALIZER                                                                       \
    {                                                                                              \
        .mutex = PTHREAD_MUTEX_INITIALIZER                                                         \
    }

static inline void ftr_lock(struct ftr_lock *lock)
{
    int saved_errno = errno;
    int cancel_state;
    sigset_t all;
    sigset_t mask;
    sigfillset(&all);
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &all, &mask);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_mutex_lock(&lock->mutex);
    lock->mask = mask;
    lock->cancel_state = cancel_state;
    lock->saved_errno = saved_errno;
}

static inline void ftr_unlock(struct ftr_lock *lock)
{
    sigset_t mask = lock->mask;
    int cancel_state = lock->cancel_state;
    int saved_errno = lock->saved_errno;
    pthread_mutex_unlock(&lock->mutex);
    pthread_setcancelstate(cancel_state, NULL);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    errno = saved_errno;
}
