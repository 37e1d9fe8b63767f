#include "mpi/check/operations.h"

#include "mpi/check/bounds.h"
#include "mpi/check/contents.h"
#include "mpi/check/state.h"
#include "mpi/check/watches.h"
#include "record/crash/report.h"
#include <stdlib.h>
#include <utlist.h>

enum {
    MAX_PENDING = 256, /* beyond that the oldest is no longer checked */
    FILTER_BITS = 12,
};

static struct operation {
    struct ftr_layout layout;
    struct ftr_contents contents;
    struct ftr_completer completer;
    uintptr_t base;
    enum ftr_buffer_use use;
    uint64_t id;
    uint32_t site;
    struct operation *next, *prev;
} * pending;

static size_t pending_count;

/* How many pending operations have a handle with each hash, so that most polls need no lock. */
static _Atomic uint16_t *filter_of(uint64_t handle)
{
    static _Atomic uint16_t filter[1 << FILTER_BITS];
    return &filter[handle * 0x9e3779b97f4a7c15 >> (64 - FILTER_BITS)];
}

bool ftr_operations_may_have(uint64_t handle)
{
    return *filter_of(handle);
}

static void count_handles(struct ftr_completer completer, int step)
{
    if (completer.request)
        *filter_of(completer.request) += (uint16_t)step;
    if (completer.object)
        *filter_of(completer.object) += (uint16_t)step;
    pending_count += (size_t)step;
}

static struct ftr_event begin_race(struct ftr_thread *thread, uint64_t id, uint32_t site, bool sent)
{
    struct ftr_event event = ftr_event_begin(thread, "race");
    ftr_put_key_word(thread, "posted_by", FTR_TYPE(UINT), id);
    ftr_put_key_word(thread, "at", FTR_TYPE(SITE), site);
    ftr_put_key_name(thread, "buffer", sent ? "send" : "receive");
    return event;
}

static void put_offset(struct ftr_thread *thread, uintptr_t address, uintptr_t base)
{
    if (base) /* not MPI_BOTTOM */
        ftr_put_key_int(thread, "offset", (int64_t)(address - base));
}

static bool report_hit(struct ftr_watch *watch, struct ftr_thread *thread,
                       const struct ftr_hit *hit, bool sent)
{
    if (ftr_hit_is_inside_mpi(hit))
        return true;
    bool is_harmless = sent && hit->kept_value;
    struct ftr_event event = begin_race(thread, watch->subject, watch->site, sent);
    put_offset(thread, watch->point.address, watch->base);
    if (is_harmless)
        ftr_put_key_word(thread, "same_value", FTR_TYPE(BOOL), true);
    ftr_hit_put(thread, hit);
    ftr_event_end(thread, event);
    watch->was_hit = !is_harmless;
    return false;
}

static bool on_send_hit(struct ftr_watchpoint *point, struct ftr_thread *thread,
                        const struct ftr_hit *hit)
{
    return report_hit((struct ftr_watch *)point, thread, hit, true);
}

static bool on_receive_hit(struct ftr_watchpoint *point, struct ftr_thread *thread,
                           const struct ftr_hit *hit)
{
    const struct ftr_watch *watch = (struct ftr_watch *)point;
    return (watch->loads_are_right && !hit->is_store) ||
           report_hit((struct ftr_watch *)point, thread, hit, false);
}

/* The first and the last byte are the likeliest, and then the middle. A byte that changed in an
 * earlier call comes before all. A buffer with one watch gets each of these in turn. */
static uint64_t choose_position(const struct operation *operation, unsigned order, uint64_t turn)
{
    uint64_t bytes = operation->layout.bytes;
    uint64_t changed_at = ftr_check_site_of(operation->site)->changed_at;
    if (changed_at && changed_at <= bytes && !order)
        return changed_at - 1;
    switch ((order + turn) % FTR_WATCHPOINTS) {
    case 0:
        return 0;
    case 1:
        return bytes - 1;
    case 2:
        if (turn < FTR_WATCHPOINTS)
            return bytes / 2;
        /* fall through */
    default:
        return bytes > 8 && !turn ? 8 : ftr_mix(turn, order) % bytes;
    }
}

/* Covers the byte with the widest aligned word that lies within its run. */
static void aim(struct ftr_watchpoint *point, const struct ftr_layout *layout, uint64_t position)
{
    uintptr_t address;
    const struct ftr_byte_run *run = ftr_layout_locate(layout, position, &address);
    point->start = run->start;
    point->end = run->end;
    for (point->size = 8;; point->size /= 2) {
        point->address = address & -point->size;
        if (point->address >= run->start && point->address + point->size <= run->end)
            return;
    }
}

static void watch_buffer(const struct operation *operation, uint64_t turn)
{
    bool sent = operation->use == FTR_BUFFER_SENT;
    /* A checksum still covers a send buffer that has no watch. */
    bool insists = (!sent && ftr_mix(turn, operation->site) >> 63) ||
                   ftr_check_site_of(operation->site)->changed_at;
    for (uint64_t order = 0; order * 8 < operation->layout.bytes || order < operation->layout.count;
         order++) {
        struct ftr_watch *watch = ftr_watch_take(operation, insists);
        if (!watch)
            return;
        struct ftr_watchpoint *point = &watch->point;
        aim(point, &operation->layout, choose_position(operation, watch->order, turn));
        point->stores_only = sent;
        point->on_hit = sent ? on_send_hit : on_receive_hit;
        watch->loads_are_right = operation->use == FTR_BUFFER_SENT_AND_RECEIVED;
        watch->base = operation->base;
        watch->subject = operation->id;
        watch->site = operation->site;
        if (!sent || ftr_read_safely(point->address, &point->value, point->size))
            ftr_watch_set(watch);
    }
}

static void forget(struct operation *operation)
{
    ftr_watches_release(operation);
    DL_DELETE(pending, operation);
    count_handles(operation->completer, -1);
    free(operation->layout.runs);
    free(operation->contents.copy);
    free(operation);
}

static void end(struct operation *operation)
{
    uint64_t position;
    if (!ftr_watches_release(operation) && ftr_self &&
        ftr_contents_have_changed(&operation->contents, &operation->layout, &position)) {
        struct ftr_event event = begin_race(ftr_self, operation->id, operation->site, true);
        ftr_put_key_name(ftr_self, "access", "change");
        if (position != FTR_ABSENT) {
            uintptr_t address;
            ftr_layout_locate(&operation->layout, position, &address);
            put_offset(ftr_self, address, operation->base);
            ftr_check_site_of(operation->site)->changed_at = position + 1;
        }
        if (ftr_self->top->site)
            ftr_put_key_word(ftr_self, "seen_at", FTR_TYPE(SITE), ftr_self->top->site->number);
        ftr_event_end(ftr_self, event);
    }
    forget(operation);
}

void ftr_operation_begin(struct ftr_layout layout, uintptr_t base, enum ftr_buffer_use use,
                         struct ftr_completer completer, uint64_t turn)
{
    struct operation *operation = layout.bytes ? malloc(sizeof *operation) : NULL;
    if (!operation) {
        free(layout.runs);
        return;
    }
    if (pending_count == MAX_PENDING)
        forget(pending);
    *operation = (struct operation){.layout = layout,
                                    .completer = completer,
                                    .base = base,
                                    .use = use,
                                    .id = ftr_self->top->id,
                                    .site = ftr_self->top->site->number};
    if (use == FTR_BUFFER_SENT)
        operation->contents = ftr_contents_of(&layout);
    ftr_check_charge(use == FTR_BUFFER_SENT ? layout.bytes : 0);
    DL_APPEND(pending, operation);
    count_handles(completer, 1);
    ftr_bounds_mark(&layout);
    watch_buffer(operation, turn);
}

static bool completes(const struct ftr_completer *call, const struct ftr_completer *operation)
{
    if (call->request)
        return call->request == operation->request;
    return call->object == operation->object &&
           (call->target == MPI_PROC_NULL || call->target == operation->target);
}

void ftr_operations_end(const struct ftr_completer *completer)
{
    struct operation *operation, *next;
    DL_FOREACH_SAFE(pending, operation, next)
    {
        if (!completer)
            forget(operation); /* the program may have leaked its request long ago */
        else if (completes(completer, &operation->completer))
            end(operation);
    }
}

void ftr_operations_see_free(const struct ftr_heap_block *block, bool by_realloc)
{
    struct ftr_thread *thread = ftr_self && !ftr_self->busy ? ftr_self : NULL;
    if (!ftr_check_lock())
        return;
    struct operation *operation, *next;
    DL_FOREACH_SAFE(pending, operation, next)
    {
        if (!ftr_layout_overlaps(&operation->layout, block->start, block->start + block->size))
            continue;
        if (thread) {
            struct ftr_event event =
                ftr_bounds_event_begin(thread, by_realloc ? "reallocated" : "freed", block,
                                       operation->site, ftr_side_name(operation->use));
            ftr_put_key_word(thread, "posted_by", FTR_TYPE(UINT), operation->id);
            ftr_put_backtrace(thread);
            ftr_event_end(thread, event);
        }
        forget(operation);
    }
    ftr_check_unlock();
}
