/* setup: traces that lack calls, and what the other checks therefore cannot know. */
#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "format/limit.h"
#include "read/journal/reader.h"

static const struct gap {
    const char *reason, *what, *unknown;
} gaps[] = {
    {"paused", "the program paused the log with MPI_Pcontrol",
     "messages and requests from the pause on may go unchecked"},
    {"damaged", "the journal is cut off or damaged",
     "what was sent, received or waited for from there on may be unknown"},
    {"no-room", "fitrace had no room to record calls, or had to stop",
     "faults among those calls, and perhaps how the process ended, cannot be known"},
    {"filter", "FITRACE_CALLS left out calls that communicate",
     "whether messages match, and who waits for whom, cannot be known from the rest"},
};

enum {
    FILTER = FTR_COUNT(gaps) - 1,
    FIRST_LIMIT, /* each limit of the journal is one more kind of gap */
    KINDS = FIRST_LIMIT + FTR_LIMIT_OTHER + 1,
};

struct state {
    struct ftr_diagnosis *diagnosis;
    bool (*gaps)[KINDS]; /* by task and kind */
};

static void begin(void *self)
{
    struct state *state = self;
    state->gaps = ftr_per_task(state->diagnosis, sizeof *state->gaps);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (!ftr_item_is_event(event, "dropped"))
        return;
    bool *has_gap = ((struct state *)self)->gaps[task->index];
    struct ftr_value reason = ftr_value_get(event->body, "reason");
    uint32_t limit = ftr_reader_header(task->reader)->wrapped;
    if (ftr_value_is(reason, "max-size") || ftr_value_is(reason, "budget") ||
        (limit && ftr_value_is(reason, ftr_limit_words(limit)->reason))) {
        has_gap[FIRST_LIMIT + (limit < FTR_LIMIT_OTHER ? limit : FTR_LIMIT_OTHER)] = true;
        return;
    }
    for (size_t index = 0; index < FILTER; index++)
        has_gap[index] |= ftr_value_is(reason, gaps[index].reason);
}

static void explain(struct ftr_finding *finding, size_t kind)
{
    ftr_finding_line(finding, "the trace of %s is partial: ",
                     ftr_phrase_ranks(finding->ranks, finding->rank_count));
    if (kind < FIRST_LIMIT) {
        ftr_finding_add(finding, "%s", gaps[kind].what);
        ftr_finding_line(finding, "%s", gaps[kind].unknown);
        return;
    }
    const struct ftr_limit_words *words = ftr_limit_words((uint32_t)(kind - FIRST_LIMIT));
    ftr_finding_add(finding, "calls were dropped because %s", words->cause);
    ftr_finding_line(finding, "faults among those calls cannot be known; %s", words->remedy);
}

static void conclude(void *self)
{
    struct state *state = self;
    for (size_t index = 0; index < KINDS; index++) {
        struct ftr_finding *finding = NULL;
        FTR_EACH_TASK (task, state->diagnosis) {
            if (!(index == FILTER ? task->filtered : state->gaps[task->index][index]))
                continue;
            if (!finding)
                finding = ftr_report(state->diagnosis, "setup", FTR_NOTE, FTR_FAILURE, 0);
            ftr_finding_blame(finding, task);
        }
        if (finding)
            explain(finding, index);
    }
}

const struct ftr_check ftr_check_partial_trace = {
    .size = sizeof(struct state),
    .watch = {.event = see_event},
    .begin = begin,
    .conclude = conclude,
};
