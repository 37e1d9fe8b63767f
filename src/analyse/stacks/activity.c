#include "analyse/stacks/activity.h"

#include "analyse/stacks/samples.h"

enum {
    CALLERS = 1
};

const char *ftr_finding_activity(struct ftr_finding *finding, const struct ftr_task *task,
                                 const struct ftr_item *sample)
{
    bool computes = ftr_sample_has_state(sample, "computing");
    const char *state = computes ? "computing"
                        : ftr_sample_has_state(sample, "sleeping")
                            ? "sleeping"
                            : "waiting for a lock or a thread";
    struct ftr_place place =
        ftr_place_of_backtrace(task->reader, ftr_value_get(sample->body, "backtrace"));
    ftr_finding_place(finding, task, &place, CALLERS);
    const char *call = computes ? NULL : ftr_runtime_call(&place.frames);
    const char *words =
        ftr_phrase("%s%s%s%s", state, call ? " in " : "", call ? ftr_phrase_text(call) : "",
                   place.own.count ? ftr_phrase_frames(&place.frames, CALLERS) : "");
    ftr_place_clear(&place);
    return words;
}
