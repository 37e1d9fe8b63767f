/* What the checks of MPI share: when a trace may be trusted, how a fault is reported once for its
 * lines, and the payloads of calls. */
#pragma once

#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "analyse/types/datatype.h"

#include <inttypes.h>
#include <stdlib.h>

/* True if it has called MPI_Finalize or closed its sessions, and so will communicate no more. For
 * `conclude`, and for `message_settled` of what was never matched. */
bool ftr_has_finished(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task);

/* True if the trace has shown all its calls so far, in the one order in which they were made. */
FTR_INLINE bool ftr_has_whole_trace(const struct ftr_task *task)
{
    return !task->filtered && !task->has_gap && !task->threaded;
}

/* True unless MPI returned an error from the call. */
FTR_INLINE bool ftr_was_accepted(const struct ftr_shape *shape, const struct ftr_item *call)
{
    return call->unfinished || !FTR_WORD(shape, call, error);
}

/* The finding for a fault of one call, made once for its line and `variant`. It has the rank, the
 * site and the time. The caller writes the message if its `count` is 1. */
struct ftr_finding *ftr_report_call(struct ftr_diagnosis *diagnosis, const char *kind,
                                    enum ftr_severity severity, enum ftr_precedence precedence,
                                    const struct ftr_task *task, const struct ftr_call_info *call,
                                    uint64_t variant);

/* The same for a fault between two operations. */
struct ftr_finding *ftr_report_pair(struct ftr_diagnosis *diagnosis, const char *kind,
                                    enum ftr_severity severity, enum ftr_precedence precedence,
                                    const struct ftr_op *one, const struct ftr_op *two);

/* Adds "rank 0 sent 80 bytes with tag 2 to rank 1 on comm1, in MPI_Send at a.c:3". */
void ftr_tell_send(struct ftr_finding *finding, const struct ftr_op *send);

/* Adds a line on where two signatures differ; `left` of the clash is what was sent. */
void ftr_tell_clash(struct ftr_finding *finding, const struct ftr_type_clash *clash);

FTR_INLINE enum ftr_severity ftr_clash_severity(const struct ftr_type_clash *clash)
{
    return clash->harmless ? FTR_WARNING : FTR_ERROR;
}

FTR_INLINE bool ftr_payloads_clash(const struct ftr_payload *sent, const struct ftr_payload *room,
                                   struct ftr_type_clash *clash)
{
    return ftr_signatures_clash(sent->type, sent->count, room->type, room->count, clash);
}

/* The call at the site that an event names as `at`, with the event's time. It has no `function` if
 * the site is unknown. */
struct ftr_call_info ftr_call_of_event(const struct ftr_task *task, const struct ftr_item *event);

/* `count` elements of a type, which may be NULL. */
struct ftr_payload ftr_payload_of(int64_t count, const struct ftr_datatype *type);

/* One side of a call, by the use of its buffer. A call with a type but no count moves one element.
 */
struct ftr_payload ftr_side_of(struct ftr_task *task, const struct ftr_shape *shape,
                               const struct ftr_item *call, enum ftr_use buffer);
