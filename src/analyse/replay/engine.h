/* The inside of the matching engine. Each struct begins with the public one that it extends. */
#pragma once

#include "analyse/replay/pending.h"
#include "analyse/types/datatype.h"
#include <stdlib.h>
#include <sys/queue.h>

enum {
    FTR_MAX_MEMBERS = 1 << 22,
};

#define FTR_PARTITIONED_LANE (INT64_C(1) << 32)
#define FTR_NO_PAYLOAD                                                                             \
    {                                                                                              \
        FTR_ABSENT, -1, -1, NULL                                                                   \
    }

struct op {
    struct ftr_op public;
    TAILQ_ENTRY(op) link;    /* in a channel, or among a mailbox's wildcards */
    struct channel *channel; /* NULL until its source is known */
    struct op *sibling;      /* the other half of an exchange; the next spare one in the pool */
    int64_t lane;            /* what must be equal to match: the tag, or FTR_ANY */
    uint64_t serial;         /* of a receive in its mailbox; the starts of a prepared operation */
    uint64_t sequence;       /* of a collective */
    bool live, queued;
    bool due;       /* a receive that is known to have taken a message */
    bool wildcard;  /* it was posted with one */
    bool forced;    /* the replay goes on without waiting for its counterpart */
    bool straddles; /* it was pending over a gap, so its place among its like is unknown */
};
TAILQ_HEAD(op_queue, op);

/* How many messages there were, and the sum of their hashed tags. */
struct tally {
    uint64_t count, tags;
};

/* The unpaired sends and receives from one member to another, each in the order of posting. */
struct channel {
    struct op_queue sends, receives;
    struct mailbox *mailbox;
    struct player *sender; /* NULL if it is not traced */
    int from;
    struct tally sent, received, queued;
    uint64_t resumed_at; /* the count of sends at the sender's last checkpoint */
    bool had_gap, unsure;
    bool stalled; /* a receive cannot be paired until a wildcard is resolved */
    struct channel *next_stalled;
};

/* All that is on its way to one member. */
struct mailbox {
    struct comm *comm;
    struct player *owner; /* NULL if it is not traced */
    int member;
    struct ftr_intmap channels; /* by sending member */
    struct op_queue wildcards;  /* receives from any source */
    struct channel *stalled;
    uint64_t posted;
    size_t deferred; /* completed receives that a wildcard holds up */
    bool had_wildcard, unsure;
};

struct seat {
    struct player *player;
    struct mailbox *mailbox;
    uint64_t sequence; /* of its last collective */
    uint64_t gaps;     /* how many its player had when that number was last known */
    bool uncounted;    /* calls were dropped, and no checkpoint has given its messages since */
    bool taken;        /* its handle has been seen */
    bool left;         /* it has freed its handle */
};

struct comm {
    struct ftr_comm public;
    struct ftr_replay *replay;
    struct seat *seats;
    struct ftr_intmap instances; /* those that not all have joined */
    size_t holds;                /* traced members that have not left, and live operations */
};

struct instance {
    struct ftr_collective public;
    uint64_t key;
    int awaited; /* all members below this one have joined, or never will */
    int undone;
    bool gathered;
    bool is_start; /* of a persistent collective */
    LIST_ENTRY(instance) link;
};

struct player {
    struct ftr_task public;
    struct ftr_replay *replay;
    struct ftr_intmap views, datatypes;
    struct ftr_intmap requests, prepared, messages; /* operations by the name of their handle */
    struct ftr_intmap buffered_sites;               /* sends already known to need buffering */
    struct ftr_intmap guessing_sites;               /* those of `guess` events */
    struct ftr_intmap request_sets;                 /* what long arrays hold, by their number */
    struct ftr_intmap overtaking_infos;             /* info objects with that hint, by name */
    int mpi_thread;
    bool hides_messages, hides_completions; /* by a filter */
    bool in_gap;                            /* calls were dropped since the last checkpoint */
    bool has_unknown_comm;                  /* it may be a member of any communicator */
    bool restating;                         /* the last checkpoint ended a gap */
    uint64_t gaps;
    int64_t start_wall_ns, clock;

    const struct ftr_item *call; /* under way, with these operations to complete */
    struct op **finishing;
    size_t finished, finishing_count, finishing_capacity;

    struct op *blocked_on; /* NULL if it can run */
    struct player *blocker;
    LIST_ENTRY(player) blocked_link, waiter_link;
    LIST_HEAD(, player) waiters;
    uint64_t visit; /* marks a walk along those who wait */
};

// clang-format off
#define FTR_HOOKS(X) \
    X(event) X(layer_call) X(entered) X(returned) X(started) X(completed) X(matched) X(gathered) \
    X(message_settled) X(collective_settled) X(needed_buffering) X(met) X(exhausted) X(ended)
// clang-format on

struct ftr_replay {
    struct player *players;
    size_t player_count;
    struct ftr_intmap ranks, comms, datatypes;
    struct ftr_intmap spawns; /* whose world is known */
    size_t layout_bytes;      /* that `datatypes` holds */
    struct ftr_intmap tags;   /* by their hash; filled when first needed */
    uint64_t comms_made, visits;
    LIST_HEAD(, instance) instances;

    struct player **runnable; /* a heap, by clock */
    size_t runnable_count;
    LIST_HEAD(, player) blocked;
    bool stopped, ending;

    const struct player *first_to_start; /* MPI, at this time */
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
    } listeners; /* made when the replay runs; each list ends in NULL */
};

#define FTR_TELL(replay, hook, ...)                                                                \
    for (const struct ftr_observer *const *told_ = (replay)->listeners.hook; *told_; told_++)      \
    (*told_)->hook((*told_)->self, ##__VA_ARGS__)

#define PLAYER(pointer) ((struct player *)(pointer))
#define OP(pointer) ((struct op *)(pointer))
#define COMM(pointer) ((struct comm *)(pointer))
#define INSTANCE(pointer) ((struct instance *)(pointer))

/* True if the trace does not show the player's messages at this point. */
FTR_INLINE bool ftr_is_blind(const struct player *player)
{
    return !player || player->hides_messages || player->in_gap;
}

/* True if it was cancelled and then freed, so that nobody learns whether it took place. */
FTR_INLINE bool ftr_was_given_up(const struct ftr_op *op)
{
    return op->cancelling && op->freed;
}

/* schedule.c */
void ftr_schedule_run(struct ftr_replay *replay);
void ftr_block(struct player *player, struct op *op, struct player *blocker); /* may be NULL */
void ftr_wake(struct player *player);
void ftr_wake_waiters(struct player *player);

/* ops.c */
struct op *ftr_op_new(struct player *player, const struct op *model);
void ftr_op_free(struct op *op);
void ftr_op_start(struct op *op, const struct ftr_item *call);
void ftr_op_complete(struct op *op, const struct ftr_item *call); /* NULL: its end is unknown */
void ftr_op_aim(struct ftr_op *op, int member);
void ftr_op_set_tag(struct op *op, int tag);
enum ftr_send_mode ftr_send_mode_of(uint64_t roles);
void ftr_ops_free_all(struct ftr_replay *replay);

/* calls.c */
void ftr_call_begin(struct player *player, const struct ftr_shape *shape,
                    const struct ftr_item *call);
bool ftr_call_finish(struct player *player); /* false if it blocked */

/* requests.c */
struct status {
    uint64_t source, tag, bytes, error, cancelled;
};
struct status ftr_status_read(struct ftr_value value);
void ftr_finish_later(struct player *player, struct op *op, const struct status *status);
void ftr_receive_learn(struct op *receive, const struct status *status);
void ftr_request_cancel(struct player *player, uint64_t name);
void ftr_request_free(struct player *player, uint64_t name);
void ftr_request_add(struct player *player, uint64_t name, struct op *op);
void ftr_requests_act(struct player *player, const struct ftr_shape *shape,
                      const struct ftr_item *call);
void ftr_requests_give_up(struct player *player, struct ftr_value names); /* ends unknown */

/* request_sets.c */
void ftr_request_set_follow(struct player *player, const struct ftr_shape *shape,
                            const struct ftr_item *call);
void ftr_request_set_free(void *set);

/* handles.c */
enum view_kind {
    VIEW_COMM,
    VIEW_WIN,
    VIEW_FILE
};
const struct ftr_view *ftr_view_named(struct player *player, enum view_kind kind, uint64_t name);
void ftr_handle_learn(struct player *player, const struct ftr_item *event);
void ftr_handle_lay_out(struct player *player, const struct ftr_shape *shape,
                        const struct ftr_item *constructor);
void ftr_handle_forget(struct player *player, const struct ftr_type *type, uint64_t name);
void ftr_comm_release(struct comm *comm);
void ftr_comm_free(void *comm);

/* worlds.c */

/* What both worlds agree on about a communicator between them. Its size is 0 for any other. */
struct two_worlds {
    uint64_t key;
    int size;
    const int *worlds, *ranks; /* its members, each world's in their order */
    bool in_second_group;      /* the player is, if it is an intercommunicator */
};
struct two_worlds ftr_two_worlds_of(struct player *player, const struct ftr_item *handle_event);
void ftr_spawn_free(void *spawn);

/* overtaking.c */
void ftr_overtaking_see_info(struct player *player, uint64_t name, struct ftr_value facts);
void ftr_overtaking_see_collective(const struct ftr_op *op, const struct ftr_item *call);

/* messages.c */
struct channel *ftr_channel(struct comm *comm, int from, int to);
void ftr_mailbox_free(struct mailbox *mailbox);
void ftr_message_post(struct op *op, bool counted);
void ftr_message_unqueue(struct op *op);
void ftr_message_pair(struct op *send, struct op *receive);
void ftr_message_lose(struct op *op);
void ftr_message_settle(struct op *op); /* if both ends are done */
void ftr_receive_resolve(struct op *receive, int from, int tag);
void ftr_receive_claim(struct op *receive);
void ftr_channel_advance(struct channel *channel);
void ftr_mailbox_advance(struct mailbox *mailbox);
bool ftr_receive_accepts(const struct op *receive, int64_t lane);
struct op *ftr_channel_first_send(const struct channel *channel, const struct op *receive);
bool ftr_send_must_wait(struct op *send);
void ftr_send_meet(struct op *send);
void ftr_tally_add(struct tally *tally, int64_t lane, int sign);

/* collectives.c */
void ftr_collective_join(struct op *op);
void ftr_collective_leave(struct op *op);
void ftr_collectives_review(struct comm *comm);
void ftr_collectives_skip(const struct ftr_view *view, uint64_t sequence);
void ftr_instance_free(struct instance *instance);

/* gaps.c */
void ftr_gap_find_filter(struct player *player);
void ftr_gap_see_event(struct player *player, const struct ftr_item *event);
void ftr_gap_begin(struct player *player);

/* reconcile.c */
void ftr_channel_doubt_order(struct channel *channel);
void ftr_channel_reconcile(struct channel *channel);
bool ftr_channel_took_lost(struct channel *channel, struct op *receive);
void ftr_receive_of_lost(struct op *receive); /* it took a message that is not in the queue */
void ftr_channel_close_gap(struct channel *channel); /* once no more sends can come */
bool ftr_channel_is_sure(const struct channel *channel);

/* leftovers.c */
void ftr_leftovers_settle(struct ftr_replay *replay);
