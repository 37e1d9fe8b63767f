#include "analyse/checks/mpi/common/handle_rules.h"

#include "analyse/types/layout.h"

enum {
    FREES_KEPT = 1 << 12 /* of all tasks together */
};

struct ftr_task_handles {
    struct ftr_intmap uncommitted; /* by datatype: the call that made it */
    struct ftr_intmap stale;       /* by key_of() */
};

struct ftr_recent_free {
    uint64_t key;
    uint64_t comm; /* the replay's number, if it was a communicator */
    struct ftr_call_info call;
};

/* A handle that has the value of a freed one, and was not seen being made. */
struct stale {
    uint64_t was; /* the name of the freed one */
    struct ftr_call_info freed;
    bool certain;
};

struct call {
    struct ftr_handle_rules *rules;
    struct ftr_task_handles *handles;
    struct ftr_task *task;
    const struct ftr_shape *shape;
    const struct ftr_item *item;
};

static uint64_t key_of(const struct ftr_task *task, const struct ftr_type *kind, uint64_t name)
{
    return ftr_mix(ftr_text_key(kind->name) + task->index, name);
}

void ftr_handle_rules_begin(struct ftr_handle_rules *rules)
{
    rules->tasks = ftr_per_task(rules->diagnosis, sizeof(*rules->tasks));
    rules->frees = ftr_alloc(FREES_KEPT, sizeof(*rules->frees));
}

struct holder_search {
    const struct ftr_task *task;
    uint64_t comm;
    bool found;
};

static void see_pending(void *context, struct ftr_op *op)
{
    struct holder_search *search = context;
    search->found |=
        op->task == search->task && !op->done && op->comm && op->comm->number == search->comm;
}

/* Some extensions make communicators unseen, and these may get the value of a freed one. That
 * cannot happen while an operation still holds it. */
static bool is_still_held(const struct ftr_handle_rules *rules, const struct ftr_task *task,
                          const struct ftr_recent_free *freed)
{
    struct holder_search search = {task, freed->comm, false};
    if (freed->call.function && ftr_has_whole_trace(task))
        ftr_replay_each_pending(rules->diagnosis->replay, see_pending, &search);
    return search.found;
}

static void note_stale(struct ftr_handle_rules *rules, struct ftr_task *task, struct ftr_value name,
                       uint64_t was)
{
    /* MPI may hand out a group or an operation again that the program has freed. */
    if (name.tag != FTR_VALUE_WORD || !ftr_has_word("comm win file datatype", name.type->name))
        return;
    uint64_t key = key_of(task, name.type, was);
    struct ftr_recent_free freed = rules->frees[key % FREES_KEPT];
    if (freed.key != key)
        freed.call.function = NULL;
    bool certain = strcmp(name.type->name, "comm") != 0 || is_still_held(rules, task, &freed);
    *(struct stale *)ftr_intmap_obtain(&rules->tasks[task->index].stale,
                                       key_of(task, name.type, name.word), sizeof(struct stale)) =
        (struct stale){was, freed.call, certain};
}

/* `made_by` is among the first keys, so this spares most events a search through all of them. */
static bool is_seen(const struct ftr_item *handle)
{
    return ftr_key_int(handle->body, "made_by", 0) > 0;
}

void ftr_handle_rules_see_event(struct ftr_handle_rules *rules, struct ftr_task *task,
                                const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "dropped")) {
        ftr_intmap_clear(&rules->tasks[task->index].uncommitted, free);
    } else if (ftr_item_is_event(event, "handle") && !is_seen(event)) {
        uint64_t was = ftr_key_word(event->body, "freed");
        if (FTR_UNLIKELY(was != FTR_ABSENT))
            note_stale(rules, task, ftr_value_get(event->body, "name"), was);
    }
}

static void check_stale(const struct call *call, const struct ftr_field *field,
                        struct ftr_value name)
{
    if (name.tag != FTR_VALUE_WORD || name.type->class != FTR_CLASS_HANDLE)
        return;
    const struct stale *stale =
        ftr_intmap_get(&call->handles->stale, key_of(call->task, name.type, name.word));
    if (!stale)
        return;
    name.word = stale->was;
    ftr_violate(call->rules->sink, stale->certain ? FTR_FORBIDDEN : FTR_SUSPECT,
                "with %s %s, which %s", ftr_phrase_text(field->name), ftr_phrase_value(name),
                stale->freed.function
                    ? ftr_phrase("%s had freed", ftr_phrase_call(call->task, &stale->freed))
                    : "had been freed");
}

/* MPI gives callbacks the handles that pending operations still hold, so nested calls are spared.
 */
static void check_all_for_stale(const struct call *call)
{
    const struct ftr_function *function = call->item->function;
    for (unsigned index = 0; !call->item->in && index < function->field_count; index++) {
        const struct ftr_field *field = &function->fields[index];
        if (field->flags & FTR_FIELD_EXIT)
            continue;
        struct ftr_value value = ftr_item_value(call->item, field);
        check_stale(call, field, value);
        if (value.tag == FTR_VALUE_ARRAY && value.type->class == FTR_CLASS_HANDLE)
            FTR_EACH (element, value)
                check_stale(call, field, element);
    }
}

/* A constructor that takes nothing but the old type duplicates it, committed or not. */
static bool duplicates(const struct ftr_function *constructor)
{
    unsigned arguments = 0;
    for (unsigned index = 0; index < constructor->field_count; index++)
        arguments += ftr_field_is_argument(&constructor->fields[index]);
    return arguments == 2;
}

static void note_constructor(const struct call *call)
{
    struct ftr_intmap *uncommitted = &call->handles->uncommitted;
    uint64_t made = FTR_WORD(call->shape, call->item, made);
    if ((int64_t)made <= 0 ||
        (duplicates(call->item->function) &&
         !ftr_intmap_get(uncommitted, FTR_WORD(call->shape, call->item, old_type))))
        return;
    *(struct ftr_call_info *)ftr_intmap_obtain(uncommitted, made, sizeof(struct ftr_call_info)) =
        ftr_call_info_of(call->item);
}

static void note_free(const struct call *call)
{
    const struct ftr_field *field = call->shape->fields[FTR_USE_freed];
    if (!field || !field->type || !ftr_was_accepted(call->shape, call->item))
        return;
    uint64_t name = ftr_item_word(call->item, field), key = key_of(call->task, field->type, name);
    const struct ftr_comm_view *view =
        ftr_view_of_handle(call->task, ftr_item_value(call->item, field));
    call->rules->frees[key % FREES_KEPT] = (struct ftr_recent_free){
        key, view ? view->comm->number : FTR_ABSENT, ftr_call_info_of(call->item)};
    if (strcmp(field->type->name, "datatype") == 0)
        free(ftr_intmap_take(&call->handles->uncommitted, name));
}

static void note_commit(const struct call *call)
{
    const struct ftr_function *function = call->item->function;
    if (ftr_has_word(function->roles, "commit"))
        free(ftr_intmap_take(&call->handles->uncommitted,
                             ftr_item_word(call->item, ftr_field_used_as(function, "type"))));
}

static void check_committed(const struct call *call, uint64_t name)
{
    const struct ftr_call_info *maker =
        (int64_t)name > 0 ? ftr_intmap_get(&call->handles->uncommitted, name) : NULL;
    /* A filter may have hidden the commit. */
    if (maker && ftr_start_fact(call->task, "calls_filter").tag == FTR_VALUE_NULL)
        ftr_violate(call->rules->sink, FTR_FORBIDDEN,
                    "with the datatype from %s, which is not committed",
                    ftr_phrase_call(call->task, maker));
}

/* The type of an empty block does not matter. */
static void check_each_committed(const struct call *call, enum ftr_use types, enum ftr_use counts)
{
    if (FTR_LIKELY(!call->shape->fields[types]))
        return;
    struct ftr_value lengths = ftr_item_value(call->item, call->shape->fields[counts]);
    FTR_EACH (type, ftr_item_value(call->item, call->shape->fields[types]))
        if (ftr_next_entry(&lengths, 0) && type.tag == FTR_VALUE_WORD)
            check_committed(call, type.word);
}

static void check_all_committed(const struct call *call)
{
    const struct ftr_shape *shape = call->shape;
    const struct ftr_item *item = call->item;
    uint64_t sent = FTR_WORD(shape, item, send_type), received = FTR_WORD(shape, item, recv_type);
    uint64_t target = FTR_WORD(shape, item, target_type);
    check_committed(call, sent);
    if (received != sent)
        check_committed(call, received);
    if (target != sent && target != received)
        check_committed(call, target);
    check_each_committed(call, FTR_USE_send_types, FTR_USE_send_counts);
    check_each_committed(call, FTR_USE_recv_types, FTR_USE_recv_counts);
}

/* For so many elements of a type that the call writes. */
static void check_disjoint(const struct call *call, const struct ftr_field *field,
                           const struct ftr_datatype *type, int64_t elements)
{
    if (elements <= 0 || type->size <= 0 || (type->contiguous && type->extent >= type->size))
        return;
    int64_t *disjoint = ftr_intmap_obtain(&call->rules->disjoint, (uintptr_t)type, sizeof(int64_t));
    if (FTR_LIKELY(elements <= *disjoint))
        return;
    const char *argument = ftr_phrase("%s %s", ftr_phrase_text(field->name),
                                      ftr_phrase_value(ftr_item_value(call->item, field)));
    if (!*disjoint && ftr_elements_overlap(type, 1)) {
        ftr_violate(call->rules->sink, FTR_FORBIDDEN,
                    "with %s, whose blocks overlap, so that it may write a byte twice", argument);
    } else if (elements > 1 && ftr_elements_overlap(type, elements)) {
        /* A receive may offer more room than any message needs. */
        ftr_violate(call->rules->sink,
                    call->shape->roles & FTR_ROLE(receive) ? FTR_UNPORTABLE : FTR_FORBIDDEN,
                    "with %s, whose extent of %" PRId64 " makes its %" PRId64 " elements overlap",
                    argument, type->extent, elements);
    } else {
        *disjoint = elements;
    }
}

static void check_written(const struct call *call)
{
    const struct ftr_shape *shape = call->shape;
    const struct ftr_item *item = call->item;
    uint64_t name = FTR_WORD(shape, item, recv_type);
    const struct ftr_datatype *type = (int64_t)name > 0 ? ftr_datatype_of(call->task, name) : NULL;
    if (type && type->size > 0) {
        int64_t elements = (int64_t)FTR_WORD(shape, item, recv_bytes) / type->size;
        bool in_one_row =
            shape->fields[FTR_USE_recv_count] && !(shape->roles & FTR_ROLE(neighbour));
        check_disjoint(call, shape->fields[FTR_USE_recv_type], type,
                       in_one_row ? elements : elements > 0);
    }
    if ((shape->roles & (FTR_ROLE(rma) | FTR_ROLE(get))) != FTR_ROLE(rma))
        return;
    name = FTR_WORD(shape, item, target_type);
    if ((int64_t)name > 0 && (type = ftr_datatype_of(call->task, name)))
        check_disjoint(call, shape->fields[FTR_USE_target_type], type,
                       (int64_t)FTR_WORD(shape, item, target_count));
}

void ftr_handle_rules_apply(struct ftr_handle_rules *rules, struct ftr_task *task,
                            const struct ftr_shape *shape, const struct ftr_item *item)
{
    struct call call = {rules, &rules->tasks[task->index], task, shape, item};
    if (FTR_UNLIKELY(call.handles->stale.count))
        check_all_for_stale(&call);
    if (shape->fields[FTR_USE_send_buffer] || shape->fields[FTR_USE_recv_buffer]) {
        if (call.handles->uncommitted.count)
            check_all_committed(&call);
        check_written(&call);
    } else if (shape->fields[FTR_USE_old_type]) {
        note_constructor(&call);
    } else if (shape->roles & FTR_ROLE(free)) {
        if (!shape->frees_request)
            note_free(&call);
    } else if (call.handles->uncommitted.count && (shape->roles & FTR_ROLE(local)) &&
               !(item->function->traits & FTR_QUERY)) {
        note_commit(&call);
    }
}

void ftr_handle_rules_free(struct ftr_handle_rules *rules)
{
    FTR_EACH_TASK (task, rules->diagnosis) {
        ftr_intmap_clear(&rules->tasks[task->index].uncommitted, free);
        ftr_intmap_clear(&rules->tasks[task->index].stale, free);
    }
    ftr_intmap_clear(&rules->disjoint, free);
    free(rules->frees);
}
