/* Where in the user's code each site of a run lies. Sites are looked at only when asked for. */
#pragma once

#include "read/render/users_frame.h"

/* It lasts as long as the run's places. Keys are equal for the same code in any process. */
struct ftr_place {
    struct ftr_frames frames;
    struct ftr_frames own; /* as from ftr_users_frames() */
    const char *at;        /* NULL if the journal has no such site */
    uint64_t line_key;     /* of `at` */
    uint64_t path_key;     /* of `at` and `own` */
    uint64_t frames_key;
    size_t callers; /* see ftr_places_callers(); SIZE_MAX until then */
};

struct ftr_places *ftr_places_new(struct ftr_reader *const *readers, size_t count);
void ftr_places_free(struct ftr_places *places);

/* Never NULL. `process` is an index among the readers. */
const struct ftr_place *ftr_places_find(struct ftr_places *places, size_t process, uint64_t site);

/* How many callers of the user's frame tell this site from the run's other calls on that line. */
size_t ftr_places_callers(struct ftr_places *places, size_t process, uint64_t site);

/* The place of an event, whose `at` is NULL. Its owner calls ftr_place_clear(). */
struct ftr_place ftr_place_of_backtrace(struct ftr_reader *reader, struct ftr_value backtrace);
void ftr_place_clear(struct ftr_place *place);
