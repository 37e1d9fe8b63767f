/* Each thread's private recording state. */
#pragma once

#include "format/layout.h"
#include "format/schema.h"
#include "record/runtime/pages.h"
#include "record/runtime/state.h"
#include <sys/types.h>

/* One function called through one path, at one place on the stack, by one thread. */
struct ftr_site {
    const struct ftr_function *function;
    const void *caller; /* the return address of the innermost frame */
    struct ftr_site *next;
    uint64_t at, outer; /* code words, as in a path */
    uint32_t path;      /* its innermost node; 0 if it has none */
    uint32_t addresses; /* the definition of where the path's frames lie; 0 if there is none */
    uint64_t addresses_key;
    uint64_t epoch;   /* the thread's `epoch` when `words` were last written */
    uint32_t number;  /* in the journal; 0 until first entered */
    bool filtered;    /* by FITRACE_CALLS */
    bool announced;   /* the wrapper has written an event that it writes once for a site */
    uint8_t queries;  /* calls of this query since the thread did other work, up to a limit */
    uint64_t work;    /* how many other calls had returned when those began */
    uint64_t words[]; /* the last call's entry words, then its exit words */
};

/* One function and one return address, whatever lies above that. */
struct ftr_origin {
    const void *caller;
    const struct ftr_function *function;
    struct ftr_origin *next;
    struct ftr_site *nested_site; /* of calls inside another call, if the address alone gives it */
    uint8_t note; /* the wrapper's own, to remember what it learnt about the caller; starts 0 */
};

/* The memory of a thread's known stacks. */
struct ftr_stack_room {
    uint8_t *pages;
    size_t size, used;
};

enum ftr_frame_state {
    FTR_FRAME_WRITTEN,
    FTR_FRAME_HIDDEN,   /* filtered or paused */
    FTR_FRAME_DEFERRED, /* a poll that gets records of its own only if it is not a mere repeat */
};

/* A poll that found nothing (a "fruitless" one), whose repeats are counted instead of recorded. */
struct ftr_fold {
    uint64_t key, result; /* hashes of the call and of its exit words */
    uint64_t id;
    struct ftr_fold_cell *cell; /* NULL until the first repeat */
    uint32_t epoch, ordinal;
};

/* Which repeats of polls read the clock, at one depth of calls. See record/calls/pace.h. */
struct ftr_pace {
    uint64_t run_end;        /* repeats are untimed while the frame's `polls` is below this */
    uint64_t sampled, polls; /* when the last sampled repeat returned, and the count then */
    uint64_t timed_until;    /* no run starts before this time */
    uint32_t fold_epoch;     /* at the last sample */
};

/* A call in progress. A thread's frames are a stack, with the outermost call at index 1. */
struct ftr_frame {
    struct ftr_site *site; /* NULL in the root frame, which stands for no call */
    uint64_t id, entered, returned;
    uint64_t shown_id; /* the `in` of calls inside this one */
    uintptr_t stack;
    size_t values_end; /* its entry values lie between the previous frame's end and this */
    uint8_t state;
    bool fruitless, values_lost;
    bool untimed; /* of a poll or query: its entry did not read the clock */
    uint32_t fold_epoch;
    uint64_t fold_key, fold_parent;
    struct ftr_fold *fold;

    /* For the hang watch: how many calls have returned at this depth with a result and how many
     * without (queries do not count), and the last poll that was held. */
    uint64_t fruitful, polls, poll_id;
    struct ftr_site *poll_site;

    struct ftr_pace pace;

    uint64_t words[FTR_MAX_WORDS];
};

struct ftr_values {
    uint8_t *data;
    size_t used, capacity;
    bool overflowed;
};

/* A thread's share of one handle factory. */
struct ftr_pool {
    struct ftr_handle *free;
    uint32_t free_count;
    uint64_t next_serial, serial_limit;
};

enum {
    FTR_SITE_BUCKETS = 2048,
    FTR_ORIGIN_BUCKETS = 1024,
    FTR_STACK_BUCKET_BITS = 12,
    FTR_FOLD_SLOTS = 2 * FTR_MAX_HELD,
    FTR_MAX_FACTORIES = 64,
};

struct ftr_thread {
    uint8_t *cursor, *limit; /* a whole record fits while cursor < limit */
    struct ftr_chunk *chunk;
    struct ftr_frame *top;
    uintptr_t stack;
    uint64_t epoch, last_ticks, calls;
    uint64_t next_id, id_limit, expected_id;
    uint32_t held, deferred, fold_epoch;
    bool busy, checkpoint_due, restating;
    bool code_may_be_gone; /* set by any thread that calls dlclose() */
    struct ftr_values values;

    int number; /* `thread` in the trace; -1 for fitrace's own */
    pid_t tid;  /* 0 while no thread owns this state */
    uint32_t stream;
    uint32_t slot;     /* of its chunk, plus 1; 0 while its records go nowhere */
    uint32_t reserved; /* bytes of that slot */
    uint32_t restated_chunks;
    uint64_t sequence, calls_before;
    struct ftr_thread *next; /* in ftr_threads(); states are reused and never freed */
    void *mpi;               /* the MPI backend's own; it stays when the state is reused */
    struct ftr_arena arena;
    struct ftr_site *spare_site;
    uint64_t unloads; /* of files, when it last looked */
    struct ftr_walk *walk;
    struct ftr_stack_room stack_room;

    struct ftr_pool pools[FTR_MAX_FACTORIES];
    struct ftr_site *sites[FTR_SITE_BUCKETS];
    struct ftr_origin *origins[FTR_ORIGIN_BUCKETS];
    const struct ftr_stack_branch *stacks[1 << FTR_STACK_BUCKET_BITS];
    struct ftr_frame frames[FTR_MAX_DEPTH + 1];
    struct ftr_fold folds[FTR_FOLD_SLOTS];
};

extern FTR_EXPORT __thread struct ftr_thread *ftr_self __attribute__((tls_model("initial-exec")));

/* The size of the chunk that each state maps. It is set when the journal is created, before any
 * state is made, and never read back from the header, which others can overwrite. */
extern uint32_t ftr_chunk_size;

/* Ends what ftr_thread_acquire() began. */
FTR_INLINE void ftr_thread_release(struct ftr_thread *thread)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    thread->busy = false;
}

/* A state that no program thread owns, for events from fitrace's own thread or from a signal
 * handler. One user at a time. Its first event reserves a chunk. NULL if memory ran out. */
FTR_EXPORT struct ftr_thread *ftr_thread_new_own(void);

/* Every state, linked by `next`. Other threads' frames may change while they are read. */
FTR_EXPORT struct ftr_thread *ftr_threads(void);

/* A state for the thread `tid`: one that an ended thread left, or else a new one. NULL if memory
 * ran out. */
struct ftr_thread *ftr_thread_take(pid_t tid);
