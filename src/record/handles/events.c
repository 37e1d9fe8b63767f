/* Writes the events about handles: `handle`, its repetition at checkpoints, and `leak`. */
#include "record/handles/handles.h"

#include "record/handles/description.h"
#include <errno.h>
#include <stdlib.h>

enum {
    LEAK_NAMES = 16 /* listed for each site */
};

void ftr_put_handle_keys(struct ftr_thread *thread, const struct ftr_handle *handle)
{
    ftr_put_key_word(thread, "name", ftr_factory_numbered(handle->factory)->type, handle->name);
    if (handle->made_by)
        ftr_put_key_word(thread, "made_by", FTR_TYPE(UINT), handle->made_by);
    if (handle->site)
        ftr_put_key_word(thread, "at", FTR_TYPE(SITE), handle->site);
}

struct ftr_event ftr_handle_describe_begin(struct ftr_thread *thread,
                                           const struct ftr_handle *handle)
{
    struct ftr_event event = ftr_event_begin(thread, "handle");
    ftr_put_handle_keys(thread, handle);
    return event;
}

void ftr_handle_describe_end(struct ftr_thread *thread, struct ftr_handle *handle,
                             struct ftr_event event)
{
    if (!thread->restating && !thread->values.overflowed)
        ftr_description_keep(handle, thread->values.data + event.start,
                             thread->values.used - event.start);
    ftr_event_end(thread, event);
}

static void restate_description(struct ftr_handle *handle, void *context)
{
    struct ftr_thread *thread = context;
    struct ftr_event event = ftr_facts_begin(thread); /* the copy starts with the event's name */
    if (ftr_description_put(thread, handle))
        ftr_event_end(thread, event);
    else
        ftr_facts_end(thread, event);
}

static void restate_rest(struct ftr_handle *handle, void *thread)
{
    ftr_factory_numbered(handle->factory)->restate(thread, handle);
}

void ftr_handles_restate(struct ftr_thread *thread)
{
    /* All descriptions come first, since the rest refers to them. */
    const struct ftr_factory *factory;
    for (unsigned i = 1; i < FTR_MAX_FACTORIES && (factory = ftr_factory_numbered(i)); i++)
        ftr_handles_visit(factory, restate_description, thread);
    for (unsigned i = 1; i < FTR_MAX_FACTORIES && (factory = ftr_factory_numbered(i)); i++)
        if (factory->restate)
            ftr_handles_visit(factory, restate_rest, thread);
}

struct leak {
    uint32_t site;
    uint64_t name, untracked;
};

struct leaks {
    bool (*leaked)(const struct ftr_handle *handle);
    uint64_t (*count_untracked)(const struct ftr_handle *handle);
    struct leak *all; /* NULL while they are only being counted */
    size_t count, capacity;
};

static void collect_leak(struct ftr_handle *handle, void *context)
{
    struct leaks *leaks = context;
    if (!leaks->leaked(handle))
        return;
    if (!leaks->all)
        leaks->capacity++;
    else if (leaks->count < leaks->capacity)
        leaks->all[leaks->count++] =
            (struct leak){handle->site, handle->name,
                          leaks->count_untracked ? leaks->count_untracked(handle) : 0};
}

static int by_site_and_name(const void *left, const void *right)
{
    const struct leak *a = left;
    const struct leak *b = right;
    if (a->site != b->site)
        return a->site < b->site ? -1 : 1;
    return (a->name > b->name) - (a->name < b->name);
}

static void write_leak(struct ftr_thread *thread, struct ftr_type *type, const struct leak *first,
                       size_t count)
{
    uint64_t tracked = 0, untracked = 0;
    for (size_t i = 0; i < count; i++) {
        tracked += !first[i].untracked;
        untracked += first[i].untracked;
    }
    struct ftr_event event = ftr_event_begin(thread, "leak");
    ftr_put_key_name(thread, "kind", type->name);
    ftr_put_key_int(thread, "count", (int64_t)(tracked + untracked));
    if (untracked)
        ftr_put_key_int(thread, "untracked", (int64_t)untracked);
    ftr_put_key_word(thread, "at", FTR_TYPE(SITE), first->site ? first->site : FTR_ABSENT);
    ftr_put_key(thread, "handles");
    size_t named = count < LEAK_NAMES ? count : LEAK_NAMES;
    ftr_put_array(thread, type, named);
    for (size_t i = 0; i < named; i++)
        ftr_put_element(thread, first[i].name);
    ftr_event_end(thread, event);
}

void ftr_handles_report_leaks(struct ftr_thread *thread, const struct ftr_factory *factory,
                              bool (*leaked)(const struct ftr_handle *handle))
{
    int saved_errno = errno;
    struct leaks leaks = {.leaked = leaked, .count_untracked = factory->count_untracked};
    ftr_handles_visit(factory, collect_leak, &leaks);
    leaks.all = leaks.capacity ? calloc(leaks.capacity, sizeof *leaks.all) : NULL;
    if (leaks.all) {
        ftr_handles_visit(factory, collect_leak, &leaks);
        qsort(leaks.all, leaks.count, sizeof *leaks.all, by_site_and_name);
        for (size_t first = 0, end = 0; first < leaks.count; first = end) {
            while (end < leaks.count && leaks.all[end].site == leaks.all[first].site)
                end++;
            write_leak(thread, factory->type, &leaks.all[first], end - first);
        }
        free(leaks.all);
    }
    errno = saved_errno;
}
