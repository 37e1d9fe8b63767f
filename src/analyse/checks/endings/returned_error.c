/* mpi-error: errors that MPI returned to the program, and whether they explain how it ended. */
#include "analyse/checks/endings/mpi_error.h"
#include "analyse/findings/check.h"
#include "analyse/findings/exception.h"
#include "base/intmap.h"
#include <stdlib.h>

enum {
    RECENT_CALLS = 3, /* an error so close to a bad end is taken for its cause */
};

/* The errors that were returned to one line of one process. */
struct returned {
    struct ftr_task *task;
    struct ftr_item *event; /* the latest */
    uint64_t count, calls_before;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap returned;
    struct ftr_intmap process_counts; /* by line and class: how many processes got that error */
};

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct state *state = self;
    if (!ftr_item_is_event(event, "error") || ftr_key_int(event->body, "fatal", 0) ||
        !ftr_has_key(event, "class"))
        return;
    uint64_t key = (uint64_t)task->index << 32 | (uint32_t)ftr_key_word(event->body, "at");
    struct returned *returned = ftr_intmap_obtain(&state->returned, key, sizeof(*returned));
    free(returned->event);
    *returned = (struct returned){task, ftr_item_copy(event), returned->count + 1,
                                  ftr_outcome_of(state->diagnosis, task)->calls};
}

/* Ranks may come to one call by different paths, and still all get its error. */
static uint64_t line_and_class(const struct returned *returned)
{
    return ftr_mix(ftr_line_key(returned->task, ftr_key_word(returned->event->body, "at")),
                   ftr_text_key(ftr_phrase_key(returned->event, "class")));
}

static int *process_count_of(struct state *state, const struct returned *returned)
{
    return ftr_intmap_obtain(&state->process_counts, line_and_class(returned), sizeof(int));
}

static uint64_t roles_of_failed_call(const struct returned *returned)
{
    const struct ftr_function *function =
        ftr_reader_site_function(returned->task->reader, ftr_key_word(returned->event->body, "at"));
    return function ? ftr_shape_of(returned->task, function)->roles : 0;
}

/* An error explains a failure that follows within a few calls, since a program that quits may first
 * tell the other ranks why. A failed transfer also explains a deadlock: its partner is left
 * waiting. Any other error, such as a missing restart file, was survived once the process has
 * communicated again, and explains a deadlock only if some ranks got it and others did not. */
static bool explains_ending(struct state *state, const struct returned *returned)
{
    const uint64_t transfers = FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(start) |
                               FTR_ROLE(wait) | FTR_ROLE(test) | FTR_PATTERN_ROLES |
                               FTR_ROLE(rma_sync);
    struct ftr_task *task = returned->task;
    const struct ftr_outcome *outcome = ftr_outcome_of(state->diagnosis, task);
    uint64_t roles = roles_of_failed_call(returned),
             calls = outcome->calls - returned->calls_before;
    bool survived = !(roles & transfers) && calls > ((roles & FTR_COMMUNICATION_ROLES) != 0);
    bool failed = ftr_failed_by_itself(state->diagnosis, task) ||
                  (outcome->ending == FTR_EXITED && outcome->exit_status);
    if (calls > RECENT_CALLS)
        return false;
    if (ftr_ended_by_exception(outcome))
        return !survived && ftr_since(outcome->exception->t, returned->event->t) < FTR_RECENT_NS;
    if (failed && ftr_since(outcome->t, returned->event->t) < FTR_RECENT_NS)
        return !survived || outcome->ending != FTR_CRASHED;
    if (survived || !ftr_reported(state->diagnosis, "deadlock", FTR_ERROR))
        return false;
    return roles & transfers || (outcome->hang && *process_count_of(state, returned) <
                                                      ftr_reader_process(task->reader)->world_size);
}

/* Programs may handle errors, so one is only a note unless it explains the ending. */
static void report_returned(struct state *state, const struct returned *returned)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    struct ftr_task *task = returned->task;
    bool is_cause = explains_ending(state, returned);
    struct ftr_finding *explanation = ftr_error_explanation(diagnosis, task, returned->event);
    /* A binding turns the error into an exception, which only follows from it. */
    if (explanation && is_cause && ftr_ended_by_exception(ftr_outcome_of(diagnosis, task)))
        explanation->precedence = FTR_CAUSE;
    if (explanation)
        return;
    struct ftr_finding *finding =
        ftr_report_task(diagnosis, ftr_error_kind(returned->event), is_cause ? FTR_ERROR : FTR_NOTE,
                        FTR_CAUSE, ftr_error_key(task, returned->event) + 1, task);
    ftr_finding_time(finding, task, returned->event->t);
    if (finding->count == 1) {
        ftr_tell_error(finding, task, returned->event);
        ftr_finding_line(finding, "the error was returned to the program%s",
                         is_cause ? ", which failed or hung soon after" : "");
    } else {
        ftr_finding_site(finding, task, ftr_key_word(returned->event->body, "at"));
    }
    finding->count += returned->count - 1;
}

static void conclude(void *self)
{
    struct state *state = self;
    const struct returned *returned;
    struct ftr_intmap counted = {0};
    for (uint32_t at = 0; (returned = ftr_intmap_next(&state->returned, &at));)
        if (!ftr_intmap_put(&counted, ftr_mix(line_and_class(returned), returned->task->index),
                            state))
            ++*process_count_of(state, returned);
    ftr_intmap_clear(&counted, NULL);
    for (uint32_t at = 0; (returned = ftr_intmap_next(&state->returned, &at));)
        report_returned(state, returned);
}

static void free_returned(void *returned)
{
    free(((struct returned *)returned)->event);
    free(returned);
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->returned, free_returned);
    ftr_intmap_clear(&((struct state *)self)->process_counts, free);
}

const struct ftr_check ftr_check_returned_error = {
    .size = sizeof(struct state),
    .watch = {.event = see_event},
    .conclude = conclude,
    .release = release,
};
