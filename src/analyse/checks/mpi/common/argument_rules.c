#include "analyse/checks/mpi/common/argument_rules.h"

#include "analyse/types/layout.h"
#include <stdarg.h>
#include <stdio.h>

struct call {
    struct ftr_argument_rules *rules;
    struct ftr_task *task;
    const struct ftr_shape *shape;
    const struct ftr_item *item;
};

#define ON_REQUESTS (FTR_ROLE(start) | FTR_ROLE(cancel) | FTR_ROLE(free) | FTR_ROLE(peek))
#define WITH_PEERS                                                                                 \
    (FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(probe) | FTR_PATTERN_ROLES | FTR_ROLE(rma) |    \
     FTR_ROLE(lock))
#define WORD(call, use) FTR_WORD((call)->shape, (call)->item, use)

enum {
    LEAST_TAG_UB = 32767,
    FAR_BELOW_ZERO = -(1 << 30), /* a number below this is hardly meant */
};

void ftr_violate(const struct ftr_argument_rules *rules, enum ftr_violation kind,
                 const char *format, ...)
{
    char words[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words, sizeof(words), format, arguments);
    va_end(arguments);
    rules->violate(rules->context, kind, ftr_text_key(format), words);
}

/* A clause that ends the words on a negative number; empty unless it looks wrapped. */
static const char *phrase_overflow(int64_t number)
{
    if (number >= FAR_BELOW_ZERO || number < INT32_MIN)
        return "";
    return ftr_phrase("; it may be %" PRIu32 ", which overflows an int", (uint32_t)number);
}

static const char *phrase_argument(const struct call *call, enum ftr_use use)
{
    const struct ftr_field *field = call->shape->fields[use];
    return ftr_phrase("%s %s", ftr_phrase_text(field->name),
                      ftr_phrase_value(ftr_item_value(call->item, field)));
}

static void check_rank(const struct call *call, enum ftr_use use)
{
    const struct ftr_shape *shape = call->shape;
    uint64_t rank = ftr_item_word(call->item, shape->fields[use]);
    if (rank == FTR_ABSENT || rank == 0 || (use == FTR_USE_source && rank == shape->any_source))
        return;
    const struct ftr_comm_view *view = ftr_view_of(call->task, shape, call->item);
    if (!view || FTR_LIKELY(rank < (uint64_t)view->peer_count))
        return;
    if (use == FTR_USE_root
            ? !view->comm->is_inter || (rank != shape->proc_null && rank != shape->mpi_root)
            : rank != shape->proc_null)
        ftr_violate(call->rules, FTR_FORBIDDEN, "with %s, but %s has %s: 0 to %d",
                    phrase_argument(call, use), ftr_phrase_comm(view->comm),
                    ftr_phrase_count((uint64_t)view->peer_count, "rank"), view->peer_count - 1);
}

static void check_tag(const struct call *call, enum ftr_use use)
{
    uint64_t tag = ftr_item_word(call->item, call->shape->fields[use]);
    if (FTR_LIKELY(tag <= LEAST_TAG_UB) || tag == FTR_ABSENT ||
        (use == FTR_USE_recv_tag && tag == call->shape->any_tag))
        return;
    int64_t limit = ftr_key_int(ftr_reader_process(call->task->reader)->start, "mpi_tag_ub", -1);
    if ((int64_t)tag < 0 || (limit >= 0 && (int64_t)tag > limit))
        ftr_violate(call->rules, FTR_FORBIDDEN, "with %s, but tags run from 0 to MPI_TAG_UB%s%s",
                    phrase_argument(call, use),
                    limit < 0 ? "" : ftr_phrase(", which is %" PRId64, limit),
                    phrase_overflow((int64_t)tag));
}

/* The field is one count, an array of them, or NULL. */
static void check_counts(const struct call *call, const struct ftr_field *field)
{
    if (!field)
        return;
    uint64_t word = ftr_item_word(call->item, field);
    int64_t count = word == FTR_ABSENT ? 0 : (int64_t)word;
    size_t index = 0;
    if (!field->type) {
        struct ftr_value counts = ftr_item_value(call->item, field), entry;
        while (ftr_value_next(&counts, NULL, &entry) && (count = ftr_value_int(entry, 0)) >= 0)
            index++;
    }
    if (FTR_UNLIKELY(count < 0))
        ftr_violate(call->rules, FTR_FORBIDDEN,
                    "with %s%s %" PRId64 ", but a count must be 0 or more%s",
                    ftr_phrase_text(field->name), field->type ? "" : ftr_phrase("[%zu] =", index),
                    count, phrase_overflow(count));
}

/* A displacement may be negative. It has overflowed if, read without its sign, it continues the
 * ones before it: by the last block's length in elements or in bytes, or by the last step. */
static void check_displacements(const struct call *call, const struct ftr_field *field,
                                const struct ftr_field *lengths)
{
    struct ftr_value counts = ftr_item_value(call->item, lengths);
    int64_t last = -1, step = 0, length = 0;
    size_t index = 0;
    FTR_EACH (entry, ftr_item_value(call->item, field)) {
        int64_t displacement = ftr_value_int(entry, 0), meant = (uint32_t)displacement;
        int64_t before = length;
        length = (int64_t)ftr_next_entry(&counts, 1);
        if (FTR_UNLIKELY(displacement < 0) && displacement >= INT32_MIN && length > 0) {
            int64_t gap = meant - last;
            bool continues =
                last >= 0 && gap > 0 &&
                (gap == step || (before > 0 && gap % before == 0 && gap / before <= 16));
            const char *argument =
                ftr_phrase("%s[%zu] = %" PRId64, ftr_phrase_text(field->name), index, displacement);
            if (continues)
                ftr_violate(call->rules, FTR_OVERFLOWED,
                            "with %s: that is %" PRId64
                            " wrapped around, as an int holds at most %d",
                            argument, meant, INT32_MAX);
            else
                ftr_violate(call->rules, FTR_SUSPECT,
                            "with %s, which lies before the start of the buffer%s", argument,
                            phrase_overflow(displacement));
            return;
        }
        step = last >= 0 && displacement > last ? displacement - last : 0;
        last = displacement;
        index++;
    }
}

/* `counts` is FTR_USE_send_counts or FTR_USE_recv_counts. */
static void check_blocks(const struct call *call, enum ftr_use counts, const char *displacements)
{
    const struct ftr_field *field = call->shape->fields[counts];
    if (FTR_LIKELY(!field))
        return;
    check_counts(call, field);
    check_displacements(call, ftr_field_used_as(call->item->function, displacements), field);
}

static void check_subarray(const struct call *call)
{
    struct ftr_value subsizes = FTR_VALUE(call->shape, call->item, subsizes);
    struct ftr_value starts = FTR_VALUE(call->shape, call->item, starts);
    size_t dimension = 0;
    FTR_EACH (entry, FTR_VALUE(call->shape, call->item, sizes)) {
        int64_t size = ftr_value_int(entry, 0), start = (int64_t)ftr_next_entry(&starts, 0);
        int64_t subsize = (int64_t)ftr_next_entry(&subsizes, 1);
        bool fits = subsize >= 0 && subsize <= size && start >= 0 && start <= size - subsize;
        /* Some MPIs allow an empty part, wherever it starts. */
        if (!fits || !subsize) {
            ftr_violate(call->rules, subsize ? FTR_FORBIDDEN : FTR_SUSPECT,
                        "with subsize %" PRId64 " from start %" PRId64
                        " in dimension %zu, which is no part of its size %" PRId64,
                        subsize, start, dimension, size);
            return;
        }
        dimension++;
    }
}

/* The word of the input that has this name in the standard. */
static uint64_t argument_named(const struct call *call, const char *name)
{
    const struct ftr_function *function = call->item->function;
    for (unsigned index = 0; index < function->field_count; index++)
        if (strcmp(function->fields[index].name, name) == 0)
            return ftr_item_word(call->item, &function->fields[index]);
    return FTR_ABSENT;
}

/* For a call that gives a window its memory. */
static void check_window(const struct call *call)
{
    uint64_t size = argument_named(call, "size"), unit = argument_named(call, "disp_unit");
    if (size != FTR_ABSENT && (int64_t)size < 0)
        ftr_violate(call->rules, FTR_FORBIDDEN,
                    "with size %" PRId64 ", but a size must be 0 or more%s", (int64_t)size,
                    phrase_overflow((int64_t)size));
    if (unit != FTR_ABSENT && (int64_t)unit <= 0)
        ftr_violate(call->rules, FTR_FORBIDDEN,
                    "with disp_unit %" PRId64 ", but that must be 1 or more", (int64_t)unit);
    /* Some programs expose all their memory from MPI_BOTTOM. */
    if ((int64_t)size > 0 && !argument_named(call, "base"))
        ftr_violate(call->rules, FTR_UNPORTABLE, "with a null pointer as base, for %s",
                    ftr_phrase_count(size, "byte"));
}

static bool gives_window_memory(const struct call *call)
{
    const struct ftr_field *made = call->shape->fields[FTR_USE_made];
    if (made)
        return made->type && strcmp(made->type->name, "win") == 0;
    return call->shape->fields[FTR_USE_win] && ftr_has_word(call->item->function->roles, "attach");
}

static void check_datatype(const struct call *call)
{
    const struct ftr_field *const *fields = call->shape->fields;
    check_counts(call, fields[FTR_USE_block_count]);
    check_counts(call, fields[FTR_USE_block_length]);
    check_displacements(call, fields[FTR_USE_displs] ?: fields[FTR_USE_byte_displs],
                        fields[FTR_USE_block_length]);
    check_subarray(call);
    const char *old_type = ftr_constant_of(call->item, fields[FTR_USE_old_type]);
    if (old_type && strcmp(old_type, "MPI_DATATYPE_NULL") == 0)
        ftr_violate(call->rules, FTR_FORBIDDEN, "with MPI_DATATYPE_NULL as the old type");
}

static void check_side(const struct call *call, enum ftr_use buffer)
{
    const struct ftr_field *const *fields = &call->shape->fields[buffer]; /* count, type, bytes */
    if (buffer == FTR_USE_send_buffer || fields[1] != call->shape->fields[FTR_USE_send_count])
        check_counts(call, fields[1]);
    if (FTR_LIKELY(ftr_item_word(call->item, fields[0])) ||
        (call->shape->roles & FTR_ROLE(neighbour)))
        return;
    /* With a derived type, or with displacements, it is MPI_BOTTOM. */
    int64_t bytes = (int64_t)ftr_item_word(call->item, fields[3]);
    if (bytes > 0 && fields[1] && (int64_t)ftr_item_word(call->item, fields[2]) < 0)
        ftr_violate(call->rules, FTR_FORBIDDEN, "with a null pointer as %s, for %s",
                    ftr_phrase_text(fields[0]->name), ftr_phrase_count((uint64_t)bytes, "byte"));
}

/* True if the standard's table of predefined reductions allows this one for this type. */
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
        ftr_intmap_get(&call->rules->fitting, key))
        return;
    const char *op = ftr_constant_of(call->item, shape->fields[FTR_USE_op]);
    const char *type = ftr_constant_of(call->item, shape->fields[type_use]);
    if (!op) {
        if (is_rma)
            ftr_violate(call->rules, FTR_FORBIDDEN, "with an operation of the program's own");
    } else if (ftr_has_word("MPI_REPLACE MPI_NO_OP", op)) {
        if (!is_rma)
            ftr_violate(call->rules, FTR_FORBIDDEN, "with %s, which is for one-sided calls",
                        ftr_phrase_text(op));
    } else if (type && strlen(type) > 4 && !is_defined_for(op, type)) {
        /* MPIs define most of these as an extension. */
        ftr_violate(call->rules, FTR_UNPORTABLE, "with %s, which is not defined for %s",
                    ftr_phrase_text(op), ftr_phrase_text(type));
    } else if (type) {
        ftr_intmap_put(&call->rules->fitting, key, call->rules);
    }
}

static void check_in_place(const struct call *call)
{
    const struct ftr_shape *shape = call->shape;
    bool scatters = shape->roles & FTR_ROLE(scatter);
    if (shape->in_place == FTR_ABSENT || !(shape->roles & FTR_PATTERN_ROLES))
        return;
    if ((scatters ? WORD(call, send_buffer) : WORD(call, recv_buffer)) == shape->in_place) {
        ftr_violate(call->rules, FTR_FORBIDDEN, "with MPI_IN_PLACE for the wrong buffer");
    } else if ((scatters ? WORD(call, recv_buffer) : WORD(call, send_buffer)) == shape->in_place) {
        const struct ftr_comm_view *view = ftr_view_of(call->task, shape, call->item);
        if (view && view->comm->is_inter)
            ftr_violate(call->rules, FTR_FORBIDDEN, "with MPI_IN_PLACE on an intercommunicator");
        else if (view && shape->fields[FTR_USE_root] && WORD(call, root) != (uint64_t)view->member)
            ftr_violate(call->rules, FTR_FORBIDDEN, "with MPI_IN_PLACE, but is not the root");
    }
}

static void check_started(void *context, uint64_t request)
{
    const struct call *call = context;
    struct ftr_op *ops[2];
    if (ftr_request_ops(call->task, request, ops) && !call->task->threaded &&
        !ftr_task_is_partial(call->task))
        ftr_violate(call->rules, FTR_FORBIDDEN, "on a request that is still active from %s",
                    ftr_phrase_call(call->task, &ops[0]->start));
}

static void check_dropped(const struct call *call, uint64_t request)
{
    struct ftr_op *ops[2];
    if (ftr_request_ops(call->task, request, ops) && ops[0]->kind == FTR_OP_COLLECTIVE &&
        !ftr_intmap_get(&call->rules->peeked, call->task->index))
        ftr_violate(call->rules, FTR_FORBIDDEN, "on the active collective of %s",
                    ftr_phrase_op(ops[0]));
}

void ftr_argument_rules_apply(struct ftr_argument_rules *rules, struct ftr_task *task,
                              const struct ftr_item *item)
{
    const struct ftr_shape *shape = ftr_shape_of(task, item->function);
    uint64_t roles = shape->roles;
    struct call call = {rules, task, shape, item};
    if (roles & FTR_ROLE(peek)) {
        ftr_intmap_put(&rules->peeked, task->index, task);
    } else if (roles & FTR_ROLE(start)) {
        ftr_requests_each(shape, item, check_started, &call);
    } else if (roles & ON_REQUESTS) {
        if (shape->frees_request || (roles & FTR_ROLE(cancel)))
            check_dropped(&call, shape->frees_request ? WORD(&call, freed) : WORD(&call, request));
    } else if (shape->fields[FTR_USE_old_type]) {
        check_datatype(&call);
    } else if (roles & WITH_PEERS) {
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
            check_blocks(&call, FTR_USE_send_counts, "send_displs");
            check_blocks(&call, FTR_USE_recv_counts, "recv_displs");
            check_counts(&call, shape->fields[FTR_USE_target_count]);
        }
        check_side(&call, FTR_USE_send_buffer);
        if (shape->fields[FTR_USE_recv_buffer])
            check_side(&call, FTR_USE_recv_buffer);
    } else if ((roles & (FTR_ROLE(constructor) | FTR_ROLE(local))) && gives_window_memory(&call)) {
        check_window(&call);
    }
}

void ftr_argument_rules_free(struct ftr_argument_rules *rules)
{
    ftr_intmap_clear(&rules->fitting, NULL);
    ftr_intmap_clear(&rules->peeked, NULL);
}
