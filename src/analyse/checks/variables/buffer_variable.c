/* buffer-type, buffer-bounds: a buffer that does not suit the variable that it points into.
 *
 * Most buffers lie on the heap, or were judged before. So each site keeps a few ranges of addresses
 * that need no look, and a table keeps the latest verdicts. */
#include "analyse/checks/variables/describe.h"
#include "read/journal/paths.h"
#include <sys/param.h>

enum {
    RANGES_PER_SITE = 4,
    VERDICTS = 1 << 14,
    MAX_FAULTS = 1 << 14,
};

struct site {
    bool has_addresses;
    bool is_attach;
    bool awaits_message; /* its room is at fault, so what arrives decides */
    unsigned next_range;
    const struct ftr_field *displs[2];
    struct arguments {
        uint64_t address, bytes, type;
    } last_clear[2];
    struct ftr_clear_range clear[RANGES_PER_SITE];
};

struct sites {
    struct site **by_number;
    size_t capacity;
};

static struct site without_addresses;

struct state {
    struct ftr_diagnosis *diagnosis;
    struct sites *sites;       /* for each task */
    struct ftr_intmap spreads; /* by datatype */
    struct {
        struct ftr_task *task;
        uint64_t name;
        enum ftr_spread spread;
    } constructed; /* the replay learns its layout only after the call has been seen here */
    struct ftr_intmap faults_by_key;
    struct ftr_variable_fault **faults;
    size_t fault_count, fault_capacity;
    struct remembered {
        uint64_t key;
        struct ftr_variable_fault *fault;
    } verdicts[VERDICTS];
};

/* One side of one call. */
struct use {
    struct ftr_task *task;
    struct site *site;
    struct ftr_call_info call;
    enum ftr_side side;
    bool is_reduced;
    bool is_room; /* it need not be filled */
};

static void begin(void *self)
{
    struct state *state = self;
    state->sites = ftr_per_task(state->diagnosis, sizeof *state->sites);
}

static struct site *known_site(const struct state *state, const struct ftr_task *task,
                               uint32_t number)
{
    const struct sites *sites = &state->sites[task->index];
    return number < sites->capacity ? sites->by_number[number] : NULL;
}

static struct site *add_site(struct state *state, struct ftr_task *task, uint32_t number,
                             const struct ftr_function *function)
{
    struct sites *sites = &state->sites[task->index];
    struct ftr_stack_frame frames[FTR_MAX_PATH];
    bool are_all;
    FTR_RESERVE(sites->by_number, sites->capacity, (size_t)number + 1);
    if (!ftr_reader_site_frames(task->reader, number, frames, &are_all))
        return sites->by_number[number] = &without_addresses;
    struct site *site = sites->by_number[number] = ftr_alloc(1, sizeof *site);
    site->has_addresses = true;
    site->is_attach = ftr_has_word(function->roles, "attach");
    site->displs[FTR_SEND_SIDE] = ftr_field_used_as(function, "send_displs");
    site->displs[FTR_RECEIVE_SIDE] = ftr_field_used_as(function, "recv_displs");
    return site;
}

static enum ftr_spread spread_of(const struct state *state, const struct ftr_datatype *type)
{
    if (type && type->predefined)
        return FTR_ONE_VARIABLE;
    const enum ftr_spread *known = ftr_intmap_get(&state->spreads, (uintptr_t)type);
    return known ? *known : FTR_ANY_VARIABLES;
}

static void see_constructor(struct state *state, struct ftr_task *task,
                            const struct ftr_shape *shape, const struct ftr_item *call)
{
    enum ftr_spread spread = shape->fields[FTR_USE_byte_stride]   ? FTR_ANY_VARIABLES
                             : shape->fields[FTR_USE_byte_displs] ? FTR_VARIABLE_FOR_EACH_BLOCK
                                                                  : FTR_ONE_VARIABLE;
    struct ftr_value names = FTR_VALUE(shape, call, old_type);
    for (uint64_t left = names.tag == FTR_VALUE_ARRAY ? names.word : 1; left; left--)
        if (spread_of(state, ftr_datatype_of(task, ftr_next_entry(&names, FTR_ABSENT))) !=
            FTR_ONE_VARIABLE)
            spread = FTR_ANY_VARIABLES;
    state->constructed.task = task;
    state->constructed.name = FTR_WORD(shape, call, made);
    state->constructed.spread = spread;
}

/* Equal datatypes are one object, which gets the widest spread of them all. */
static void note_constructed(struct state *state)
{
    const struct ftr_datatype *type =
        ftr_datatype_of(state->constructed.task, state->constructed.name);
    state->constructed.task = NULL;
    if (!type)
        return;
    enum ftr_spread *spread = ftr_intmap_obtain(&state->spreads, (uintptr_t)type, sizeof *spread);
    *spread = MAX(*spread, state->constructed.spread);
}

static uint64_t fault_key(const struct ftr_variable_fault *fault, bool is_only_room)
{
    const uint64_t words[] = {fault->task->index, fault->call.site,
                              (uintptr_t)fault->verdict.variable.declared,
                              !is_only_room && fault->verdict.misfit.found, is_only_room};
    return ftr_hash(0, words, sizeof words);
}

static struct ftr_variable_fault *keep(struct state *state, const struct ftr_variable_fault *fault)
{
    uint64_t key = fault_key(fault, fault->is_only_room);
    struct ftr_variable_fault *kept = ftr_intmap_get(&state->faults_by_key, key);
    if (kept || state->fault_count == MAX_FAULTS)
        return kept;
    kept = ftr_copy(fault, sizeof *fault);
    ftr_intmap_put(&state->faults_by_key, key, kept);
    FTR_RESERVE(state->faults, state->fault_capacity, state->fault_count + 1);
    return state->faults[state->fault_count++] = kept;
}

static struct ftr_variable_fault *judge(struct state *state, const struct use *use,
                                        const struct ftr_region *region, uint64_t anchor)
{
    struct ftr_stack_frame frames[FTR_MAX_PATH];
    bool are_all;
    size_t count = ftr_reader_site_frames(use->task->reader, use->call.site, frames, &are_all);
    struct ftr_buffer buffer = {*region, spread_of(state, region->type), anchor, use->is_reduced};
    struct ftr_clear_range clear;
    struct ftr_variable_fault fault = {use->task, use->call, use->side, *region,
                                       .verdict = ftr_judge_buffer(frames, count, &buffer, &clear)};
    if (clear.low < clear.high)
        use->site->clear[use->site->next_range++ % RANGES_PER_SITE] = clear;
    if (!fault.verdict.variable.declared)
        return NULL;
    if (use->is_room) {
        /* Room may reach over a struct's later members. Any message fills its first element. */
        use->site->awaits_message = true;
        buffer.region.bytes = MIN(region->bytes, region->type->size);
        if (fault.verdict.misfit.offset > fault.verdict.offset &&
            !ftr_judge_buffer(frames, count, &buffer, &clear).misfit.found)
            fault.verdict.misfit.found = NULL;
        fault.is_only_room = !fault.verdict.misfit.found;
        if (fault.is_only_room && !fault.verdict.beyond)
            return NULL;
    }
    return keep(state, &fault);
}

static bool is_clear(const struct site *site, const struct ftr_region *region)
{
    struct ftr_bounds bounds = ftr_region_bounds(region);
    for (const struct ftr_clear_range *range = site->clear; range < site->clear + RANGES_PER_SITE;
         range++)
        if (bounds.low >= range->low && bounds.high <= range->high &&
            (!range->type || range->type == region->type))
            return true;
    return false;
}

static uint64_t verdict_key(const struct site *site, bool is_room, const struct ftr_region *region,
                            uint64_t anchor)
{
    const uint64_t words[] = {(uintptr_t)site + is_room, region->address, (uint64_t)region->bytes,
                              (uintptr_t)region->type, anchor};
    return ftr_hash(0, words, sizeof words);
}

static void check(struct state *state, const struct use *use, const struct ftr_region *region,
                  uint64_t anchor)
{
    uint64_t key = verdict_key(use->site, use->is_room, region, anchor);
    struct remembered *remembered = &state->verdicts[key % VERDICTS];
    if (remembered->key != key)
        *remembered = (struct remembered){key, judge(state, use, region, anchor)};
    if (remembered->fault)
        remembered->fault->count++;
}

/* Displacements in elements stay in the variable of the lowest part. One that leaves a larger gap
 * than all the data may be the difference of two addresses. */
static void check_parts(struct state *state, const struct use *use, struct ftr_parts parts,
                        int64_t bytes)
{
    struct ftr_region part, lowest = {0}, highest = {0};
    while (ftr_parts_next(&parts, &part)) {
        if (parts.in_bytes && !is_clear(use->site, &part))
            check(state, use, &part, 0);
        if (!lowest.type || part.address < lowest.address)
            lowest = part;
        if (!highest.type || part.address > highest.address)
            highest = part;
    }
    if (parts.in_bytes || !lowest.type)
        return;
    bool is_near = highest.address - lowest.address <=
                   2 * (uint64_t)(bytes / lowest.type->size) * (uint64_t)lowest.type->extent;
    if (is_near && spread_of(state, lowest.type) == FTR_ONE_VARIABLE) {
        check(state, use, &highest, ftr_region_bounds(&lowest).low);
    } else {
        check(state, use, &lowest, 0);
        check(state, use, &highest, 0);
    }
}

static bool may_have_moved_data(const struct ftr_shape *shape, const struct ftr_item *call)
{
    return ftr_was_accepted(shape, call) ||
           ftr_value_is(FTR_VALUE(shape, call, error), "MPI_ERR_TRUNCATE");
}

static void check_side(struct state *state, struct ftr_task *task, struct site *site,
                       const struct ftr_item *call, enum ftr_side side, struct ftr_region *region)
{
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if (!may_have_moved_data(shape, call))
        return;
    /* A neighbour may be MPI_PROC_NULL, and a file may end early. */
    bool is_room = shape->roles & FTR_ROLE(neighbour) ||
                   (side == FTR_RECEIVE_SIDE && shape->roles & (FTR_ROLE(receive) | FTR_ROLE(io)));
    struct use use = {task, site, ftr_call_info_of(call), side, shape->fields[FTR_USE_op], is_room};
    if (site->displs[side]) {
        check_parts(state, &use, ftr_parts_of(task, shape, call, side, site->displs[side]),
                    region->bytes);
        return;
    }
    check(state, &use, region, 0);
    if (is_room && site->awaits_message && shape->roles & FTR_ROLE(io)) {
        region->bytes = MIN(region->bytes, ftr_key_int(FTR_VALUE(shape, call, status), "bytes", 0));
        use.is_room = false;
        check(state, &use, region, 0);
    }
}

static void check_attached(struct state *state, struct ftr_task *task, struct site *site,
                           const struct ftr_item *call)
{
    struct ftr_region region = ftr_region_of_bytes(
        ftr_item_word(call, ftr_field_used_as(call->function, "base")),
        (int64_t)ftr_item_word(call, ftr_field_used_as(call->function, "size")));
    struct use use = {task, site, ftr_call_info_of(call), .side = FTR_WINDOW_SIDE};
    if (region.bytes > 0)
        check(state, &use, &region, 0);
}

FTR_INLINE void see_side(struct state *state, struct ftr_task *task, struct site *site,
                         const struct ftr_shape *shape, const struct ftr_item *call,
                         enum ftr_side side)
{
    const struct ftr_field *const *fields = ftr_side_fields(shape, side);
    struct arguments now = {ftr_item_word(call, fields[0]), ftr_item_word(call, fields[3]),
                            ftr_item_word(call, fields[2])};
    struct ftr_region region;
    if (memcmp(&now, &site->last_clear[side], sizeof now) == 0 ||
        !ftr_side_region(task, shape, call, side, &region))
        return;
    if (!site->displs[side] && (!region.type || region.type->size <= 0 || is_clear(site, &region)))
        site->last_clear[side] = now;
    else
        check_side(state, task, site, call, side, &region);
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if (FTR_UNLIKELY(state->constructed.task))
        note_constructed(state);
    if (shape->fields[FTR_USE_old_type])
        see_constructor(state, task, shape, call);
    struct site *site =
        known_site(state, task, call->site) ?: add_site(state, task, call->site, call->function);
    if (!site->has_addresses)
        return;
    if (shape->fields[FTR_USE_send_buffer])
        see_side(state, task, site, shape, call, FTR_SEND_SIDE);
    if (shape->fields[FTR_USE_recv_buffer])
        see_side(state, task, site, shape, call, FTR_RECEIVE_SIDE);
    if (FTR_UNLIKELY(site->is_attach) && ftr_was_accepted(shape, call))
        check_attached(state, task, site, call);
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call FTR_UNUSED)
{
    struct state *state = self;
    if (op->kind != FTR_OP_RECEIVE || op->received <= 0)
        return;
    struct site *site = known_site(state, op->task, op->made_at);
    if (!site || !site->awaits_message || !op->data.type || op->data.type->size <= 0 ||
        op->data.bytes <= 0 || op->cancelled)
        return;
    struct use use = {op->task, site, op->start, .side = FTR_RECEIVE_SIDE};
    use.call.site = op->made_at;
    struct ftr_region region = {op->data.address, op->data.bytes, op->data.type};
    /* A datatype that does not fit at all was counted when the receive was posted. */
    uint64_t key = verdict_key(site, true, &region, 0);
    const struct remembered *posted = &state->verdicts[key % VERDICTS];
    region.bytes = MIN(op->received, region.bytes);
    if (posted->key != key || !posted->fault || posted->fault->is_only_room)
        check(state, &use, &region, 0);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct ftr_region region;
    struct use use = {.task = task, .side = FTR_WINDOW_SIDE};
    if (!ftr_window_region(event, &region) || !(use.call = ftr_call_of_event(task, event)).function)
        return;
    use.site = known_site(self, task, use.call.site)
                   ?: add_site(self, task, use.call.site, use.call.function);
    if (use.site->has_addresses)
        check(self, &use, &region, 0);
}

static void conclude(void *self)
{
    struct state *state = self;
    for (size_t i = 0; i < state->fault_count; i++) {
        const struct ftr_variable_fault *fault = state->faults[i];
        if (!fault->is_only_room || !ftr_intmap_get(&state->faults_by_key, fault_key(fault, false)))
            ftr_report_variable_fault(state->diagnosis, fault);
    }
}

static void release(void *self)
{
    struct state *state = self;
    FTR_EACH_TASK (task, state->diagnosis) {
        struct sites *sites = &state->sites[task->index];
        for (size_t i = 0; i < sites->capacity; i++)
            if (sites->by_number[i] != &without_addresses)
                free(sites->by_number[i]);
        free(sites->by_number);
    }
    ftr_intmap_clear(&state->spreads, free);
    ftr_intmap_clear(&state->faults_by_key, free);
    free(state->faults);
}

const struct ftr_check ftr_check_buffer_variable = {
    .size = sizeof(struct state),
    .watch = {.event = see_event,
              .entered = see_call,
              .entered_roles = FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(collective) |
                               FTR_ROLE(rma) | FTR_ROLE(io) | FTR_ROLE(local),
              .completed = see_completion},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};
