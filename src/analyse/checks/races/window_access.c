#include "analyse/checks/races/window_access.h"

enum {
    LARGEST_FLAG = 8
};

void ftr_window_access_free(struct ftr_window_access *access)
{
    ftr_clock_release(&access->start.clock);
    free(access);
}

void ftr_window_accesses_free(struct ftr_window_accesses *accesses)
{
    for (struct ftr_window_access *access = TAILQ_FIRST(accesses), *next; access; access = next) {
        next = TAILQ_NEXT(access, link);
        ftr_window_access_free(access);
    }
    TAILQ_INIT(accesses);
}

bool ftr_may_be_flag(const struct ftr_window_access *access)
{
    return access->mode == FTR_BY_LOCK && access->region.bytes <= LARGEST_FLAG;
}

/* Accumulates are atomic element by element, if their elements are the same. */
static enum ftr_conflict conflict_of_elements(const struct ftr_window_access *one,
                                              const struct ftr_window_access *two)
{
    const struct ftr_datatype *left = one->region.type, *right = two->region.type;
    if (left->run_count != 1 || right->run_count != 1 || left->cut || right->cut)
        return FTR_NO_CONFLICT;
    if (strcmp(left->runs[0].basic, right->runs[0].basic) != 0 &&
        (!left->runs[0].family || left->runs[0].family != right->runs[0].family))
        return FTR_OTHER_TYPES;
    if (left->runs[0].count <= 0 || left->repeat <= 0 || !ftr_region_is_dense(&one->region) ||
        !ftr_region_is_dense(&two->region))
        return FTR_NO_CONFLICT;
    int64_t element = left->size / left->runs[0].count / left->repeat;
    return element > 0 && (int64_t)(one->node.bounds.low - two->node.bounds.low) % element
               ? FTR_MISALIGNED
               : FTR_NO_CONFLICT;
}

/* A unified window lets one side poll a flag that the other writes. */
static bool is_polling(const struct ftr_window_access *own, const struct ftr_window_access *remote)
{
    return own->mode == FTR_BY_OWNER && ftr_may_be_flag(remote) &&
           ftr_effect_writes(own->effect) != ftr_effect_writes(remote->effect);
}

enum ftr_conflict ftr_conflict_of(const struct ftr_window_access *one,
                                  const struct ftr_window_access *two)
{
    if ((!ftr_effect_writes(one->effect) && !ftr_effect_writes(two->effect)) ||
        is_polling(one, two) || is_polling(two, one))
        return FTR_NO_CONFLICT;
    if (one->effect < FTR_READS_ATOMICALLY || two->effect < FTR_READS_ATOMICALLY)
        return FTR_NOT_ATOMIC;
    enum ftr_conflict conflict = conflict_of_elements(one, two);
    if (conflict || one->effect != two->effect || one->reduction == two->reduction ||
        one->reduction == FTR_ABSENT || two->reduction == FTR_ABSENT)
        return conflict;
    return one->start.task == two->start.task && one->keeps_order ? FTR_NO_CONFLICT
                                                                  : FTR_OTHER_REDUCTIONS;
}

/* Whoever has seen a flag's new value knows that the write is done, even before its origin does. */
static bool may_have_seen(const struct ftr_window_access *later,
                          const struct ftr_window_access *flag)
{
    return ftr_may_be_flag(flag) && ftr_effect_writes(flag->effect) &&
           flag->start.time <=
               (later->mode == FTR_BY_OWNER ? later->start.horizon : later->start.clock.floor);
}

static enum ftr_relation relation_under_locks(const struct ftr_window_access *one,
                                              const struct ftr_window_access *two)
{
    if (one->start.task == two->start.task)
        return one->ended_by < two->call.id || two->ended_by < one->call.id ? FTR_ORDERED
                                                                            : FTR_SAME_ORIGIN;
    bool exclude = one->lock && two->lock &&
                   (one->lock == FTR_HOLDS_EXCLUSIVE || two->lock == FTR_HOLDS_EXCLUSIVE);
    return exclude || may_have_seen(one, two) || may_have_seen(two, one) ||
                   ftr_clock_knows(one->start.clock, two->end) ||
                   ftr_clock_knows(two->start.clock, one->end)
               ? FTR_ORDERED
               : FTR_UNORDERED;
}

enum ftr_relation ftr_relation_of(const struct ftr_window_access *one,
                                  const struct ftr_window_access *two)
{
    enum ftr_access_mode mode = one->mode == FTR_BY_OWNER ? two->mode : one->mode;
    if (one->fences != two->fences || (two->mode != mode && two->mode != FTR_BY_OWNER))
        return FTR_ORDERED;
    if (one->mode != two->mode && one->start.task == two->start.task) {
        /* A rank's own load or store races with its call only if it comes while that is open. */
        const struct ftr_window_access *own = one->mode == FTR_BY_OWNER ? one : two;
        const struct ftr_window_access *call = own == one ? two : one;
        return own->start.time > call->start.time && own->end.time < call->end.time
                   ? FTR_SAME_ORIGIN
                   : FTR_ORDERED;
    }
    switch (mode) {
    case FTR_BY_FENCE:
        return FTR_SAME_EPOCH;
    case FTR_BY_START:
        return one->exposure == two->exposure ? FTR_SAME_EPOCH : FTR_ORDERED;
    case FTR_BY_LOCK:
        return relation_under_locks(one, two);
    default:
        return FTR_ORDERED;
    }
}
