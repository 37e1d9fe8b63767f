/* What a process was doing: calls in progress and pending operations. */
#include "record/crash/report.h"

enum {
    MAX_LISTED = 16
};

static struct source {
    const struct ftr_factory *_Atomic factory; /* set last */
    bool (*is_pending)(const struct ftr_handle *handle);
    void (*describe)(struct ftr_thread *thread, const struct ftr_handle *handle);
} sources[FTR_MAX_FACTORIES];
static _Atomic unsigned source_count;

void ftr_report_pending_from(const struct ftr_factory *factory,
                             bool (*is_pending)(const struct ftr_handle *handle),
                             void (*describe)(struct ftr_thread *thread,
                                              const struct ftr_handle *handle))
{
    unsigned index = source_count++;
    if (index >= FTR_COUNT(sources))
        return;
    sources[index].is_pending = is_pending;
    sources[index].describe = describe;
    sources[index].factory = factory;
}

static void put_calls(struct ftr_thread *out, const struct ftr_thread *thread)
{
    const struct ftr_frame *top = __atomic_load_n(&thread->top, __ATOMIC_ACQUIRE);
    for (const struct ftr_frame *frame = &thread->frames[1]; frame <= top; frame++) {
        const struct ftr_site *site = __atomic_load_n(&frame->site, __ATOMIC_RELAXED);
        if (!site)
            break;
        ftr_put_map(out);
        ftr_put_key_word(out, "id", FTR_TYPE(UINT),
                         frame->state == FTR_FRAME_HIDDEN ? frame->id : frame->shown_id);
        ftr_put_key_int(out, "thread", thread->number);
        ftr_put_key_name(out, "function", site->function->name);
        if (site->number)
            ftr_put_key_word(out, "at", FTR_TYPE(SITE), site->number);
        ftr_put_end(out);
    }
}

struct listing {
    struct ftr_thread *out;
    const struct source *source;
    int64_t count;
};

static void put_if_pending(struct ftr_handle *handle, void *context)
{
    struct listing *listing = context;
    const struct source *source = listing->source;
    if (!source->is_pending(handle) || listing->count++ >= MAX_LISTED)
        return;
    struct ftr_thread *out = listing->out;
    ftr_put_map(out);
    ftr_put_handle_keys(out, handle);
    if (source->describe)
        source->describe(out, handle);
    ftr_put_end(out);
}

void ftr_put_activity(struct ftr_thread *thread)
{
    ftr_put_key(thread, "in_progress");
    ftr_put_list(thread);
    for (const struct ftr_thread *other = ftr_threads(); other; other = other->next)
        if (other->tid && other->number >= 0)
            put_calls(thread, other);
    ftr_put_end(thread);

    struct listing listing = {.out = thread};
    ftr_put_key(thread, "pending");
    ftr_put_list(thread);
    for (listing.source = sources; listing.source < sources + FTR_COUNT(sources); listing.source++)
        if (listing.source->factory)
            ftr_handles_visit(listing.source->factory, put_if_pending, &listing);
    ftr_put_end(thread);
    ftr_put_key_int(thread, "pending_count", listing.count);
}
