/* wildcard-race: a receive from any source that could have taken another message, with harm. Each
 * other sender has one rival: its first message that the wildcard accepts and no earlier receive
 * took. A program that shows any sign of adapting to the match is left alone. */
#include "analyse/checks/races/rivals.h"

#include "analyse/replay/pending.h"

enum {
    WILDCARDS_KEPT = 8, /* for each task */
    FILTER_WORDS = 8,
    MAX_PROBES = 64,
};

/* A set of numbers that may claim to hold more than it does. */
struct filter {
    uint64_t words[FILTER_WORDS];
};

enum stage {
    UNUSED,
    POSTED,
    MATCHED,
};

struct wildcard {
    enum stage stage;
    struct ftr_delivery taken; /* only the receive while it is POSTED */
    struct ftr_delivery early; /* a rival that a later receive got while this was POSTED */
    struct filter senders;     /* whose rivals have been seen */
    bool adapts;               /* the task went on to address the sender that it got */
    bool ignores_sender;       /* it was blocking, and had MPI_STATUS_IGNORE */
};

/* A task that has posted wildcards. */
struct receiver {
    struct wildcard wildcards[WILDCARDS_KEPT];
    size_t next;
    /* The sources and tags that wildcards have taken: those with one tag, and those with any. */
    struct filter taken[2];
    bool has_suspects;
};

struct task_state {
    struct receiver *receiver;
    int probes; /* that found a message, and have had no receive since */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct task_state *tasks;
    size_t storage; /* of a bool: whether a receive was probed for */
    struct ftr_suspects suspects;
};

static bool filter_has(const struct filter *filter, uint64_t number)
{
    return filter->words[number / 64 % FILTER_WORDS] >> number % 64 & 1;
}

static void filter_add(struct filter *filter, uint64_t number)
{
    filter->words[number / 64 % FILTER_WORDS] |= UINT64_C(1) << number % 64;
}

static uint64_t envelope_of(const struct ftr_op *send)
{
    return ftr_mix((uint64_t)send->member, (uint64_t)send->tag);
}

static void begin(void *self)
{
    struct state *state = self;
    state->tasks = ftr_per_task(state->diagnosis, sizeof(*state->tasks));
    state->storage = ftr_replay_reserve_op_storage(state->diagnosis->replay, sizeof(bool));
}

static void see_probe(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct task_state *own = &((struct state *)self)->tasks[task->index];
    own->probes += !call->fruitless && own->probes < MAX_PROBES;
}

static void forget(struct wildcard *wildcard)
{
    ftr_clock_release(&wildcard->early.sent.clock);
    wildcard->early.sent.task = NULL;
    wildcard->stage = UNUSED;
}

/* Of the wildcards of one line, the latest has the most rivals. */
static void post_wildcard(struct receiver *receiver, const struct ftr_op *receive,
                          const struct ftr_item *call)
{
    struct wildcard *wildcard = NULL;
    for (size_t index = 0; index < WILDCARDS_KEPT && !wildcard; index++) {
        struct wildcard *each = &receiver->wildcards[index];
        if (each->stage == MATCHED && each->taken.receive.made_at == receive->made_at)
            wildcard = each;
    }
    if (!wildcard)
        wildcard = &receiver->wildcards[receiver->next++ % WILDCARDS_KEPT];
    forget(wildcard);
    wildcard->stage = POSTED;
    wildcard->taken.receive = *receive;
    wildcard->taken.comm = receive->comm->number;
    wildcard->senders = (struct filter){0};
    wildcard->adapts = false;
    const struct ftr_shape *shape = ftr_shape_of(receive->task, call->function);
    wildcard->ignores_sender = ftr_value_int(FTR_VALUE(shape, call, sender_ignored), 0);
}

/* NULL past the last. */
static struct ftr_wildcard_race *race_at(const struct state *state, size_t at)
{
    return at < state->suspects.count ? (struct ftr_wildcard_race *)state->suspects.list[at] : NULL;
}

/* True if the operation answers the sender of the message, or asks it by name for one more. */
static bool follows_up(const struct ftr_op *op, const struct ftr_delivery *taken)
{
    return op->task == taken->receive.task && op->peer_member == taken->send.member &&
           op->comm->number == taken->comm &&
           (op->kind == FTR_OP_SEND || ftr_would_accept(op, &taken->send));
}

static void see_named(struct state *state, struct receiver *receiver, const struct ftr_op *op)
{
    for (size_t index = 0; index < WILDCARDS_KEPT; index++) {
        struct wildcard *wildcard = &receiver->wildcards[index];
        wildcard->adapts |= wildcard->stage == MATCHED && follows_up(op, &wildcard->taken);
    }
    struct ftr_wildcard_race *race;
    if (receiver->has_suspects && op->kind == FTR_OP_RECEIVE)
        for (size_t at = 0; (race = race_at(state, at)); at++)
            race->suspect.is_cleared |= race->harm == FTR_STARVES && follows_up(op, &race->taken);
}

static void see_start(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    struct state *state = self;
    struct task_state *own = &state->tasks[op->task->index];
    if (FTR_LIKELY(!own->receiver && !own->probes && !op->any_source) || !call ||
        op->kind > FTR_OP_RECEIVE)
        return;
    bool probed = op->kind == FTR_OP_RECEIVE && own->probes;
    own->probes -= probed;
    *(bool *)ftr_op_storage(op, state->storage) = probed;
    if (op->any_source && !probed) {
        if (!own->receiver)
            own->receiver = ftr_alloc(1, sizeof(*own->receiver));
        post_wildcard(own->receiver, op, call);
    } else if (own->receiver && !op->any_source) {
        see_named(state, own->receiver, op);
    }
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    if (FTR_UNLIKELY(op->any_source))
        ftr_order_mark(ftr_diagnosis_in(self)->order, op->task, op->finish.exit);
}

static void describe(struct ftr_delivery *delivery, const struct state *state,
                     const struct ftr_op *send, const struct ftr_op *receive)
{
    delivery->send = *send;
    delivery->receive = *receive;
    delivery->send.comm = delivery->receive.comm = NULL;
    delivery->comm = send->comm->number;
    delivery->probed = *(bool *)ftr_op_storage(receive, state->storage);
}

/* One line that takes the other senders' messages by name is a loop over those that are left. */
static bool clear_loop_over_rest(struct state *state, const struct wildcard *wildcard,
                                 const struct ftr_delivery *rival)
{
    struct ftr_wildcard_race *race;
    bool is_loop = false;
    for (size_t at = 0; (race = race_at(state, at)); at++) {
        if (race->harm == FTR_STARVES && race->taken.receive.task == rival->receive.task &&
            race->taken.receive.start.id == wildcard->taken.receive.start.id &&
            race->rival.receive.made_at == rival->receive.made_at && !rival->receive.any_source)
            race->suspect.is_cleared = is_loop = true;
    }
    return is_loop;
}

/* A receive that follows the wildcard's status may take its source from that. */
static bool may_follow_status(const struct wildcard *wildcard, const struct ftr_op *receive)
{
    return !wildcard->ignores_sender && receive->start.id > wildcard->taken.receive.finish.id;
}

static void weigh(struct state *state, struct wildcard *wildcard, const struct ftr_delivery *rival)
{
    const struct ftr_op *receive = &wildcard->taken.receive;
    enum ftr_harm harm = ftr_harm_of(&wildcard->taken, rival);
    if (!harm || rival->send.member == wildcard->taken.send.member)
        return;
    if (harm == FTR_STARVES) {
        wildcard->adapts |= clear_loop_over_rest(state, wildcard, rival);
        if (wildcard->adapts || may_follow_status(wildcard, &rival->receive))
            return;
    }
    /* The match may have been made, and made known, at any time since the posting. */
    struct ftr_mark posted = {receive->task->index,
                              ftr_task_time(receive->task, receive->start.entry)};
    if (ftr_clock_knows(rival->sent.clock, posted))
        return;
    uint64_t key = ftr_mix(ftr_site_key(receive->task, receive->made_at),
                           ftr_site_key(rival->send.task, rival->send.made_at));
    struct ftr_wildcard_race *race =
        ftr_suspect_add(state->diagnosis, &state->suspects, key, sizeof(*race));
    if (!race)
        return;
    race->harm = harm;
    race->taken = wildcard->taken;
    race->rival = *rival;
    race->suspect.time = rival->sent.time;
    ftr_doubt_open(state->diagnosis->order, &race->suspect.doubts[0], posted, &rival->sent);
    state->tasks[receive->task->index].receiver->has_suspects = true;
}

/* Receives may complete in another order than they matched, so a sender's true rival may be found
 * after a later message of that sender. `receive` is NULL if nothing took the message. */
static void clear_overtaken(struct state *state, const struct ftr_op *send,
                            const struct ftr_op *receive)
{
    struct ftr_wildcard_race *race;
    for (size_t at = 0; (race = race_at(state, at)); at++) {
        const struct ftr_op *wildcard = &race->taken.receive, *rival = &race->rival.send;
        race->suspect.is_cleared |=
            send->task == rival->task && send->comm->number == race->rival.comm &&
            send->peer_member == rival->peer_member && send->start.id <= rival->start.id &&
            ftr_would_accept(wildcard, send) &&
            (!receive || receive->start.id > wildcard->start.id);
    }
}

static void see_own_match(struct state *state, struct wildcard *wildcard, const struct ftr_op *send,
                          const struct ftr_op *receive)
{
    describe(&wildcard->taken, state, send, receive);
    wildcard->stage = MATCHED;
    if (wildcard->early.sent.task) {
        weigh(state, wildcard, &wildcard->early);
        forget(wildcard); /* that rival showed that this had matched, and no mark says when */
    }
}

static bool suits(const struct ftr_op *send, const struct ftr_op *receive)
{
    return send->data.type == receive->data.type && send->data.bytes <= receive->data.bytes;
}

static void see_rival(struct state *state, struct wildcard *wildcard, const struct ftr_op *send,
                      const struct ftr_op *receive)
{
    const struct ftr_op *posted = &wildcard->taken.receive;
    if (wildcard->early.sent.task) {
        forget(wildcard);
    } else if (wildcard->stage == POSTED) {
        describe(&wildcard->early, state, send, receive);
        wildcard->early.sent = ftr_order_start_of(state->diagnosis->order, send);
    } else if (!filter_has(&wildcard->senders, (uint64_t)send->member)) {
        filter_add(&wildcard->senders, (uint64_t)send->member);
        if (FTR_LIKELY(suits(send, posted) && suits(send, receive) &&
                       suits(&wildcard->taken.send, posted) &&
                       ftr_would_accept(receive, &wildcard->taken.send)))
            return;
        struct ftr_delivery rival = {.sent = ftr_order_start_of(state->diagnosis->order, send)};
        describe(&rival, state, send, receive);
        weigh(state, wildcard, &rival);
        ftr_clock_release(&rival.sent.clock);
    }
}

static void see_match(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    struct state *state = self;
    struct receiver *receiver = state->tasks[receive->task->index].receiver;
    if (FTR_LIKELY(!receiver))
        return;
    if (receiver->has_suspects)
        clear_overtaken(state, send, receive);
    bool probed = *(bool *)ftr_op_storage(receive, state->storage);
    if (receive->any_source || probed)
        filter_add(&receiver->taken[receive->any_tag || probed], envelope_of(send));
    for (size_t index = 0; index < WILDCARDS_KEPT; index++) {
        struct wildcard *wildcard = &receiver->wildcards[index];
        const struct ftr_op *posted = &wildcard->taken.receive;
        if (!wildcard->stage || wildcard->taken.comm != send->comm->number ||
            receive->start.id < posted->start.id || !ftr_would_accept(posted, send))
            continue;
        bool is_own = receive->start.id == posted->start.id;
        /* One call may start several receives, and their order is then open. */
        if (receive->unsure || (is_own && (wildcard->stage == MATCHED || !receive->any_source ||
                                           receive->data.address != posted->data.address)))
            forget(wildcard);
        else if (is_own)
            see_own_match(state, wildcard, send, receive);
        else
            see_rival(state, wildcard, send, receive);
    }
}

static void see_pending(void *self, struct ftr_op *op)
{
    if (op->kind == FTR_OP_SEND && (!op->counterpart || !op->counterpart->done))
        clear_overtaken(self, op, op->counterpart);
}

/* If wildcards take the rival's kind of message at other times, one of them may make up for it. */
static bool is_made_up_for(const struct state *state, const struct ftr_wildcard_race *race)
{
    const struct receiver *receiver = state->tasks[race->taken.receive.task->index].receiver;
    const struct ftr_op *rival = &race->rival.send;
    return filter_has(&receiver->taken[true], envelope_of(rival)) ||
           (rival->tag == race->taken.send.tag &&
            filter_has(&receiver->taken[false], envelope_of(rival)));
}

static void conclude(void *self)
{
    struct state *state = self;
    struct ftr_wildcard_race *race;
    if (state->suspects.count)
        ftr_replay_each_pending(state->diagnosis->replay, see_pending, state);
    ftr_rivals_tell_of_truncation(state->diagnosis);
    ftr_suspects_judge(state->diagnosis, &state->suspects);
    for (size_t at = 0; (race = race_at(state, at)); at++)
        if (race->harm != FTR_STARVES || !is_made_up_for(state, race))
            ftr_wildcard_race_report(state->diagnosis, race);
}

static void release(void *self)
{
    struct state *state = self;
    ftr_suspects_free(&state->suspects);
    FTR_EACH_TASK (task, state->diagnosis) {
        struct receiver *receiver = state->tasks[task->index].receiver;
        for (size_t index = 0; receiver && index < WILDCARDS_KEPT; index++)
            forget(&receiver->wildcards[index]);
        free(receiver);
    }
}

const struct ftr_check ftr_check_wildcard_race = {
    .size = sizeof(struct state),
    .watch = {.entered = see_probe,
              .entered_roles = FTR_ROLE(probe),
              .started = see_start,
              .completed = see_completion,
              .matched = see_match},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};
