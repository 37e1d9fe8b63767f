#include "core/objects.h"

#include "record/process.h"
#include <stdatomic.h>

uint64_t ftr_object_name(const struct ftr_factory *factory, uint64_t key)
{
    const struct ftr_handle *record = ftr_handle_find(factory, key, 0);
    return record ? record->name : FTR_ABSENT;
}

struct ftr_handle *ftr_object_record(const struct ftr_wrapped *call, struct ftr_factory *factory)
{
    struct ftr_handle *record = ftr_handle_new(call->thread, factory);
    if (record) {
        record->made_by = call->recorded.id;
        record->site = call->site->number;
    }
    return record;
}

uint64_t ftr_object_made(const struct ftr_wrapped *call, struct ftr_factory *factory, uint64_t key)
{
    static _Atomic bool reports_leaks;
    struct ftr_handle *record = ftr_object_record(call, factory);
    if (!record)
        return FTR_ABSENT;
    if (!atomic_exchange(&reports_leaks, true))
        ftr_process_on(FTR_AT_END, ftr_objects_report_leaks);
    ftr_handle_insert(record, key, 0);
    ftr_handle_describe_end(call->thread, record, ftr_handle_describe_begin(call->thread, record));
    return record->name;
}

void ftr_object_closed(struct ftr_thread *thread, struct ftr_handle *claimed, bool succeeded)
{
    if (claimed && succeeded)
        ftr_handle_release(thread, claimed);
    else if (claimed)
        ftr_handle_insert(claimed, claimed->key, 0);
}

static bool is_open(const struct ftr_handle *record)
{
    return record->live;
}

void ftr_objects_report_leaks(struct ftr_thread *thread)
{
    for (struct ftr_factory *factory = ftr_factories; factory->type; factory++)
        ftr_handles_report_leaks(thread, factory, is_open);
}
