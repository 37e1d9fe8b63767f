#include "analyse/checks/mpi/common/report.h"

bool ftr_has_finished(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    return outcome->sessions <= 0 && (outcome->has_world ? outcome->finalize.function != NULL
                                                         : outcome->uses_mpi && outcome->exited);
}

struct ftr_finding *ftr_report_call(struct ftr_diagnosis *diagnosis, const char *kind,
                                    enum ftr_severity severity, enum ftr_precedence precedence,
                                    const struct ftr_task *task, const struct ftr_call_info *call,
                                    uint64_t variant)
{
    uint64_t key = ftr_mix(ftr_site_key(task, call->site), variant);
    struct ftr_finding *finding = ftr_report_task(diagnosis, kind, severity, precedence, key, task);
    ftr_finding_time(finding, task, call->entry);
    if (call->function)
        ftr_finding_site(finding, task, call->site);
    return finding;
}

struct ftr_finding *ftr_report_pair(struct ftr_diagnosis *diagnosis, const char *kind,
                                    enum ftr_severity severity, enum ftr_precedence precedence,
                                    const struct ftr_op *one, const struct ftr_op *two)
{
    uint64_t key = ftr_site_key(one->task, one->made_at) + ftr_site_key(two->task, two->made_at);
    struct ftr_finding *finding = ftr_report(diagnosis, kind, severity, precedence, key);
    finding->tell_count = true;
    ftr_finding_op(finding, one);
    ftr_finding_op(finding, two);
    ftr_finding_time(finding, one->task, one->start.entry);
    return finding;
}

void ftr_tell_send(struct ftr_finding *finding, const struct ftr_op *send)
{
    ftr_finding_line(finding, "%s sent %s with %s to %s on %s, in %s", ftr_phrase_task(send->task),
                     ftr_phrase_payload(&send->data), ftr_phrase_tag(send->tag),
                     ftr_phrase_member(send->comm, send->peer_member), ftr_phrase_comm(send->comm),
                     ftr_phrase_op(send));
}

void ftr_tell_clash(struct ftr_finding *finding, const struct ftr_type_clash *clash)
{
    ftr_finding_line(finding, "element %" PRId64 " is sent as %s but received as %s%s",
                     clash->element, ftr_phrase_text(clash->left), ftr_phrase_text(clash->right),
                     clash->harmless ? "; the two are stored alike, but MPI wants the same name"
                                     : "");
}

struct ftr_payload ftr_payload_of(int64_t count, const struct ftr_datatype *type)
{
    struct ftr_payload payload = {FTR_ABSENT, count < 0 ? -1 : count, count ? -1 : 0, type};
    if (count > 0 && type && __builtin_mul_overflow(count, type->size, &payload.bytes))
        payload.bytes = -1;
    return payload;
}

struct ftr_payload ftr_side_of(struct ftr_task *task, const struct ftr_shape *shape,
                               const struct ftr_item *call, enum ftr_use buffer)
{
    const struct ftr_field *const *fields = &shape->fields[buffer]; /* then count, then type */
    uint64_t address = ftr_item_word(call, fields[0]);
    int64_t count = fields[1] ? (int64_t)ftr_item_word(call, fields[1]) : 1;
    struct ftr_payload payload = ftr_payload_of(
        address == FTR_ABSENT ? -1 : count, ftr_datatype_of(task, ftr_item_word(call, fields[2])));
    payload.address = address;
    return payload;
}

struct ftr_call_info ftr_call_of_event(const struct ftr_task *task, const struct ftr_item *event)
{
    uint64_t site = ftr_key_word(event->body, "at");
    const struct ftr_function *function = ftr_reader_site_function(task->reader, site);
    return (struct ftr_call_info){.function = function, .site = (uint32_t)site, .entry = event->t};
}
