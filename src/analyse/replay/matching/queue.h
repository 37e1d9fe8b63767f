/* Sends or receives in the order of posting, to be found by their tag. A queue is a plain list
 * until a search goes far into it. It then has an index too, until it is short again. */
#pragma once

#include "analyse/replay/state/state.h"

enum {
    FTR_LONGEST_SCAN = 128,
};

void ftr_queue_index_add(struct op_queue *queue, struct op *op);
void ftr_queue_index_remove(struct op_queue *queue, struct op *op);

/* The operation's serial must be the greatest in the queue. */
FTR_INLINE void ftr_queue_append(struct op_queue *queue, struct op *op)
{
    TAILQ_INSERT_TAIL(&queue->list, op, link);
    op->queued = true;
    if (FTR_UNLIKELY(queue->index.root))
        ftr_queue_index_add(queue, op);
}

/* Puts it where its serial belongs. */
void ftr_queue_insert(struct op_queue *queue, struct op *op);

FTR_INLINE void ftr_queue_remove(struct op_queue *queue, struct op *op)
{
    TAILQ_REMOVE(&queue->list, op, link);
    op->queued = false;
    if (FTR_UNLIKELY(queue->index.root))
        ftr_queue_index_remove(queue, op);
}

/* These take a tag as it is, so FTR_ANY finds only receives with that wildcard. The last two look
 * for the tag of a queued operation. All give NULL if there is none. */
struct op *ftr_queue_first(struct op_queue *queue, int64_t match_tag);
struct op *ftr_queue_next(struct op_queue *queue, struct op *op);
struct op *ftr_queue_previous(struct op_queue *queue, struct op *op);

FTR_INLINE bool ftr_receive_accepts(const struct op *receive, int64_t match_tag)
{
    return receive->match_tag == match_tag ||
           (receive->match_tag == FTR_ANY && match_tag < FTR_PARTITIONED_TAGS);
}

struct op *ftr_queue_search_accepting(struct op_queue *receives, int64_t match_tag);

/* The first receive that would take a message with this tag, or NULL. */
FTR_INLINE struct op *ftr_queue_first_accepting(struct op_queue *receives, int64_t match_tag)
{
    struct op *first = TAILQ_FIRST(&receives->list);
    return !first || first->match_tag == match_tag
               ? first
               : ftr_queue_search_accepting(receives, match_tag);
}
