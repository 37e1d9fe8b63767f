#include "mpi/check/state.h"

#include "base/hash.h"
#include "record/encoding/event.h"
#include <errno.h>
#include <pthread.h>

enum {
    SITES = 1 << 14,
    LATER_CHECKS = 8, /* call number n is checked with a chance of this in n */
};

static pthread_mutex_t lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static int saved_errno;
static bool was_busy;

struct ftr_check_site *ftr_check_site_of(uint32_t number)
{
    static struct ftr_check_site sites[SITES];
    return &sites[number % SITES];
}

bool ftr_check_is_due(uint64_t calls, uint64_t first_few)
{
    return calls < first_few ||
           (uint64_t)((__uint128_t)ftr_mix(ftr_mix(calls, 0), 0) * calls >> 64) < LATER_CHECKS;
}

bool ftr_check_lock(void)
{
    if (ftr_tracing == FTR_TRACING_OFF || pthread_mutex_lock(&lock) != 0)
        return false;
    saved_errno = errno;
    if (ftr_self) {
        was_busy = ftr_self->busy;
        ftr_self->busy = true;
    }
    return true;
}

void ftr_check_unlock(void)
{
    if (ftr_self)
        ftr_self->busy = was_busy;
    errno = saved_errno;
    pthread_mutex_unlock(&lock);
}

void ftr_check_note(enum ftr_unchecked part, const char *reason)
{
    static const char *const names[] = {"accesses", "contents", "heap"};
    static bool said[FTR_COUNT(names)];
    if (said[part] || !ftr_self)
        return;
    said[part] = true;
    struct ftr_event event = ftr_event_begin(ftr_self, "unchecked");
    ftr_put_key_name(ftr_self, "part", names[part]);
    ftr_put_key_string(ftr_self, "message", reason);
    ftr_event_end(ftr_self, event);
}
