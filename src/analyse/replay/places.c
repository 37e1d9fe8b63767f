#include "analyse/replay/places.h"

#include "base/hash.h"
#include "base/intmap.h"
#include <stdlib.h>

enum {
    NEAR_CALLERS = 2, /* are named wherever paths part */
    MOST_CALLERS = 4, /* are named to reach the first place where they do */
};

/* The paths of the run that begin with the same frames. */
struct prefix {
    uint64_t next; /* the key of the first one's next frame */
    bool branches;
};

struct ftr_places {
    struct process {
        struct ftr_reader *reader;
        struct ftr_intmap places; /* by site */
    } * processes;
    size_t count;
    struct ftr_intmap compared; /* the keys of calls and lines whose paths are in `prefixes` */
    struct ftr_intmap prefixes;
};

struct ftr_places *ftr_places_new(struct ftr_reader *const *readers, size_t count)
{
    struct ftr_places *places = ftr_alloc(1, sizeof *places);
    places->processes = ftr_alloc(count, sizeof *places->processes);
    for (; places->count < count; places->count++)
        places->processes[places->count].reader = readers[places->count];
    return places;
}

void ftr_place_clear(struct ftr_place *place)
{
    ftr_frames_free(&place->frames);
    ftr_frames_free(&place->own);
}

static void free_place(void *place)
{
    ftr_place_clear(place);
    free(place);
}

void ftr_places_free(struct ftr_places *places)
{
    for (size_t index = 0; index < places->count; index++)
        ftr_intmap_clear(&places->processes[index].places, free_place);
    ftr_intmap_clear(&places->compared, NULL);
    ftr_intmap_clear(&places->prefixes, free);
    free(places->processes);
    free(places);
}

static uint64_t key_of(uint64_t key, const struct ftr_frames *frames)
{
    for (size_t index = 0; index < frames->count; index++)
        key = ftr_mix(key, ftr_source_frame_key(frames->all[index]));
    return key;
}

static struct ftr_place place_of(struct ftr_frames frames, const char *at)
{
    struct ftr_place place = {frames, ftr_users_frames(&frames), at, .callers = SIZE_MAX};
    place.line_key = at                ? ftr_hash(1, at, strlen(at))
                     : place.own.count ? ftr_source_frame_key(place.own.all[0])
                                       : 1;
    place.path_key = key_of(place.line_key, &place.own);
    place.frames_key = key_of(1, &frames);
    return place;
}

struct ftr_place ftr_place_of_backtrace(struct ftr_reader *reader, struct ftr_value backtrace)
{
    return place_of(ftr_frames_of_backtrace(reader, backtrace), NULL);
}

static struct ftr_place *find(struct process *process, uint64_t site)
{
    struct ftr_place *place = ftr_intmap_obtain(&process->places, site, sizeof *place);
    if (!place->line_key)
        *place = place_of(ftr_frames_of_site(process->reader, site),
                          ftr_reader_site(process->reader, site));
    return place;
}

const struct ftr_place *ftr_places_find(struct ftr_places *places, size_t process, uint64_t site)
{
    return find(&places->processes[process], site);
}

static void add_prefixes(struct ftr_places *places, uint64_t key, const struct ftr_frames *own)
{
    for (size_t index = 0; index + 1 < own->count && index < MOST_CALLERS; index++) {
        key = ftr_mix(key, ftr_source_frame_key(own->all[index]));
        struct prefix *prefix = ftr_intmap_obtain(&places->prefixes, key, sizeof *prefix);
        uint64_t next = ftr_source_frame_key(own->all[index + 1]);
        prefix->branches |= prefix->next && prefix->next != next;
        prefix->next = next;
    }
}

static void compare_paths(struct ftr_places *places, uint64_t key, const char *call, const char *at)
{
    for (size_t index = 0; index < places->count; index++) {
        struct ftr_reader *reader = places->processes[index].reader;
        const struct ftr_function *function;
        for (uint64_t site = 1; (function = ftr_reader_site_function(reader, site)); site++) {
            if (strcmp(function->name, call) != 0 || strcmp(ftr_reader_site(reader, site), at) != 0)
                continue;
            struct ftr_frames frames = ftr_frames_of_site(reader, site);
            struct ftr_frames own = ftr_users_frames(&frames);
            add_prefixes(places, key, &own);
            ftr_frames_free(&own);
            ftr_frames_free(&frames);
        }
    }
}

size_t ftr_places_callers(struct ftr_places *places, size_t process, uint64_t site)
{
    struct ftr_place *place = find(&places->processes[process], site);
    if (place->callers != SIZE_MAX)
        return place->callers;
    place->callers = 0;
    if (place->own.count < 2)
        return 0;
    const char *call = ftr_reader_site_function(places->processes[process].reader, site)->name;
    uint64_t key = ftr_hash(place->line_key, call, strlen(call));
    if (!ftr_intmap_put(&places->compared, key, places))
        compare_paths(places, key, call, place->at);
    for (size_t callers = 1;
         callers < place->own.count && callers <= (place->callers ? NEAR_CALLERS : MOST_CALLERS);
         callers++) {
        key = ftr_mix(key, ftr_source_frame_key(place->own.all[callers - 1]));
        const struct prefix *prefix = ftr_intmap_get(&places->prefixes, key);
        if (prefix && prefix->branches)
            place->callers = callers;
    }
    return place->callers;
}
