#include "mpi/check/windows.h"

#include "mpi/check/state.h"
#include "mpi/check/watches.h"
#include "mpi/objects/window.h"
#include "record/encoding/event.h"
#include <stdlib.h>
#include <utlist.h>

enum {
    MAX_REGIONS = 64, /* of the newest */
    EVENTS = 3,       /* of one watch, until it is set again */
};

static struct region {
    MPI_Win win;
    uintptr_t base, start;
    size_t size, unit;
    uint64_t hint; /* an offset from `start` */
    struct region *next, *prev;
} * regions;

static _Atomic size_t region_count;

bool ftr_windows_exist(void)
{
    return region_count;
}

static void forget(struct region *region)
{
    ftr_watches_release(region);
    DL_DELETE(regions, region);
    region_count--;
    free(region);
}

void ftr_windows_add(MPI_Win win, uintptr_t base, uintptr_t start, size_t size, size_t unit)
{
    struct region *region = start && size ? malloc(sizeof *region) : NULL;
    if (!region)
        return;
    if (region_count == MAX_REGIONS)
        forget(regions->prev);
    *region = (struct region){.win = win, .base = base, .start = start, .size = size, .unit = unit};
    DL_PREPEND(regions, region);
    region_count++;
}

void ftr_windows_remove(MPI_Win win, uintptr_t start)
{
    struct region *region, *next;
    DL_FOREACH_SAFE(regions, region, next)
    {
        if (region->win == win && (!start || region->start == start))
            forget(region);
    }
}

void ftr_windows_remove_all(void)
{
    while (regions)
        forget(regions);
}

void ftr_windows_hint(MPI_Win win, MPI_Aint displacement)
{
    for (struct region *region = regions; region; region = region->next)
        if (region->win == win && region->base)
            region->hint = (uint64_t)displacement * region->unit;
}

static bool on_hit(struct ftr_watchpoint *point, struct ftr_thread *thread,
                   const struct ftr_hit *hit)
{
    struct ftr_watch *watch = (struct ftr_watch *)point;
    const struct ftr_handle *win = ftr_handle_find(&ftr_mpi_kind_win.factory, watch->subject, 0);
    if (!win || ftr_hit_is_inside_mpi(hit))
        return true;
    struct ftr_event event = ftr_event_begin(thread, "access");
    ftr_put_key_word(thread, "win", &ftr_mpi_type_win, win->name);
    ftr_put_key_int(thread, "offset", (int64_t)(point->address - watch->base));
    ftr_put_key_int(thread, "bytes", 1);
    ftr_hit_put(thread, hit);
    ftr_event_end(thread, event);
    return ++watch->events < EVENTS;
}

/* Elements are taken to be at least as large as an int. */
static uint64_t choose_offset(const struct region *region, unsigned order, uint64_t turn)
{
    uint64_t step = region->unit < sizeof(int) ? sizeof(int) : region->unit;
    uint64_t count = (region->size + step - 1) / step;
    if (count <= FTR_WATCHPOINTS && !region->hint)
        return order * step;
    switch (order) {
    case 0:
        return region->hint < region->size ? region->hint : 0;
    case 1:
        return region->hint ? 0 : step;
    case 2:
        return (count - 1) * step;
    default:
        return (turn ? ftr_mix(turn, region->start) % count : 2) * step;
    }
}

/* One byte each, since a hit on a wider word does not say which of its bytes was touched. */
static void watch_region(const struct region *region, uint64_t turn)
{
    for (unsigned order = 0; order < FTR_WATCHPOINTS; order++) {
        uint64_t offset = choose_offset(region, order, turn);
        struct ftr_watch *watch = offset < region->size ? ftr_watch_take(region, false) : NULL;
        if (!watch)
            return;
        struct ftr_watchpoint *point = &watch->point;
        point->address = point->start = region->start + offset;
        point->end = point->start + 1;
        point->size = 1;
        point->stores_only = false;
        point->on_hit = on_hit;
        watch->base = region->base;
        watch->subject = (uintptr_t)region->win;
        watch->events = 0;
        ftr_watch_set(watch);
    }
}

void ftr_windows_watch(uint64_t turn)
{
    size_t count = region_count, index = 0;
    ftr_check_charge(0);
    for (const struct region *region = regions; region; region = region->next)
        ftr_watches_release(region);
    for (const struct region *region = regions; region; region = region->next)
        if ((index++ + turn) % count < FTR_WATCHPOINTS)
            watch_region(region, turn);
}
