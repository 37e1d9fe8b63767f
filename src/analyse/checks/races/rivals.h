/* What would have happened if a receive from any source had taken another message: its rival. */
#pragma once

#include "analyse/checks/races/suspects.h"

/* A message, as remembered after its operations are gone. The copies have no `comm`. */
struct ftr_delivery {
    struct ftr_op send, receive;
    uint64_t comm;          /* its number */
    bool probed;            /* a probe came before the receive, which may be made to measure */
    struct ftr_moment sent; /* has no `task` until it is needed */
};

enum ftr_harm {
    FTR_HARMLESS,
    FTR_TRUNCATES,
    FTR_MISMATCHES,
    FTR_STARVES, /* the rival's own receive would get nothing */
    FTR_SWAPPED, /* the harm was done in this run, and the other match would have done none */
};

struct ftr_wildcard_race {
    struct ftr_suspect suspect;
    enum ftr_harm harm;
    struct ftr_delivery taken, rival; /* their clocks are gone */
};

/* True if the receive was posted for such a message, on the same communicator. */
bool ftr_would_accept(const struct ftr_op *receive, const struct ftr_op *send);

/* The harm if the receive of `taken` had got the message of `rival`, which it would accept. */
enum ftr_harm ftr_harm_of(const struct ftr_delivery *taken, const struct ftr_delivery *rival);

void ftr_wildcard_race_report(struct ftr_diagnosis *diagnosis,
                              const struct ftr_wildcard_race *race);

/* For `conclude`: where a wildcard's truncation ended the job, adds a message that it could have
 * taken instead. That does not prove which of the two the program meant. */
void ftr_rivals_tell_of_truncation(struct ftr_diagnosis *diagnosis);
