/* Sends that returned only because MPI buffered them: a deadlock on a larger input or another MPI.
 */
#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "base/intmap.h"
#include <stdlib.h>

enum {
    TOLD = 4
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap circles; /* by the address of their first send */
};

/* Copies, whose communicators may be gone. It is kept until its first send is received:
 * a message that nobody receives is another fault. */
struct circle {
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

static void report(void *self, const struct ftr_op *circle, size_t count)
{
    uint64_t key = UINT64_MAX; /* the same from wherever the circle is entered */
    for (size_t index = 0; index < count; index++) {
        uint64_t own = ftr_site_key(circle[index].task, circle[index].start.site);
        key = circle[index].kind == FTR_OP_SEND && own < key ? own : key;
    }
    struct ftr_finding *finding =
        ftr_report(ftr_diagnosis_in(self), "deadlock", FTR_WARNING, FTR_CONSEQUENCE, key);
    for (size_t index = 0; index < count; index++) {
        ftr_finding_op(finding, &circle[index]);
        ftr_finding_site(finding, circle[index].task, circle[index].finish.site);
    }
    ftr_finding_time(finding, circle[0].task, circle[0].start.entry);
    finding->tell_count = true;
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s got past %s only because MPI buffered the message",
                     ftr_phrase_task(circle[0].task), ftr_phrase_op(circle));
    for (size_t index = 0; index < count && index < TOLD; index++)
        tell_step(finding, &circle[index], circle[(index + 1) % count].task);
    if (count > TOLD)
        ftr_finding_line(finding, "and so on, in a cycle of %zu ranks", count);
    ftr_finding_line(finding, "a larger message or another MPI would deadlock: post the receive "
                              "first, or use MPI_Sendrecv");
}

static void see_circle(void *self, struct ftr_op *const *ops, size_t count)
{
    struct state *state = self;
    struct circle *circle = ftr_alloc(1, sizeof(*circle) + count * sizeof(circle->ops[0]));
    for (; circle->count < count; circle->count++)
        circle->ops[circle->count] = *ops[circle->count];
    free(ftr_intmap_put(&state->circles, (uintptr_t)ops[0], circle));
}

static void see_settled(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    struct state *state = self;
    struct circle *circle =
        state->circles.count ? ftr_intmap_take(&state->circles, (uintptr_t)send) : NULL;
    if (circle && receive)
        report(self, circle->ops, circle->count);
    free(circle);
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->circles, free);
}

const struct ftr_check ftr_check_needed_buffering = {
    .size = sizeof(struct state),
    .watch = {.needed_buffering = see_circle, .message_settled = see_settled},
    .release = release,
};
