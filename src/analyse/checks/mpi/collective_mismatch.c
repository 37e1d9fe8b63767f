/* collective-mismatch: members whose calls with one number differ in function, root or reduction,
 * and a member that finished without making its call. common/collective_data.c compares the data.
 */
#include "analyse/checks/mpi/common/collective_data.h"
#include "analyse/findings/vote.h"

struct state {
    struct ftr_diagnosis *diagnosis;
    /* The communicators on which calls have differed. Later calls there differ too, for the same
     * reason, and are not reported. */
    struct ftr_intmap mismatched;
    struct ftr_intmap
        had_error;            /* the tasks with an error, since a failed call leaves no operation */
    struct ftr_intmap arrays; /* see ftr_block_arrays_keep() */
};

/* Something on which all members must agree. An answer of 0 is unknown. */
struct aspect {
    const char *name;
    uint64_t (*answer)(const struct ftr_op *op);
    const char *(*phrase)(const struct ftr_op *op);
};

enum {
    OWN_REDUCTION = 1 /* any that the program made; those of MPI are negative */
};

static uint64_t function_of(const struct ftr_op *op)
{
    size_t size = strlen(op->maker->name);
    bool is_large = size > 2 && strcmp(op->maker->name + size - 2, "_c") == 0;
    return ftr_hash(0, op->maker->name, is_large ? size - 2 : size);
}

static uint64_t root_of(const struct ftr_op *op)
{
    return op->peer_member < 0 ? 0 : (uint64_t)op->peer_member + 1;
}

static const char *phrase_root(const struct ftr_op *op)
{
    int first = op->peer_member < op->comm->first_size ? 0 : op->comm->first_size;
    const char *world = op->peer_member - first == op->peer
                            ? ""
                            : ftr_phrase(" (%s)", ftr_phrase_member(op->comm, op->peer_member));
    return ftr_phrase("root %d%s, in %s", op->peer_member - first, world, ftr_phrase_op(op));
}

static uint64_t reduction_of(const struct ftr_op *op)
{
    if (op->reduction == FTR_ABSENT)
        return 0;
    return (int64_t)op->reduction < 0 ? op->reduction : OWN_REDUCTION;
}

static const char *phrase_reduction(const struct ftr_op *op)
{
    const struct ftr_field *field = ftr_shape_of(op->task, op->maker)->fields[FTR_USE_op];
    const char *name =
        field && field->type ? ftr_constant_name(field->type, reduction_of(op)) : NULL;
    return ftr_phrase("%s, in %s", name ? ftr_phrase_text(name) : "an operation of the program's",
                      ftr_phrase_op(op));
}

static const struct aspect FUNCTION = {"call", function_of, ftr_phrase_op};
static const struct aspect ROOT = {"root", root_of, phrase_root};
static const struct aspect REDUCTION = {"reduction", reduction_of, phrase_reduction};

static void see_start(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    if (op->kind == FTR_OP_COLLECTIVE && call)
        ftr_block_arrays_keep(&((struct state *)self)->arrays, op, call);
}

static void report_difference(struct state *state, const struct ftr_collective *collective,
                              const struct aspect *aspect, uint64_t key)
{
    struct ftr_finding *finding = ftr_report(state->diagnosis, "collective-mismatch", FTR_ERROR,
                                             FTR_CAUSE, ftr_mix(key, ftr_text_key(aspect->name)));
    bool is_new = finding->count == 1;
    finding->tell_count = true;
    if (is_new)
        ftr_finding_line(finding, "ranks disagree on the %s in collective number %" PRIu64 " on %s",
                         aspect->name, collective->number, ftr_phrase_comm(collective->comm));
    struct ftr_vote vote = {0};
    for (int member = 0; member < collective->comm->size; member++) {
        const struct ftr_op *op = collective->ops[member];
        if (!op || !aspect->answer(op))
            continue;
        ftr_vote_add(&vote, op->task, aspect->answer(op), is_new ? aspect->phrase(op) : NULL);
        ftr_finding_op_sites(finding, op);
        ftr_finding_time(finding, op->task, op->start.entry);
    }
    ftr_vote_close(&vote, finding);
    if (is_new && aspect == &FUNCTION)
        ftr_finding_line(finding, "a rank skipped a collective, added one, or changed their order");
}

static bool all_agree(struct state *state, const struct ftr_collective *collective,
                      const struct aspect *aspect)
{
    const struct ftr_op *first = NULL;
    uint64_t expected = 0;
    for (int member = 0; member < collective->comm->size; member++) {
        const struct ftr_op *op = collective->ops[member];
        uint64_t answer = op ? aspect->answer(op) : 0;
        if (answer && !first) {
            first = op;
            expected = answer;
        } else if (FTR_UNLIKELY(answer && answer != expected)) {
            report_difference(state, collective, aspect,
                              ftr_site_key(first->task, first->made_at) +
                                  ftr_site_key(op->task, op->made_at));
            return false;
        }
    }
    return true;
}

/* True if the member will never make this call. A collective is settled before a member's trace
 * ends only if that trace has a gap, or the member has freed the communicator. */
static bool has_skipped(const struct state *state, const struct ftr_collective *collective,
                        int member)
{
    const struct ftr_task *task = ftr_comm_task(collective->comm, member);
    return ftr_collective_lacks(collective, member) &&
           !ftr_intmap_get(&state->had_error, task->index) &&
           (task->exhausted ? ftr_has_finished(state->diagnosis, task) : !task->has_gap);
}

static const char *phrase_what_followed(const struct state *state, const struct ftr_task *task)
{
    const struct ftr_call_info *end = &ftr_outcome_of(state->diagnosis, task)->finalize;
    return end->function ? ftr_phrase("went on to %s", ftr_phrase_call(task, end))
                         : "went on to free it";
}

/* Where most members leave a collective out, the fault lies with those that call it. */
static void report_skipped(struct state *state, const struct ftr_op *op)
{
    const struct ftr_collective *collective = op->collective;
    int skipped = 0;
    for (int member = 0; member < op->comm->size; member++)
        skipped += has_skipped(state, collective, member);
    if (!skipped)
        return;
    struct ftr_finding *finding = ftr_report(state->diagnosis, "collective-mismatch", FTR_ERROR,
                                             FTR_CAUSE, ftr_site_key(op->task, op->made_at));
    bool is_new = finding->count == 1, is_extra = 2 * skipped > op->comm->size;
    ftr_intmap_put(&state->mismatched, op->comm->number, state);
    finding->tell_count = true;
    if (is_new) {
        ftr_finding_line(finding, "not all ranks called collective number %" PRIu64 " on %s",
                         collective->number, ftr_phrase_comm(op->comm));
        ftr_finding_line(finding, "%s: %s", ftr_phrase_task(op->task), ftr_phrase_op(op));
        ftr_finding_op_sites(finding, op);
        ftr_finding_time(finding, op->task, op->start.entry);
    }
    struct ftr_vote absent = {0};
    for (int member = 0; member < op->comm->size; member++) {
        const struct ftr_task *task = ftr_comm_task(op->comm, member);
        bool is_absent = has_skipped(state, collective, member);
        if (is_extra ? collective->ops[member] != NULL : is_absent)
            ftr_finding_blame(finding, task);
        if (is_absent && is_new)
            ftr_vote_add(&absent, task, 0, phrase_what_followed(state, task));
    }
    ftr_vote_close(&absent, finding);
}

static void see_gathered(void *self, struct ftr_collective *collective)
{
    struct state *state = self;
    const struct ftr_comm *comm = collective->comm;
    const struct ftr_op *first = NULL;
    for (int member = 0; member < comm->size && !first; member++)
        first = collective->ops[member];
    if (first && !ftr_intmap_get(&state->mismatched, comm->number)) {
        if (!all_agree(state, collective, &FUNCTION))
            ftr_intmap_put(&state->mismatched, comm->number, state);
        else if (all_agree(state, collective, &ROOT) && all_agree(state, collective, &REDUCTION))
            ftr_collective_compare_blocks(state->diagnosis, &state->arrays, collective, first);
    }
    for (int member = 0; member < comm->size && state->arrays.count; member++)
        ftr_block_arrays_free(ftr_intmap_take(&state->arrays, (uintptr_t)collective->ops[member]));
}

/* A collective that nobody got out of is left to the check for hangs. */
static void see_settled(void *self, struct ftr_collective *collective)
{
    struct state *state = self;
    if (collective->joined == collective->comm->size ||
        ftr_intmap_get(&state->mismatched, collective->comm->number))
        return;
    for (int member = 0; member < collective->comm->size; member++) {
        const struct ftr_op *op = collective->ops[member];
        if (op && op->done && op->finish.function) {
            report_skipped(state, op);
            return;
        }
    }
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "error"))
        ftr_intmap_put(&((struct state *)self)->had_error, task->index, task);
}

static void release(void *self)
{
    struct state *state = self;
    ftr_intmap_clear(&state->mismatched, NULL);
    ftr_intmap_clear(&state->had_error, NULL);
    ftr_intmap_clear(&state->arrays, ftr_block_arrays_free);
}

const struct ftr_check ftr_check_collective_mismatch = {
    .size = sizeof(struct state),
    .watch = {.event = see_event,
              .started = see_start,
              .gathered = see_gathered,
              .collective_settled = see_settled},
    .release = release,
};
