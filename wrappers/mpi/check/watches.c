#include "mpi/check/watches.h"

#include "base/hash.h"
#include "mpi/caller/names.h"
#include "mpi/check/state.h"
#include "record/loader/loaded.h"
#include <stdlib.h>

/* A thread's state is reused by a later thread, and so are these. */
static struct thread_watches {
    struct ftr_watch watches[FTR_WATCHPOINTS];
    const struct ftr_thread *thread;
    struct thread_watches *next;
} * threads;

static bool is_available;

static struct ftr_watch *own_watches(void)
{
    struct thread_watches *own = threads;
    while (own && own->thread != ftr_self)
        own = own->next;
    if (!own && (own = calloc(1, sizeof *own))) {
        own->thread = ftr_self;
        own->next = threads;
        threads = own;
    }
    return own ? own->watches : NULL;
}

static void release(struct ftr_watch *watch)
{
    ftr_watchpoint_clear(&watch->point);
    watch->owner = NULL;
    watch->was_hit = false;
}

void ftr_watch_set(struct ftr_watch *watch)
{
    const char *failure = ftr_watchpoint_set(&watch->point);
    if (failure)
        ftr_check_note(FTR_UNCHECKED_ACCESSES, failure);
}

/* Under Valgrind, say, the signal comes later, and would blame the wrong instruction. */
static bool hits_at_once(const struct ftr_watchpoint *point, volatile char *watched)
{
    for (int attempt = 0; attempt < 3; attempt++) {
        int before = point->hits_left;
        *watched = 1;
        if (point->hits_left < before)
            return true;
    }
    ftr_check_note(FTR_UNCHECKED_ACCESSES, "watchpoints do not work here, as under an emulator");
    return false;
}

void ftr_watches_start(void)
{
    static char probe;
    struct ftr_watch *watch = own_watches();
    if (!watch)
        return;
    watch->point.address = (uintptr_t)&probe;
    watch->point.size = 1;
    ftr_watch_set(watch);
    is_available = watch->point.hits_left && hits_at_once(&watch->point, &probe);
    release(watch);
}

static unsigned count_of(const struct ftr_watch *watches, const void *owner)
{
    unsigned count = 0;
    for (size_t i = 0; i < FTR_WATCHPOINTS; i++)
        count += watches[i].owner == owner;
    return count;
}

/* A free watch, or the last of the owner that has most, if that has more than `least`. One that was
 * hit stays, since its owner will ask about that. */
static struct ftr_watch *choose(struct ftr_watch *watches, const void *owner, unsigned least)
{
    static uint64_t turn;
    struct ftr_watch *chosen = NULL;
    unsigned best = 0;
    for (size_t i = 0, first = ftr_mix(turn++, 0) >> 32; i < FTR_WATCHPOINTS; i++) {
        struct ftr_watch *watch = &watches[(first + i) % FTR_WATCHPOINTS];
        if (!watch->owner)
            return watch;
        unsigned count = count_of(watches, watch->owner);
        unsigned score = count * FTR_WATCHPOINTS + (count > 1 ? watch->order : 0);
        if (watch->owner != owner && !watch->was_hit && count > least && score > best) {
            best = score;
            chosen = watch;
        }
    }
    return chosen;
}

struct ftr_watch *ftr_watch_take(const void *owner, bool insists)
{
    struct ftr_watch *watches = is_available ? own_watches() : NULL;
    if (!watches)
        return NULL;
    unsigned count = count_of(watches, owner);
    struct ftr_watch *watch = choose(watches, owner, insists && !count ? 0 : count + 1);
    if (watch) {
        release(watch);
        watch->owner = owner;
        watch->order = count;
    }
    return watch;
}

bool ftr_watches_release(const void *owner)
{
    bool was_hit = false;
    for (struct thread_watches *each = threads; each; each = each->next) {
        for (struct ftr_watch *watch = each->watches; watch < each->watches + FTR_WATCHPOINTS;
             watch++) {
            if (watch->owner == owner) {
                was_hit |= watch->was_hit;
                release(watch);
            }
        }
    }
    return was_hit;
}

bool ftr_hit_is_inside_mpi(const struct ftr_hit *hit)
{
    for (size_t i = 0; i < hit->trace.count; i++) {
        struct ftr_loaded file;
        if (ftr_loaded_find(hit->trace.frames[i].code, &file) && *file.name &&
            (ftr_names_mpi_component(file.name) || ftr_names_binding_library(file.name) ||
             ftr_export_named(file.exports, "PMPI_Init")))
            return true;
    }
    return false;
}
