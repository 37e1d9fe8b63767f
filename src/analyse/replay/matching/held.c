#include "analyse/replay/matching/held.h"

#include "analyse/replay/matching/queue.h"

/* The groups of a mailbox's `held`, beside those of group_behind(). */
static const int64_t SET_FREE = INT64_MIN, MAY_BE_CANCELLED = INT64_MIN + 1;

/* One group for each tag of the receives from any source, and one for each sender. */
static int64_t group_behind(const struct op *wildcard)
{
    return wildcard->channel ? FTR_ANY - 1 - (int64_t)wildcard->channel->from : wildcard->match_tag;
}

static void forget(struct op *receive)
{
    if (receive->held)
        ftr_index_remove(&receive->channel->mailbox->held, receive->held_in, receive->serial);
    receive->held = false;
}

static void file_under(struct op *receive, int64_t group)
{
    if (receive->held && receive->held_in == group)
        return;
    forget(receive);
    receive->held = true;
    receive->held_in = group;
    ftr_index_add(&receive->channel->mailbox->held, group, receive->serial, receive);
}

void ftr_receive_hold(struct op *receive, const struct op *obstacle)
{
    file_under(receive, obstacle == receive ? MAY_BE_CANCELLED : group_behind(obstacle));
}

/* Those that were posted after the next wildcard of the same kind are still held up by that. */
static void free_those_behind(struct op_queue *queue, struct op *wildcard)
{
    struct op_index *held =
        &COMM(wildcard->public.comm)->members[wildcard->public.member].mailbox->held;
    if (ftr_queue_previous(queue, wildcard))
        return;
    const struct op *next = ftr_queue_next(queue, wildcard);
    for (struct op *receive; (receive = ftr_index_after(held, group_behind(wildcard), INT64_MIN)) &&
                             (!next || receive->serial < next->serial);)
        file_under(receive, SET_FREE);
}

void ftr_held_see_departure(struct op_queue *queue, struct op *receive)
{
    if (!receive->channel || receive->match_tag == FTR_ANY) {
        free_those_behind(queue, receive);
    } else if (receive->held) {
        /* Only the first receive with a tag need be held, so the next takes its place. */
        struct op *next = ftr_queue_next(queue, receive);
        if (next && next->took_message)
            file_under(next, SET_FREE);
        forget(receive);
    }
}

struct op *ftr_held_take_free(struct mailbox *mailbox)
{
    struct op *receive = ftr_index_after(&mailbox->held, SET_FREE, INT64_MIN);
    if (receive)
        forget(receive);
    return receive;
}
