/* Properties of the handle tables, against a plain array, and under threads. */
#include "support.h"

#include "record/acquire.h"
#include "record/calls/call.h"
#include "record/handles/handles.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#define REQUIRE(condition) ((condition) ? (void)0 : _exit(__LINE__ % 255 + 1))

struct thing {
    struct ftr_handle handle;
    uint64_t payload;
};

static struct ftr_type thing_type = {.name = "thing", .class = FTR_CLASS_HANDLE};
static struct ftr_type other_type = {.name = "other", .class = FTR_CLASS_HANDLE};
static struct ftr_factory things = {.type = &thing_type, .record_size = sizeof(struct thing)};
static struct ftr_factory others = {.type = &other_type, .record_size = sizeof(struct thing)};
static const char *const no_yaml[] = {"FITRACE_YAML=off", NULL};

static struct thing *make(struct ftr_thread *thread, struct ftr_factory *factory, uint64_t key)
{
    struct thing *thing = (struct thing *)ftr_handle_new(thread, factory);
    REQUIRE(thing && !thing->payload);
    thing->payload = key + 1;
    ftr_handle_insert(&thing->handle, key, key % 3);
    return thing;
}

static void count_one(struct ftr_handle *handle, void *count)
{
    (void)handle;
    ++*(uint64_t *)count;
}

static void compare_with_an_array(void)
{
    enum {
        KEYS = 1 << 20 /* enough to overflow buckets */
    };
    static struct thing *known[2][KEYS];
    struct ftr_factory *factories[] = {&things, &others};
    struct ftr_thread *thread = ftr_thread_acquire();
    uint64_t seed = 1;
    uint64_t live[2] = {0};
    uint64_t last_name[2] = {0};
    for (unsigned step = 0; step < 1500000; step++) {
        uint64_t kind = next_random(&seed) % 2;
        uint64_t index = next_random(&seed) % (step % 2 ? 50 : KEYS);
        uint64_t key = index * 64;
        struct thing **thing = &known[kind][index];
        REQUIRE((struct thing *)ftr_handle_find(factories[kind], key, key % 3) == *thing);
        REQUIRE(!ftr_handle_find(factories[kind], key, 3));
        if (!*thing) {
            *thing = make(thread, factories[kind], key);
            REQUIRE((*thing)->handle.name == ++last_name[kind]);
            live[kind]++;
            continue;
        }
        REQUIRE((*thing)->payload == key + 1);
        REQUIRE(step % 3 ? ftr_handle_take(factories[kind], key, key % 3) == &(*thing)->handle
                         : ftr_handle_remove(&(*thing)->handle));
        ftr_handle_release(thread, &(*thing)->handle);
        *thing = NULL;
        live[kind]--;
    }
    uint64_t visited = 0;
    ftr_handles_visit(&things, count_one, &visited);
    REQUIRE(visited == live[0]);
    ftr_thread_release(thread);
}

static void the_table_agrees_with_an_array(void **state)
{
    (void)state;
    expect_clean_exit(start_recording(compare_with_an_array, "run", no_yaml));
}

enum {
    ROUNDS = 100000
};
static _Atomic uint64_t made, taken;

/* All threads use the same few keys, so records have twins, and are freed by other threads. */
static void *make_and_take(void *makes)
{
    uint64_t seed = (uintptr_t)&seed;
    struct ftr_thread *thread = ftr_thread_acquire();
    while (taken < 2UL * ROUNDS) {
        uint64_t key = next_random(&seed) % 5;
        struct ftr_handle *handle = makes ? NULL : ftr_handle_take(&things, key, key % 3);
        if (handle) {
            REQUIRE(((struct thing *)handle)->payload == key + 1);
            ((struct thing *)handle)->payload = 0;
            ftr_handle_release(thread, handle);
            taken++;
        } else if (makes && made < taken + 600 && made++ < 2UL * ROUNDS) {
            make(thread, &things, key);
        } else {
            sched_yield();
        }
    }
    ftr_thread_release(thread);
    return NULL;
}

static void pass_between_threads(void)
{
    pthread_t threads[4];
    for (uintptr_t i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, make_and_take, i % 2 ? threads : NULL);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    uint64_t left = 0;
    ftr_handles_visit(&things, count_one, &left);
    REQUIRE(taken == 2UL * ROUNDS && !left);
    /* A slab starts with the link to the next. Memory must follow live records, not rounds. */
    size_t slabs = 0;
    for (void **slab = (void **)things.slabs; slab; slab = *slab)
        slabs++;
    REQUIRE(slabs < 40);
}

static void each_record_is_taken_once_and_reused(void **state)
{
    (void)state;
    expect_clean_exit(start_recording(pass_between_threads, "run", no_yaml));
}

static bool always(const struct ftr_handle *handle)
{
    return handle;
}

static void outlive_the_journal(void)
{
    static const struct ftr_function idle = {.name = "idle", .roles = ""};
    for (uint64_t step = 0; step < 1000000; step++) {
        struct ftr_thread *thread = ftr_thread_acquire();
        struct ftr_site *site = site_at(thread, &idle, (const char *)always + 1);
        struct ftr_call call = ftr_enter(thread, site, NULL);
        ftr_returned(thread, call, false);
        if (step >= 300000 && step < 300003) {
            struct thing *thing = make(thread, &things, step);
            thing->handle.site = site->number;
            struct ftr_event event = ftr_handle_describe_begin(thread, &thing->handle);
            ftr_put_key_int(thread, "step", (int64_t)step);
            ftr_handle_describe_end(thread, &thing->handle, event);
        } else if (step == 300003) {
            ftr_handle_release(thread, ftr_handle_take(&things, 300001, 300001 % 3));
        } else if (step == 999999) {
            ftr_handles_report_leaks(thread, &things, always);
        }
        ftr_leave(thread, call, NULL);
    }
}

static void live_handles_outlast_their_chunks(void **state)
{
    (void)state;
    static const char *const bounded[] = {"FITRACE_YAML=off", "FITRACE_MAX_SIZE=256K", NULL};
    expect_clean_exit(start_recording(outlive_the_journal, "run", bounded));
    struct ftr_reader *reader = open_journal("run", 0);
    unsigned seen[3] = {0};
    int64_t leaked = 0;
    for (const struct ftr_item *item; (item = ftr_reader_next(reader));) {
        if (ftr_item_is_event(item, "handle")) {
            assert_true(item->restated);
            seen[ftr_value_int(ftr_value_get(item->body, "step"), 0) % 3]++;
        } else if (ftr_item_is_event(item, "leak")) {
            assert_int_equal(leaked, 0);
            leaked = ftr_value_int(ftr_value_get(item->body, "count"), 0);
        }
    }
    ftr_reader_close(reader);
    assert_true(seen[0] && !seen[1] && seen[2]);
    assert_int_equal(leaked, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_table_agrees_with_an_array),
        TEST(each_record_is_taken_once_and_reused),
        TEST(live_handles_outlast_their_chunks),
    };
    return cmocka_run_group_tests_name("handles", tests, NULL, NULL);
}
