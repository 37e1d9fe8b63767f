#include "export/otf2/events.h"

#include "export/nest.h"

enum record_kind {
    REPEATS, /* at a call's entry */
    SEND,
    POST_SEND,
    POST_RECEIVE,
    BEGIN_COLLECTIVE,
    POST_COLLECTIVE,
    RECEIVE, /* at its return */
    COMPLETE_SEND,
    COMPLETE_RECEIVE,
    END_COLLECTIVE,
    COMPLETE_COLLECTIVE,
    CANCELLED,
};

/* A slice's payload is an array of these. */
struct record {
    enum record_kind kind;
    OTF2_CollectiveOp collective;
    OTF2_CommRef comm;
    uint32_t peer, tag;
    uint64_t sent, received, request;
};

struct events {
    struct ftr_otf2 *otf2;
    struct ftr_replay *replay;
    struct ftr_nest nest;
    OTF2_AttributeList *attributes;
    uint64_t requests;
    size_t op_storage; /* its latest record, whose `request` is 0 if its start was not written */
};

/* -1 for collectives that OTF2 has no record of this kind for, such as file access. */
static int collective_of(const struct ftr_function *function)
{
    static const struct {
        const char *role;
        OTF2_CollectiveOp even, varying;
    } operations[] = {
        {"barrier", OTF2_COLLECTIVE_OP_BARRIER, OTF2_COLLECTIVE_OP_BARRIER},
        {"broadcast", OTF2_COLLECTIVE_OP_BCAST, OTF2_COLLECTIVE_OP_BCAST},
        {"gather", OTF2_COLLECTIVE_OP_GATHER, OTF2_COLLECTIVE_OP_GATHERV},
        {"scatter", OTF2_COLLECTIVE_OP_SCATTER, OTF2_COLLECTIVE_OP_SCATTERV},
        {"allgather", OTF2_COLLECTIVE_OP_ALLGATHER, OTF2_COLLECTIVE_OP_ALLGATHERV},
        {"alltoall", OTF2_COLLECTIVE_OP_ALLTOALL, OTF2_COLLECTIVE_OP_ALLTOALLV},
        {"reduce", OTF2_COLLECTIVE_OP_REDUCE, OTF2_COLLECTIVE_OP_REDUCE},
        {"allreduce", OTF2_COLLECTIVE_OP_ALLREDUCE, OTF2_COLLECTIVE_OP_ALLREDUCE},
        {"reduce_scatter", OTF2_COLLECTIVE_OP_REDUCE_SCATTER_BLOCK,
         OTF2_COLLECTIVE_OP_REDUCE_SCATTER},
        {"scan", OTF2_COLLECTIVE_OP_SCAN, OTF2_COLLECTIVE_OP_SCAN},
        {"exscan", OTF2_COLLECTIVE_OP_EXSCAN, OTF2_COLLECTIVE_OP_EXSCAN},
        {"constructor", OTF2_COLLECTIVE_OP_CREATE_HANDLE, OTF2_COLLECTIVE_OP_CREATE_HANDLE},
    };
    if (!function)
        return -1;
    if (ftr_field_used_as(function, "recv_types"))
        return OTF2_COLLECTIVE_OP_ALLTOALLW;
    bool varies =
        ftr_field_used_as(function, "send_counts") || ftr_field_used_as(function, "recv_counts");
    for (size_t i = 0; i < FTR_COUNT(operations); i++)
        if (ftr_has_word(function->roles, operations[i].role))
            return varies ? operations[i].varying : operations[i].even;
    return -1;
}

/* The peer's rank in the communicator, or in its own group of an intercommunicator. */
static uint32_t peer_of(const struct ftr_op *op)
{
    int member = op->peer_member, first_size = op->comm->first_size;
    if (member < 0 && op->comm->is_inter && op->maker && ftr_field_used_as(op->maker, "root"))
        return OTF2_COLLECTIVE_ROOT_THIS_GROUP; /* it passed MPI_PROC_NULL */
    if (member < 0)
        return OTF2_COLLECTIVE_ROOT_NONE;
    if (op->comm->is_inter && member == op->member)
        return OTF2_COLLECTIVE_ROOT_SELF;
    return (uint32_t)(member < first_size ? member : member - first_size);
}

static void add_record(struct events *self, const struct ftr_op *op, const struct ftr_item *call,
                       enum record_kind kind)
{
    struct record *record = ftr_op_storage(op, self->op_storage);
    record->kind = kind;
    record->comm = ftr_otf2_comm(self->otf2, op->comm);
    record->peer = peer_of(op);
    record->tag = (uint32_t)op->tag;
    ftr_text_add(&ftr_nest_track(&self->nest, op->task, call->thread)->payload, record,
                 sizeof *record);
}

static void on_started(void *context, struct ftr_op *op, const struct ftr_item *call)
{
    struct events *self = context;
    struct record *record = ftr_op_storage(op, self->op_storage);
    if (!call || !op->comm || op->kind == FTR_OP_OTHER || (op->blocking && call->unfinished) ||
        ftr_otf2_comm(self->otf2, op->comm) == OTF2_UNDEFINED_COMM)
        return;
    if (op->kind == FTR_OP_SEND && op->peer_member < 0)
        return;
    if (op->kind == FTR_OP_COLLECTIVE) {
        int collective = collective_of(op->maker);
        if (collective < 0 || (op->blocking && ftr_call_failed(call)))
            return;
        record->collective = (OTF2_CollectiveOp)collective;
        record->sent = (uint64_t)ftr_later(op->data.bytes, 0);
        record->received = (uint64_t)ftr_later(op->room.bytes, 0);
    }
    record->request = ++self->requests;
    if (op->kind == FTR_OP_COLLECTIVE) {
        add_record(self, op, call, op->blocking ? BEGIN_COLLECTIVE : POST_COLLECTIVE);
    } else if (op->kind == FTR_OP_SEND) {
        record->sent = (uint64_t)ftr_later(op->data.bytes, 0);
        add_record(self, op, call, op->blocking ? SEND : POST_SEND);
    } else if (!op->blocking) {
        add_record(self, op, call, POST_RECEIVE);
    }
}

static void on_completed(void *context, struct ftr_op *op, const struct ftr_item *call)
{
    struct events *self = context;
    struct record *record = ftr_op_storage(op, self->op_storage);
    if (!call || !record->request)
        return;
    if (op->cancelled) {
        add_record(self, op, call, CANCELLED);
    } else if (op->kind == FTR_OP_COLLECTIVE) {
        add_record(self, op, call, op->blocking ? END_COLLECTIVE : COMPLETE_COLLECTIVE);
    } else if (op->kind == FTR_OP_SEND && !op->blocking) {
        add_record(self, op, call, COMPLETE_SEND);
    } else if (op->kind == FTR_OP_RECEIVE && op->peer_member >= 0 && !op->freed) {
        record->received = (uint64_t)ftr_later(op->received, 0);
        add_record(self, op, call, op->blocking ? RECEIVE : COMPLETE_RECEIVE);
    }
}

static void on_call(void *context, struct ftr_task *task, const struct ftr_item *call)
{
    struct events *self = context;
    struct ftr_track *track = ftr_nest_track(&self->nest, task, call->thread);
    if (call->repeat > 1)
        ftr_text_add(&track->payload, &(struct record){.kind = REPEATS, .sent = call->repeat},
                     sizeof(struct record));
    ftr_nest_add(&self->nest, track, call);
    if (self->otf2->problem->size)
        ftr_replay_stop(self->replay);
}

static void write_record(OTF2_EvtWriter *writer, uint64_t time, const struct record *record)
{
    switch (record->kind) {
    case REPEATS:
        break;
    case SEND:
        OTF2_EvtWriter_MpiSend(writer, NULL, time, record->peer, record->comm, record->tag,
                               record->sent);
        break;
    case POST_SEND:
        OTF2_EvtWriter_MpiIsend(writer, NULL, time, record->peer, record->comm, record->tag,
                                record->sent, record->request);
        break;
    case POST_RECEIVE:
        OTF2_EvtWriter_MpiIrecvRequest(writer, NULL, time, record->request);
        break;
    case BEGIN_COLLECTIVE:
        OTF2_EvtWriter_MpiCollectiveBegin(writer, NULL, time);
        break;
    case POST_COLLECTIVE:
        OTF2_EvtWriter_NonBlockingCollectiveRequest(writer, NULL, time, record->request);
        break;
    case RECEIVE:
        OTF2_EvtWriter_MpiRecv(writer, NULL, time, record->peer, record->comm, record->tag,
                               record->received);
        break;
    case COMPLETE_SEND:
        OTF2_EvtWriter_MpiIsendComplete(writer, NULL, time, record->request);
        break;
    case COMPLETE_RECEIVE:
        OTF2_EvtWriter_MpiIrecv(writer, NULL, time, record->peer, record->comm, record->tag,
                                record->received, record->request);
        break;
    case END_COLLECTIVE:
        OTF2_EvtWriter_MpiCollectiveEnd(writer, NULL, time, record->collective, record->comm,
                                        record->peer, record->sent, record->received);
        break;
    case COMPLETE_COLLECTIVE:
        OTF2_EvtWriter_NonBlockingCollectiveComplete(writer, NULL, time, record->collective,
                                                     record->comm, record->peer, record->sent,
                                                     record->received, record->request);
        break;
    case CANCELLED:
        OTF2_EvtWriter_MpiRequestCancelled(writer, NULL, time, record->request);
        break;
    }
}

static OTF2_EvtWriter *writer_of(struct events *self, struct ftr_track *track)
{
    struct ftr_otf2 *otf2 = self->otf2;
    if (track->user)
        return track->user;
    uint64_t place = ftr_otf2_place(otf2, self->nest.sources->processes[track->task->index]);
    uint64_t location = track->thread ? otf2->location_count++ : place;
    FTR_RESERVE(otf2->locations, otf2->location_capacity, otf2->location_count);
    otf2->locations[location] = (struct ftr_otf2_location){place, 0, (uint32_t)track->thread};
    return track->user = OTF2_Archive_GetEvtWriter(otf2->archive, location);
}

static const struct record *records_of(const struct ftr_track *track, const struct ftr_slice *slice,
                                       size_t *count)
{
    *count = slice->payload_size / sizeof(struct record);
    return *count ? (const void *)(track->payload.data + slice->payload_at) : NULL;
}

static void enter(void *context, struct ftr_track *track, const struct ftr_slice *slice)
{
    struct events *self = context;
    if (self->otf2->problem->size)
        return;
    OTF2_EvtWriter *writer = writer_of(self, track);
    size_t count;
    const struct record *records = records_of(track, slice, &count);
    OTF2_AttributeList_AddStringRef(self->attributes, FTR_OTF2_CALL_SITE,
                                    (OTF2_StringRef)slice->site->number);
    if (count && records[count - 1].kind == REPEATS)
        OTF2_AttributeList_AddUint64(self->attributes, FTR_OTF2_REPEATS, records[count - 1].sent);
    OTF2_EvtWriter_Enter(writer, self->attributes, (uint64_t)slice->begin,
                         (OTF2_RegionRef)slice->site->function->number);
    for (size_t i = 0; i < count; i++)
        if (records[i].kind < RECEIVE)
            write_record(writer, (uint64_t)slice->begin, &records[i]);
}

static void leave(void *context, struct ftr_track *track, const struct ftr_slice *slice)
{
    struct events *self = context;
    if (self->otf2->problem->size)
        return;
    size_t count;
    const struct record *records = records_of(track, slice, &count);
    for (size_t i = 0; i < count; i++)
        if (records[i].kind >= RECEIVE)
            write_record(track->user, (uint64_t)slice->end, &records[i]);
    OTF2_EvtWriter_Leave(track->user, NULL, (uint64_t)slice->end,
                         (OTF2_RegionRef)slice->site->function->number);
}

static void close_writer(void *context, struct ftr_track *track)
{
    struct ftr_otf2 *otf2 = ((struct events *)context)->otf2;
    OTF2_LocationRef location;
    if (!track->user || OTF2_EvtWriter_GetLocationID(track->user, &location) != OTF2_SUCCESS)
        return;
    OTF2_EvtWriter_GetNumberOfEvents(track->user, &otf2->locations[location].events);
    OTF2_Archive_CloseEvtWriter(otf2->archive, track->user);
    otf2->duration = ftr_later(otf2->duration, track->now);
}

void ftr_otf2_write_events(struct ftr_otf2 *self, const struct ftr_sources *sources,
                           const struct ftr_observer *also)
{
    struct events events = {
        .otf2 = self,
        .replay = ftr_replay_new(sources->readers, sources->count),
        .attributes = OTF2_AttributeList_New(),
    };
    events.op_storage = ftr_replay_reserve_op_storage(events.replay, sizeof(struct record));
    ftr_nest_init(&events.nest, sources, &self->catalog,
                  (struct ftr_nest_sink){&events, enter, leave, close_writer});
    ftr_replay_observe(events.replay, also);
    ftr_replay_observe(events.replay, &(struct ftr_observer){
                                          .self = &events,
                                          .layer_call = on_call,
                                          .returned = on_call,
                                          .started = on_started,
                                          .completed = on_completed,
                                      });
    ftr_replay_run(events.replay);
    ftr_nest_finish(&events.nest);
    OTF2_AttributeList_Delete(events.attributes);
    ftr_replay_free(events.replay);
}
