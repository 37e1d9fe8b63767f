/* buffer-bounds: a buffer that runs past its heap block or outlives it, as --check saw it. */
#include "analyse/checks/mpi/common/report.h"
#include "analyse/findings/backtrace.h"
#include "read/render/users_frame.h"

struct fault {
    struct ftr_task *task;
    struct ftr_item *event;
    int64_t most_received; /* by the call's line, in bytes */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap faults; /* by task, site and kind of fault */
};

static bool is(const struct ftr_item *event, const char *fault)
{
    return ftr_value_is(ftr_value_get(event->body, "fault"), fault);
}

static uint64_t key_of(const struct ftr_task *task, uint64_t site, bool is_overrun)
{
    return (uint64_t)task->index << 33 | site << 1 | is_overrun;
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct state *state = self;
    struct ftr_call_info call;
    if (!ftr_item_is_event(event, "bounds") || !(call = ftr_call_of_event(task, event)).function)
        return;
    struct fault *fault = ftr_intmap_obtain(
        &state->faults, key_of(task, call.site, is(event, "overrun")), sizeof *fault);
    if (!fault->event)
        *fault = (struct fault){task, ftr_item_copy(event), .most_received = 0};
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call FTR_UNUSED)
{
    struct state *state = self;
    struct fault *fault = ftr_intmap_get(&state->faults, key_of(op->task, op->made_at, true));
    if (fault && op->kind == FTR_OP_RECEIVE && op->received > fault->most_received)
        fault->most_received = op->received;
}

/* The line under that key, if it is the user's own. */
static const char *line_at(struct ftr_finding *finding, const struct ftr_item *event,
                           const char *key)
{
    struct ftr_users_frame users =
        ftr_users_frame_of_backtrace(event->reader, ftr_value_get(event->body, key));
    if (users.owner != FTR_OWN_LINE)
        return NULL;
    struct ftr_text text = {0};
    ftr_source_frame_position(&text, users.frame);
    const char *line = ftr_finding_site_text(finding, ftr_text_string(&text));
    ftr_text_free(&text);
    return line;
}

static void explain(struct ftr_finding *finding, const struct fault *fault)
{
    const struct ftr_item *event = fault->event;
    const char *rank = ftr_phrase_task(fault->task), *line;
    const char *call = ftr_finding_call(finding, fault->task, ftr_key_word(event->body, "at"));
    const char *side = ftr_phrase_key(event, "buffer");
    if (is(event, "overrun")) {
        ftr_finding_line(finding,
                         "%s gave %s a %s buffer that runs %s past the end of its allocation", rank,
                         call, side, ftr_phrase_count(ftr_key_word(event->body, "beyond"), "byte"));
    } else if (is(event, "after-free")) {
        ftr_finding_line(finding, "%s gave %s a %s buffer that had been freed", rank, call, side);
        if ((line = line_at(finding, event, "freed_at")))
            ftr_finding_add(finding, " at %s", line);
    } else {
        ftr_finding_line(finding, "%s %s a %s buffer that was in use%s", rank,
                         is(event, "freed") ? "freed" : "reallocated", side,
                         ftr_finding_backtrace(finding, fault->task, event));
        ftr_finding_line(finding, "%s was still pending", call);
    }
    ftr_finding_line(finding, "the allocation has %s",
                     ftr_phrase_count(ftr_key_word(event->body, "allocation"), "byte"));
    if ((line = line_at(finding, event, "allocated_at")))
        ftr_finding_add(finding, ", and was made at %s", line);
    if (finding->severity == FTR_WARNING)
        ftr_finding_line(finding, "no message was seen to reach past it, but a longer one would");
    ftr_backtrace_tell(finding, event);
}

/* A receive only offers room, which a message need not fill. */
static bool has_done_no_harm(const struct state *state, const struct fault *fault)
{
    const struct ftr_item *event = fault->event;
    return is(event, "overrun") && ftr_value_is(ftr_value_get(event->body, "buffer"), "receive") &&
           ftr_has_word(ftr_call_of_event(fault->task, event).function->roles, "receive") &&
           fault->most_received <= ftr_key_int(event->body, "fitting", 0) &&
           !ftr_failed_by_itself(state->diagnosis, fault->task);
}

static void report(struct state *state, const struct fault *fault)
{
    struct ftr_call_info call = ftr_call_of_event(fault->task, fault->event);
    struct ftr_finding *finding = ftr_report_call(
        state->diagnosis, "buffer-bounds", has_done_no_harm(state, fault) ? FTR_WARNING : FTR_ERROR,
        FTR_CAUSE, fault->task, &call, is(fault->event, "overrun"));
    if (finding->count == 1)
        explain(finding, fault);
}

static int by_rank(const void *left, const void *right)
{
    const struct fault *one = *(struct fault *const *)left, *other = *(struct fault *const *)right;
    if (one->task != other->task)
        return one->task->index < other->task->index ? -1 : 1;
    return (one->event->t > other->event->t) - (one->event->t < other->event->t);
}

static void conclude(void *self)
{
    struct state *state = self;
    struct fault **faults = ftr_alloc(state->faults.count + 1, sizeof(struct fault *));
    size_t count = 0;
    for (uint32_t at = 0; (faults[count] = ftr_intmap_next(&state->faults, &at));)
        count++;
    qsort(faults, count, sizeof(struct fault *), by_rank);
    for (size_t i = 0; i < count; i++)
        report(state, faults[i]);
    free(faults);
}

static void free_fault(void *fault)
{
    free(((struct fault *)fault)->event);
    free(fault);
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->faults, free_fault);
}

const struct ftr_check ftr_check_heap_bounds = {
    .size = sizeof(struct state),
    .watch = {.event = see_event, .completed = see_completion},
    .conclude = conclude,
    .release = release,
};
