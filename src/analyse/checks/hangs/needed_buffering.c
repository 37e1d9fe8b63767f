/* deadlock, as a warning: sends that returned only because MPI buffered them. A larger input or
 * another MPI would hang there. */
#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "base/intmap.h"
#include <stdlib.h>

enum {
    MAX_STEPS = 4
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap cycles; /* by the address of their first send */
    struct ftr_intmap findings;
};

/* Copies of the operations in a cycle; their communicators may have been freed. The cycle is
 * reported only once its first send is received, since a message that nobody receives is another
 * fault. */
struct cycle {
    size_t count;
    struct ftr_op ops[];
};

static void tell_step(struct ftr_finding *finding, const struct ftr_op *op,
                      const struct ftr_task *awaited)
{
    ftr_finding_line(finding, "%s would wait in %s", ftr_phrase_task(op->task),
                     ftr_phrase_call(op->task, &op->finish));
    if (op->kind == FTR_OP_SEND)
        ftr_finding_add(finding, " for %s to receive %s", ftr_phrase_task(awaited),
                        ftr_phrase_payload(&op->data));
    else if (op->kind == FTR_OP_RECEIVE)
        ftr_finding_add(finding, " for %s from %s", ftr_phrase_tag(op->tag),
                        ftr_phrase_task(awaited));
}

static void report(struct state *state, const struct ftr_op *cycle, size_t count)
{
    uint64_t key = UINT64_MAX; /* the same from wherever the cycle is entered */
    for (size_t index = 0; index < count; index++) {
        uint64_t own = ftr_site_key(cycle[index].task, cycle[index].start.site);
        key = cycle[index].kind == FTR_OP_SEND && own < key ? own : key;
    }
    struct ftr_finding *finding =
        ftr_report(state->diagnosis, "deadlock", FTR_WARNING, FTR_CONSEQUENCE, key);
    ftr_intmap_put(&state->findings, (uintptr_t)finding, finding);
    for (size_t index = 0; index < count; index++) {
        ftr_finding_op(finding, &cycle[index]);
        ftr_finding_site(finding, cycle[index].task, cycle[index].finish.site);
    }
    ftr_finding_time(finding, cycle[0].task, cycle[0].start.entry);
    finding->tell_count = true;
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s got past %s only because MPI buffered the message",
                     ftr_phrase_task(cycle[0].task), ftr_phrase_op(cycle));
    for (size_t index = 0; index < count && index < MAX_STEPS; index++)
        tell_step(finding, &cycle[index], cycle[(index + 1) % count].task);
    if (count > MAX_STEPS)
        ftr_finding_line(finding, "and so on, in a cycle of %zu ranks", count);
    ftr_finding_line(finding, "a larger message or another MPI would deadlock: post the receive "
                              "first, or use MPI_Sendrecv");
}

static void see_cycle(void *self, struct ftr_op *const *ops, size_t count)
{
    struct state *state = self;
    struct cycle *cycle = ftr_alloc(1, sizeof(*cycle) + count * sizeof(cycle->ops[0]));
    for (; cycle->count < count; cycle->count++)
        cycle->ops[cycle->count] = *ops[cycle->count];
    free(ftr_intmap_put(&state->cycles, (uintptr_t)ops[0], cycle));
}

static void see_settled(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    struct state *state = self;
    struct cycle *cycle =
        state->cycles.count ? ftr_intmap_take(&state->cycles, (uintptr_t)send) : NULL;
    if (cycle && receive)
        report(state, cycle->ops, cycle->count);
    free(cycle);
}

static void release(void *self)
{
    struct state *state = self;
    ftr_intmap_clear(&state->cycles, free);
    ftr_withdraw_if_threaded(state->diagnosis, &state->findings);
}

const struct ftr_check ftr_check_needed_buffering = {
    .size = sizeof(struct state),
    .watch = {.needed_buffering = see_cycle, .message_settled = see_settled},
    .release = release,
};
