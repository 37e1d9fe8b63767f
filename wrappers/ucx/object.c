#include "ucx/object.h"

struct ftr_ucx_object *ftr_ucx_named(const struct ftr_wrapped *call, enum ftr_kind kind,
                                     const void *object, const void *parent)
{
    struct ftr_thread *thread = call->thread;
    struct ftr_factory *factory = &ftr_factories[kind];
    ftr_ucx_closing(thread, factory, object); /* one at this address was freed unseen */
    struct ftr_ucx_object *record = (struct ftr_ucx_object *)ftr_object_record(call, factory);
    if (!record)
        return NULL;
    record->parent = parent;
    record->peer = FTR_ABSENT;
    record->is_programs = thread->top == thread->frames ||
                          ftr_has_word(thread->frames[1].site->function->roles, "ucx");
    ftr_handle_insert(&record->handle, (uintptr_t)object, 0);
    return record;
}

struct ftr_event ftr_ucx_describe_begin(struct ftr_thread *thread,
                                        const struct ftr_ucx_object *record)
{
    struct ftr_event event = ftr_handle_describe_begin(thread, &record->handle);
    for (enum ftr_kind kind = FTR_KIND_ucp_context; kind <= FTR_KIND_ucp_worker; kind++) {
        const struct ftr_ucx_object *parent = ftr_ucx_find(kind, record->parent);
        if (parent)
            ftr_put_key_word(thread, "parent", ftr_factories[kind].type, parent->handle.name);
    }
    return event;
}

void ftr_ucx_made(const struct ftr_wrapped *call, enum ftr_kind kind, const void *object,
                  const void *parent)
{
    struct ftr_ucx_object *record = ftr_ucx_named(call, kind, object, parent);
    if (record)
        ftr_handle_describe_end(call->thread, &record->handle,
                                ftr_ucx_describe_begin(call->thread, record));
}

struct orphaning {
    struct ftr_thread *thread;
    const void *parent;
};

static void forget_child(struct ftr_handle *handle, void *context)
{
    const struct orphaning *orphaning = context;
    if (((struct ftr_ucx_object *)handle)->parent == orphaning->parent && ftr_handle_remove(handle))
        ftr_handle_release(orphaning->thread, handle);
}

uint64_t ftr_ucx_closing(struct ftr_thread *thread, struct ftr_factory *factory, const void *object)
{
    struct ftr_handle *record = ftr_handle_take(factory, (uintptr_t)object, 0);
    if (!record)
        return FTR_ABSENT;
    uint64_t name = record->name;
    ftr_handle_release(thread, record);
    if (factory == &ftr_factories[FTR_KIND_ucp_worker]) /* it destroys its endpoints */
        ftr_handles_visit(&ftr_factories[FTR_KIND_ucp_ep], forget_child,
                          &(struct orphaning){thread, object});
    return name;
}

static bool is_leaked(const struct ftr_handle *handle)
{
    return handle->live && ((const struct ftr_ucx_object *)handle)->is_programs;
}

void ftr_ucx_report_leaks(struct ftr_thread *thread)
{
    for (struct ftr_factory *factory = ftr_factories; factory->type; factory++)
        ftr_handles_report_leaks(thread, factory, is_leaked);
}
