#include "analyse/replay/matching/leftovers.h"

#include "analyse/replay/matching/collectives.h"
#include "analyse/replay/matching/messages.h"
#include "analyse/replay/matching/reconcile.h"

static int64_t time_of(const struct op *send)
{
    return ftr_task_time(send->public.task, send->public.start.entry);
}

/* A receive from any source takes the earliest message, though another may have overtaken it. */
static struct op *send_for(const struct mailbox *mailbox, struct op *receive)
{
    if (receive->channel)
        return ftr_channel_first_send(receive->channel, receive);
    struct op *earliest = NULL;
    struct channel *channel;
    for (uint32_t at = 0; (channel = ftr_intmap_next(&mailbox->channels, &at));) {
        struct op *send = ftr_channel_first_send(channel, receive);
        receive->public.unsure |= send && earliest;
        if (send && (!earliest || time_of(send) < time_of(earliest)))
            earliest = send;
    }
    return earliest;
}

static int by_posting(const void *left, const void *right)
{
    int64_t one = (*(struct op *const *)left)->serial, two = (*(struct op *const *)right)->serial;
    return (one > two) - (one < two);
}

struct receives {
    struct op **list;
    size_t count, capacity;
};

static void collect(struct receives *receives, const struct op_queue *queue)
{
    struct op *receive;
    TAILQ_FOREACH (receive, &queue->list, link) {
        FTR_RESERVE(receives->list, receives->capacity, receives->count + 1);
        receives->list[receives->count++] = receive;
    }
}

static void pair_posted(struct mailbox *mailbox)
{
    struct receives receives = {0};
    collect(&receives, &mailbox->wildcards);
    struct channel *channel;
    for (uint32_t at = 0; (channel = ftr_intmap_next(&mailbox->channels, &at));) {
        if (channel->had_gap)
            ftr_channel_close_gap(channel);
        collect(&receives, &channel->receives);
    }
    if (receives.count)
        qsort(receives.list, receives.count, sizeof(struct op *), by_posting);

    for (size_t index = 0; index < receives.count; index++) {
        struct op *receive = receives.list[index], *send = send_for(mailbox, receive);
        if (send) {
            mailbox->unsure |= receive->public.unsure && !receive->channel;
            ftr_message_pair(send, receive);
        } else if (receive->took_message && !receive->public.freed) {
            ftr_message_lose(receive);
        }
    }
    free(receives.list);
}

static void notify_of_message(void *replay, struct ftr_op *op)
{
    if (op->kind == FTR_OP_SEND) {
        FTR_NOTIFY((struct ftr_replay *)replay, message_settled, op, op->counterpart);
    } else if (op->kind == FTR_OP_RECEIVE && !op->counterpart) {
        FTR_NOTIFY((struct ftr_replay *)replay, message_settled, NULL, op);
    }
}

void ftr_leftovers_settle(struct ftr_replay *replay)
{
    struct comm *comm;
    for (uint32_t at = 0; (comm = ftr_intmap_next(&replay->comms, &at));) {
        ftr_collectives_review(comm);
        for (int member = 0; member < comm->public.size; member++)
            if (comm->members[member].mailbox)
                pair_posted(comm->members[member].mailbox);
    }
    ftr_replay_each_pending(replay, notify_of_message, replay);
    struct collective *collective;
    LIST_FOREACH (collective, &replay->collectives, link)
        FTR_NOTIFY(replay, collective_settled, &collective->public);
}
