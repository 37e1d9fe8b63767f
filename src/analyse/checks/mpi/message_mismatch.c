/* truncation and type-mismatch: a message that does not suit the receive that takes it. */
#include "analyse/checks/mpi/common/report.h"
#include "analyse/replay/past.h"

/* The fatal truncation error of the receive's process, unless that names another request. */
static const struct ftr_item *fatal_error_of(const struct ftr_diagnosis *diagnosis,
                                             const struct ftr_op *receive)
{
    const struct ftr_item *error = ftr_outcome_of(diagnosis, receive->task)->failure;
    if (!error || receive->done ||
        !ftr_value_is(ftr_value_get(error->body, "class"), "MPI_ERR_TRUNCATE"))
        return NULL;
    uint64_t poster = ftr_key_word(error->body, "posted_by");
    return poster == FTR_ABSENT || poster == receive->start.id ? error : NULL;
}

static void tell_receive(struct ftr_finding *finding, const struct ftr_op *receive)
{
    ftr_finding_line(finding, "%s has room for %s, in %s", ftr_phrase_task(receive->task),
                     ftr_phrase_payload(&receive->data), ftr_phrase_op(receive));
    if (receive->any_tag)
        ftr_finding_add(finding, ", which accepts any tag");
    if (!receive->blocking && receive->finish.function)
        ftr_finding_site(finding, receive->task, receive->finish.site);
}

static void tell_outcome(struct ftr_finding *finding, const struct ftr_op *receive,
                         const struct ftr_item *fatal)
{
    if (fatal && ftr_key_int(fatal->body, "index", -1) >= 0)
        ftr_finding_line(finding, "that is request [%" PRId64 "] of %s",
                         ftr_key_int(fatal->body, "index", 0),
                         ftr_phrase_value(ftr_value_get(fatal->body, "function")));
    else if (receive->failed)
        ftr_finding_line(finding, "%s returned the error to the program",
                         ftr_phrase_call(receive->task, &receive->finish));
    else if (receive->done && !receive->freed && receive->finish.function)
        ftr_finding_line(finding, "%s reported no error",
                         ftr_phrase_call(receive->task, &receive->finish));
}

static void report_truncation(struct ftr_diagnosis *diagnosis, const struct ftr_op *send,
                              const struct ftr_op *receive)
{
    const struct ftr_item *fatal = fatal_error_of(diagnosis, receive);
    if ((receive->unsure || (receive->cancelling && !receive->done)) && !fatal && !receive->failed)
        return;
    struct ftr_finding *finding =
        ftr_report_pair(diagnosis, "truncation", FTR_ERROR, FTR_CAUSE, receive, send);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "a message from %s is too long for its receive on %s",
                     ftr_phrase_task(send->task), ftr_phrase_task(receive->task));
    ftr_tell_send(finding, send);
    tell_receive(finding, receive);
    tell_outcome(finding, receive, fatal);
    struct ftr_type_clash clash;
    if (ftr_payloads_clash(&send->data, &receive->data, &clash) && !clash.harmless)
        ftr_tell_clash(finding, &clash);
    if (receive->unsure) {
        ftr_want_past_of_message(receive);
        ftr_finding_line(finding, "the trace leaves open whether it took this message or another");
    }
}

static void report_clash(struct ftr_diagnosis *diagnosis, const struct ftr_op *send,
                         const struct ftr_op *receive, const struct ftr_type_clash *clash)
{
    struct ftr_finding *finding = ftr_report_pair(
        diagnosis, "type-mismatch", ftr_clash_severity(clash), FTR_FAULT, receive, send);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s receives a message from %s as another type",
                     ftr_phrase_task(receive->task), ftr_phrase_task(send->task));
    ftr_tell_send(finding, send);
    tell_receive(finding, receive);
    ftr_tell_clash(finding, clash);
}

static void see_message(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    if (!send || !receive || send->cancelled || receive->cancelled || receive->data.bytes < 0)
        return;
    struct ftr_type_clash clash;
    if (FTR_UNLIKELY(send->data.bytes > receive->data.bytes))
        report_truncation(ftr_diagnosis_in(self), send, receive);
    else if (send->data.type != receive->data.type && !receive->unsure &&
             (receive->done || !receive->cancelling) &&
             ftr_payloads_clash(&send->data, &receive->data, &clash))
        report_clash(ftr_diagnosis_in(self), send, receive, &clash);
}

const struct ftr_check ftr_check_message_mismatch = {.watch = {.message_settled = see_message}};
