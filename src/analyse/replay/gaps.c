#include "analyse/replay/gaps.h"

#include "analyse/replay/matching/collectives.h"
#include "analyse/replay/matching/messages.h"
#include "analyse/replay/matching/progress.h"
#include "analyse/replay/matching/reconcile.h"
#include "analyse/replay/requests.h"
#include "analyse/replay/state/comms.h"
#include "analyse/replay/state/ops.h"
#include "analyse/replay/state/tasks.h"
#include "base/settings/options.h"
#include <limits.h>

/* The journal defines the sites of filtered calls too, so it shows what a filter really hid. */
void ftr_gap_find_filter(struct task *task)
{
    const uint64_t completing = FTR_ROLE(wait) | FTR_ROLE(test) | FTR_ROLE(cancel);
    const uint64_t posting =
        FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(matched) | FTR_ROLE(start);
    const uint64_t life = FTR_ROLE(init) | FTR_ROLE(finalize);
    struct ftr_reader *reader = task->public.reader;
    char *globs = ftr_value_text(ftr_value_get(ftr_reader_process(reader)->start, "calls_filter"));
    const struct ftr_function *function;
    for (uint64_t site = 1; globs && (function = ftr_reader_site_function(reader, site)); site++) {
        if (ftr_globs_match(globs, function->name))
            continue;
        const struct ftr_shape *shape = ftr_shape_of(&task->public, function);
        task->hides_completions |= (shape->roles & completing) || shape->frees_request;
        task->hides_messages |= task->hides_completions || (shape->roles & posting);
        task->public.filtered |=
            task->hides_messages || (shape->roles & (FTR_COMMUNICATION_ROLES | life));
    }
    free(globs);
}

void ftr_stop_waiting_for(struct task *task)
{
    while (!LIST_EMPTY(&task->waiters))
        ftr_task_wake(LIST_FIRST(&task->waiters));
    const struct ftr_comm_view *view;
    for (uint32_t at = 0; (view = ftr_intmap_next(&task->views, &at));)
        ftr_collectives_review(COMM(view->comm));
}

void ftr_gap_begin(struct task *task)
{
    task->public.has_gap = task->in_gap = true;
    task->gaps++;
    const struct ftr_comm_view *view;
    for (uint32_t at = 0; (view = ftr_intmap_next(&task->views, &at));)
        COMM(view->comm)->members[view->member].uncounted = true;
    ftr_intmap_clear(&task->requests, ftr_request_abandon);
    ftr_intmap_clear(&task->messages, ftr_request_abandon);
    ftr_stop_waiting_for(task);
}

static void restate_channel(struct channel *channel, struct tally *tally, const uint64_t *words)
{
    *tally = (struct tally){words[0], words[1]};
    channel->had_gap = true;
    ftr_channel_doubt_order(channel);
}

static void restate_traffic(struct task *task, struct ftr_value body)
{
    const struct ftr_comm_view *view = ftr_view_named(task, VIEW_COMM, ftr_key_word(body, "comm"));
    if (!view)
        return;
    struct comm *comm = COMM(view->comm);
    comm->members[view->member].uncounted = false;
    struct ftr_value peers = ftr_value_get(body, "peers");
    for (uint64_t words[FTR_MAX_WORDS] = {0}; ftr_value_next_words(&peers, words);) {
        if (words[0] >= (uint64_t)view->peer_count)
            continue;
        int peer = view->first_peer + (int)words[0];
        if (words[1]) {
            struct channel *out = ftr_channel(comm, view->member, peer);
            out->resumed_at = words[1];
            restate_channel(out, &out->sent, &words[1]);
            ftr_channel_advance(out);
        }
        struct channel *in = ftr_channel(comm, peer, view->member);
        for (struct op *receive = TAILQ_FIRST(&in->receives.list), *next; receive; receive = next) {
            next = TAILQ_NEXT(receive, link);
            if (receive->public.done) /* the checkpoint has counted it */
                ftr_message_lose(receive);
        }
        restate_channel(in, &in->received, &words[3]);
    }
    ftr_collectives_skip(view, (uint64_t)ftr_key_int(body, "sequence", 0));
}

/* Fills in one end of a message; false if it has no peer. */
static bool restate_message(struct task *task, struct ftr_value body, struct op *op,
                            const struct ftr_comm_view *view)
{
    static const char *const keys[2][6] = {
        {"dest", "send_tag", "send_buffer", "send_count", "send_type", "send_bytes"},
        {"source", "recv_tag", "recv_buffer", "recv_count", "recv_type", "recv_bytes"},
    };
    struct ftr_op *public = &op->public;
    const char *const *key = keys[public->kind == FTR_OP_RECEIVE];
    uint64_t peer = ftr_key_word(body, key[0]), tag = ftr_key_word(body, key[1]);
    bool any_source = ftr_value_is(ftr_value_get(body, key[0]), "MPI_ANY_SOURCE");
    if (peer >= (uint64_t)view->peer_count && !(any_source && public->kind == FTR_OP_RECEIVE))
        return false;
    ftr_op_set_envelope(op,
                        peer < (uint64_t)view->peer_count ? view->first_peer + (int)peer : FTR_ANY,
                        tag > INT_MAX ? FTR_ANY : (int)tag);
    public->data = (struct ftr_payload){
        .address = ftr_key_word(body, key[2]),
        .count = ftr_key_int(body, key[3], -1),
        .type = ftr_datatype_of(&task->public, ftr_key_word(body, key[4])),
        .bytes = ftr_key_int(body, key[5], -1),
    };
    return true;
}

static struct ftr_call_info start_in(struct ftr_reader *reader, struct ftr_value body)
{
    uint64_t site = ftr_key_word(body, "at"), since = ftr_key_word(body, "since");
    int64_t t = since == FTR_ABSENT ? 0 : ftr_reader_time(reader, since);
    return (struct ftr_call_info){
        .function = ftr_reader_site_function(reader, site),
        .id = (uint64_t)ftr_key_int(body, "posted_by", 0),
        .entry = t,
        .exit = t,
        .site = site <= UINT32_MAX ? (uint32_t)site : 0,
    };
}

/* `view` is NULL for an operation that is neither a message nor a collective. */
static void restate_op(struct task *task, struct ftr_value body, enum ftr_op_kind kind,
                       const struct ftr_comm_view *view, const struct ftr_function *maker)
{
    struct op *op = ftr_op_make(task, kind, view, maker, (uint32_t)ftr_key_word(body, "made_at"));
    op->sequence = (uint64_t)ftr_key_int(body, "sequence", 0);
    bool known = !view || (kind == FTR_OP_COLLECTIVE ? op->sequence != 0
                                                     : restate_message(task, body, op, view));
    uint64_t name = ftr_key_word(body, "name");
    if (known && (op->public.roles & FTR_ROLE(persistent))) {
        op->serial = ftr_key_int(body, "starts", 0);
        ftr_request_prepare(task, name, op);
        op = ftr_op_copy(op);
    }
    if (!known || !ftr_key_int(body, "active", 0)) {
        ftr_op_free(op);
        return;
    }
    op->spans_gap = true;
    op->public.start = start_in(task->public.reader, body);
    ftr_op_start(op, NULL);
    ftr_request_add(task, name, op);
}

/* Posts again what began between a gap and its checkpoint, and was given up as lost. */
static void recover(struct op *op)
{
    for (; op; op = op->sibling) {
        if (op->public.lost) {
            op->public.lost = false;
            op->spans_gap = true;
            ftr_message_post(op, false);
        }
    }
}

static void restate_request(struct task *task, struct ftr_value body)
{
    uint64_t made_at = ftr_key_word(body, "made_at");
    const struct ftr_function *maker = ftr_reader_site_function(task->public.reader, made_at);
    const struct ftr_comm_view *view = ftr_view_of_event(task, body);
    struct op *known = ftr_intmap_get(&task->requests, ftr_key_word(body, "name"));
    recover(known);
    if (!maker || known)
        return;
    uint64_t roles = ftr_shape_of(&task->public, maker)->roles;
    const uint64_t kind_roles[] = {FTR_ROLE(send), FTR_ROLE(receive), FTR_ROLE(collective)};
    if (!view || !(roles & (FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(collective))))
        restate_op(task, body, FTR_OP_OTHER, NULL, maker);
    for (enum ftr_op_kind kind = FTR_OP_SEND; view && kind <= FTR_OP_COLLECTIVE; kind++)
        if (roles & kind_roles[kind])
            restate_op(task, body, kind, view, maker);
}

void ftr_gap_see_event(struct task *task, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "dropped")) {
        ftr_gap_begin(task);
    } else if (ftr_item_is_event(event, "checkpoint")) {
        /* The checkpoints of several threads do not fall at one point of the merged calls. */
        task->restating = task->in_gap && !task->public.threaded;
        task->in_gap &= !task->restating;
    } else if (!task->restating) {
        return;
    } else if (ftr_item_is_event(event, "traffic")) {
        restate_traffic(task, event->body);
    } else if (ftr_item_is_event(event, "request")) {
        restate_request(task, event->body);
    } else if (ftr_item_is_event(event, "epoch")) {
        const struct ftr_comm_view *view = ftr_view_of_event(task, event->body);
        if (view)
            ftr_collectives_skip(view, (uint64_t)ftr_key_int(event->body, "sequence", 0));
    }
}
