#include "analyse/diff/endings.h"

#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "analyse/replay/sources.h"
#include <stdlib.h>

static char *describe(const struct ftr_outcome *outcome)
{
    switch (outcome->ending) {
    case FTR_RUNNING:
        return ftr_strdup("still running");
    case FTR_EXITED:
        return ftr_format("exit status %d", outcome->exit_status);
    case FTR_CRASHED:
        return ftr_format("crash by %s", ftr_phrase_key(outcome->failure, "signal"));
    case FTR_ABORTED:
        return ftr_format("%s with code %s", ftr_phrase_key(outcome->failure, "function"),
                          ftr_phrase_key(outcome->failure, "code"));
    case FTR_FAILED:
        return ftr_format("%s in %s", ftr_phrase_key(outcome->failure, "class"),
                          ftr_phrase_key(outcome->failure, "function"));
    case FTR_SIGNALLED:
        return ftr_format("ended by %s", ftr_phrase_key(outcome->signal, "signal"));
    case FTR_VANISHED:
        return ftr_strdup("killed");
    case FTR_UNTRACED:
        break;
    }
    return ftr_strdup("no longer traced");
}

char **ftr_describe_endings(const struct ftr_run *run)
{
    struct ftr_sources sources;
    ftr_sources_open(&sources, run, FTR_READ_TAIL | FTR_READ_MPI_ONLY);
    struct ftr_replay *replay = ftr_replay_new(sources.readers, sources.count);
    struct ftr_outcome *outcomes = ftr_alloc(sources.count, sizeof *outcomes);
    struct ftr_observer observer = ftr_outcomes_observer(outcomes);
    ftr_replay_observe(replay, &observer);
    ftr_replay_run(replay);
    ftr_outcomes_conclude(outcomes, replay);

    char **endings = ftr_alloc(run->process_count, sizeof *endings);
    for (size_t i = 0; i < sources.count; i++)
        endings[sources.processes[i]->index] = describe(&outcomes[i]);
    ftr_outcomes_free(outcomes, sources.count);
    ftr_replay_free(replay);
    ftr_sources_close(&sources);
    return endings;
}
