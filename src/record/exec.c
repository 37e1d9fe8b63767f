#include "record/exec.h"

#include "record/acquire.h"
#include "record/encoding/event.h"
#include "record/journal/copier.h"
#include "record/journal/journal.h"
#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    YAML_SECONDS = 3
};

static bool write_event(const char *file, int error)
{
    struct ftr_thread *thread = ftr_thread_acquire();
    if (!thread)
        return false;
    struct ftr_event event = ftr_event_begin(thread, "exec");
    ftr_put_key_string(thread, "path", file);
    if (error)
        ftr_put_key_int(thread, "errno", error);
    ftr_event_end(thread, event);
    ftr_thread_release(thread);
    return true;
}

static void wait_for_yaml(void)
{
    const struct ftr_header *header = ftr_journal_header();
    int64_t now =
        (int64_t)((__uint128_t)(ftr_ticks() - header->first.ticks) * header->tick_ns >> 32);
    uint64_t end = ftr_monotonic_ns() + YAML_SECONDS * FTR_SECOND;
    while (header->max_yaml && ftr_monotonic_ns() < end &&
           header->progress[__atomic_load_n(&header->progress_index, __ATOMIC_ACQUIRE)].order <=
               now)
        ftr_nap();
}

bool ftr_before_exec(const char *file, bool searched)
{
    if (!ftr_process_is_traced())
        return false;
    int saved = errno;
    /* Callers that search PATH themselves try many names, and must not wait for each. */
    bool noted =
        ((searched && !strchr(file, '/')) || access(file, X_OK) == 0) && write_event(file, 0);
    if (noted) {
        ftr_journal_heartbeat(true);
        wait_for_yaml();
        if (ftr_process_is_traced())
            ftr_copier_update();
    }
    errno = saved;
    return noted;
}

int ftr_after_failed_exec(const char *file, bool noted)
{
    if (noted)
        write_event(file, errno);
    return -1;
}
