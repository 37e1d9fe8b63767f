/* What a rank has received so far. It tells a message that is out of place from one that is part of
 * the program's usual traffic. Its size is bounded. */
#pragma once

#include "analyse/replay/replay.h"
#include "base/intmap.h"

/* The messages with one communicator, source and tag. */
struct ftr_envelope {
    uint64_t comm; /* its number */
    int source;    /* a member */
    int tag;
    uint64_t count, taken_by_wildcard;
    uint64_t last_receive; /* its `id` */
    int64_t last_bytes;

    /* The receive or probe with a wildcard that chose the last one. No function if none did. */
    struct ftr_call_info wildcard;
    bool any_source, any_tag;
    bool probed; /* that was a probe, and its receive is still to come */
};

struct ftr_deliveries {
    size_t limit; /* of each table */
    struct ftr_intmap envelopes, lines;
    bool forgot; /* the table of envelopes was full and was emptied, so counts are too low */
};

void ftr_deliveries_init(struct ftr_deliveries *deliveries, size_t task_count);
void ftr_deliveries_see_match(struct ftr_deliveries *deliveries, const struct ftr_op *send,
                              const struct ftr_op *receive);
void ftr_deliveries_see_call(struct ftr_deliveries *deliveries, struct ftr_task *task,
                             const struct ftr_item *call);
void ftr_deliveries_free(struct ftr_deliveries *deliveries);

/* NULL if no such message was received, or it is forgotten. */
const struct ftr_envelope *ftr_envelope_of(const struct ftr_deliveries *deliveries,
                                           const struct ftr_comm *comm, int source, int tag);

/* True if a message has gone from the line of `send` to the line of `receive`. NULL is any line. */
bool ftr_lines_have_matched(const struct ftr_deliveries *deliveries, const struct ftr_op *send,
                            const struct ftr_op *receive);

/* For a receive from any source: the one sender that is a message behind, where all the others
 * have sent equally many. NULL if there is none. */
struct ftr_task *ftr_sender_behind(const struct ftr_deliveries *deliveries,
                                   const struct ftr_op *receive);

/* How many other processes could send to a receive from any source. */
int ftr_possible_senders(const struct ftr_op *receive);
