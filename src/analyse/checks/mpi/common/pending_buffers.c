#include "analyse/checks/mpi/common/pending_buffers.h"

void ftr_buffer_set_add(struct ftr_buffer_set *set, struct ftr_pending_buffer *pending)
{
    pending->node.bounds = ftr_region_bounds(&pending->access.region);
    ftr_intervals_add(&set->by_writing[pending->access.writes], &pending->node);
}

void ftr_buffer_set_remove(struct ftr_buffer_set *set, struct ftr_pending_buffer *pending)
{
    ftr_intervals_remove(&set->by_writing[pending->access.writes], &pending->node);
}

void ftr_pending_buffers_free(void *first)
{
    for (struct ftr_pending_buffer *pending = first, *next; pending; pending = next) {
        next = pending->next;
        free(pending);
    }
}

size_t ftr_buffer_set_find(const struct ftr_buffer_set *set, const struct ftr_access *access,
                           struct ftr_pending_buffer *found[FTR_MAX_CONFLICTS])
{
    struct ftr_interval *nodes[FTR_MAX_CONFLICTS];
    struct ftr_bounds bounds = ftr_region_bounds(&access->region);
    size_t count = ftr_intervals_find(set->by_writing[true], bounds, nodes, 0, FTR_MAX_CONFLICTS);
    if (access->writes)
        count = ftr_intervals_find(set->by_writing[false], bounds, nodes, count, FTR_MAX_CONFLICTS);
    for (size_t index = 0; index < count; index++)
        found[index] = (struct ftr_pending_buffer *)nodes[index];
    return count;
}

bool ftr_overlaps(struct ftr_overlap_cache *cache, const struct ftr_region *one,
                  const struct ftr_region *two, uint64_t *address)
{
    if (ftr_region_is_dense(one) && ftr_region_is_dense(two))
        return ftr_regions_meet(one, two, address);
    const uint64_t question[] = {(uintptr_t)one->type, (uintptr_t)two->type, (uint64_t)one->bytes,
                                 (uint64_t)two->bytes, two->address - one->address};
    uint64_t key = ftr_hash(0, question, sizeof(question));
    struct ftr_overlap_answer *slot = &cache->slots[key % FTR_COUNT(cache->slots)];
    if (slot->key != key) {
        bool overlaps = ftr_regions_meet(one, two, address);
        *slot = (struct ftr_overlap_answer){key, *address - one->address, overlaps};
    }
    *address = one->address + slot->offset;
    return slot->overlaps;
}

static void tell_access(struct ftr_finding *finding, struct ftr_task *task,
                        const struct ftr_access *access)
{
    const struct ftr_op op = {
        .task = task, .start = access->start, .maker = access->maker, .made_at = access->made_at};
    const struct ftr_region *region = &access->region;
    ftr_finding_op_sites(finding, &op);
    ftr_finding_line(
        finding, "%s %s %s%s from 0x%" PRIx64, ftr_phrase_op(&op),
        access->writes ? "writes" : "reads",
        ftr_phrase_payload(&(struct ftr_payload){.bytes = region->bytes, .type = region->type}),
        ftr_region_is_dense(region) ? "" : ", with holes,", ftr_region_bounds(region).low);
}

struct ftr_finding *ftr_report_overlap(struct ftr_diagnosis *diagnosis, enum ftr_severity severity,
                                       struct ftr_task *task, const struct ftr_access *one,
                                       const struct ftr_access *two, uint64_t address)
{
    bool in_order = one->start.id <= two->start.id;
    const struct ftr_access *first = in_order ? one : two, *second = in_order ? two : one;
    uint64_t makers = ftr_site_key(task, one->made_at) + ftr_site_key(task, two->made_at);
    struct ftr_finding *finding = ftr_report_call(diagnosis, "buffer-overlap", severity, FTR_FAULT,
                                                  task, &second->start, makers);
    if (finding->count > 1)
        return NULL;
    bool is_one_call = one->start.id == two->start.id && one->maker == one->start.function;
    ftr_finding_line(finding,
                     is_one_call
                         ? "%s gave one call the same memory to send from and to receive into"
                         : "%s has two operations on the same memory under way at once",
                     ftr_phrase_task(task));
    tell_access(finding, task, first);
    tell_access(finding, task, second);
    ftr_finding_line(finding, "the first byte in both is 0x%" PRIx64, address);
    return finding;
}
