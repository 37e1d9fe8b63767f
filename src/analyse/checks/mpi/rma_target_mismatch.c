/* One-sided calls that do not suit their target: rma-sync for those that leave its window, and
 * truncation and type-mismatch between the origin's data and the target's. */
#include "analyse/checks/mpi/common/report.h"
#include "analyse/types/layout.h"

/* One member's part of a window. Its `unit` is 0 if it is unknown, or attached later. */
struct part {
    int64_t bytes, unit;
    uint32_t made_at;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap windows; /* arrays of parts, by the window's number */
};

struct transfer {
    struct ftr_task *task;
    struct ftr_call_info call;
    const struct ftr_comm *window;
    int target;
    struct ftr_payload there;
};

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (!ftr_item_is_event(event, "handle"))
        return;
    struct ftr_value flavor = ftr_value_get(event->body, "flavor");
    if (flavor.tag == FTR_VALUE_NULL || ftr_value_is(flavor, "dynamic"))
        return;
    const struct ftr_comm_view *view = ftr_view_of_handle(task, ftr_value_get(event->body, "name"));
    if (!view)
        return;
    struct part *parts = ftr_intmap_obtain(&((struct state *)self)->windows, view->comm->number,
                                           (size_t)view->comm->size * sizeof(*parts));
    parts[view->member] = (struct part){ftr_key_int(event->body, "bytes", 0),
                                        ftr_key_int(event->body, "disp_unit", 0),
                                        (uint32_t)ftr_key_int(event->body, "at", 0)};
}

static struct ftr_finding *report(struct state *state, const struct transfer *transfer,
                                  const char *kind, enum ftr_severity severity,
                                  enum ftr_precedence precedence, const char *what)
{
    struct ftr_finding *finding = ftr_report_call(state->diagnosis, kind, severity, precedence,
                                                  transfer->task, &transfer->call, 0);
    if (finding->count > 1)
        return NULL;
    ftr_finding_line(finding, "%s on %s %s", ftr_phrase_call(transfer->task, &transfer->call),
                     ftr_phrase_task(transfer->task), what);
    return finding;
}

static void check_bounds(struct state *state, const struct transfer *transfer, int64_t displacement)
{
    const struct part *parts = ftr_intmap_get(&state->windows, transfer->window->number);
    const struct part *part = parts ? &parts[transfer->target] : NULL;
    if (!part || part->unit <= 0 || transfer->there.bytes <= 0)
        return;
    struct ftr_bounds bounds =
        ftr_region_bounds(&(struct ftr_region){(uint64_t)displacement * (uint64_t)part->unit,
                                               transfer->there.bytes, transfer->there.type});
    if (FTR_LIKELY(bounds.low < bounds.high && bounds.high <= (uint64_t)part->bytes))
        return;
    struct ftr_finding *finding = report(state, transfer, "rma-sync", FTR_ERROR, FTR_CAUSE,
                                         "reaches outside the target's window");
    if (!finding)
        return;
    const struct ftr_task *owner = ftr_comm_task(transfer->window, transfer->target);
    ftr_finding_line(finding,
                     "it covers bytes %" PRId64 " to %" PRId64 ", from displacement %" PRId64
                     " in units of %s",
                     (int64_t)bounds.low, (int64_t)(bounds.high - 1), displacement,
                     ftr_phrase_count((uint64_t)part->unit, "byte"));
    ftr_finding_line(finding, "%s has %s in %s, made at %s", ftr_phrase_task(owner),
                     ftr_phrase_count((uint64_t)part->bytes, "byte"),
                     ftr_phrase_comm(transfer->window),
                     ftr_finding_site(finding, owner, part->made_at));
}

/* The standard treats a transfer as a send and a receive. */
static void check_data(struct state *state, const struct transfer *transfer,
                       const struct ftr_payload *from, const struct ftr_payload *to)
{
    struct ftr_type_clash clash;
    struct ftr_finding *finding;
    if (from->bytes < 0 || to->bytes < 0)
        return;
    if (from->bytes > to->bytes) {
        finding = report(state, transfer, "truncation", FTR_ERROR, FTR_CAUSE,
                         "moves more than there is room for");
        if (finding)
            ftr_finding_line(finding, "the %s gives %s, and the %s takes %s",
                             to == &transfer->there ? "origin" : "target", ftr_phrase_payload(from),
                             to == &transfer->there ? "target" : "origin", ftr_phrase_payload(to));
    } else if (ftr_payloads_clash(from, to, &clash)) {
        finding = report(state, transfer, "type-mismatch", ftr_clash_severity(&clash), FTR_FAULT,
                         "has different types for the origin and the target");
        if (finding)
            ftr_tell_clash(finding, &clash);
    }
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    const struct ftr_comm_view *view = ftr_view_of(task, shape, call);
    uint64_t target = FTR_WORD(shape, call, target);
    if (!view || !ftr_was_accepted(shape, call) || target >= (uint64_t)view->comm->size)
        return;
    int64_t count =
        shape->fields[FTR_USE_target_count] ? (int64_t)FTR_WORD(shape, call, target_count) : 1;
    const struct transfer transfer = {
        task, ftr_call_info_of(call), view->comm, (int)target,
        ftr_payload_of(count, ftr_datatype_of(task, FTR_WORD(shape, call, target_type)))};
    struct ftr_payload sent = ftr_side_of(task, shape, call, FTR_USE_send_buffer);
    struct ftr_payload room = ftr_side_of(task, shape, call, FTR_USE_recv_buffer);
    check_bounds(state, &transfer, (int64_t)FTR_WORD(shape, call, target_disp));
    check_data(state, &transfer, &sent, &transfer.there);
    check_data(state, &transfer, &transfer.there, &room);
}

static void see_gathered(void *self, struct ftr_collective *collective)
{
    const struct ftr_op *op = collective->ops[0];
    if (op && (op->roles & FTR_ROLE(free)))
        free(ftr_intmap_take(&((struct state *)self)->windows, collective->comm->number));
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->windows, free);
}

const struct ftr_check ftr_check_rma_target_mismatch = {
    .size = sizeof(struct state),
    .watch = {.event = see_event,
              .entered = see_call,
              .entered_roles = FTR_ROLE(rma),
              .gathered = see_gathered},
    .release = release,
};
