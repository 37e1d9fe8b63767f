#include "analyse/stacks/samples.h"

#include "analyse/findings/outcome.h"
#include "analyse/roles/shape.h"
#include "read/render/users_frame.h"
#include <stdlib.h>

static const int64_t FRESH_NS = 5 * FTR_LONG_NS;

static void forget(struct ftr_thread_samples *thread)
{
    free(thread->own);
    free(thread->worker);
    *thread = (struct ftr_thread_samples){0};
}

void ftr_samples_see(struct ftr_samples *samples, const struct ftr_item *event)
{
    bool is_busy = ftr_item_is_event(event, "busy");
    if (!is_busy && !ftr_item_is_event(event, "waiting"))
        return;
    int64_t awaited_by = ftr_key_int(event->body, "awaited_by", -1);
    int64_t number = ftr_key_int(event->body, "thread", awaited_by);
    if (number < 0)
        return;
    struct ftr_thread_samples *thread =
        ftr_intmap_obtain(&samples->threads, (uint64_t)number, sizeof *thread);
    if (awaited_by >= 0) {
        free(thread->worker);
        thread->worker = ftr_item_copy(event);
    } else {
        forget(thread);
        thread->own = is_busy ? ftr_item_copy(event) : NULL;
    }
}

static void free_thread(void *thread)
{
    forget(thread);
    free(thread);
}

void ftr_samples_free(struct ftr_samples *samples)
{
    ftr_intmap_clear(&samples->threads, free_thread);
}

const struct ftr_thread_samples *ftr_samples_of(const struct ftr_samples *samples, int thread,
                                                int64_t moved)
{
    const struct ftr_thread_samples *found = ftr_intmap_get(&samples->threads, (uint64_t)thread);
    return found && found->own && found->own->t >= moved ? found : NULL;
}

bool ftr_sample_has_state(const struct ftr_item *sample, const char *state)
{
    return ftr_value_is(ftr_value_get(sample->body, "state"), state);
}

int64_t ftr_sample_age(const struct ftr_item *sample, int64_t now)
{
    int64_t age = ftr_since(now, sample->t);
    int64_t pause = ftr_key_int(sample->body, "pause", 0);
    /* After the pause a thread that sleeps is looked at each second, and any change is written. */
    bool confirmed = !ftr_sample_has_state(sample, "computing") && age / FTR_LONG_NS - 2 >= pause;
    return age < FRESH_NS || confirmed ? 0 : age;
}

const char *ftr_runtime_call(const struct ftr_frames *frames)
{
    size_t index = 0;
    while (index < frames->count && ftr_source_frame_owner(frames->all[index]) == FTR_RUNTIME)
        index++;
    if (!index || index == frames->count ||
        !ftr_location_is_runtime(frames->all[index - 1].location))
        return NULL;
    const char *name = frames->all[index - 1].function;
    /* glibc has several names for each function, and its debug information gives an inner one. */
    static const char *const prefixes[] = {"__GI_", "___", "__", "libc_", "_IO_", "do_"};
    for (size_t i = 0; name && i < FTR_COUNT(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            name += strlen(prefixes[i]);
    return name;
}
