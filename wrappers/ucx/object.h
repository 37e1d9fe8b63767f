/* UCX's contexts, workers, listeners, endpoints, memory handles and remote keys. */
#pragma once

#include "ucx/types.h"

struct ftr_ucx_object {
    struct ftr_handle handle;
    const void *parent;
    uint64_t peer;          /* of an endpoint: a label, or FTR_ABSENT */
    bool is_programs;       /* no other traced call made it, so the program must free it */
    _Atomic bool unsettled; /* an endpoint that has yet to connect, and choose its transports */
};

FTR_INLINE struct ftr_ucx_object *ftr_ucx_find(enum ftr_kind kind, const void *object)
{
    return (struct ftr_ucx_object *)ftr_handle_find(&ftr_factories[kind], (uintptr_t)object, 0);
}

/* Gives a new object its name. NULL if memory ran out. */
struct ftr_ucx_object *ftr_ucx_named(const struct ftr_wrapped *call, enum ftr_kind kind,
                                     const void *object, const void *parent);

/* The same, with a `handle` event. */
void ftr_ucx_made(const struct ftr_wrapped *call, enum ftr_kind kind, const void *object,
                  const void *parent);

/* Opens the object's `handle` event, for ftr_handle_describe_end(). */
struct ftr_event ftr_ucx_describe_begin(struct ftr_thread *thread,
                                        const struct ftr_ucx_object *record);

/* Forgets an object that is about to be freed, and what goes with it. Returns its name. */
uint64_t ftr_ucx_closing(struct ftr_thread *thread, struct ftr_factory *factory,
                         const void *object);

void ftr_ucx_report_leaks(struct ftr_thread *thread);
