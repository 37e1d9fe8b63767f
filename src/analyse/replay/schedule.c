/* Chooses whose items come next. The player that is furthest behind in time runs until it must wait
 * for another, or for a turn's worth of items, which bounds how far any can run ahead. */
#include "analyse/replay/engine.h"

enum {
    SHORTEST_TURN = 16,
    LONGEST_TURN = 256,
    ITEMS_AHEAD = 1 << 18, /* of all players together */
};

static void push(struct ftr_replay *replay, struct player *player)
{
    struct player **heap = replay->runnable;
    size_t at = replay->runnable_count++;
    for (; at && heap[(at - 1) / 2]->clock > player->clock; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = player;
}

static struct player *pop(struct ftr_replay *replay)
{
    struct player **heap = replay->runnable;
    size_t count = --replay->runnable_count, at = 0;
    struct player *first = heap[0], *last = heap[count];
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1]->clock < heap[child]->clock;
        if (heap[child]->clock >= last->clock)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

void ftr_block(struct player *player, struct op *op, struct player *blocker)
{
    player->blocked_on = op;
    player->blocker = blocker;
    LIST_INSERT_HEAD(&player->replay->blocked, player, blocked_link);
    if (blocker)
        LIST_INSERT_HEAD(&blocker->waiters, player, waiter_link);
}

void ftr_wake(struct player *player)
{
    if (!player->blocked_on)
        return;
    player->blocked_on = NULL;
    LIST_REMOVE(player, blocked_link);
    if (player->blocker)
        LIST_REMOVE(player, waiter_link);
    push(player->replay, player);
}

void ftr_wake_waiters(struct player *player)
{
    while (!LIST_EMPTY(&player->waiters))
        ftr_wake(LIST_FIRST(&player->waiters));
    const struct ftr_view *view;
    for (uint32_t at = 0; (view = ftr_intmap_next(&player->views, &at));)
        ftr_collectives_review(COMM(view->comm));
}

static struct player *awaited_by(const struct player *player)
{
    const struct instance *instance = INSTANCE(player->blocked_on->public.collective);
    return instance ? COMM(instance->public.comm)->seats[instance->awaited].player
                    : player->blocker;
}

/* True if the program could not have gone past this wait, whatever the timing. */
static bool is_firm(const struct player *player)
{
    const struct op *op = player->blocked_on;
    uint64_t roles = ftr_shape_of(op->public.task, player->call->function)->roles;
    if (op->wildcard || player->public.threaded || player->public.has_gap ||
        (roles & (FTR_ROLE(test) | FTR_ROLE(any) | FTR_ROLE(some))))
        return false;
    return !op->public.collective ||
           ftr_collective_needs(&op->public, INSTANCE(op->public.collective)->awaited);
}

/* Which wait of a circle gives way first: one that MPI need not have made. */
static int weakness(const struct player *player)
{
    const struct ftr_op *op = &player->blocked_on->public;
    if (op->kind == FTR_OP_COLLECTIVE && !is_firm(player))
        return 3;
    if (op->kind == FTR_OP_SEND)
        return op->mode == FTR_SEND_STANDARD ? 2 : 1;
    return 0;
}

static void tell_of_buffering(struct player *sender, size_t length)
{
    struct ftr_op **circle = ftr_alloc(length, sizeof(struct ftr_op *));
    struct player *player = sender;
    for (size_t index = 0; index < length; index++, player = awaited_by(player)) {
        circle[index] = &player->blocked_on->public;
        if (circle[index]->kind == FTR_OP_SEND)
            ftr_intmap_put(&player->buffered_sites, circle[index]->start.site, player);
    }
    FTR_TELL(sender->replay, needed_buffering, circle, length);
    free(circle);
}

static struct player *weakest_of_circle(struct player *first)
{
    struct player *weakest = first, *player = first;
    size_t length = 0;
    bool firm = true;
    do {
        int lead = weakness(player) - weakness(weakest);
        if (lead > 0 || (lead == 0 && player->clock < weakest->clock))
            weakest = player;
        firm = firm && is_firm(player);
        length++;
        player = awaited_by(player);
    } while (player != first);
    if (firm && weakness(weakest) == 2)
        tell_of_buffering(weakest, length);
    return weakest;
}

/* All wait, though the real run went on: lets one go ahead. */
static void break_tie(struct ftr_replay *replay)
{
    struct player *player = LIST_FIRST(&replay->blocked);
    for (replay->visits++;;) {
        player->visit = replay->visits;
        struct player *next = awaited_by(player);
        if (!next || !next->blocked_on)
            break;
        if (next->visit == replay->visits) {
            player = weakest_of_circle(next);
            break;
        }
        player = next;
    }
    player->blocked_on->forced = true;
    ftr_wake(player);
}

static void exhaust(struct player *player)
{
    player->public.exhausted = true;
    ftr_wake_waiters(player);
    FTR_TELL(player->replay, exhausted, &player->public);
}

/* A message to a player in a gap is given up, though it may be received after the checkpoint. So no
 * other player runs until then. With threads, no checkpoint ends a gap. */
static bool is_crossing_gap(const struct player *player)
{
    return player->in_gap && !player->public.threaded;
}

static void take_turn(struct player *player, size_t turn)
{
    struct ftr_replay *replay = player->replay;
    if (player->call && !ftr_call_finish(player))
        return;
    while ((FTR_UNLIKELY(is_crossing_gap(player)) || turn--) && !replay->stopped) {
        const struct ftr_item *item = ftr_reader_next(player->public.reader);
        if (!item) {
            exhaust(player);
            return;
        }
        player->clock = (int64_t)((uint64_t)player->start_wall_ns + (uint64_t)item->order);
        if (FTR_UNLIKELY(!item->function)) {
            turn++; /* no other player may see a checkpoint half applied */
            if (ftr_item_is_event(item, "handle"))
                ftr_handle_learn(player, item);
            else if (ftr_item_is_event(item, "guess"))
                ftr_intmap_put(&player->guessing_sites, ftr_key_word(item->body, "at"), player);
            else if (ftr_item_is_event(item, "untracked"))
                ftr_requests_give_up(player, ftr_value_get(item->body, "requests"));
            else
                ftr_gap_see_event(player, item);
            FTR_TELL(replay, event, &player->public, item);
            continue;
        }
        const struct ftr_shape *shape = ftr_shape_of(&player->public, item->function);
        if (!(shape->roles & FTR_ROLE(mpi))) {
            for (const struct ftr_observer *const *told = replay->listeners.layer_call; *told;
                 told++)
                if (!(*told)->layer || ftr_is_of_layer(item->function, (*told)->layer))
                    (*told)->layer_call((*told)->self, &player->public, item);
            continue;
        }
        ftr_call_begin(player, shape, item);
        if (item->span >= FTR_LONG_CALL_NS && *replay->listeners.met && !is_crossing_gap(player))
            break; /* its next turn comes when the others have caught up with its return */
        if (!ftr_call_finish(player))
            return;
    }
    push(replay, player);
}

void ftr_schedule_run(struct ftr_replay *replay)
{
    size_t turn = ITEMS_AHEAD / (replay->player_count + 1);
    turn = turn < SHORTEST_TURN ? SHORTEST_TURN : turn > LONGEST_TURN ? LONGEST_TURN : turn;
    for (size_t index = 0; index < replay->player_count; index++)
        push(replay, &replay->players[index]);
    while (!replay->stopped) {
        if (replay->runnable_count)
            take_turn(pop(replay), turn);
        else if (!LIST_EMPTY(&replay->blocked))
            break_tie(replay);
        else
            break;
    }
}
