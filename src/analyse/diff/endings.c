#include "analyse/diff/endings.h"

#include "analyse/diagnose/errors.h"
#include "analyse/diagnose/fate.h"
#include "analyse/sources.h"
#include <stdlib.h>

static char *describe(const struct ftr_fate *fate)
{
    switch (fate->ending) {
    case FTR_RUNNING:
        return ftr_strdup("still running");
    case FTR_EXITED:
        return ftr_format("exit status %d", fate->exit_status);
    case FTR_CRASHED:
        return ftr_format("crash by %s", ftr_say_key(fate->failure, "signal"));
    case FTR_ABORTED:
        return ftr_format("%s with code %s", ftr_say_key(fate->failure, "function"),
                          ftr_say_key(fate->failure, "code"));
    case FTR_FAILED:
        return ftr_format("%s in %s", ftr_say_key(fate->failure, "class"),
                          ftr_say_key(fate->failure, "function"));
    case FTR_SIGNALLED:
        return ftr_format("ended by %s", ftr_say_key(fate->signal, "signal"));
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
    ftr_sources_open(&sources, run, FTR_READ_TAIL | FTR_READ_NO_FABRIC);
    struct ftr_replay *replay = ftr_replay_new(sources.readers, sources.count);
    struct ftr_fate *fates = ftr_alloc(sources.count, sizeof *fates);
    struct ftr_observer observer = ftr_fates_observer(fates);
    ftr_replay_observe(replay, &observer);
    ftr_replay_run(replay);
    ftr_fates_conclude(fates, replay);

    char **endings = ftr_alloc(run->process_count, sizeof *endings);
    for (size_t i = 0; i < sources.count; i++)
        endings[sources.processes[i]->index] = describe(&fates[i]);
    ftr_fates_free(fates, sources.count);
    ftr_replay_free(replay);
    ftr_sources_close(&sources);
    return endings;
}
