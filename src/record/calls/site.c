#include "record/calls/site.h"

#include "record/loader/loaded.h"
#include "record/paths/addresses.h"
#include "record/paths/cache.h"
#include "record/paths/tree.h"
#include "record/runtime/settings.h"
#include <stdatomic.h>

enum {
    MAX_PLACES = 8 /* on the stack, of one path: alloca() can give any number */
};

static _Atomic unsigned unloading;

/* A thread has one record for each site of the journal, since the record holds the last words.
 * `path` is needed only with an `addresses_key`. */
static struct ftr_site *obtain(struct ftr_thread *thread, struct ftr_site wanted,
                               const struct ftr_path *path)
{
    const struct ftr_function *function = wanted.function;
    struct ftr_site **bucket =
        &thread->sites[ftr_mix(wanted.at, wanted.path + wanted.outer) % FTR_SITE_BUCKETS];
    unsigned places = 0;
    for (struct ftr_site *site = *bucket; site; site = site->next) {
        if (site->path != wanted.path || site->at != wanted.at || site->outer != wanted.outer ||
            site->function != function)
            continue;
        if (site->addresses_key == wanted.addresses_key) {
            site->caller = wanted.caller; /* its file may have been loaded again elsewhere */
            return site;
        }
        places++;
    }
    if (wanted.addresses_key && (places >= MAX_PLACES || !(wanted.addresses = ftr_addresses_define(
                                                               wanted.addresses_key, path)))) {
        wanted.addresses_key = 0;
        return obtain(thread, wanted, NULL);
    }
    size_t words = (size_t)function->entry_words + function->exit_words;
    struct ftr_site *site =
        ftr_arena_take(&thread->arena, sizeof *site + words * sizeof *site->words);
    if (!site) {
        *thread->spare_site = (struct ftr_site){.function = function, .filtered = true};
        return thread->spare_site;
    }
    *site = wanted;
    site->next = *bucket;
    site->filtered = !ftr_settings_want_call(function->name);
    return *bucket = site;
}

struct ftr_site *ftr_site_of_path(struct ftr_thread *thread, const struct ftr_function *function,
                                  const void *caller, const struct ftr_path *path)
{
    bool is_whole;
    uint32_t node = ftr_path_define(path, &is_whole);
    return obtain(
        thread,
        (struct ftr_site){.function = function,
                          .caller = caller,
                          .at = path->at,
                          .outer = path->outer,
                          .path = node,
                          .addresses_key = is_whole ? ftr_addresses_key(function, path) : 0},
        path);
}

struct ftr_site *ftr_site_without_path(struct ftr_thread *thread,
                                       const struct ftr_function *function, const void *caller,
                                       uint64_t at, uint64_t outer)
{
    return obtain(
        thread, (struct ftr_site){.function = function, .caller = caller, .at = at, .outer = outer},
        NULL);
}

struct ftr_origin *ftr_origin_obtain(struct ftr_thread *thread, const struct ftr_function *function,
                                     const void *caller)
{
    struct ftr_origin *origin = ftr_origin_find(thread, function, caller);
    if (!origin && (origin = ftr_arena_take(&thread->arena, sizeof *origin))) {
        struct ftr_origin **bucket = &thread->origins[ftr_origin_bucket(caller)];
        *origin = (struct ftr_origin){.caller = caller, .function = function, .next = *bucket};
        *bucket = origin;
    }
    return origin;
}

/* Threads are told before the file goes, and keep their flag until dlclose() has returned. Told
 * afterwards, one could meanwhile call from a new file at the old address. */
void ftr_sites_unloading(bool begins)
{
    if (!begins) {
        unloading--;
        return;
    }
    unloading++;
    for (struct ftr_thread *thread = ftr_threads(); thread; thread = thread->next)
        __atomic_store_n(&thread->code_may_be_gone, true, __ATOMIC_SEQ_CST);
}

void ftr_sites_review(struct ftr_thread *thread)
{
    __atomic_store_n(&thread->code_may_be_gone, false, __ATOMIC_SEQ_CST);
    if (unloading)
        __atomic_store_n(&thread->code_may_be_gone, true, __ATOMIC_SEQ_CST);
    uint64_t unloads = ftr_loaded_unloads();
    if (unloads == thread->unloads)
        return;
    thread->unloads = unloads;
    ftr_stacks_forget(thread);
    ftr_walk_forget(thread);
    for (size_t i = 0; i < FTR_ORIGIN_BUCKETS; i++) {
        for (struct ftr_origin *origin = thread->origins[i]; origin; origin = origin->next) {
            origin->nested_site = NULL;
            origin->note = 0;
        }
    }
}
