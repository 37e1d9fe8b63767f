#include "analyse/waits/deliveries.h"

#include "analyse/replay/past.h"
#include "analyse/replay/pending.h"
#include "base/hash.h"
#include <limits.h>
#include <stdlib.h>

enum {
    LEAST_LIMIT = 64,
    GREATEST_LIMIT = 4096,
    LIMIT_OF_ALL = 1 << 19,
};

void ftr_deliveries_init(struct ftr_deliveries *deliveries, size_t task_count)
{
    size_t share = LIMIT_OF_ALL / task_count;
    deliveries->limit = share < LEAST_LIMIT      ? LEAST_LIMIT
                        : share > GREATEST_LIMIT ? GREATEST_LIMIT
                                                 : share;
}

static uint64_t envelope_key(const struct ftr_comm *comm, int source, int tag)
{
    return ftr_mix(comm->number, (uint64_t)source << 32 | (uint32_t)tag);
}

const struct ftr_envelope *ftr_envelope_of(const struct ftr_deliveries *deliveries,
                                           const struct ftr_comm *comm, int source, int tag)
{
    return ftr_intmap_get(&deliveries->envelopes, envelope_key(comm, source, tag));
}

/* A full table starts afresh, since the latest messages say the most. */
static struct ftr_envelope *obtain_envelope(struct ftr_deliveries *deliveries,
                                            const struct ftr_comm *comm, int source, int tag)
{
    uint64_t key = envelope_key(comm, source, tag);
    struct ftr_envelope *envelope = ftr_intmap_get(&deliveries->envelopes, key);
    if (FTR_LIKELY(envelope))
        return envelope;
    if (deliveries->envelopes.count >= deliveries->limit) {
        ftr_intmap_clear(&deliveries->envelopes, free);
        deliveries->forgot = true;
    }
    envelope = ftr_intmap_obtain(&deliveries->envelopes, key, sizeof(*envelope));
    *envelope = (struct ftr_envelope){.comm = comm->number, .source = source, .tag = tag};
    return envelope;
}

static uint64_t lines_key(const struct ftr_op *send, const struct ftr_op *receive)
{
    return ftr_mix(send ? (uint64_t)send->task->index << 32 | send->made_at : UINT64_MAX,
                   receive ? receive->made_at : UINT64_MAX);
}

bool ftr_lines_have_matched(const struct ftr_deliveries *deliveries, const struct ftr_op *send,
                            const struct ftr_op *receive)
{
    bool matched = ftr_intmap_get(&deliveries->lines, lines_key(send, receive));
    const struct ftr_op *only = send && receive ? NULL : send ? send : receive;
    if (!matched && only && deliveries->lines.count < deliveries->limit && ftr_line_has_past(only))
        ftr_want_past_of_message(only);
    return matched;
}

static void see_lines(struct ftr_deliveries *deliveries, const struct ftr_op *send,
                      const struct ftr_op *receive)
{
    if (ftr_lines_have_matched(deliveries, send, receive) ||
        deliveries->lines.count >= deliveries->limit)
        return;
    ftr_intmap_put(&deliveries->lines, lines_key(NULL, receive), deliveries);
    if (!send->start.function)
        return;
    ftr_intmap_put(&deliveries->lines, lines_key(send, receive), deliveries);
    ftr_intmap_put(&deliveries->lines, lines_key(send, NULL), deliveries);
}

void ftr_deliveries_see_match(struct ftr_deliveries *deliveries, const struct ftr_op *send,
                              const struct ftr_op *receive)
{
    see_lines(deliveries, send, receive);
    struct ftr_envelope *envelope =
        obtain_envelope(deliveries, send->comm, send->member, send->tag);
    bool is_wildcard = receive->any_source || receive->any_tag;
    bool was_probed = envelope->probed && envelope->wildcard.id < receive->start.id;
    envelope->count++;
    envelope->taken_by_wildcard += is_wildcard || was_probed;
    /* Receives may complete in another order than they were posted and matched. */
    if (receive->start.id < envelope->last_receive || (envelope->probed && !was_probed))
        return;
    envelope->last_receive = receive->start.id;
    envelope->last_bytes = send->data.bytes;
    envelope->probed = false;
    if (is_wildcard || !was_probed) {
        envelope->wildcard = is_wildcard ? receive->start : (struct ftr_call_info){0};
        envelope->any_source = receive->any_source;
        envelope->any_tag = receive->any_tag;
    }
}

/* A probe chooses the message, though the receive after it names the source and the tag. */
void ftr_deliveries_see_call(struct ftr_deliveries *deliveries, struct ftr_task *task,
                             const struct ftr_item *call)
{
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if ((shape->roles & (FTR_ROLE(probe) | FTR_ROLE(matched))) != FTR_ROLE(probe) ||
        call->fruitless || call->unfinished)
        return;
    bool any_source = FTR_WORD(shape, call, source) == shape->any_source;
    bool any_tag = FTR_WORD(shape, call, recv_tag) == shape->any_tag;
    const struct ftr_comm_view *view = ftr_view_of(task, shape, call);
    struct ftr_value status = FTR_VALUE(shape, call, status);
    uint64_t found[FTR_MAX_WORDS] = {FTR_ABSENT, FTR_ABSENT}; /* the source and the tag */
    if (!(any_source || any_tag) || !view || !ftr_value_next_words(&status, found) ||
        found[0] >= (uint64_t)view->peer_count || found[1] > INT_MAX)
        return;
    struct ftr_envelope *envelope =
        obtain_envelope(deliveries, view->comm, view->first_peer + (int)found[0], (int)found[1]);
    envelope->wildcard = ftr_call_info_of(call);
    envelope->any_source = any_source;
    envelope->any_tag = any_tag;
    envelope->probed = true;
}

int ftr_possible_senders(const struct ftr_op *receive)
{
    return ftr_view_from(receive->comm, receive->member).peer_count - !receive->comm->is_inter;
}

static uint64_t count_from(const struct ftr_deliveries *deliveries, const struct ftr_op *receive,
                           int source)
{
    const struct ftr_envelope *envelope =
        ftr_envelope_of(deliveries, receive->comm, source, receive->tag);
    return envelope ? envelope->count : 0;
}

struct ftr_task *ftr_sender_behind(const struct ftr_deliveries *deliveries,
                                   const struct ftr_op *receive)
{
    struct ftr_comm_view view = ftr_view_from(receive->comm, receive->member);
    int senders = ftr_possible_senders(receive), behind = -1, level = 0;
    if (deliveries->forgot || receive->task->has_gap || receive->task->filtered ||
        senders > (int)deliveries->envelopes.count + 1)
        return NULL;
    uint64_t least = UINT64_MAX, most = 0;
    for (int member = view.first_peer; member < view.first_peer + view.peer_count; member++) {
        if (member == receive->member)
            continue;
        uint64_t count = count_from(deliveries, receive, member);
        level = count > most ? 1 : level + (count == most);
        most = count > most ? count : most;
        behind = count < least ? member : behind;
        least = count < least ? count : least;
    }
    /* One message from one rank does not show that each rank is meant to send. */
    bool is_pattern = least > 0 || level > 1;
    return is_pattern && least + 1 == most && level == senders - 1
               ? ftr_comm_task(receive->comm, behind)
               : NULL;
}

void ftr_deliveries_free(struct ftr_deliveries *deliveries)
{
    ftr_intmap_clear(&deliveries->envelopes, free);
    ftr_intmap_clear(&deliveries->lines, NULL);
}
