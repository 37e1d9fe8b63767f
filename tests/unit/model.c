#include "model.h"

#include "record/acquire.h"
#include "record/calls/hot.h"
#include "record/encoding/event.h"
#include <pthread.h>
#include <sys/mman.h>

struct model *model;

static const struct ftr_field fields[] = {
    {"who", FTR_TYPE(INT), 0, NULL, 0},
    {"argument", FTR_TYPE(HEX), 0, NULL, 1},
    {"list", NULL, 0, NULL, 0},
    {"echo", NULL, FTR_FIELD_EXIT, NULL, 0},
    {"ret", FTR_TYPE(INT), FTR_FIELD_EXIT | FTR_FIELD_KEY, NULL, 0},
};
enum {
    WHO,
    ARGUMENT,
    LIST,
    ECHO,
    RESULT,
    VALUES = FTR_ENTRY_VALUES | FTR_EXIT_VALUES
};
static const struct ftr_function work = {"work", "", fields, 5, 2, 1, VALUES, 0};
static const struct ftr_function query = {"query", "", fields, 5, 2, 1, VALUES | FTR_QUERY, 0};
static const struct ftr_function poll = {"poll", "", fields, 5, 2, 1, VALUES | FTR_POLLS, 0};

struct actor {
    uint64_t who, seed;
    struct model_account *account;
};

static void act(struct actor *actor, unsigned depth, uint64_t in, bool in_poll);

static void put_list(struct ftr_thread *thread, const struct model_call *call)
{
    ftr_put_array(thread, FTR_TYPE(UINT), call->list_length);
    for (uint64_t i = 0; i < call->list_length; i++)
        ftr_put_element(thread, call->argument + i);
}

static __attribute__((noinline)) void make_call(struct actor *actor,
                                                const struct ftr_function *function,
                                                struct model_call call, unsigned depth,
                                                bool fruitless)
{
    struct ftr_thread *thread = ftr_thread_acquire();
    assert_non_null(thread);
    struct ftr_site *site = site_at(thread, function, __builtin_return_address(0));
    put_list(thread, &call);
    struct ftr_call token = ftr_enter(thread, site, (uint64_t[]){actor->who, call.argument});
    call.id = token.id;
    while (depth < 4 && next_random(&actor->seed) % 3 == 0)
        act(actor, depth + 1, function == &poll ? FTR_ABSENT : call.id, function == &poll);
    ftr_returned(thread, token, fruitless);
    put_list(thread, &call);
    if (!fruitless)
        actor->account->calls[actor->account->finished] = call;
    ftr_leave(thread, token, &call.result);
    if (fruitless)
        actor->account->fruitless[call.argument]++;
    else
        actor->account->finished++;
}

static void write_event(struct actor *actor)
{
    struct ftr_thread *thread = ftr_thread_acquire();
    assert_non_null(thread);
    struct ftr_event event = ftr_event_begin(thread, "note");
    ftr_put_key(thread, "list");
    put_list(thread, &(struct model_call){.list_length = next_random(&actor->seed) % 900});
    ftr_event_end(thread, event);
    ftr_thread_release(thread);
}

static void act(struct actor *actor, unsigned depth, uint64_t in, bool in_poll)
{
    uint64_t choice = next_random(&actor->seed) % (in_poll ? 1000 : 100);
    uint64_t wide = next_random(&actor->seed) >> next_random(&actor->seed) % 64;
    uint64_t length = next_random(&actor->seed) % 500 ? wide % 4 : wide % 6000;
    struct model_call call = {.argument = wide, .result = ~wide, .list_length = length, .in = in};
    if (choice == 0) {
        write_event(actor);
    } else if (choice < 50) {
        make_call(actor, choice < 40 ? &work : &query, call, depth, false);
    } else {
        for (uint64_t left = depth ? 1 : next_random(&actor->seed) % 20 + 1; left; left--) {
            bool fruitless = next_random(&actor->seed) % 40;
            uint64_t kind = next_random(&actor->seed) % (left % 2 ? 2 : MODEL_POLL_KINDS);
            call = (struct model_call){
                .argument = kind, .result = !fruitless, .list_length = kind, .in = in};
            make_call(actor, &poll, call, depth, fruitless);
        }
    }
}

static void *play(void *pointer)
{
    struct actor *actor = pointer;
    for (uint64_t step = 0;
         step < model->steps && actor->account->finished < MODEL_MAX_CALLS - 9999; step++) {
        act(actor, 0, 0, false);
        model->running += !step;
    }
    return NULL;
}

void model_reset(uint64_t seed, unsigned threads, uint64_t steps)
{
    if (model)
        munmap(model, sizeof *model);
    model = share(sizeof *model);
    model->seed = seed;
    model->threads = threads;
    model->steps = steps;
}

void model_run(void)
{
    pthread_t threads[MODEL_THREADS];
    struct actor actors[MODEL_THREADS];
    unsigned count = model->threads;
    for (unsigned i = 0; i < count; i++) {
        actors[i] = (struct actor){i, ftr_mix(model->seed, i), &model->accounts[i]};
        pthread_create(&threads[i], NULL, play, &actors[i]);
    }
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

uint64_t model_total_calls(void)
{
    uint64_t total = 0;
    for (unsigned who = 0; who < model->threads; who++) {
        total += model->accounts[who].finished;
        for (unsigned kind = 0; kind < MODEL_POLL_KINDS; kind++)
            total += model->accounts[who].fruitless[kind];
    }
    return total;
}

static void check_list(const struct ftr_item *item, unsigned field, uint64_t first, uint64_t length)
{
    uint64_t count = 0;
    FTR_EACH (element, ftr_item_value(item, &item->function->fields[field]))
        assert_int_equal(element.word, first + count++);
    assert_int_equal(count, length);
}

static void check_event(struct model_reading *reading, const struct ftr_item *item)
{
    if (ftr_item_is_event(item, "dropped")) {
        reading->dropped_events++;
        reading->dropped_calls += (uint64_t)ftr_value_int(ftr_value_get(item->body, "calls"), 0);
    }
    reading->ended = ftr_item_is_event(item, "end");
    assert_int_equal(reading->items == 1, ftr_item_is_event(item, "start"));
}

void model_check(struct model_reading *reading, const struct ftr_item *item)
{
    assert_false(reading->ended);
    reading->items++;
    if (item->event)
        return check_event(reading, item);
    const struct ftr_field *field = item->function->fields;
    uint64_t who = ftr_item_word(item, &field[WHO]);
    uint64_t argument = ftr_item_word(item, &field[ARGUMENT]);
    assert_true(who < model->threads && item->t <= item->order && item->dur <= item->span);
    reading->unfinished += item->unfinished;
    if (item->unfinished)
        return;
    reading->calls += item->repeat;
    if (item->fruitless) {
        assert_true(argument < MODEL_POLL_KINDS);
        check_list(item, LIST, argument, argument);
        reading->fruitless[who][argument] += item->repeat;
        return;
    }
    const struct model_account *account = &model->accounts[who];
    uint64_t *next = &reading->matched[who];
    while (reading->dropped_events && *next < account->finished &&
           account->calls[*next].id != item->id)
        ++*next;
    const struct model_call *call = &account->calls[(*next)++];
    assert_int_equal(item->id, call->id);
    assert_int_equal(item->repeat, 1);
    assert_int_equal(argument, call->argument);
    assert_int_equal(ftr_item_word(item, &field[RESULT]), call->result);
    assert_true(call->in == FTR_ABSENT ? item->in != 0 : item->in == call->in);
    assert_true(!item->values_lost || reading->dropped_events);
    if (!item->values_lost) {
        check_list(item, LIST, argument, call->list_length);
        check_list(item, ECHO, argument, call->list_length);
    }
}
