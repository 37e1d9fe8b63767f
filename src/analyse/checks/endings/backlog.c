#include "analyse/checks/endings/backlog.h"

#include "analyse/findings/phrases.h"
#include <stdlib.h>

enum {
    ENVELOPE_BYTES = 256, /* about what a library keeps beside each message */
    LARGE_BYTES = 8 << 20,
};

struct search {
    const struct ftr_diagnosis *diagnosis;
    struct ftr_backlog *backlogs;
};

static uint64_t memory_for(struct ftr_volume volume)
{
    return volume.messages * ENVELOPE_BYTES + volume.bytes;
}

/* What was sent after the receiver's last sign of life may have been received, or came too late to
 * matter. Two hosts' clocks agree only roughly. */
static bool came_in_time(const struct ftr_op *send, const struct ftr_task *receiver, int64_t end)
{
    bool same_host = strcmp(ftr_reader_process(send->task->reader)->host,
                            ftr_reader_process(receiver->reader)->host) == 0;
    return ftr_since(ftr_task_time(receiver, end), ftr_task_time(send->task, send->start.entry)) >
           (same_host ? 0 : FTR_LONG_NS / 2);
}

static bool may_have_been_killed(const struct ftr_outcome *outcome)
{
    return outcome->ending == FTR_VANISHED ||
           (outcome->ending == FTR_RUNNING && ftr_life_is_overdue(outcome->life));
}

static void see_pending(void *context, struct ftr_op *op)
{
    const struct search *search = context;
    if (op->kind != FTR_OP_SEND || op->counterpart || op->lost || op->cancelled || op->failed ||
        !op->start.function)
        return;
    const struct ftr_task *receiver = ftr_comm_task(op->comm, op->peer_member);
    const struct ftr_outcome *outcome =
        receiver ? ftr_outcome_of(search->diagnosis, receiver) : NULL;
    if (!outcome || !may_have_been_killed(outcome) || !came_in_time(op, receiver, outcome->t) ||
        !ftr_messages_are_known(op->comm, op->member, op->peer_member))
        return;
    /* Of a send that still waits for its receive, only the envelope has gone. */
    bool is_buffered = (op->done && !op->freed) || !ftr_send_may_wait(op);
    uint64_t bytes = is_buffered && op->data.bytes > 0 ? (uint64_t)op->data.bytes : 0;
    struct ftr_backlog *backlog = &search->backlogs[receiver->index];
    struct ftr_volume *source = ftr_intmap_obtain(
        &backlog->sources, (uint64_t)op->task->index << 32 | op->start.site, sizeof *source);
    *source = (struct ftr_volume){source->messages + 1, source->bytes + bytes, op};
    backlog->total.messages++;
    backlog->total.bytes += bytes;
}

const struct ftr_backlog *ftr_backlogs_find(struct ftr_diagnosis *diagnosis)
{
    struct search search = {diagnosis, ftr_per_task(diagnosis, sizeof *search.backlogs)};
    ftr_replay_each_pending(diagnosis->replay, see_pending, &search);
    FTR_EACH_TASK (task, diagnosis) {
        struct ftr_backlog *backlog = &search.backlogs[task->index];
        const struct ftr_volume *source;
        for (uint32_t at = 0; (source = ftr_intmap_next(&backlog->sources, &at));)
            if (memory_for(*source) > memory_for(backlog->largest))
                backlog->largest = *source;
        ftr_intmap_clear(&backlog->sources, free);
    }
    return search.backlogs;
}

bool ftr_backlog_is_large(const struct ftr_backlog *backlog)
{
    return memory_for(backlog->total) >= LARGE_BYTES;
}

static const char *phrase_volume(struct ftr_volume volume)
{
    return ftr_phrase("%s (%.1f MB)", ftr_phrase_count(volume.messages, "message"),
                      (double)volume.bytes / 1e6);
}

void ftr_backlog_tell(struct ftr_finding *finding, const struct ftr_tasks *receivers,
                      const struct ftr_backlog *backlogs)
{
    FTR_EACH_IN (receiver, receivers) {
        const struct ftr_backlog *backlog = &backlogs[receiver->index];
        const struct ftr_op *send = backlog->largest.send;
        if (!send || !ftr_backlog_is_large(backlog))
            continue;
        ftr_finding_line(
            finding,
            "%s had a backlog of %s that were sent and not yet received; MPI keeps those "
            "in memory, which may have run out",
            ftr_phrase_task(receiver), phrase_volume(backlog->total));
        ftr_finding_line(finding, "%s ran ahead: it sent %s in %s", ftr_phrase_task(send->task),
                         backlog->largest.messages == backlog->total.messages
                             ? "all of them"
                             : phrase_volume(backlog->largest),
                         ftr_phrase_op(send));
        ftr_finding_op_sites(finding, send);
        return;
    }
}
