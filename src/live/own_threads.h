/* The threads that fitrace runs inside a program, with all signals but SIGBUS blocked. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <sys/types.h>

struct ftr_own_thread {
    const char *name;
    void *(*routine)(void *unused);
    size_t stack_size;

    pthread_t handle;
    _Atomic pid_t tid; /* 0 unless it runs */
    _Atomic bool ended;
    bool joinable;
    struct ftr_own_thread *next;
};

int ftr_own_thread_start(struct ftr_own_thread *thread); /* returns 0 or an errno */
void ftr_own_thread_join(struct ftr_own_thread *thread);

/* Joins the thread. Gives up if it is blocked for `timeout_ms` without a break, as on a lock or a
 * file server, or for ten seconds in all. True if it has ended, or never began. */
bool ftr_own_thread_await(struct ftr_own_thread *thread, unsigned timeout_ms);

bool ftr_is_own_thread(pid_t tid);

/* True once the program has no thread left. */
bool ftr_only_own_threads_remain(void);
