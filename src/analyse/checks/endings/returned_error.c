/* Errors that MPI handed back to the program, and whether they explain how it ended. */
#include "analyse/checks/endings/mpi_error.h"
#include "analyse/findings/check.h"
#include "base/intmap.h"
#include <stdlib.h>

enum {
    RECENT_CALLS = 3, /* an error so close to a bad end is taken for its cause */
};

/* The errors that one line of one process was handed back. */
struct returned {
    struct ftr_task *task;
    struct ftr_item *event; /* the latest */
    uint64_t count, calls_before;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap returned;
    struct ftr_intmap takers; /* by line and class: how many processes were handed that error */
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

static int *takers_of(struct state *state, const struct returned *returned)
{
    return ftr_intmap_obtain(&state->takers, ftr_error_key(returned->task, returned->event),
                             sizeof(int));
}

static uint64_t roles_of_failed_call(const struct returned *returned)
{
    const struct ftr_function *function =
        ftr_reader_site_function(returned->task->reader, ftr_key_word(returned->event->body, "at"));
    return function ? ftr_shape_of(returned->task, function)->roles : 0;
}

/* A program that quits may first tell the others why, and a transfer that failed leaves its partner
 * waiting. Any other error, such as a restart file that is absent, was survived once the process
 * has communicated again. It leads to a deadlock only by sending some ranks down another path. */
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
    if (failed && ftr_since(outcome->t, returned->event->t) < FTR_RECENT_NS)
        return !survived || outcome->ending != FTR_CRASHED;
    if (survived || !ftr_reported(state->diagnosis, "deadlock", FTR_ERROR))
        return false;
    return roles & transfers || (outcome->hang && *takers_of(state, returned) <
                                                      ftr_reader_process(task->reader)->world_size);
}

/* An error that was handed to the program is its own business, unless things went wrong next. */
static void report_returned(struct state *state, const struct returned *returned)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    struct ftr_task *task = returned->task;
    const char *kind;
    if (ftr_better_account(diagnosis, task, returned->event, &kind))
        return;
    bool is_cause = explains_ending(state, returned);
    struct ftr_finding *finding = ftr_report(diagnosis, kind, is_cause ? FTR_ERROR : FTR_NOTE,
                                             FTR_CAUSE, ftr_error_key(task, returned->event) + 1);
    ftr_finding_blame(finding, task);
    ftr_finding_time(finding, task, returned->event->t);
    if (finding->count == 1) {
        ftr_tell_error(finding, task, returned->event);
        ftr_finding_line(finding, "the error was returned to the program%s",
                         is_cause ? ", which failed or hung soon after" : "");
    }
    finding->tell_count = true;
    finding->count += returned->count - 1;
}

static void conclude(void *self)
{
    struct state *state = self;
    const struct returned *returned;
    for (uint32_t at = 0; (returned = ftr_intmap_next(&state->returned, &at));)
        ++*takers_of(state, returned);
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
    ftr_intmap_clear(&((struct state *)self)->takers, free);
}

const struct ftr_check ftr_check_returned_error = {
    .size = sizeof(struct state),
    .watch = {.event = see_event},
    .conclude = conclude,
    .release = release,
};
