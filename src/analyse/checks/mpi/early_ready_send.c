/* mpi-error: a ready send that was over before its receive was posted. Only the clock shows that,
 * so both ranks must be on one host. */
#include "analyse/checks/mpi/common/report.h"

static const int64_t MARGIN_NS = 1000000; /* for the error between two processes' time scales */

static void see_message(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    if (!send || FTR_LIKELY(send->mode != FTR_SEND_READY) || !receive || receive->unsure ||
        !send->start.function || !receive->start.function ||
        strcmp(ftr_reader_process(send->task->reader)->host,
               ftr_reader_process(receive->task->reader)->host) != 0)
        return;
    int64_t lead = ftr_since(ftr_task_time(receive->task, receive->start.entry),
                             ftr_task_time(send->task, send->start.exit));
    if (lead < MARGIN_NS)
        return;
    struct ftr_finding *finding =
        ftr_report_pair(ftr_diagnosis_in(self), "mpi-error", FTR_WARNING, FTR_FAULT, send, receive);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s made a ready send before %s had posted the receive",
                     ftr_phrase_task(send->task), ftr_phrase_task(receive->task));
    ftr_tell_send(finding, send);
    ftr_finding_line(finding, "%s came %s later; the standard forbids that", ftr_phrase_op(receive),
                     ftr_phrase_duration(lead));
}

const struct ftr_check ftr_check_early_ready_send = {.watch = {.message_settled = see_message}};
