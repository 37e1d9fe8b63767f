#include "analyse/findings/vote.h"

#include "analyse/findings/phrases.h"
#include <stdlib.h>

enum {
    MAX_VOTE_LINES = 6
};

void ftr_vote_add(struct ftr_vote *vote, const struct ftr_task *task, uint64_t answer,
                  const char *words)
{
    FTR_RESERVE(vote->ballots, vote->capacity, vote->count + 1);
    vote->ballots[vote->count++] =
        (struct ftr_ballot){task, answer, words ? ftr_strdup(words) : NULL};
}

/* Boyer and Moore's majority vote. */
static bool find_majority(const struct ftr_vote *vote, uint64_t *answer)
{
    size_t lead = 0, votes = 0;
    for (size_t index = 0; index < vote->count; index++) {
        if (!lead)
            *answer = vote->ballots[index].answer;
        lead = vote->ballots[index].answer == *answer ? lead + 1 : lead - 1;
    }
    for (size_t index = 0; index < vote->count; index++)
        votes += vote->ballots[index].answer == *answer;
    return 2 * votes > vote->count;
}

/* Adds one line for this ballot and the later ones with the same words, or with `rest` for all
 * later ones. Their words are freed, so that they get no other line. */
static void tell_alike(struct ftr_vote *vote, size_t first, struct ftr_finding *finding, bool rest)
{
    char *words = ftr_strdup(rest ? "differ in other ways" : vote->ballots[first].words);
    struct ftr_rank_list list = {0};
    int world = vote->ballots[first].task->world;
    for (struct ftr_ballot *each = &vote->ballots[first]; each < vote->ballots + vote->count;
         each++) {
        if (!each->words ||
            (!rest && (strcmp(each->words, words) != 0 || each->task->world != world)))
            continue;
        ftr_rank_list_add(&list, each->task->rank);
        free(each->words);
        each->words = NULL;
    }
    const char *ranks = FTR_PHRASE_LIST(list);
    ftr_finding_line(finding, "%s: %s",
                     list.count == 1 ? ftr_phrase_task(vote->ballots[first].task)
                     : world         ? ftr_phrase("%s of world %d", ranks, world)
                                     : ranks,
                     words);
    free(list.ranks);
    free(words);
}

void ftr_vote_close(struct ftr_vote *vote, struct ftr_finding *finding)
{
    uint64_t usual = 0;
    bool has_majority = find_majority(vote, &usual);
    for (size_t index = 0, lines = 0; index < vote->count; index++) {
        const struct ftr_ballot *ballot = &vote->ballots[index];
        if (!has_majority || ballot->answer != usual)
            ftr_finding_blame(finding, ballot->task);
        if (ballot->words)
            tell_alike(vote, index, finding, ++lines > MAX_VOTE_LINES);
    }
    free(vote->ballots);
    *vote = (struct ftr_vote){0};
}
