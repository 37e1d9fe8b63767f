/* leak: a request that was still active when its process finished with MPI, or a receive whose
 * request was freed while it was active. */
#include "analyse/checks/mpi/common/report.h"

/* A site that leaked more requests than the recorder would follow, so the replay lacks some. */
struct untracked {
    const struct ftr_task *task;
    struct ftr_call_info maker;
    uint64_t count; /* of all that it leaked */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct untracked *untracked;
    size_t count, capacity;
    struct ftr_intmap reported; /* how many requests, by task and site */
    struct ftr_intmap peeked;   /* tasks that may know of a completion that the replay does not */
};

static void tell_state(struct ftr_finding *finding, const struct ftr_op *op)
{
    if (op->kind == FTR_OP_SEND) {
        ftr_tell_send(finding, op);
    } else if (op->kind == FTR_OP_RECEIVE && op->counterpart && !op->unsure) {
        ftr_finding_op_sites(finding, op->counterpart);
        ftr_tell_send(finding, op->counterpart);
    } else if (op->kind == FTR_OP_RECEIVE) {
        ftr_finding_line(finding, "it is a receive of %s from %s on %s", ftr_phrase_tag(op->tag),
                         ftr_phrase_member(op->comm, op->peer_member), ftr_phrase_comm(op->comm));
    }
}

static void tell_doubt(struct ftr_finding *finding)
{
    ftr_finding_line(finding, "it may be another send that was pending with this one: MPI gave "
                              "their requests one value");
}

static uint64_t *reported_at(struct state *state, const struct ftr_task *task, uint32_t site)
{
    return ftr_intmap_obtain(&state->reported, (uint64_t)task->index << 32 | site,
                             sizeof(uint64_t));
}

static void see_pending(void *self, struct ftr_op *op)
{
    struct state *state = self;
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    bool only_probed = (op->roles & FTR_ROLE(probe)) && op->maker == op->start.function;
    bool second_half = op->kind == FTR_OP_RECEIVE && (op->roles & FTR_ROLE(send));
    if (op->done || op->blocking || only_probed || second_half || ftr_task_is_partial(op->task) ||
        !ftr_has_finished(diagnosis, op->task))
        return;
    struct ftr_finding *finding =
        ftr_report_call(diagnosis, "leak", op->cancelling ? FTR_WARNING : FTR_ERROR, FTR_FAULT,
                        op->task, &op->start, ftr_site_key(op->task, op->made_at));
    ++*reported_at(state, op->task, op->made_at);
    if (finding->count > 1)
        return;
    ftr_finding_op_sites(finding, op);
    ftr_finding_line(finding, "%s never completed the request of %s", ftr_phrase_task(op->task),
                     ftr_phrase_op(op));
    if (op->cancelling)
        ftr_finding_line(finding, "it was cancelled, which does not complete it");
    else
        tell_state(finding, op);
    if (op->kind == FTR_OP_SEND && ftr_may_be_mixed_up(op->task, &op->start))
        tell_doubt(finding);
    const struct ftr_call_info *finalize = &ftr_outcome_of(diagnosis, op->task)->finalize;
    if (finalize->function)
        ftr_finding_line(finding, "a wait, or a test that succeeds, must come before %s",
                         ftr_phrase_call(op->task, finalize));
}

static void see_peek(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    if (!call->fruitless)
        ftr_intmap_put(&((struct state *)self)->peeked, task->index, task);
}

/* The standard allows this but advises against it, since only a reply can then show that the data
 * has arrived. */
static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    struct state *state = self;
    if (FTR_LIKELY(!op->freed) || op->kind != FTR_OP_RECEIVE || op->cancelling || !call ||
        op->data.bytes <= 0 || !ftr_has_whole_trace(op->task) ||
        ftr_intmap_get(&state->peeked, op->task->index))
        return;
    struct ftr_call_info freeing = ftr_call_info_of(call);
    struct ftr_finding *finding =
        ftr_report_call(state->diagnosis, "leak", FTR_WARNING, FTR_FAULT, op->task, &freeing,
                        ftr_site_key(op->task, op->made_at));
    if (finding->count > 1)
        return;
    ftr_finding_op_sites(finding, op);
    ftr_finding_line(finding, "%s freed the request of %s while that receive was active",
                     ftr_phrase_task(op->task), ftr_phrase_op(op));
    ftr_finding_line(finding, "after %s, no wait or test can tell when MPI has written the buffer",
                     ftr_phrase_call(op->task, &freeing));
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct state *state = self;
    if (!ftr_item_is_event(event, "leak") || !ftr_key_int(event->body, "untracked", 0))
        return;

    FTR_RESERVE(state->untracked, state->capacity, state->count + 1);
    state->untracked[state->count++] = (struct untracked){
        task, ftr_call_of_event(task, event), (uint64_t)ftr_key_int(event->body, "count", 0)};
}

/* Untracked requests are counted in the finding on the site's other requests, if there is one. */
static void report_untracked(struct state *state, const struct untracked *untracked)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    const struct ftr_task *task = untracked->task;
    const struct ftr_call_info *maker = &untracked->maker;
    uint64_t *reported = reported_at(state, task, maker->site);
    if (!maker->function || untracked->count <= *reported || ftr_task_is_partial(task) ||
        !ftr_has_finished(diagnosis, task))
        return;
    struct ftr_finding *finding = ftr_report_call(diagnosis, "leak", FTR_ERROR, FTR_FAULT, task,
                                                  maker, ftr_site_key(task, maker->site));
    if (finding->count == 1) {
        ftr_finding_line(finding, "%s never completed the request of %s", ftr_phrase_task(task),
                         ftr_phrase_call(task, maker));
        tell_doubt(finding);
    }
    finding->count += untracked->count - *reported - 1;
}

static void conclude(void *self)
{
    struct state *state = self;
    ftr_replay_each_pending(state->diagnosis->replay, see_pending, state);
    for (size_t index = 0; index < state->count; index++)
        report_untracked(state, &state->untracked[index]);
}

static void release(void *self)
{
    struct state *state = self;
    free(state->untracked);
    ftr_intmap_clear(&state->reported, free);
    ftr_intmap_clear(&state->peeked, NULL);
}

const struct ftr_check ftr_check_request_leak = {
    .size = sizeof(struct state),
    .watch = {.event = see_event,
              .entered = see_peek,
              .entered_roles = FTR_ROLE(peek),
              .completed = see_completion},
    .conclude = conclude,
    .release = release,
};
