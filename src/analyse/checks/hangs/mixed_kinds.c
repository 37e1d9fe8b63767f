#include "analyse/checks/hangs/mixed_kinds.h"

#include "analyse/findings/phrases.h"
#include "analyse/replay/pending.h"
#include <stdlib.h>

enum {
    MESSAGES_TRIED = 16 /* of each rank, in each direction */
};

/* A copy of a collective, since the replay frees one that its root has left. */
struct unjoined {
    uint64_t number;
    int speaker; /* the root if it has joined, and else any member that has */
    struct {
        struct ftr_op part; /* with no `task` if the member has not joined */
        bool lacks;
    } members[];
};

void ftr_mixed_kinds_see_collective(void *self, struct ftr_collective *collective)
{
    struct ftr_waits *waits = self;
    const struct ftr_comm *comm = collective->comm;
    if (FTR_LIKELY(collective->joined == comm->size))
        return;
    struct unjoined *copy = ftr_intmap_get(&waits->unjoined, comm->number);
    bool lacked = false;
    for (int member = 0; member < comm->size && !lacked; member++)
        lacked = ftr_collective_lacks(collective, member);
    if (!lacked || (copy && copy->number <= collective->number))
        return;
    copy = ftr_alloc(1, sizeof(*copy) + (size_t)comm->size * sizeof(*copy->members));
    copy->number = collective->number;
    for (int member = 0; member < comm->size; member++) {
        const struct ftr_op *part = collective->ops[member];
        copy->members[member].lacks = ftr_collective_lacks(collective, member);
        if (!part)
            continue;
        if (!copy->members[copy->speaker].part.task || part->peer_member == member)
            copy->speaker = member;
        copy->members[member].part = *part;
        copy->members[member].part.collective = NULL;
    }
    free(ftr_intmap_put(&waits->unjoined, comm->number, copy));
}

/* The peer's part in a collective that the message's own rank has left out; or NULL. */
static const struct ftr_op *part_of_peer(const struct ftr_waits *waits,
                                         const struct ftr_op *message)
{
    const struct unjoined *copy = ftr_intmap_get(&waits->unjoined, message->comm->number);
    if (!copy || !copy->members[message->member].lacks)
        return NULL;
    int peer = message->peer_member < 0 ? copy->speaker : message->peer_member;
    return copy->members[peer].part.task ? &copy->members[peer].part : NULL;
}

/* True if the collective would move data the way that the message goes. */
static bool goes_same_way(const struct ftr_op *part, const struct ftr_op *message)
{
    bool sends = message->kind == FTR_OP_SEND;
    if (part->roles & (FTR_ROLE(broadcast) | FTR_ROLE(scatter)))
        return part->peer_member == (sends ? message->member : part->member);
    if (part->roles & (FTR_ROLE(gather) | FTR_ROLE(reduce)))
        return part->peer_member == (sends ? part->member : message->member);
    return part->roles & FTR_PATTERN_ROLES;
}

/* True if the message is the block that the collective has for one rank. */
static bool has_same_data(const struct ftr_op *part, const struct ftr_op *message)
{
    const struct ftr_payload *block = message->kind == FTR_OP_SEND ? &part->room : &part->data;
    if (part->roles & FTR_ROLE(barrier))
        return message->data.bytes == 0;
    return block->type && block->type == message->data.type &&
           (block->count == message->data.count || block->count < 0);
}

static void look_among(struct ftr_mixed_kinds *best, const struct ftr_waits *waits,
                       const struct ftr_op_list *messages)
{
    for (size_t index = 0; index < messages->count && index < MESSAGES_TRIED && !best->likely;
         index++) {
        const struct ftr_op *message = messages->ops[index], *part = part_of_peer(waits, message);
        if (!part || message->cancelling || !goes_same_way(part, message))
            continue;
        /* A line that has had messages before is part of the usual traffic. */
        bool sends = message->kind == FTR_OP_SEND;
        const struct ftr_waiter *receiver = ftr_waiter_of(waits, (sends ? part : message)->task);
        if (ftr_lines_have_matched(&receiver->deliveries, sends ? message : NULL,
                                   sends ? NULL : message))
            continue;
        bool has_root = part->peer_member >= 0;
        bool same_data = has_same_data(part, message);
        if ((has_root && same_data) || (!best->message && (has_root || same_data)))
            *best = (struct ftr_mixed_kinds){part, message, has_root && same_data};
    }
}

struct ftr_mixed_kinds ftr_mixed_kinds_among(const struct ftr_waits *waits,
                                             const struct ftr_tasks *members)
{
    struct ftr_mixed_kinds best = {0};
    for (size_t index = 0; index < members->count; index++) {
        const struct ftr_waiter *waiter = ftr_waiter_of(waits, members->list[index]);
        look_among(&best, waits, &waiter->posted);
        look_among(&best, waits, &waiter->outgoing);
    }
    return best;
}

void ftr_mixed_kinds_tell(struct ftr_finding *finding, struct ftr_mixed_kinds mixed)
{
    ftr_finding_op_sites(finding, mixed.message);
    ftr_finding_op_sites(finding, mixed.collective);
    ftr_finding_line(finding, "%s: %s meets %s's %s with %s",
                     mixed.likely ? "likely cause" : "perhaps by mistake",
                     ftr_phrase_task(mixed.message->task), ftr_phrase_task(mixed.collective->task),
                     ftr_phrase_op(mixed.collective), ftr_phrase_op(mixed.message));
    ftr_finding_line(finding, "a %s never matches a collective: every member of %s must call %s",
                     mixed.message->kind == FTR_OP_SEND ? "send" : "receive",
                     ftr_phrase_comm(mixed.message->comm),
                     ftr_phrase_text(mixed.collective->maker->name));
}
