#include "analyse/replay/past.h"

#include "analyse/replay/state/state.h"

void ftr_want_past(const struct ftr_task *task)
{
    if (task && task->resumed)
        TASK(task)->public.wants_past = true;
}

void ftr_want_past_of_comm(const struct ftr_comm *comm)
{
    for (int member = 0; !comm->wants_past && member < comm->size; member++)
        ftr_want_past(ftr_comm_task(comm, member));
    COMM(comm)->public.wants_past = true;
}

void ftr_want_past_of_message(const struct ftr_op *op)
{
    ftr_want_past(op->task);
    if (op->peer_member == FTR_ANY)
        ftr_want_past_of_comm(op->comm);
    else
        ftr_want_past(ftr_comm_task(op->comm, op->peer_member));
}

bool ftr_task_resumed_badly(const struct ftr_task *task)
{
    return task->threaded || TASK(task)->in_gap || TASK(task)->mpi_thread != task->resumed_thread;
}

/* Where more were received than sent, the sender's journal ends early, and no past can help. */
static bool holds_unseen(const struct channel *channel)
{
    uint64_t missing = channel->sent.count - channel->received.count - channel->queued.count;
    if (missing)
        return (int64_t)missing > 0;
    const struct op *send;
    TAILQ_FOREACH (send, &channel->sends.list, link)
        if (!send->public.start.function)
            return true;
    return channel->sent.tags != channel->received.tags + channel->queued.tags;
}

void ftr_replay_each_unseen(struct ftr_replay *replay,
                            void (*visit)(void *context, const struct ftr_task *sender,
                                          const struct ftr_task *receiver),
                            void *context)
{
    const struct comm *comm;
    for (uint32_t at = 0; (comm = ftr_intmap_next(&replay->comms, &at));) {
        for (int member = 0; member < comm->public.size; member++) {
            const struct mailbox *mailbox = comm->members[member].mailbox;
            const struct channel *channel;
            for (uint32_t next = 0; mailbox && mailbox->owner &&
                                    (channel = ftr_intmap_next(&mailbox->channels, &next));)
                if (channel->had_gap && channel->sender && holds_unseen(channel))
                    visit(context, &channel->sender->public, &mailbox->owner->public);
        }
    }
}

void ftr_past_see_event(struct ftr_task *task, const struct ftr_item *event)
{
    task->resumed = true;
    if (ftr_item_is_event(event, "checkpoint")) {
        task->resumed_thread = event->thread;
        task->old_sites = ftr_key_word(event->body, "sites");
    }
}
