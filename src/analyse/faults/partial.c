/* setup: traces that lack calls, and what the other checks therefore cannot know. */
#include "analyse/faults/faults.h"

static const struct gap {
    const char *reason, *what, *unknown;
} gaps[] = {
    {"max-size", "calls were dropped to stay within FITRACE_MAX_SIZE",
     "faults among those calls cannot be known; a larger limit keeps them"},
    {"paused", "the program paused the log with MPI_Pcontrol",
     "messages and requests from the pause on may go unchecked"},
    {"damaged", "the journal is cut off or damaged",
     "what was sent, received or waited for from there on may be unknown"},
    {"no-room", "fitrace had no room to record calls",
     "faults among those calls, and perhaps how the process ended, cannot be known"},
    {"filter", "FITRACE_CALLS left out calls that communicate",
     "whether messages match, and who waits for whom, cannot be known from the rest"},
};

enum {
    FILTER = FTR_COUNT(gaps) - 1
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap reasons; /* by party: a flag for each gap */
};

static bool *reasons_of(struct state *state, const struct ftr_party *party)
{
    return ftr_intmap_obtain(&state->reasons, party->index, FTR_COUNT(gaps) * sizeof(bool));
}

static void see_event(void *self, struct ftr_party *party, const struct ftr_item *event)
{
    if (!ftr_item_is_event(event, "dropped"))
        return;
    for (size_t index = 0; index < FILTER; index++)
        reasons_of(self, party)[index] |=
            ftr_value_is(ftr_value_get(event->body, "reason"), gaps[index].reason);
}

static void conclude(void *self)
{
    struct state *state = self;
    for (size_t index = 0; index < FTR_COUNT(gaps); index++) {
        struct ftr_finding *finding = NULL;
        FTR_EACH_PARTY (party, state->diagnosis) {
            if (!(index == FILTER ? party->filtered : reasons_of(state, party)[index]))
                continue;
            if (!finding)
                finding = ftr_report(state->diagnosis, "setup", FTR_NOTE, FTR_FAILURE, 0);
            ftr_finding_blame(finding, party);
        }
        if (!finding)
            continue;
        ftr_finding_line(finding, "the trace of %s is partial: %s",
                         ftr_say_ranks(finding->ranks, finding->rank_count), gaps[index].what);
        ftr_finding_line(finding, "%s", gaps[index].unknown);
    }
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->reasons, free);
}

FTR_CHECK(partial) = {
    .size = sizeof(struct state),
    .watch = {.event = see_event},
    .conclude = conclude,
    .release = release,
};
