/* Sends that returned only because MPI buffered them: a deadlock on a larger input or another MPI.
 */
#include "analyse/diagnose/check.h"
#include "analyse/diagnose/words.h"

enum {
    TOLD = 4
};

static void tell_step(struct ftr_finding *finding, const struct ftr_op *op)
{
    ftr_finding_line(finding, "%s would wait in %s", ftr_say_party(op->party),
                     ftr_say_call(op->party, &op->finish));
    if (op->kind == FTR_OP_SEND)
        ftr_finding_add(finding, " for %s to receive %s", ftr_say_member(op->comm, op->peer_member),
                        ftr_say_payload(&op->data));
    else if (op->kind == FTR_OP_RECEIVE)
        ftr_finding_add(finding, " for %s from %s", ftr_say_tag(op->tag),
                        ftr_say_member(op->comm, op->peer_member));
}

static void see_circle(void *self, struct ftr_op *const *circle, size_t count)
{
    uint64_t key = UINT64_MAX; /* the same from wherever the circle is entered */
    for (size_t index = 0; index < count; index++) {
        uint64_t own = ftr_site_key(circle[index]->party, circle[index]->start.site);
        key = circle[index]->kind == FTR_OP_SEND && own < key ? own : key;
    }
    struct ftr_finding *finding =
        ftr_report(ftr_diagnosis_in(self), "deadlock", FTR_WARNING, FTR_CONSEQUENCE, key);
    for (size_t index = 0; index < count; index++) {
        ftr_finding_op(finding, circle[index]);
        ftr_finding_site(finding, circle[index]->party, circle[index]->finish.site);
    }
    ftr_finding_time(finding, circle[0]->party, circle[0]->start.entry);
    finding->tell_count = true;
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s got past %s only because MPI buffered the message",
                     ftr_say_party(circle[0]->party), ftr_say_op(circle[0]));
    for (size_t index = 0; index < count && index < TOLD; index++)
        tell_step(finding, circle[index]);
    if (count > TOLD)
        ftr_finding_line(finding, "and so on, in a cycle of %zu ranks", count);
    ftr_finding_line(finding, "a larger message or another MPI would deadlock: post the receive "
                              "first, or use MPI_Sendrecv");
}

FTR_CHECK(buffering) = {.watch = {.needed_buffering = see_circle}};
