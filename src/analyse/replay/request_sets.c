#include "analyse/replay/request_sets.h"

struct request_set {
    uint64_t id;               /* of the last call that changed it */
    struct ftr_intmap members; /* by name */
};

struct awaited {
    uint64_t name, posted_by;
};

static struct ftr_value value_used_as(const struct ftr_item *call, const char *use)
{
    return ftr_item_value(call, ftr_field_used_as(call->function, use));
}

static bool has_changes(const struct ftr_item *call)
{
    return value_used_as(call, "requests_added").tag == FTR_VALUE_ARRAY ||
           value_used_as(call, "requests_removed").tag == FTR_VALUE_ARRAY;
}

static void visit_listed(const struct ftr_item *call, struct ftr_value names,
                         void (*visit)(void *context, uint64_t request, uint64_t posted_by),
                         void *context)
{
    struct ftr_value awaits = value_used_as(call, "awaits");
    for (uint64_t name[FTR_MAX_WORDS], poster[FTR_MAX_WORDS]; ftr_value_next_words(&names, name);)
        visit(context, name[0], ftr_value_next_words(&awaits, poster) ? poster[0] : 0);
}

static void add_member(void *context, uint64_t name, uint64_t posted_by)
{
    struct request_set *set = context;
    if ((int64_t)name > 0)
        *(struct awaited *)ftr_intmap_obtain(&set->members, name, sizeof(struct awaited)) =
            (struct awaited){name, posted_by};
}

void ftr_request_set_follow(struct task *task, const struct ftr_shape *shape,
                            const struct ftr_item *call)
{
    struct ftr_value number = FTR_VALUE(shape, call, request_set);
    if (number.tag != FTR_VALUE_WORD)
        return;
    struct request_set *set = ftr_intmap_obtain(&task->request_sets, number.word, sizeof(*set));
    struct ftr_value since = value_used_as(call, "requests_since");
    if (since.tag != FTR_VALUE_WORD) {
        ftr_intmap_clear(&set->members, free);
        visit_listed(call, FTR_VALUE(shape, call, requests), add_member, set);
        set->id = call->id;
    } else if (since.word == set->id && has_changes(call)) {
        struct ftr_value removed = value_used_as(call, "requests_removed");
        for (uint64_t name[FTR_MAX_WORDS]; ftr_value_next_words(&removed, name);)
            free(ftr_intmap_take(&set->members, name[0]));
        visit_listed(call, value_used_as(call, "requests_added"), add_member, set);
        set->id = call->id;
    }
}

void ftr_request_set_free(void *set)
{
    ftr_intmap_clear(&((struct request_set *)set)->members, free);
    free(set);
}

static int by_name(const void *left, const void *right)
{
    uint64_t one = ((const struct awaited *)left)->name,
             two = ((const struct awaited *)right)->name;
    return (one > two) - (one < two);
}

/* The oldest requests come first. */
static void visit_members(const struct request_set *set,
                          void (*visit)(void *context, uint64_t request, uint64_t posted_by),
                          void *context)
{
    struct awaited *members = ftr_alloc(set->members.count + 1, sizeof(*members));
    size_t count = 0;
    const struct awaited *member;
    for (uint32_t at = 0; (member = ftr_intmap_next(&set->members, &at));)
        members[count++] = *member;
    qsort(members, count, sizeof(*members), by_name);
    for (size_t index = 0; index < count; index++)
        visit(context, members[index].name, members[index].posted_by);
    free(members);
}

bool ftr_awaited_each(struct ftr_task *task, const struct ftr_item *call,
                      void (*visit)(void *context, uint64_t request, uint64_t posted_by),
                      void *context)
{
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    struct ftr_value since = value_used_as(call, "requests_since");
    if (call->values_lost)
        return false;
    if (shape->fields[FTR_USE_request]) {
        visit(context, FTR_WORD(shape, call, request),
              (uint64_t)ftr_value_int(value_used_as(call, "awaits"), 0));
    } else if (since.tag != FTR_VALUE_WORD) {
        visit_listed(call, FTR_VALUE(shape, call, requests), visit, context);
    } else {
        const struct request_set *set =
            ftr_intmap_get(&TASK(task)->request_sets, FTR_VALUE(shape, call, request_set).word);
        if (!set || set->id != (has_changes(call) ? call->id : since.word))
            return false;
        visit_members(set, visit, context);
    }
    return true;
}
