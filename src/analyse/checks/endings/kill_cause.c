#include "analyse/checks/endings/kill_cause.h"

#include "analyse/findings/phrases.h"

const char *ftr_phrase_kill(const struct ftr_outcome *outcome)
{
    if (outcome->orphaned)
        return "ended by the loss of its launcher";
    if (outcome->ending == FTR_VANISHED)
        return outcome->damaged ? "ended in a way that a damaged journal does not show"
                                : "killed without warning";
    return ftr_phrase("ended by %s", ftr_phrase_key(outcome->signal, "signal"));
}

const char *ftr_kill_meaning(const struct ftr_outcome *outcome)
{
    if (outcome->ending != FTR_SIGNALLED)
        return NULL;
    struct ftr_value signal = ftr_value_get(outcome->signal->body, "signal");
    bool has_sender = ftr_key_word(outcome->signal->body, "sender") != FTR_ABSENT;
    if (ftr_value_is(signal, "SIGXCPU"))
        return "it reached its limit of CPU time";
    if (has_sender)
        return NULL;
    if (ftr_value_is(signal, "SIGPIPE"))
        return "it wrote to a pipe or socket that nobody reads";
    if (ftr_value_is(signal, "SIGXFSZ"))
        return "it reached its limit of file size";
    bool is_timer = ftr_value_is(signal, "SIGALRM") || ftr_value_is(signal, "SIGVTALRM") ||
                    ftr_value_is(signal, "SIGPROF");
    return is_timer ? "a timer of its own ran out" : NULL;
}

void ftr_kill_tell_cause(struct ftr_finding *finding, const struct ftr_outcome *outcome)
{
    if (outcome->orphaned) {
        ftr_finding_line(finding, "that means mpirun or its daemon was killed, or signalled twice");
    } else if (outcome->ending == FTR_VANISHED) {
        if (!outcome->damaged)
            ftr_finding_line(finding,
                             "that is most often SIGKILL, from the out-of-memory killer or a batch "
                             "system; %sa crash with its signal blocked looks the same",
                             outcome->proof == FTR_PROOF_HOST ? "" : "a lost host or ");
    } else if (ftr_kill_meaning(outcome)) {
        ftr_finding_line(finding, "that means %s", ftr_kill_meaning(outcome));
    } else if (ftr_key_word(outcome->signal->body, "sender") != FTR_ABSENT) {
        ftr_finding_line(finding, "the signal came from process %s",
                         ftr_phrase_key(outcome->signal, "sender"));
    }
}
