/* Replays a run in causal order, pairs sends with receives by MPI's
 * ordering rules, numbers collectives per communicator, and notifies observers. Its memory follows
 * ranks and pending operations, not calls.
 *
 * For one call, observers hear: `entered`; `started` for each operation that it starts; then, once
 * the other ranks have caught up, `matched` and `gathered` for what it depended on; `completed` for
 * each operation that it completes; and `returned`. Items of other ranks may come in between.
 * Where a trace is partial, or threads cross, `matched` or `gathered` may come later or never.
 * Operations with MPI_PROC_NULL are left out. docs/analysis.md has an example. */
#pragma once

#include "analyse/replay/places.h"
#include "read/journal/reader.h"

/* One process. It lasts as long as the replay, as do groups and communicators in use. */
struct ftr_task {
    struct ftr_reader *reader;
    size_t index; /* among the readers given */
    int rank, world;
    int64_t skew;        /* how far its host's clock is ahead, where that is over half a second */
    bool filtered;       /* FITRACE_CALLS left out calls that communicate */
    bool has_gap;        /* some of its calls were dropped, so far */
    bool threaded;       /* more than one of its threads has communicated through MPI, so far */
    bool exhausted;      /* all its items have been replayed */
    uint64_t last_guess; /* the `id` of its last call that may have completed another request */

    /* See analyse/replay/past.h. */
    bool resumed; /* its reader began at a checkpoint, so it also `has_gap` */
    bool wants_past;
    int resumed_thread;
    uint64_t old_sites; /* those with higher numbers have made no message that went unseen */

    struct ftr_shape **shapes; /* by function number; see ftr_shape_of() */
    size_t shape_capacity;
    struct ftr_places *places; /* of the whole run */
};

FTR_INLINE const struct ftr_place *ftr_place_of(const struct ftr_task *task, uint64_t site)
{
    return ftr_places_find(task->places, task->index, site);
}

/* A call, as remembered after its item is gone. */
struct ftr_call_info {
    const struct ftr_function *function; /* NULL if there was no such call, or it is unknown */
    uint64_t id;
    int64_t entry, exit; /* on the task's own scale */
    uint32_t site;       /* for ftr_reader_site() on the task's reader */
    int thread;
};

/* True if a request that began then may have been completed by another call than the trace says. */
FTR_INLINE bool ftr_may_be_mixed_up(const struct ftr_task *task, const struct ftr_call_info *start)
{
    return start->id < task->last_guess;
}

/* A communicator, shared by its members. Windows and files count as communicators of their own,
 * since their collectives are numbered apart. */
struct ftr_comm {
    uint64_t number; /* from 0 within the replay */
    uint64_t key;    /* a hash of its identity, kind, world and size */
    char *name;      /* the program's text if `named`; else as in the trace of the first member */
    const struct ftr_task *maker; /* the first member whose trace says where it was made, or NULL */
    uint32_t made_at;
    bool named;
    bool is_inter;
    bool allows_overtaking; /* a hint lets its messages be matched in any order */
    bool wants_past;        /* of all its members */
    int world;
    int size;       /* of an intercommunicator: both groups together */
    int first_size; /* members before this index form one group; equals `size` unless is_inter */
    int *ranks;     /* world ranks; -1 for a member that is unknown or of another world */
    int *worlds;    /* NULL, or each member's if it joins two; `ranks` are then within those */
};

enum ftr_op_kind {
    FTR_OP_SEND,
    FTR_OP_RECEIVE,
    FTR_OP_COLLECTIVE,
    FTR_OP_OTHER, /* any other request: I/O, one-sided, generalized */
};

enum ftr_send_mode {
    FTR_SEND_STANDARD,
    FTR_SEND_SYNCHRONOUS,
    FTR_SEND_BUFFERED,
    FTR_SEND_READY,
};

enum {
    FTR_ANY = -1,     /* a wildcard source or tag that is not resolved yet */
    FTR_NO_RANK = -2, /* no root, or a peer whose world rank is unknown */
};

/* What an operation sends or has room for. */
struct ftr_payload {
    uint64_t address;
    int64_t count, bytes;            /* -1 if unknown */
    const struct ftr_datatype *type; /* analyse/types/datatype.h; NULL if unknown */
};

/* One rank's part in a message or a collective. Each start of a persistent request is one. It lasts
 * from `started` until its message or collective has been `settled`. */
struct ftr_op {
    struct ftr_task *task;
    const struct ftr_comm *comm; /* NULL only for FTR_OP_OTHER */
    enum ftr_op_kind kind;
    enum ftr_send_mode mode;
    int member;      /* the task's own index in comm->ranks */
    int peer_member; /* the index of the destination, source or root; FTR_ANY or FTR_NO_RANK */
    int peer;        /* the same as a world rank */
    int tag;         /* wildcards are resolved by the time of `matched` and `completed` */
    bool any_source, any_tag; /* the wildcards that a receive was posted with */
    bool blocking;            /* started and completed by one call */
    bool done;                /* it has completed, or its request was freed */
    bool cancelled, failed, freed;
    bool cancelling; /* the program asked for that; only a wait or a test says if it worked */
    bool unsure; /* its counterpart is a best guess, because calls are missing or threads race */
    struct ftr_payload data; /* of a collective: its send side */
    struct ftr_payload room; /* a collective's receive side */
    int64_t received;        /* bytes, from a completed receive's status; -1 if unknown */
    uint64_t reduction;      /* of a collective, as in its call; FTR_ABSENT if it has none */
    uint64_t roles;          /* of `maker`: analyse/roles/shape.h */
    struct ftr_call_info start, finish;
    const struct ftr_function *maker; /* MPI_Send_init for a persistent one; else start.function */
    uint32_t made_at;                 /* the site of that call */
    struct ftr_collective *collective;
    struct ftr_op *counterpart; /* the other end of its message, once known */
    bool lost;                  /* the other end is in no trace, or in a dropped part of one */
};

FTR_INLINE void *ftr_op_storage(const struct ftr_op *op, size_t reservation)
{
    return (char *)op + reservation;
}

/* True for a send that is synchronous, or too large for most libraries to buffer. */
FTR_INLINE bool ftr_send_may_wait(const struct ftr_op *send)
{
    return send->mode == FTR_SEND_SYNCHRONOUS ||
           (send->mode == FTR_SEND_STANDARD && send->data.bytes >= 32 << 10);
}

/* One instance of a collective. */
struct ftr_collective {
    const struct ftr_comm *comm;
    uint64_t number;     /* from 1 on the communicator */
    struct ftr_op **ops; /* comm->size of them; NULL for a member that was not seen to join */
    int joined;
};

enum {
    FTR_LONG_CALL_NS = 50000
};

/* Any member may be NULL. An item lasts until `returned` has run. */
struct ftr_observer {
    void *self;

    void (*event)(void *self, struct ftr_task *task, const struct ftr_item *event);
    /* A call of any layer but MPI comes here alone. */
    void (*layer_call)(void *self, struct ftr_task *task, const struct ftr_item *call);
    const char *layer; /* unless NULL, `layer_call` gets only this layer's calls */
    /* Every MPI call comes to both, unfinished ones too. */
    void (*entered)(void *self, struct ftr_task *task, const struct ftr_item *call);
    void (*returned)(void *self, struct ftr_task *task, const struct ftr_item *call);
    uint64_t entered_roles; /* unless 0, `entered` gets only calls with one of these roles */

    /* `call` is NULL for an operation that began in a dropped part of the trace. */
    void (*started)(void *self, struct ftr_op *op, const struct ftr_item *call);
    void (*completed)(void *self, struct ftr_op *op, const struct ftr_item *call);

    /* The receive's `finish` is set; the send may not have completed yet. */
    void (*matched)(void *self, struct ftr_op *send, struct ftr_op *receive);
    /* A send that may have waited for its receiver is about to complete, and is not matched yet.
     * `receive` is the first posted one that fits. Asking for this makes such sends wait, and holds
     * back the completions of a call that lasted FTR_LONG_CALL_NS until the other tasks have been
     * replayed up to its return. */
    void (*found_receive)(void *self, struct ftr_op *send, const struct ftr_op *receive);
    /* Every member that ever will has joined. Blocking members have their `finish` set. */
    void (*gathered)(void *self, struct ftr_collective *collective);

    /* The last hook for a message or a collective: all its parts are done, or the run is over.
     * Either end of a message is NULL if it was never seen. */
    void (*message_settled)(void *self, struct ftr_op *send, struct ftr_op *receive);
    void (*collective_settled)(void *self, struct ftr_collective *collective);

    /* These sends and the calls around them would wait for each other in a circle if MPI did not
     * buffer. Each operation's task waits for the next one's. Asking for this makes all sends wait,
     * and holds back long calls as `found_receive` does. */
    void (*needed_buffering)(void *self, struct ftr_op *const *circle, size_t count);

    /* After the task's last item. */
    void (*exhausted)(void *self, struct ftr_task *task);
    /* Last of all. What was still pending has been settled, but lasts: see
     * analyse/replay/pending.h. */
    void (*ended)(void *self);
};

/* The readers must be freshly opened, and stay the caller's. They may be of several worlds, and
 * ranks may be missing. */
struct ftr_replay *ftr_replay_new(struct ftr_reader *const *readers, size_t count);
/* Before the run: makes one communicator of a spawn's two sides, so that they are matched too. */
void ftr_replay_join_worlds(struct ftr_replay *replay);
void ftr_replay_observe(struct ftr_replay *replay,
                        const struct ftr_observer *observer); /* copies; before the run */
/* Before the run: gives the caller `size` bytes of its own in every operation, zeroed when the
 * operation is made. The result is for ftr_op_storage(). */
size_t ftr_replay_reserve_op_storage(struct ftr_replay *replay, size_t size);
void ftr_replay_run(struct ftr_replay *replay);
void ftr_replay_stop(struct ftr_replay *replay); /* from an observer that has seen enough */
void ftr_replay_free(struct ftr_replay *replay);

size_t ftr_replay_task_count(const struct ftr_replay *replay);
struct ftr_task *ftr_replay_task(const struct ftr_replay *replay, size_t index);
struct ftr_task *ftr_replay_rank(const struct ftr_replay *replay, int world,
                                 int rank); /* or NULL */

/* The traced process that is this member of the communicator, or NULL. */
struct ftr_task *ftr_comm_task(const struct ftr_comm *comm, int member);

/* A time `t` of the task on the wall clock, less its skew. */
int64_t ftr_task_time(const struct ftr_task *task, int64_t t);

FTR_INLINE struct ftr_call_info ftr_call_info_of(const struct ftr_item *call)
{
    return (struct ftr_call_info){
        .function = call->function,
        .id = call->id,
        .entry = call->t,
        .exit = (int64_t)((uint64_t)call->t + (uint64_t)call->span),
        .site = call->site,
        .thread = call->thread,
    };
}
