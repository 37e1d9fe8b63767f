/* What is wrong with the arguments of one MPI call, with their values and the valid ones. */
#pragma once

#include "analyse/checks/mpi/common/report.h"

enum ftr_violation {
    FTR_FORBIDDEN,  /* by the standard */
    FTR_UNPORTABLE, /* forbidden too, but most MPIs allow it */
    FTR_OVERFLOWED, /* allowed, but not what the program meant */
    FTR_SUSPECT,    /* allowed, and worth a word only if the call failed */
};

/* What the rules remember between calls. Zero it, and set the first two members. */
struct ftr_argument_rules {
    /* `words` follow "rank 0 called MPI_Send at a.c:3". `rule` is a key for the rule that is
     * broken. */
    void (*violate)(void *context, enum ftr_violation kind, uint64_t rule, const char *words);
    void *context;
    struct ftr_intmap fitting; /* pairs of a reduction and a type that are known to be allowed */
    /* Tasks that passed a request by value. Requests that are complete at once can share a
     * value, so the trace may then show the wrong one as still active. */
    struct ftr_intmap peeked;
};

/* Passes the words to `violate`. The format is the key of the rule. */
void ftr_violate(const struct ftr_argument_rules *rules, enum ftr_violation kind,
                 const char *format, ...) FTR_PRINTF(3, 4);

/* Calls `violate` for each rule that the call breaks. For the observer `entered`. */
void ftr_argument_rules_apply(struct ftr_argument_rules *rules, struct ftr_task *task,
                              const struct ftr_item *item);
void ftr_argument_rules_free(struct ftr_argument_rules *rules);
