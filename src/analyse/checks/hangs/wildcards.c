#include "analyse/checks/hangs/wildcards.h"

#include "analyse/findings/phrases.h"

enum {
    RECEIVES_TRIED = 64,
    SENDS_TRIED = 1 << 14,
};

static bool accepts(const struct ftr_op *receive, const struct ftr_envelope *envelope)
{
    return envelope->comm == receive->comm->number &&
           (receive->peer_member == FTR_ANY || receive->peer_member == envelope->source) &&
           (receive->tag == FTR_ANY || receive->tag == envelope->tag);
}

/* True if it has room for the message, and asks for it more narrowly than the call that took it. */
static bool is_more_specific(const struct ftr_op *receive, const struct ftr_envelope *envelope)
{
    return envelope->wildcard.function && !envelope->probed &&
           (receive->data.bytes < 0 || envelope->last_bytes <= receive->data.bytes) &&
           ((receive->peer_member != FTR_ANY && envelope->any_source) ||
            (receive->tag != FTR_ANY && envelope->any_tag));
}

/* An unreceived message that the wildcard could have taken instead. There is none if the wildcard
 * has taken such messages before, since it is then meant to. Messages from one sender keep their
 * order, so only another sender's can have been passed over. */
static const struct ftr_op *passed_over_for(const struct ftr_waiter *waiter,
                                            const struct ftr_envelope *taken)
{
    if (taken->taken_by_wildcard > 1 || !taken->any_source)
        return NULL;
    for (size_t index = 0; index < waiter->incoming.count && index < SENDS_TRIED; index++) {
        const struct ftr_op *send = waiter->incoming.ops[index];
        if (send->comm->number == taken->comm && send->member != taken->source &&
            (taken->any_tag || send->tag == taken->tag) &&
            ftr_messages_are_known(send->comm, send->member, send->peer_member))
            return send;
    }
    return NULL;
}

struct ftr_wildcard_match ftr_wildcard_match_for(const struct ftr_waiter *waiter,
                                                 const struct ftr_op *receive)
{
    const struct ftr_envelope *taken = NULL, *each;
    if (receive->kind != FTR_OP_RECEIVE)
        return (struct ftr_wildcard_match){0};
    for (uint32_t at = 0; (each = ftr_intmap_next(&waiter->deliveries.envelopes, &at));)
        if (accepts(receive, each) && (!taken || each->last_receive > taken->last_receive))
            taken = each;
    if (!taken || !is_more_specific(receive, taken))
        return (struct ftr_wildcard_match){0};
    return (struct ftr_wildcard_match){receive, taken, passed_over_for(waiter, taken)};
}

static const char *wildcards_of(const struct ftr_envelope *taken)
{
    return !taken->any_tag     ? "MPI_ANY_SOURCE"
           : taken->any_source ? "MPI_ANY_SOURCE and MPI_ANY_TAG"
                               : "MPI_ANY_TAG";
}

void ftr_wildcard_match_tell(struct ftr_finding *finding, struct ftr_wildcard_match match)
{
    const struct ftr_envelope *taken = match.taken;
    const struct ftr_task *task = match.receive->task;
    ftr_finding_site(finding, task, taken->wildcard.site);
    ftr_finding_line(finding, "%s%s took the last message with %s from %s earlier, by %s in %s",
                     match.passed_over ? "likely cause: " : "", ftr_phrase_task(task),
                     ftr_phrase_tag(taken->tag),
                     ftr_phrase_member(match.receive->comm, taken->source), wildcards_of(taken),
                     ftr_phrase_call(task, &taken->wildcard));
    if (match.passed_over)
        ftr_finding_line(finding, "that left %s without it, and %s from %s unreceived",
                         ftr_phrase_op(match.receive), ftr_phrase_tag(match.passed_over->tag),
                         ftr_phrase_task(match.passed_over->task));
}

/* The failure is then only a consequence, so this comes before it. */
static void report_cause(struct ftr_diagnosis *diagnosis, const struct ftr_finding *failure,
                         struct ftr_wildcard_match match)
{
    const struct ftr_task *task = match.receive->task;
    const struct ftr_envelope *taken = match.taken;
    struct ftr_finding *finding = ftr_report_task(diagnosis, "wildcard-race", FTR_ERROR, FTR_CAUSE,
                                                  ftr_site_key(task, taken->wildcard.site), task);
    finding->tell_count = false;
    ftr_finding_time(finding, task, taken->wildcard.entry);
    ftr_finding_site(finding, task, taken->wildcard.site);
    if (finding->count > 1)
        return;
    ftr_finding_op_sites(finding, match.receive);
    ftr_finding_op_sites(finding, match.passed_over);
    ftr_finding_line(finding, "%s took a message that a later receive needs, by %s in %s",
                     ftr_phrase_task(task), wildcards_of(taken),
                     ftr_phrase_call(task, &taken->wildcard));
    ftr_finding_line(
        finding, "it took %s from %s, for which %s then waited in vain", ftr_phrase_tag(taken->tag),
        ftr_phrase_member(match.receive->comm, taken->source), ftr_phrase_op(match.receive));
    ftr_finding_line(finding, "it was likely meant for %s from %s, sent in %s",
                     ftr_phrase_tag(match.passed_over->tag),
                     ftr_phrase_task(match.passed_over->task), ftr_phrase_op(match.passed_over));
    ftr_finding_line(finding, "the %s is likely a consequence", failure->kind);
}

static void explain(const struct ftr_waits *waits, struct ftr_finding *finding)
{
    bool is_deadlock = strcmp(finding->kind, "deadlock") == 0;
    for (size_t at = 0; at < finding->rank_count; at++) {
        const struct ftr_task *task =
            ftr_replay_rank(waits->diagnosis->replay, finding->world, finding->ranks[at]);
        const struct ftr_waiter *waiter = task ? ftr_waiter_of(waits, task) : NULL;
        for (size_t index = 0; waiter && index < waiter->posted.count && index < RECEIVES_TRIED;
             index++) {
            struct ftr_wildcard_match match =
                ftr_wildcard_match_for(waiter, waiter->posted.ops[index]);
            if (match.passed_over &&
                (is_deadlock ||
                 ftr_task_time(task, match.taken->wildcard.entry) <= finding->wall_ns)) {
                if (!is_deadlock) /* which has told it already */
                    ftr_wildcard_match_tell(finding, match);
                if (finding->severity == FTR_ERROR)
                    report_cause(waits->diagnosis, finding, match);
                return;
            }
        }
    }
}

void ftr_wildcards_explain_faults(const struct ftr_waits *waits)
{
    struct ftr_finding *finding;
    for (size_t serial = 0; (finding = ftr_reported_nth(waits->diagnosis, serial)); serial++)
        if (strcmp(finding->kind, "truncation") == 0 ||
            strcmp(finding->kind, "type-mismatch") == 0 ||
            (strcmp(finding->kind, "deadlock") == 0 && finding->severity == FTR_ERROR))
            explain(waits, finding);
}
