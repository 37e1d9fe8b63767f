/* Finds the tasks that differ from the majority. */
#pragma once

#include "analyse/findings/finding.h"

/* Tasks that should all have given the same answer. A zeroed struct is an empty one. */
struct ftr_vote {
    struct ftr_ballot {
        const struct ftr_task *task;
        uint64_t answer;
        char *words;
    } * ballots;
    size_t count, capacity;
};

/* `words` follow the ranks in a line, as in "ranks 1-3: MPI_Bcast at a.c:3"; NULL for no line. */
void ftr_vote_add(struct ftr_vote *vote, const struct ftr_task *task, uint64_t answer,
                  const char *words);

/* Blames those outside the majority, or all if there is none. Adds the lines, and frees the vote.
 */
void ftr_vote_close(struct ftr_vote *vote, struct ftr_finding *finding);
