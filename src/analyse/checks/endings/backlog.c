#include "analyse/checks/endings/backlog.h"

#include "analyse/findings/phrases.h"
#include "analyse/findings/tasks.h"
#include <stdlib.h>

enum {
    ENVELOPE_BYTES = 256, /* about what a library keeps beside each message */
    LARGE_BYTES = 8 << 20,
};

struct source {
    const struct ftr_op *send; /* one of them */
    uint64_t messages, bytes;
};

struct search {
    const struct ftr_diagnosis *diagnosis;
    struct ftr_backlog *backlogs;
};

static uint64_t weight_of(uint64_t messages, uint64_t bytes)
{
    return messages * ENVELOPE_BYTES + bytes;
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
    struct source *source = ftr_intmap_obtain(
        &backlog->sources, (uint64_t)op->task->index << 32 | op->start.site, sizeof *source);
    *source = (struct source){op, source->messages + 1, source->bytes + bytes};
    backlog->messages++;
    backlog->bytes += bytes;
}

struct ftr_backlog *ftr_backlogs_find(const struct ftr_diagnosis *diagnosis)
{
    struct ftr_replay *replay = ftr_diagnosis_replay(diagnosis);
    struct search search = {diagnosis,
                            ftr_alloc(ftr_replay_task_count(replay), sizeof *search.backlogs)};
    ftr_replay_each_pending(replay, see_pending, &search);
    return search.backlogs;
}

void ftr_backlogs_free(struct ftr_backlog *backlogs, size_t count)
{
    for (size_t index = 0; index < count; index++)
        ftr_intmap_clear(&backlogs[index].sources, free);
    free(backlogs);
}

bool ftr_backlog_is_large(const struct ftr_backlog *backlog)
{
    return weight_of(backlog->messages, backlog->bytes) >= LARGE_BYTES;
}

static const char *say_amount(uint64_t messages, uint64_t bytes)
{
    return ftr_phrase("%s (%.1f MB)", ftr_phrase_count(messages, "message"), (double)bytes / 1e6);
}

static void tell(struct ftr_finding *finding, const struct ftr_task *receiver,
                 const struct ftr_backlog *backlog)
{
    const struct source *most = NULL, *source;
    for (uint32_t at = 0; (source = ftr_intmap_next(&backlog->sources, &at));)
        if (!most ||
            weight_of(source->messages, source->bytes) > weight_of(most->messages, most->bytes))
            most = source;
    if (!most)
        return;
    ftr_finding_line(finding,
                     "%s had a backlog of %s that were sent and not yet received; MPI keeps those "
                     "in memory, which may have run out",
                     ftr_phrase_task(receiver), say_amount(backlog->messages, backlog->bytes));
    ftr_finding_line(finding, "%s ran ahead: it sent %s in %s", ftr_phrase_task(most->send->task),
                     most->messages == backlog->messages ? "all of them"
                                                         : say_amount(most->messages, most->bytes),
                     ftr_phrase_op(most->send));
    ftr_finding_op_sites(finding, most->send);
}

void ftr_backlog_tell(struct ftr_finding *finding, const struct ftr_tasks *receivers,
                      const struct ftr_backlog *backlogs)
{
    for (size_t index = 0; index < receivers->count; index++) {
        const struct ftr_task *receiver = receivers->list[index];
        if (ftr_backlog_is_large(&backlogs[receiver->index])) {
            tell(finding, receiver, &backlogs[receiver->index]);
            return;
        }
    }
}
