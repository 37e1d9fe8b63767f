#include "analyse/replay/matching/queue.h"

/* The index has each operation twice: in the group of its tag, and in this one. */
static const int64_t ALL_TAGS = INT64_MIN;

void ftr_queue_index_add(struct op_queue *queue, struct op *op)
{
    ftr_index_add(&queue->index, op->match_tag, op->serial, op);
    ftr_index_add(&queue->index, ALL_TAGS, op->serial, op);
}

void ftr_queue_index_remove(struct op_queue *queue, struct op *op)
{
    ftr_index_remove(&queue->index, op->match_tag, op->serial);
    ftr_index_remove(&queue->index, ALL_TAGS, op->serial);
    if (queue->index.count < FTR_LONGEST_SCAN / 2)
        ftr_index_clear(&queue->index);
}

static const struct op_index *index_of(struct op_queue *queue)
{
    struct op *op;
    if (!queue->index.root)
        TAILQ_FOREACH (op, &queue->list, link)
            ftr_queue_index_add(queue, op);
    return &queue->index;
}

/* How many operations a search may pass before it asks the index. */
static int scan_limit(const struct op_queue *queue)
{
    return queue->index.root ? 1 : FTR_LONGEST_SCAN;
}

void ftr_queue_insert(struct op_queue *queue, struct op *op)
{
    struct op *before = TAILQ_LAST(&queue->list, op_list);
    for (int left = scan_limit(queue); before && before->serial > op->serial;)
        before = left-- ? TAILQ_PREV(before, op_list, link)
                        : ftr_index_before(index_of(queue), ALL_TAGS, op->serial);
    if (before)
        TAILQ_INSERT_AFTER(&queue->list, before, op, link);
    else
        TAILQ_INSERT_HEAD(&queue->list, op, link);
    op->queued = true;
    if (queue->index.root)
        ftr_queue_index_add(queue, op);
}

static struct op *first_from(struct op_queue *queue, struct op *op, int64_t match_tag)
{
    for (int left = scan_limit(queue); op && op->match_tag != match_tag;)
        op =
            left-- ? TAILQ_NEXT(op, link) : ftr_index_after(index_of(queue), match_tag, op->serial);
    return op;
}

struct op *ftr_queue_first(struct op_queue *queue, int64_t match_tag)
{
    return first_from(queue, TAILQ_FIRST(&queue->list), match_tag);
}

struct op *ftr_queue_next(struct op_queue *queue, struct op *op)
{
    return first_from(queue, TAILQ_NEXT(op, link), op->match_tag);
}

struct op *ftr_queue_previous(struct op_queue *queue, struct op *op)
{
    struct op *other = TAILQ_PREV(op, op_list, link);
    for (int left = scan_limit(queue); other && other->match_tag != op->match_tag;)
        other = left-- ? TAILQ_PREV(other, op_list, link)
                       : ftr_index_before(index_of(queue), op->match_tag, op->serial);
    return other;
}

struct op *ftr_queue_search_accepting(struct op_queue *receives, int64_t match_tag)
{
    struct op *receive = TAILQ_FIRST(&receives->list);
    for (int left = scan_limit(receives); left--; receive = TAILQ_NEXT(receive, link))
        if (!receive || ftr_receive_accepts(receive, match_tag))
            return receive;
    const struct op_index *index = index_of(receives);
    struct op *named = ftr_index_after(index, match_tag, INT64_MIN);
    struct op *any = ftr_index_after(index, FTR_ANY, INT64_MIN);
    return any && ftr_receive_accepts(any, match_tag) && (!named || any->serial < named->serial)
               ? any
               : named;
}
