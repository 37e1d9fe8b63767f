/* Traces that lack calls: filters, dropped parts, and the checkpoints after them. */
#include "analyse/replay/engine.h"

#include "base/settings/options.h"
#include <limits.h>

/* The journal defines the sites of filtered calls too, so it shows what a filter really hid. */
void ftr_gap_find_filter(struct player *player)
{
    const uint64_t completing = FTR_ROLE(wait) | FTR_ROLE(test) | FTR_ROLE(cancel);
    const uint64_t posting =
        FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(matched) | FTR_ROLE(start);
    const uint64_t life = FTR_ROLE(init) | FTR_ROLE(finalize);
    struct ftr_reader *reader = player->public.reader;
    char *globs = ftr_value_text(ftr_value_get(ftr_reader_process(reader)->start, "calls_filter"));
    const struct ftr_function *function;
    for (uint64_t site = 1; globs && (function = ftr_reader_site_function(reader, site)); site++) {
        if (ftr_globs_match(globs, function->name))
            continue;
        const struct ftr_shape *shape = ftr_shape_of(&player->public, function);
        player->hides_completions |= (shape->roles & completing) || shape->frees_request;
        player->hides_messages |= player->hides_completions || (shape->roles & posting);
        player->public.filtered |=
            player->hides_messages || (shape->roles & (FTR_COMMUNICATION_ROLES | life));
    }
    free(globs);
}

bool ftr_task_is_partial(const struct ftr_task *task)
{
    return task->filtered || PLAYER(task)->in_gap;
}

static void abandon(void *pointer)
{
    for (struct op *op = pointer, *next; op; op = next) {
        next = op->sibling;
        ftr_op_complete(op, NULL);
    }
}

void ftr_gap_begin(struct player *player)
{
    player->public.has_gap = player->in_gap = true;
    player->gaps++;
    const struct ftr_view *view;
    for (uint32_t at = 0; (view = ftr_intmap_next(&player->views, &at));)
        COMM(view->comm)->seats[view->member].uncounted = true;
    ftr_intmap_clear(&player->requests, abandon);
    ftr_intmap_clear(&player->messages, abandon);
    ftr_wake_waiters(player);
}

static void restate_channel(struct channel *channel, struct tally *tally, const uint64_t *words)
{
    *tally = (struct tally){words[0], words[1]};
    channel->had_gap = true;
    ftr_channel_doubt_order(channel);
}

static void restate_traffic(struct player *player, struct ftr_value body)
{
    const struct ftr_view *view = ftr_view_named(player, VIEW_COMM, ftr_key_word(body, "comm"));
    if (!view)
        return;
    struct comm *comm = COMM(view->comm);
    comm->seats[view->member].uncounted = false;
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
        for (struct op *receive = TAILQ_FIRST(&in->receives), *next; receive; receive = next) {
            next = TAILQ_NEXT(receive, link);
            if (receive->public.done) /* the checkpoint has counted it */
                ftr_message_lose(receive);
        }
        restate_channel(in, &in->received, &words[3]);
    }
    ftr_collectives_skip(view, (uint64_t)ftr_key_int(body, "sequence", 0));
}

static const struct ftr_view *view_in(struct player *player, struct ftr_value body)
{
    const char *const keys[] = {"comm", "win", "file"};
    const struct ftr_view *view = NULL;
    for (enum view_kind kind = VIEW_COMM; kind <= VIEW_FILE && !view; kind++)
        view = ftr_view_named(player, kind, ftr_key_word(body, keys[kind]));
    return view;
}

/* Fills in one end of a message; false if it has no peer. */
static bool restate_message(struct player *player, struct ftr_value body, struct op *model,
                            const struct ftr_view *view)
{
    static const char *const keys[2][6] = {
        {"dest", "send_tag", "send_buffer", "send_count", "send_type", "send_bytes"},
        {"source", "recv_tag", "recv_buffer", "recv_count", "recv_type", "recv_bytes"},
    };
    struct ftr_op *public = &model->public;
    const char *const *key = keys[public->kind == FTR_OP_RECEIVE];
    uint64_t peer = ftr_key_word(body, key[0]), tag = ftr_key_word(body, key[1]);
    bool any_source = ftr_value_is(ftr_value_get(body, key[0]), "MPI_ANY_SOURCE");
    if (peer >= (uint64_t)view->peer_count && !(any_source && public->kind == FTR_OP_RECEIVE))
        return false;
    ftr_op_aim(public, peer < (uint64_t)view->peer_count ? view->first_peer + (int)peer : FTR_ANY);
    ftr_op_set_tag(model, tag > INT_MAX ? FTR_ANY : (int)tag);
    model->wildcard = any_source || tag > INT_MAX;
    public->data = (struct ftr_payload){
        .address = ftr_key_word(body, key[2]),
        .count = ftr_key_int(body, key[3], -1),
        .type = ftr_datatype_of(&player->public, ftr_key_word(body, key[4])),
        .bytes = ftr_key_int(body, key[5], -1),
    };
    return true;
}

static struct ftr_call_info moment_in(struct ftr_reader *reader, struct ftr_value body)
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

static void restate_op(struct player *player, struct ftr_value body, struct op *model)
{
    uint64_t name = ftr_key_word(body, "name");
    if (model->public.roles & FTR_ROLE(persistent)) {
        model->serial = (uint64_t)ftr_key_int(body, "starts", 0);
        struct op *old = ftr_intmap_put(&player->prepared, name, ftr_op_new(player, model));
        if (old)
            ftr_op_free(old);
    }
    if (!ftr_key_int(body, "active", 0))
        return;
    struct op *op = ftr_op_new(player, model);
    op->straddles = true;
    op->public.start = moment_in(player->public.reader, body);
    ftr_op_start(op, NULL);
    ftr_request_add(player, name, op);
}

/* Operations that began between a gap and its checkpoint were given up as lost. */
static void recover(struct op *op)
{
    for (; op; op = op->sibling) {
        if (op->public.lost) {
            op->public.lost = false;
            op->straddles = true;
            ftr_message_post(op, false);
        }
    }
}

static void restate_request(struct player *player, struct ftr_value body)
{
    uint64_t made_at = ftr_key_word(body, "made_at");
    const struct ftr_function *maker = ftr_reader_site_function(player->public.reader, made_at);
    const struct ftr_view *view = view_in(player, body);
    struct op *known = ftr_intmap_get(&player->requests, ftr_key_word(body, "name"));
    recover(known);
    if (!maker || known)
        return;
    uint64_t roles = ftr_shape_of(&player->public, maker)->roles;
    struct op blank = {
        .public = {.kind = FTR_OP_OTHER,
                   .mode = ftr_send_mode_of(roles),
                   .peer = FTR_NO_RANK,
                   .peer_member = FTR_NO_RANK,
                   .data = FTR_NO_PAYLOAD,
                   .room = FTR_NO_PAYLOAD,
                   .roles = roles,
                   .maker = maker,
                   .made_at = (uint32_t)made_at},
        .sequence = (uint64_t)ftr_key_int(body, "sequence", 0),
    };
    if (!view || !(roles & (FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(collective)))) {
        restate_op(player, body, &blank);
        return;
    }
    blank.public.comm = view->comm;
    blank.public.member = view->member;
    const uint64_t kind_roles[] = {FTR_ROLE(send), FTR_ROLE(receive), FTR_ROLE(collective)};
    for (enum ftr_op_kind kind = FTR_OP_SEND; kind <= FTR_OP_COLLECTIVE; kind++) {
        struct op model = blank;
        model.public.kind = kind;
        if ((roles & kind_roles[kind]) &&
            (kind == FTR_OP_COLLECTIVE ? model.sequence != 0
                                       : restate_message(player, body, &model, view)))
            restate_op(player, body, &model);
    }
}

void ftr_gap_see_event(struct player *player, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "dropped")) {
        ftr_gap_begin(player);
    } else if (ftr_item_is_event(event, "checkpoint")) {
        /* The checkpoints of several threads do not fall at one point of the merged calls. */
        player->restating = player->in_gap && !player->public.threaded;
        player->in_gap &= !player->restating;
    } else if (!player->restating) {
        return;
    } else if (ftr_item_is_event(event, "traffic")) {
        restate_traffic(player, event->body);
    } else if (ftr_item_is_event(event, "request")) {
        restate_request(player, event->body);
    } else if (ftr_item_is_event(event, "epoch")) {
        const struct ftr_view *view = view_in(player, event->body);
        if (view)
            ftr_collectives_skip(view, (uint64_t)ftr_key_int(event->body, "sequence", 0));
    }
}
