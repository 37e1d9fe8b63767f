#include "analyse/checks/races/rivals.h"

#include "analyse/replay/pending.h"

bool ftr_would_accept(const struct ftr_op *receive, const struct ftr_op *send)
{
    return (receive->any_source || receive->peer_member == send->member) &&
           (receive->any_tag || receive->tag == send->tag);
}

static enum ftr_harm harm_to(const struct ftr_op *receive, const struct ftr_op *send)
{
    struct ftr_type_clash clash;
    if (send->data.bytes > receive->data.bytes)
        return FTR_TRUNCATES;
    return send->data.type != receive->data.type &&
                   ftr_payloads_clash(&send->data, &receive->data, &clash) && !clash.harmless
               ? FTR_MISMATCHES
               : FTR_HARMLESS;
}

/* The program may do without a receive that it only tests, or that is one of several. */
static bool is_needed(const struct ftr_op *receive)
{
    const uint64_t optional = FTR_ROLE(test) | FTR_ROLE(any) | FTR_ROLE(some) | FTR_ROLE(free);
    return receive->finish.function && !receive->cancelling &&
           !(ftr_shape_of(receive->task, receive->finish.function)->roles & optional);
}

enum ftr_harm ftr_harm_of(const struct ftr_delivery *taken, const struct ftr_delivery *rival)
{
    if (taken->receive.data.bytes < 0 || rival->receive.data.bytes < 0)
        return FTR_HARMLESS;
    enum ftr_harm harm = harm_to(&taken->receive, &rival->send);
    if (harm_to(&taken->receive, &taken->send) || harm_to(&rival->receive, &rival->send))
        return !harm && ftr_would_accept(&rival->receive, &taken->send) &&
                       !harm_to(&rival->receive, &taken->send)
                   ? FTR_SWAPPED
                   : FTR_HARMLESS;
    if (harm || rival->probed || ftr_would_accept(&rival->receive, &taken->send))
        return harm;
    return is_needed(&rival->receive) ? FTR_STARVES : FTR_HARMLESS;
}

static void tell_send(struct ftr_finding *finding, const char *start, const struct ftr_op *send)
{
    ftr_finding_line(finding, "%s %s with %s from %s, sent in %s", start,
                     ftr_phrase_payload(&send->data), ftr_phrase_tag(send->tag),
                     ftr_phrase_task(send->task), ftr_phrase_op(send));
}

static void report_swap(struct ftr_diagnosis *diagnosis, const struct ftr_wildcard_race *race)
{
    const struct ftr_op *wildcard = &race->taken.receive;
    struct ftr_finding *finding =
        ftr_report(diagnosis, "wildcard-race", FTR_ERROR, FTR_CAUSE, race->suspect.key);
    ftr_finding_op(finding, wildcard);
    ftr_finding_time(finding, wildcard->task, wildcard->start.entry - 1); /* before its symptom */
    if (finding->count > 1)
        return;
    ftr_finding_op_sites(finding, &race->taken.send);
    ftr_finding_op_sites(finding, &race->rival.send);
    ftr_finding_op_sites(finding, &race->rival.receive);
    ftr_finding_line(finding, "%s receives from any source in %s, and took the wrong message",
                     ftr_phrase_task(wildcard->task), ftr_phrase_op(wildcard));
    tell_send(finding, "it took", &race->taken.send);
    tell_send(finding, "that left", &race->rival.send);
    ftr_finding_add(finding, ", to %s", ftr_phrase_op(&race->rival.receive));
    ftr_finding_line(finding, "the other way round, both would have suited their receives");
}

void ftr_wildcard_race_report(struct ftr_diagnosis *diagnosis, const struct ftr_wildcard_race *race)
{
    static const char *const harms[] = {[FTR_TRUNCATES] = "that is too long for it",
                                        [FTR_MISMATCHES] = "of another type",
                                        [FTR_STARVES] = "that a later receive needs"};
    if (race->harm == FTR_SWAPPED) {
        report_swap(diagnosis, race);
        return;
    }
    const struct ftr_op *wildcard = &race->taken.receive, *rival = &race->rival.send;
    struct ftr_finding *finding =
        ftr_report(diagnosis, "wildcard-race", FTR_WARNING, FTR_FAULT, race->suspect.key);
    ftr_finding_op(finding, wildcard);
    ftr_finding_time(finding, wildcard->task, wildcard->start.entry);
    if (finding->count > 1)
        return;
    ftr_finding_op_sites(finding, rival);
    ftr_finding_line(finding, "%s receives from any source in %s, and could take a message %s",
                     ftr_phrase_task(wildcard->task), ftr_phrase_op(wildcard), harms[race->harm]);
    tell_send(finding, "in this run it took", &race->taken.send);
    tell_send(finding, "nothing keeps it from taking", rival);
    struct ftr_type_clash clash;
    if (race->harm == FTR_TRUNCATES) {
        ftr_finding_line(finding, "it has room for %s", ftr_phrase_payload(&wildcard->data));
    } else if (race->harm == FTR_STARVES) {
        ftr_finding_op_sites(finding, &race->rival.receive);
        ftr_finding_line(finding, "%s would then wait for ever",
                         ftr_phrase_op(&race->rival.receive));
        if (race->rival.receive.start.id > wildcard->finish.id)
            ftr_finding_add(finding, ", unless it takes its source from the first message's data");
    } else if (ftr_payloads_clash(&rival->data, &wildcard->data, &clash)) {
        ftr_tell_clash(finding, &clash);
    }
}

struct truncation {
    struct ftr_finding *finding;
    const struct ftr_op *wildcard, *rival;
};

static void find_wildcard(void *context, struct ftr_op *op)
{
    struct truncation *truncation = context;
    if (!truncation->wildcard && op->any_source && op->counterpart && op->data.bytes >= 0 &&
        harm_to(op, op->counterpart) == FTR_TRUNCATES &&
        ftr_finding_has_site(truncation->finding, op->task, op->made_at))
        truncation->wildcard = op;
}

/* One line's messages are all meant for the same receive. */
static void find_rival(void *context, struct ftr_op *op)
{
    struct truncation *truncation = context;
    const struct ftr_op *wildcard = truncation->wildcard, *taken = wildcard->counterpart;
    if (!truncation->rival && op->kind == FTR_OP_SEND && !op->counterpart &&
        op->comm == wildcard->comm && op->peer_member == wildcard->member &&
        op->task != taken->task && ftr_would_accept(wildcard, op) && !harm_to(wildcard, op) &&
        ftr_has_whole_trace(wildcard->task) &&
        ftr_site_key(op->task, op->made_at) != ftr_site_key(taken->task, taken->made_at))
        truncation->rival = op;
}

void ftr_rivals_tell_of_truncation(struct ftr_diagnosis *diagnosis)
{
    struct truncation truncation = {.finding = ftr_reported(diagnosis, "truncation", FTR_ERROR)};
    if (truncation.finding)
        ftr_replay_each_pending(diagnosis->replay, find_wildcard, &truncation);
    if (truncation.wildcard)
        ftr_replay_each_pending(diagnosis->replay, find_rival, &truncation);
    if (truncation.rival)
        tell_send(truncation.finding, "its MPI_ANY_SOURCE may have been meant for",
                  truncation.rival);
}
