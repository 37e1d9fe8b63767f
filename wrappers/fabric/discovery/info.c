#include "fabric/discovery/info.h"

#include "base/hash.h"
#include "fabric/library.h"

enum {
    MAX_LIST = 1 << 16
};

struct info_record {
    struct ftr_handle handle;
    uint64_t shown; /* a hash of its last `attr` event */
    unsigned abi;
};

static struct ftr_factory factory = {.type = &ftr_fi_info,
                                     .record_size = sizeof(struct info_record)};

/* The symbol version of the program's own structs, for one that libfabric did not allocate. */
static _Atomic unsigned program_abi;

static void forget(struct ftr_thread *thread, const struct fi_info *info)
{
    ftr_object_closed(thread, ftr_handle_take(&factory, (uintptr_t)info, 0), true);
}

static struct info_record *record_of(struct ftr_thread *thread, const struct fi_info *info,
                                     unsigned abi_if_new)
{
    struct info_record *record = (void *)ftr_handle_find(&factory, (uintptr_t)info, 0);
    if (record)
        return record;
    record = (struct info_record *)ftr_handle_new(thread, &factory);
    if (record) {
        record->abi = abi_if_new;
        ftr_handle_insert(&record->handle, (uintptr_t)info, 0);
    }
    return record;
}

static uint64_t describe(struct ftr_thread *thread, struct info_record *record,
                         const struct fi_info *info, unsigned abi)
{
    if (!record)
        return FTR_ABSENT;
    struct ftr_view view = {FI_VERSION(1, abi), 0};
    size_t mark = thread->values.used;
    unsigned common_abi = abi < program_abi ? abi : program_abi;
    ftr_put_fi_info(thread, info, (struct ftr_view){FI_VERSION(1, common_abi), 0});
    uint64_t hash = ftr_hash(0, thread->values.data + mark, thread->values.used - mark);
    thread->values.used = mark;
    if (__atomic_exchange_n(&record->shown, hash, __ATOMIC_RELAXED) != hash) {
        struct ftr_event event = ftr_event_begin(thread, "attr");
        ftr_put_key_word(thread, "name", &ftr_fi_info, record->handle.name);
        ftr_put_key(thread, "fi_info");
        ftr_put_fi_info(thread, info, view);
        ftr_event_end(thread, event);
    }
    return record->handle.name;
}

uint64_t ftr_info_name(struct ftr_thread *thread, const struct fi_info *info)
{
    struct info_record *record = info ? record_of(thread, info, program_abi) : NULL;
    return record ? describe(thread, record, info, record->abi) : FTR_ABSENT;
}

/* libfabric reads hints at the size of the symbol version, whatever the API version says, and the
 * program may have put smaller structs of its own in an fi_info that it was given. */
uint64_t ftr_hints_name(struct ftr_thread *thread, const struct ftr_target *target,
                        const struct fi_info *hints)
{
    program_abi = target->version;
    return hints
               ? describe(thread, record_of(thread, hints, target->version), hints, target->version)
               : FTR_ABSENT;
}

/* What libfabric allocates has its own newest layout, through whichever symbol version. */
uint64_t ftr_result_name(struct ftr_thread *thread, const struct fi_info *info)
{
    if (!info)
        return FTR_ABSENT;
    forget(thread, info);
    return describe(thread, record_of(thread, info, ftr_library.abi), info, ftr_library.abi);
}

uint64_t ftr_info_copied(struct ftr_thread *thread, const struct fi_info *copy, bool blank)
{
    if (!blank || !copy)
        return ftr_result_name(thread, copy);
    forget(thread, copy);
    struct info_record *record = record_of(thread, copy, program_abi);
    return record ? record->handle.name : FTR_ABSENT;
}

uint64_t ftr_info_forget(struct ftr_thread *thread, const struct fi_info *list)
{
    struct info_record *record = list ? record_of(thread, list, 0) : NULL;
    uint64_t name = record ? record->handle.name : FTR_ABSENT;
    /* The list ends at the first that is unknown: a second free must reach libfabric unread. */
    for (unsigned i = 0; list && i < MAX_LIST; i++) {
        record = (struct info_record *)ftr_handle_take(&factory, (uintptr_t)list, 0);
        if (!record)
            break;
        list = record->shown ? list->next : NULL;
        ftr_handle_release(thread, &record->handle);
    }
    return name;
}

void ftr_put_infos(struct ftr_thread *thread, const struct fi_info *list)
{
    ftr_put_list(thread);
    for (; list; list = list->next)
        ftr_put_word(thread, &ftr_fi_info, ftr_result_name(thread, list));
    ftr_put_end(thread);
}
