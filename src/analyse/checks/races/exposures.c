#include "analyse/checks/races/exposures.h"

enum {
    MAX_AHEAD = 1024 /* epochs by which one side may lead the other in the replay */
};

/* A post with its `exposure`, or a completed start with its accesses. */
struct half {
    STAILQ_ENTRY(half) link;
    uint64_t exposure;
    struct ftr_window_accesses accesses;
};

/* The halves from the side that is ahead. */
struct origin {
    STAILQ_HEAD(, half) halves;
    size_t count;
};

static void free_origin(void *pointer)
{
    struct origin *origin = pointer;
    for (struct half *half = STAILQ_FIRST(&origin->halves), *next; half; half = next) {
        next = STAILQ_NEXT(half, link);
        ftr_window_accesses_free(&half->accesses);
        free(half);
    }
    free(origin);
}

void ftr_exposures_give_up(struct ftr_exposures *exposures)
{
    exposures->is_lost = true;
    ftr_intmap_clear(&exposures->origins, free_origin);
}

static void add_half(struct ftr_rma_races *races, struct ftr_exposures *exposures,
                     struct ftr_history *history, int rank, uint64_t exposure,
                     struct ftr_window_accesses *accesses)
{
    if (exposures->is_lost) {
        ftr_window_accesses_free(accesses);
        return;
    }
    struct origin *origin = ftr_intmap_obtain(&exposures->origins, (uint64_t)rank, sizeof(*origin));
    struct half *half = STAILQ_FIRST(&origin->halves);
    if (!half || !half->exposure == !exposure) {
        if (!half)
            STAILQ_INIT(&origin->halves);
        half = ftr_alloc(1, sizeof(*half));
        half->exposure = exposure;
        TAILQ_INIT(&half->accesses);
        TAILQ_CONCAT(&half->accesses, accesses, link);
        STAILQ_INSERT_TAIL(&origin->halves, half, link);
        if (++origin->count > MAX_AHEAD)
            ftr_exposures_give_up(exposures);
        return;
    }
    STAILQ_REMOVE_HEAD(&origin->halves, link);
    TAILQ_CONCAT(&half->accesses, accesses, link);
    for (struct ftr_window_access *access = TAILQ_FIRST(&half->accesses), *next; access;
         access = next) {
        next = TAILQ_NEXT(access, link);
        access->exposure = exposure ? exposure : half->exposure;
        ftr_history_add(races, history, access);
    }
    free(half);
    if (!--origin->count)
        free(ftr_intmap_take(&exposures->origins, (uint64_t)rank));
}

void ftr_exposures_post(struct ftr_rma_races *races, struct ftr_exposures *exposures,
                        struct ftr_history *history, int origin)
{
    struct ftr_window_accesses none = TAILQ_HEAD_INITIALIZER(none);
    add_half(races, exposures, history, origin, exposures->count, &none);
}

void ftr_exposures_complete(struct ftr_rma_races *races, struct ftr_exposures *exposures,
                            struct ftr_history *history, int origin,
                            struct ftr_window_accesses *accesses)
{
    add_half(races, exposures, history, origin, 0, accesses);
}
