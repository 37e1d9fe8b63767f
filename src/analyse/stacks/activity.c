#include "analyse/stacks/activity.h"

#include "analyse/findings/backtrace.h"
#include "analyse/stacks/samples.h"

const char *ftr_finding_activity(struct ftr_finding *finding, const struct ftr_task *task,
                                 const struct ftr_item *sample)
{
    bool computes = ftr_sample_has_state(sample, "computing");
    const char *state = computes ? "computing"
                        : ftr_sample_has_state(sample, "sleeping")
                            ? "sleeping"
                            : "waiting for a lock or a thread";
    struct ftr_frames frames =
        ftr_frames_of_backtrace(task->reader, ftr_value_get(sample->body, "backtrace"));
    const char *call = computes ? NULL : ftr_runtime_call(&frames);
    bool has_place = *ftr_finding_backtrace(finding, task, sample);
    const char *words =
        ftr_phrase("%s%s%s%s", state, call ? " in " : "", call ? ftr_phrase_text(call) : "",
                   has_place ? ftr_phrase_frames(&frames, 1) : "");
    ftr_frames_free(&frames);
    return words;
}
