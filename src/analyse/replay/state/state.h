/* The replay's data. A struct with a member `public` extends the one that observers see. */
#pragma once

#include "analyse/replay/pending.h"
#include "analyse/replay/state/op_index.h"
#include "base/heap.h"
#include "base/intmap.h"
#include <stdlib.h>
#include <sys/queue.h>

enum {
    FTR_MAX_MEMBERS = 1 << 22,
};

/* Added to the tag of a partitioned message, which matches only another partitioned one. */
#define FTR_PARTITIONED_TAGS (INT64_C(1) << 32)

struct op {
    struct ftr_op public;
    TAILQ_ENTRY(op) link;    /* in a channel, or among a mailbox's wildcards */
    struct channel *channel; /* NULL until its source is known */
    struct op *sibling;      /* the next operation of its request, or the next spare one */
    int64_t match_tag;       /* what must be equal at both ends of a message, or FTR_ANY */
    int64_t serial; /* of a message, its place in the mailbox; else counts persistent starts */
    union {
        uint64_t sequence; /* of a collective, its number on the communicator */
        int64_t held_in;   /* of a receive that is `held`, its group */
    };
    bool live;         /* it has started, and is not yet back in the pool */
    bool queued;       /* `link` is in use */
    bool took_message; /* a receive that is known to have taken a message */
    bool held;         /* see matching/held.h */
    bool skips_wait;   /* the replay goes on without waiting for its counterpart */
    bool
        spans_gap; /* it was pending during a gap, so its order among those of its tag is unknown */
};

/* See matching/queue.h. */
struct op_queue {
    TAILQ_HEAD(op_list, op) list;
    struct op_index index;
};

/* How many messages there were, and the sum of their hashed tags. */
struct tally {
    uint64_t count, tags;
};

/* The unpaired sends and receives from one member to another, each in the order of posting. */
struct channel {
    struct op_queue sends, receives;
    struct mailbox *mailbox;
    struct task *sender; /* NULL if it is not traced */
    int from;
    struct tally sent, received, queued;
    uint64_t resumed_at; /* the count of sends at the sender's last checkpoint */
    bool had_gap, unsure;
};

/* All that is on its way to one member. */
struct mailbox {
    struct comm *comm;
    struct task *owner; /* NULL if it is not traced */
    int member;
    struct ftr_intmap channels; /* by sending member */
    struct op_queue wildcards;  /* receives from any source */
    struct op_index held;
    int64_t posted;                     /* the last serial */
    size_t unresolved, most_unresolved; /* queued receives with a wildcard */
    size_t deferred;                    /* completed receives that a wildcard holds up */
    bool had_wildcard, unsure;
};

/* One member of a communicator. */
struct member {
    struct task *task;       /* NULL if it is not traced */
    struct mailbox *mailbox; /* NULL until it is needed */
    uint64_t sequence;       /* of its last collective */
    uint64_t gaps;           /* how many its task had when that number was last known */
    bool uncounted;  /* calls were dropped, and no checkpoint has counted its messages since */
    bool has_handle; /* its trace has described its handle */
    bool has_freed;  /* it has freed its handle */
};

struct comm {
    struct ftr_comm public;
    struct ftr_replay *replay;
    struct member *members;
    struct ftr_intmap collectives; /* those that not all members have joined */
    size_t references; /* its operations, and the traced members that have not freed it */
};

struct collective {
    struct ftr_collective public;
    uint64_t key;  /* in its communicator's map */
    int awaited;   /* all members below this one have joined, or never will */
    int undone;    /* parts that have joined and not completed */
    bool gathered; /* no other member can join */
    bool is_start; /* of a persistent collective */
    LIST_ENTRY(collective) link;
};

struct task {
    struct ftr_task public;
    struct ftr_replay *replay;
    struct ftr_intmap views, datatypes;
    struct ftr_intmap listeners;                    /* by function number; see ftr_listeners_of() */
    struct ftr_intmap requests, prepared, messages; /* operations by the name of their handle */
    struct ftr_intmap buffered_sites;               /* sends already known to need buffering */
    struct ftr_intmap guessing_sites;               /* those of `guess` events */
    struct ftr_intmap request_sets;                 /* what long arrays hold, by their number */
    struct ftr_intmap overtaking_infos;             /* info objects with that hint, by name */
    int mpi_thread;                                 /* the last one that communicated, or -1 */
    bool hides_messages, hides_completions;         /* by a filter */
    bool in_gap;                  /* calls were dropped since the last checkpoint */
    bool has_unknown_comm;        /* it may be a member of any communicator */
    bool restating;               /* the last checkpoint ended a gap */
    uint64_t gaps;                /* how many it has had */
    int64_t start_wall_ns, clock; /* `clock` is the wall time of its latest item */

    const struct ftr_item *call; /* under way, with these operations to complete */
    struct op **finishing;
    size_t finished, finishing_count, finishing_capacity;

    struct op *blocked_on; /* NULL if it can run */
    struct task *blocker;  /* the other end of that operation's message, or NULL */
    LIST_ENTRY(task) blocked_link, waiter_link;
    LIST_HEAD(, task) waiters; /* the tasks whose blocker it is */
    uint64_t visit;            /* the last search for a circle of waits that reached it */
};

// clang-format off
#define FTR_HOOKS(X) \
    X(event) X(returned) X(started) X(completed) X(matched) X(gathered) \
    X(message_settled) X(collective_settled) X(needed_buffering) X(found_receive) X(exhausted) X(ended)
// clang-format on

struct ftr_replay {
    struct task *tasks;
    size_t task_count;
    struct ftr_intmap ranks, comms, datatypes;
    struct ftr_intmap spawns; /* whose world is known */
    size_t layout_bytes;      /* that `datatypes` holds */
    struct ftr_intmap tags;   /* by their hash; filled when first needed */
    uint64_t comms_made, visits;
    LIST_HEAD(, collective) collectives;

    struct ftr_heap runnable; /* tasks, by their clock */
    LIST_HEAD(, task) blocked;
    bool stopped;
    bool ending; /* every item has been read, and nothing is freed any more */

    const struct task *first_to_start; /* the first to return from MPI_Init, at `started_at` */
    int64_t started_at;
    uint64_t *names; /* room for one call's requests */
    size_t name_capacity;

    size_t op_storage; /* the bytes that observers have reserved after each operation */
    char **slabs;
    size_t slab_count, slab_capacity;
    struct op *spare_ops;

    struct ftr_observer *observers;
    size_t observer_count, observer_capacity;
#define FTR_HOOK_LIST(hook) const struct ftr_observer **hook;
    struct {
        FTR_HOOKS(FTR_HOOK_LIST)
    } listeners; /* the observers that have each hook; each list ends in NULL */
};

#define FTR_NOTIFY(replay, hook, ...)                                                              \
    for (const struct ftr_observer *const *each_ = (replay)->listeners.hook; *each_; each_++)      \
    (*each_)->hook((*each_)->self, ##__VA_ARGS__)

#define TASK(pointer) ((struct task *)(pointer))
#define OP(pointer) ((struct op *)(pointer))
#define COMM(pointer) ((struct comm *)(pointer))
#define COLLECTIVE(pointer) ((struct collective *)(pointer))
