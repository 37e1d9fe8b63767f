/* leak: a request that was still active when its process finished with MPI. */
#include "analyse/faults/faults.h"

static void tell_state(struct ftr_finding *finding, const struct ftr_op *op)
{
    if (op->kind == FTR_OP_SEND) {
        ftr_tell_send(finding, op);
    } else if (op->kind == FTR_OP_RECEIVE && op->counterpart && !op->unsure) {
        ftr_finding_op_sites(finding, op->counterpart);
        ftr_tell_send(finding, op->counterpart);
    } else if (op->kind == FTR_OP_RECEIVE) {
        ftr_finding_line(finding, "it is a receive of %s from %s on %s", ftr_say_tag(op->tag),
                         ftr_say_member(op->comm, op->peer_member), ftr_say_comm(op->comm));
    }
}

static void see_pending(void *diagnosis, struct ftr_op *op)
{
    bool only_probed = (op->roles & FTR_ROLE(probe)) && op->maker == op->start.function;
    bool second_half = op->kind == FTR_OP_RECEIVE && (op->roles & FTR_ROLE(send));
    if (op->done || op->blocking || only_probed || second_half || ftr_party_is_partial(op->party) ||
        !ftr_has_finished(diagnosis, op->party))
        return;
    struct ftr_finding *finding =
        ftr_report_call(diagnosis, "leak", op->cancelling ? FTR_WARNING : FTR_ERROR, FTR_FAULT,
                        op->party, &op->start, ftr_site_key(op->party, op->made_at));
    if (finding->count > 1)
        return;
    ftr_finding_op_sites(finding, op);
    ftr_finding_line(finding, "%s never completed the request of %s", ftr_say_party(op->party),
                     ftr_say_op(op));
    if (op->cancelling)
        ftr_finding_line(finding, "it was cancelled, which does not complete it");
    else
        tell_state(finding, op);
    if (op->kind == FTR_OP_SEND && ftr_may_be_mixed_up(op->party, &op->start))
        ftr_finding_line(finding, "it may be another send that was pending with this one: MPI gave "
                                  "their requests one value");
    const struct ftr_moment *finalize = &ftr_fate_of(diagnosis, op->party)->finalize;
    if (finalize->function)
        ftr_finding_line(finding, "a wait, or a test that succeeds, must come before %s",
                         ftr_say_call(op->party, finalize));
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    ftr_replay_each_pending(ftr_diagnosis_replay(diagnosis), see_pending, diagnosis);
}

FTR_CHECK(uncompleted) = {.conclude = conclude};
