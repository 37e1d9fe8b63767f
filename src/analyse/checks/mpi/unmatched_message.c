/* unmatched-message: a message whose receiver finished without taking it. A send that still blocks,
 * or whose receiver still waits, is left to the check for hangs. */
#include "analyse/checks/mpi/common/report.h"

static void report_unreceived(struct ftr_diagnosis *diagnosis, const struct ftr_op *send)
{
    const struct ftr_task *receiver = ftr_comm_task(send->comm, send->peer_member);
    if (send->counterpart || send->lost || send->cancelling || send->cancelled || send->failed ||
        send->unsure || !receiver || !ftr_has_finished(diagnosis, receiver) ||
        !(send->done || ftr_has_finished(diagnosis, send->task)) ||
        !ftr_messages_are_known(send->comm, send->member, send->peer_member))
        return;
    struct ftr_finding *finding = ftr_report_call(diagnosis, "unmatched-message", FTR_ERROR,
                                                  FTR_FAULT, send->task, &send->start, 0);
    ftr_finding_blame(finding, receiver); /* the receive may be missing, or the send one too many */
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "a message from %s to %s was never received",
                     ftr_phrase_task(send->task), ftr_phrase_task(receiver));
    if (send->start.function)
        ftr_finding_op_sites(finding, send);
    ftr_tell_send(finding, send);
    const struct ftr_call_info *finalize = &ftr_outcome_of(diagnosis, receiver)->finalize;
    if (finalize->function)
        ftr_finding_line(finding, "%s went on to %s", ftr_phrase_task(receiver),
                         ftr_phrase_call(receiver, finalize));
}

static void report_only_probed(struct ftr_diagnosis *diagnosis, const struct ftr_op *probe)
{
    if (probe->done || probe->maker != probe->start.function || ftr_task_is_partial(probe->task) ||
        !ftr_has_finished(diagnosis, probe->task))
        return;
    struct ftr_finding *finding = ftr_report_call(diagnosis, "unmatched-message", FTR_ERROR,
                                                  FTR_FAULT, probe->task, &probe->start, 0);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s took a message with %s, but never received it",
                     ftr_phrase_task(probe->task), ftr_phrase_op(probe));
    if (probe->counterpart && !probe->unsure) {
        ftr_finding_op_sites(finding, probe->counterpart);
        ftr_tell_send(finding, probe->counterpart);
    }
}

static void see_pending(void *diagnosis, struct ftr_op *op)
{
    if (op->kind == FTR_OP_SEND)
        report_unreceived(diagnosis, op);
    else if (op->roles & FTR_ROLE(probe))
        report_only_probed(diagnosis, op);
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    ftr_replay_each_pending(diagnosis->replay, see_pending, diagnosis);
}

const struct ftr_check ftr_check_unmatched_message = {.conclude = conclude};
