/* buffer-bounds: a buffer on the stack whose function returned while MPI was still using it.
 *
 * While a function runs, the frames above it stay as they are. So if the call that ends the use
 * comes from the same stack through other outer frames, the function has returned. */
#include "analyse/checks/variables/describe.h"
#include "read/journal/paths.h"
#include "read/variables/functions.h"

enum {
    VERDICTS = 1 << 12,
    MAX_HELD = 32, /* buffers of one window between two of its synchronisations */
};

struct held {
    uint64_t address;
    uint32_t site;
    enum ftr_side side;
};

struct window {
    struct held memory; /* has no `site` unless it lies on a stack */
    struct held origins[MAX_HELD];
    size_t count;
};

struct site {
    bool is_known;
    uint32_t sound_until; /* the site of the call up to which `sound_address` last proved to last */
    uint64_t sound_address;
    struct ftr_bounds stack;
};

struct process {
    struct site *sites; /* by number */
    size_t capacity;
    struct ftr_intmap windows; /* by name; just those with buffers on a stack */
    struct ftr_intmap others;  /* the buffers of requests on files and windows, by operation */
    uint64_t last_peek;        /* the `id` of the last call that saw a request to be complete */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct process *processes;
    uint64_t sound[VERDICTS]; /* keys of what was in order */
};

struct stack {
    struct ftr_stack_frame frames[FTR_MAX_PATH];
    const uint64_t *codes;
    size_t count;
};

static void begin(void *self)
{
    struct state *state = self;
    state->processes = ftr_per_task(state->diagnosis, sizeof *state->processes);
}

/* False unless every frame is known. */
static bool read_stack(const struct ftr_task *task, uint32_t site, struct stack *stack)
{
    bool are_all;
    stack->count = ftr_reader_site_frames(task->reader, site, stack->frames, &are_all);
    if (!stack->count || !are_all)
        return false;
    stack->codes = ftr_reader_site_path(task->reader, site).codes;
    return true;
}

static void learn_site(struct process *process, const struct ftr_task *task, uint32_t number)
{
    struct stack stack;
    FTR_RESERVE(process->sites, process->capacity, (size_t)number + 1);
    struct site *site = &process->sites[number];
    site->is_known = true;
    if (read_stack(task, number, &stack))
        site->stack = (struct ftr_bounds){stack.frames->stack, stack.frames[stack.count - 1].cfa};
}

/* NULL unless the buffer lies in the frames of its site. */
FTR_INLINE struct site *site_holding(struct state *state, const struct ftr_task *task,
                                     struct held held)
{
    struct process *process = &state->processes[task->index];
    if (FTR_UNLIKELY(held.site >= process->capacity || !process->sites[held.site].is_known)) {
        if (!ftr_reader_site_function(task->reader, held.site))
            return NULL;
        learn_site(process, task, held.site);
    }
    struct site *site = &process->sites[held.site];
    return held.address >= site->stack.low && held.address < site->stack.high ? site : NULL;
}

/* The frame of the later stack that is the same run of a function as `owner`, or NULL. */
static const struct ftr_stack_frame *find_again(const struct stack *early, size_t owner,
                                                const struct stack *late)
{
    size_t depth = early->count - owner, index = late->count - depth;
    if (late->count < depth || memcmp(early->codes + owner + 1, late->codes + index + 1,
                                      (depth - 1) * sizeof *late->codes) != 0)
        return NULL;
    return &late->frames[index];
}

static const char *function_of(const struct ftr_task *task, uint64_t code)
{
    const struct ftr_location *location = ftr_reader_locate(task->reader, code);
    return location->line_count ? location->lines[location->line_count - 1].function : NULL;
}

static void explain(struct ftr_finding *finding, const struct ftr_task *task, struct held held,
                    uint32_t later, const char *function, const struct ftr_declaration *declared)
{
    ftr_finding_line(finding, "%s gave %s %s on the stack of %s, which returned too early",
                     ftr_phrase_task(task), ftr_finding_call(finding, task, held.site),
                     ftr_phrase_side(held.side), ftr_phrase_text(function ?: "a function"));
    ftr_finding_line(finding, "MPI was still using it in %s",
                     ftr_finding_call(finding, task, later));
    if (declared)
        ftr_tell_declaration(finding, declared);
    if (declared && declared->is_fortran)
        ftr_finding_line(
            finding,
            "an optimiser may end a procedure before its last call; SAVE keeps the buffer");
    if (finding->severity == FTR_WARNING)
        ftr_finding_line(finding,
                         "the function was inlined, so the memory may have lasted by luck");
}

/* True if it reported a fault. */
__attribute__((noinline)) static bool judge(struct state *state, struct ftr_task *task,
                                            struct held held, const struct ftr_item *call)
{
    struct stack early, late;
    if (!read_stack(task, held.site, &early) || !read_stack(task, call->site, &late) ||
        early.frames[early.count - 1].cfa != late.frames[late.count - 1].cfa)
        return false;
    size_t owner = ftr_frame_holding(early.frames, early.count, held.address);
    if (owner == early.count)
        return false;
    const struct ftr_stack_frame *again = find_again(&early, owner, &late);
    struct ftr_variables found;
    ftr_variables_at(early.frames, early.count, held.address, &found);
    const struct ftr_declaration *declared = found.count ? found.all->declared : NULL;
    for (size_t i = 0; again && i < found.count; i++)
        if (!found.all[i].declared->is_inlined ||
            ftr_frame_is_in(again, found.all[i].declared->function) != FTR_NO)
            return false;
    if (again && !declared)
        return false;
    struct ftr_call_info start = ftr_call_info_of(call);
    start.site = held.site;
    struct ftr_finding *finding =
        ftr_report_call(state->diagnosis, "buffer-bounds", again ? FTR_WARNING : FTR_ERROR,
                        FTR_CAUSE, task, &start, ftr_text_key("returned"));
    if (finding->count == 1)
        explain(finding, task, held, call->site,
                declared && declared->function ? declared->function
                                               : function_of(task, early.codes[owner]),
                declared);
    return true;
}

/* MPI uses the buffer at least until this call. */
FTR_INLINE void check(struct state *state, struct ftr_task *task, struct held held,
                      const struct ftr_item *call)
{
    struct site *site = site_holding(state, task, held);
    if (!site || (site->sound_address == held.address && site->sound_until == call->site))
        return;
    uint64_t key =
        ftr_mix(ftr_mix(held.address, task->index), (uint64_t)held.site << 32 | call->site);
    if (state->sound[key % VERDICTS] != key && judge(state, task, held, call))
        return;
    state->sound[key % VERDICTS] = key;
    site->sound_address = held.address;
    site->sound_until = call->site;
}

static bool find_held(const struct ftr_region *region, uint32_t site, enum ftr_side side,
                      struct held *held)
{
    if (region->bytes <= 0 || !region->type)
        return false;
    *held = (struct held){region->address + (uint64_t)region->type->true_lb, site, side};
    return true;
}

static void check_payload(struct state *state, const struct ftr_op *op,
                          const struct ftr_payload *payload, enum ftr_side side,
                          const struct ftr_item *call)
{
    struct held held;
    if (payload->count > 0 &&
        find_held(&(struct ftr_region){payload->address, payload->bytes, payload->type},
                  op->made_at, side, &held))
        check(state, op->task, held, call);
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    struct state *state = self;
    if (op->blocking || !call)
        return;
    struct process *process = &state->processes[op->task->index];
    struct held *other =
        op->kind == FTR_OP_OTHER ? ftr_intmap_take(&process->others, op->start.id) : NULL;
    bool receives = op->kind == FTR_OP_RECEIVE;
    if (!op->cancelled && !op->cancelling && !op->freed && (!receives || op->received) &&
        op->start.id > process->last_peek && !ftr_may_be_mixed_up(op->task, &op->start) &&
        !op->task->filtered && !op->task->has_gap) {
        if (other)
            check(state, op->task, *other, call);
        check_payload(state, op, &op->data, receives ? FTR_RECEIVE_SIDE : FTR_SEND_SIDE, call);
        if (op->kind == FTR_OP_COLLECTIVE)
            check_payload(state, op, &op->room, FTR_RECEIVE_SIDE, call);
    }
    free(other);
}

static void hold(struct state *state, struct ftr_task *task, const struct ftr_shape *shape,
                 const struct ftr_item *call, struct held held)
{
    struct process *process = &state->processes[task->index];
    if (shape->roles & FTR_ROLE(nonblocking) && shape->roles & FTR_ROLE(io)) {
        *(struct held *)ftr_intmap_obtain(&process->others, call->id, sizeof held) = held;
    } else if (shape->roles & FTR_ROLE(rma) && !(shape->roles & FTR_ROLE(nonblocking))) {
        struct window *window =
            ftr_intmap_obtain(&process->windows, FTR_WORD(shape, call, win), sizeof *window);
        if (window->count < MAX_HELD)
            window->origins[window->count++] = held;
    }
}

/* Whichever synchronisation completes an access, the first after it is no later. */
static void see_synchronisation(struct state *state, struct ftr_task *task, uint64_t name,
                                const struct ftr_item *call)
{
    struct window *window = ftr_intmap_get(&state->processes[task->index].windows, name);
    if (!window)
        return;
    for (size_t i = 0; i < window->count && ftr_has_whole_trace(task); i++)
        check(state, task, window->origins[i], call);
    window->count = 0;
    if (window->memory.site)
        check(state, task, window->memory, call);
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    struct process *process = &state->processes[task->index];
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    const struct ftr_field *freed = shape->fields[FTR_USE_freed];
    if (shape->roles & FTR_ROLE(peek) && !call->fruitless)
        process->last_peek = call->id;
    if (!ftr_was_accepted(shape, call))
        return;
    if (shape->roles & FTR_ROLE(rma_sync))
        see_synchronisation(state, task, FTR_WORD(shape, call, win), call);
    if (process->windows.count && freed && freed->type && strcmp(freed->type->name, "win") == 0)
        free(ftr_intmap_take(&process->windows, ftr_item_word(call, freed)));
    struct ftr_region region;
    struct held held;
    for (enum ftr_side side = FTR_SEND_SIDE; side <= FTR_RECEIVE_SIDE; side++)
        if (ftr_side_region(task, shape, call, side, &region) &&
            find_held(&region, call->site, side, &held) && site_holding(state, task, held))
            hold(state, task, shape, call, held);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct state *state = self;
    struct ftr_region region;
    struct held held;
    if (!ftr_window_region(event, &region) ||
        !find_held(&region, ftr_call_of_event(task, event).site, FTR_WINDOW_SIDE, &held) ||
        !site_holding(state, task, held))
        return;
    struct window *window = ftr_intmap_obtain(&state->processes[task->index].windows,
                                              ftr_key_word(event->body, "name"), sizeof *window);
    window->memory = held;
}

static void release(void *self)
{
    struct state *state = self;
    FTR_EACH_TASK (task, state->diagnosis) {
        struct process *process = &state->processes[task->index];
        free(process->sites);
        ftr_intmap_clear(&process->windows, free);
        ftr_intmap_clear(&process->others, free);
    }
}

const struct ftr_check ftr_check_buffer_gone = {
    .size = sizeof(struct state),
    .watch = {.event = see_event,
              .entered = see_call,
              .entered_roles = FTR_ROLE(rma) | FTR_ROLE(rma_sync) | FTR_ROLE(io) | FTR_ROLE(peek) |
                               FTR_ROLE(free),
              .completed = see_completion},
    .begin = begin,
    .release = release,
};
