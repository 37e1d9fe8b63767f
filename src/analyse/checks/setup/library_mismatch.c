/* setup: processes of one run that differ in a library's version, or in an FI_* setting. */
#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "analyse/findings/vote.h"
#include <stdlib.h>

enum {
    MAX_VARIABLES = 64
};

struct fact {
    const char *key;
    bool is_variable; /* of the environment; a process that lacks one differs from the others */
};

/* NULL if the process's trace does not have that fact. */
static const char *answer_of(const struct ftr_task *task, struct fact fact)
{
    struct ftr_value start = ftr_reader_process(task->reader)->start;
    struct ftr_value environment = ftr_value_get(start, "environment");
    struct ftr_value value = ftr_value_get(fact.is_variable ? environment : start, fact.key);
    if (value.tag != FTR_VALUE_NULL)
        return fact.is_variable ? ftr_phrase("\"%s\"", ftr_phrase_value(value))
                                : ftr_phrase_value(value);
    return fact.is_variable && environment.tag != FTR_VALUE_NULL ? "not set" : NULL;
}

static bool is_unanimous(const struct ftr_diagnosis *diagnosis, struct fact fact)
{
    uint64_t first = 0;
    FTR_EACH_TASK (task, diagnosis) {
        const char *answer = answer_of(task, fact);
        if (answer && first && ftr_text_key(answer) != first)
            return false;
        first = answer ? ftr_text_key(answer) : first;
    }
    return true;
}

static void compare(struct ftr_diagnosis *diagnosis, struct fact fact, const char *name)
{
    if (is_unanimous(diagnosis, fact))
        return;
    struct ftr_finding *finding = ftr_report(diagnosis, "setup", FTR_NOTE, FTR_CAUSE, 0);
    ftr_finding_line(finding, "the processes differ in %s", ftr_phrase_text(name));
    struct ftr_vote vote = {0};
    FTR_EACH_TASK (task, diagnosis) {
        const char *answer = answer_of(task, fact);
        if (answer)
            ftr_vote_add(&vote, task, ftr_text_key(answer), answer);
    }
    ftr_vote_close(&vote, finding);
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    compare(diagnosis, (struct fact){"mpi_library", false}, "their MPI library");
    compare(diagnosis, (struct fact){"libfabric", false}, "their version of libfabric");

    struct ftr_intmap seen = {0};
    FTR_EACH_TASK (task, diagnosis) {
        struct ftr_value rest = ftr_start_fact(task, "environment");
        for (struct ftr_value key, value;
             rest.tag == FTR_VALUE_MAP && ftr_value_next(&rest, &key, &value);) {
            char *name = ftr_copy(key.at, (size_t)(key.end - key.at));
            if (strncmp(name, "FI_", 3) == 0 && seen.count < MAX_VARIABLES &&
                !ftr_intmap_put(&seen, ftr_text_key(name), diagnosis))
                compare(diagnosis, (struct fact){name, true}, name);
            free(name);
        }
    }
    ftr_intmap_clear(&seen, NULL);
}

const struct ftr_check ftr_check_library_mismatch = {.conclude = conclude};
