/* mpi-error: arguments that the standard forbids, but this MPI let through. Those that it refused
 * are the business of the check for failures. */
#include "analyse/faults/faults.h"

#include <stdarg.h>
#include <stdio.h>

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap fitting; /* pairs of a reduction and a type that are known to be allowed */
    /* Parties that passed a request by value. Requests that are complete at once can share a
     * value, so the trace may then show the wrong one as still active. */
    struct ftr_intmap peeked;
};

struct call {
    struct state *state;
    struct ftr_party *party;
    const struct ftr_shape *shape;
    const struct ftr_item *item;
};

#define ON_REQUESTS (FTR_ROLE(start) | FTR_ROLE(cancel) | FTR_ROLE(free) | FTR_ROLE(peek))
#define WITH_PEERS                                                                                 \
    (FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(probe) | FTR_PATTERN_ROLES | FTR_ROLE(rma) |    \
     FTR_ROLE(lock))
#define WORD(call, use) FTR_WORD((call)->shape, (call)->item, use)

enum {
    LEAST_TAG_UB = 32767
};

FTR_PRINTF(3, 4)
static void object(const struct call *call, enum ftr_severity severity, const char *format, ...)
{
    struct ftr_diagnosis *diagnosis = call->state->diagnosis;
    const struct ftr_item *failure = ftr_fate_of(diagnosis, call->party)->failure;
    bool unfinished = call->item->unfinished;
    if (unfinished && failure && ftr_item_is_event(failure, "error"))
        return;
    struct ftr_moment moment = ftr_moment_of(call->item);
    struct ftr_finding *finding =
        ftr_report_call(diagnosis, "mpi-error", severity, unfinished ? FTR_CAUSE : FTR_FAULT,
                        call->party, &moment, ftr_text_key(format));
    if (finding->count > 1)
        return;
    char what[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(what, sizeof(what), format, arguments);
    va_end(arguments);
    ftr_finding_line(finding, "%s called %s %s", ftr_say_party(call->party),
                     ftr_say_call(call->party, &moment), what);
    ftr_finding_line(finding, "the standard forbids that; this MPI raised no error%s",
                     unfinished ? ", and the call never returned" : "");
}

static const char *say_argument(const struct call *call, enum ftr_use use)
{
    const struct ftr_field *field = call->shape->fields[use];
    return ftr_say("%s %s", ftr_say_text(field->name),
                   ftr_say_value(ftr_item_value(call->item, field)));
}

static void check_rank(const struct call *call, enum ftr_use use)
{
    const struct ftr_shape *shape = call->shape;
    uint64_t rank = ftr_item_word(call->item, shape->fields[use]);
    if (rank == FTR_ABSENT || rank == 0 || (use == FTR_USE_source && rank == shape->any_source))
        return;
    const struct ftr_view *view = ftr_view_of(call->party, shape, call->item);
    if (!view || FTR_LIKELY(rank < (uint64_t)view->peer_count))
        return;
    if (use == FTR_USE_root
            ? !view->comm->is_inter || (rank != shape->proc_null && rank != shape->mpi_root)
            : rank != shape->proc_null)
        object(call, FTR_ERROR, "with %s, but %s has %s", say_argument(call, use),
               ftr_say_comm(view->comm), ftr_say_count((uint64_t)view->peer_count, "rank"));
}

static void check_tag(const struct call *call, enum ftr_use use)
{
    uint64_t tag = ftr_item_word(call->item, call->shape->fields[use]);
    if (FTR_LIKELY(tag <= LEAST_TAG_UB) || tag == FTR_ABSENT ||
        (use == FTR_USE_recv_tag && tag == call->shape->any_tag))
        return;
    if ((int64_t)tag < 0) {
        object(call, FTR_ERROR, "with %s", say_argument(call, use));
        return;
    }
    int64_t limit =
        ftr_key_int(ftr_reader_process(call->party->reader)->start, "mpi_tag_ub", INT64_MAX);
    if ((int64_t)tag > limit)
        object(call, FTR_ERROR, "with %s, but MPI_TAG_UB is %" PRId64, say_argument(call, use),
               limit);
}

static void check_side(const struct call *call, enum ftr_use buffer)
{
    const struct ftr_field *const *fields = &call->shape->fields[buffer]; /* count, type, bytes */
    uint64_t count = ftr_item_word(call->item, fields[1]);
    if (FTR_UNLIKELY((int64_t)count < 0 && count != FTR_ABSENT))
        object(call, FTR_ERROR, "with %s", say_argument(call, buffer + 1));
    if (FTR_LIKELY(ftr_item_word(call->item, fields[0])) ||
        (call->shape->roles & FTR_ROLE(neighbour)))
        return;
    /* With a derived type, or with displacements, it is MPI_BOTTOM. */
    int64_t bytes = (int64_t)ftr_item_word(call->item, fields[3]);
    if (bytes > 0 && fields[1] && (int64_t)ftr_item_word(call->item, fields[2]) < 0)
        object(call, FTR_ERROR, "with a null pointer as %s, for %s", ftr_say_text(fields[0]->name),
               ftr_say_count((uint64_t)bytes, "byte"));
}

/* The table of predefined reductions in the standard, by what it leaves out. */
static bool is_defined_for(const char *op, const char *type)
{
    bool is_pair = strncmp(type, "MPI_2", 5) == 0 || strstr(type + 4, "_INT") != NULL;
    bool is_complex = strstr(type, "COMPLEX"),
         is_logical = strstr(type, "LOGICAL") || strstr(type, "BOOL");
    bool is_real = strstr(type, "FLOAT") || strstr(type, "DOUBLE") || strstr(type, "REAL");
    bool is_byte = strcmp(type, "MPI_BYTE") == 0;
    if (ftr_has_word("MPI_MINLOC MPI_MAXLOC", op) || is_pair)
        return ftr_has_word("MPI_MINLOC MPI_MAXLOC", op) && is_pair;
    if (ftr_has_word("MPI_CHAR MPI_WCHAR MPI_CHARACTER MPI_PACKED", type))
        return false;
    if (ftr_has_word("MPI_LAND MPI_LOR MPI_LXOR", op))
        return !is_real && !is_complex && !is_byte && !strstr(type, "INTEGER");
    if (ftr_has_word("MPI_BAND MPI_BOR MPI_BXOR", op))
        return !is_real && !is_complex && !is_logical;
    return !is_logical && !is_byte && !(is_complex && ftr_has_word("MPI_MIN MPI_MAX", op));
}

static void check_reduction(const struct call *call)
{
    const struct ftr_shape *shape = call->shape;
    bool is_rma = shape->roles & FTR_ROLE(rma);
    enum ftr_use type_use = is_rma ? FTR_USE_target_type : FTR_USE_recv_type;
    uint64_t key =
        ftr_mix(WORD(call, op), ftr_item_word(call->item, shape->fields[type_use])) + is_rma;
    if (WORD(call, op) == FTR_ABSENT || ((int64_t)WORD(call, op) > 0 && !is_rma) ||
        ftr_intmap_get(&call->state->fitting, key))
        return;
    const char *op = ftr_constant_of(call->item, shape->fields[FTR_USE_op]);
    const char *type = ftr_constant_of(call->item, shape->fields[type_use]);
    if (!op) {
        if (is_rma)
            object(call, FTR_ERROR, "with an operation of the program's own");
    } else if (ftr_has_word("MPI_REPLACE MPI_NO_OP", op)) {
        if (!is_rma)
            object(call, FTR_ERROR, "with %s, which is for one-sided calls", ftr_say_text(op));
    } else if (type && strlen(type) > 4 && !is_defined_for(op, type)) {
        /* MPIs define most of these as an extension. */
        object(call, FTR_WARNING, "with %s, which is not defined for %s", ftr_say_text(op),
               ftr_say_text(type));
    } else if (type) {
        ftr_intmap_put(&call->state->fitting, key, call->state);
    }
}

static void check_in_place(const struct call *call)
{
    const struct ftr_shape *shape = call->shape;
    bool scatters = shape->roles & FTR_ROLE(scatter);
    if (shape->in_place == FTR_ABSENT || !(shape->roles & FTR_PATTERN_ROLES))
        return;
    if ((scatters ? WORD(call, send_buffer) : WORD(call, recv_buffer)) == shape->in_place) {
        object(call, FTR_ERROR, "with MPI_IN_PLACE for the wrong buffer");
    } else if ((scatters ? WORD(call, recv_buffer) : WORD(call, send_buffer)) == shape->in_place) {
        const struct ftr_view *view = ftr_view_of(call->party, shape, call->item);
        if (view && view->comm->is_inter)
            object(call, FTR_ERROR, "with MPI_IN_PLACE on an intercommunicator");
        else if (view && shape->fields[FTR_USE_root] && WORD(call, root) != (uint64_t)view->member)
            object(call, FTR_ERROR, "with MPI_IN_PLACE, but is not the root");
    }
}

static void check_started(void *context, uint64_t request)
{
    const struct call *call = context;
    struct ftr_op *ops[2];
    if (ftr_request_ops(call->party, request, ops) && !call->party->threaded &&
        !ftr_party_is_partial(call->party))
        object(call, FTR_ERROR, "on a request that is still active from %s",
               ftr_say_call(call->party, &ops[0]->start));
}

static void check_dropped(const struct call *call, uint64_t request)
{
    struct ftr_op *ops[2];
    if (ftr_request_ops(call->party, request, ops) && ops[0]->kind == FTR_OP_COLLECTIVE &&
        !ftr_intmap_get(&call->state->peeked, call->party->index))
        object(call, FTR_ERROR, "on the active collective of %s", ftr_say_op(ops[0]));
}

static void see_call(void *self, struct ftr_party *party, const struct ftr_item *item)
{
    const struct ftr_shape *shape = ftr_shape_of(party, item->function);
    uint64_t roles = shape->roles;
    if (!ftr_was_let_through(shape, item))
        return;
    struct call call = {self, party, shape, item};
    if (roles & FTR_ROLE(peek)) {
        ftr_intmap_put(&call.state->peeked, party->index, party);
    } else if (roles & FTR_ROLE(start)) {
        ftr_requests_each(shape, item, check_started, &call);
    } else if (roles & ON_REQUESTS) {
        if (shape->frees_request || (roles & FTR_ROLE(cancel)))
            check_dropped(&call, shape->frees_request ? WORD(&call, freed) : WORD(&call, request));
    } else {
        if (roles & FTR_ROLE(send)) {
            check_rank(&call, FTR_USE_dest);
            check_tag(&call, FTR_USE_send_tag);
        }
        if (roles & (FTR_ROLE(receive) | FTR_ROLE(probe))) {
            check_rank(&call, FTR_USE_source);
            check_tag(&call, FTR_USE_recv_tag);
        } else if (!(roles & FTR_ROLE(send))) {
            check_rank(&call, roles & FTR_PATTERN_ROLES ? FTR_USE_root : FTR_USE_target);
            check_reduction(&call);
            check_in_place(&call);
        }
        check_side(&call, FTR_USE_send_buffer);
        if (shape->fields[FTR_USE_recv_buffer])
            check_side(&call, FTR_USE_recv_buffer);
    }
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->fitting, NULL);
    ftr_intmap_clear(&((struct state *)self)->peeked, NULL);
}

FTR_CHECK(arguments) = {.size = sizeof(struct state),
                        .watch = {.entered = see_call, .entered_roles = ON_REQUESTS | WITH_PEERS},
                        .release = release};
