#include "mpi/check/state.h"

#include "base/hash.h"
#include "record/encoding/event.h"
#include "record/runtime/clock.h"
#include <errno.h>
#include <pthread.h>

enum {
    SITES = 1 << 14,
    ALWAYS_CHECKED = 2,
    WATCH_NS = 50000,   /* about what a buffer's watchpoints cost; a byte's checksum costs 1 */
    FREE_NS = 50000000, /* the checks may take this, and one part in TIME_SHARE of the run */
    TIME_SHARE = 16,
    LATER_CHECKS = 8, /* call number n is checked with a chance of this in n */
};

static pthread_mutex_t lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static _Atomic uint64_t spent_ns;
static int saved_errno;
static bool was_busy;

struct ftr_check_site *ftr_check_site_of(uint32_t number)
{
    static struct ftr_check_site sites[SITES];
    return &sites[number % SITES];
}

static bool is_within_share(void)
{
    static _Atomic uint64_t first_ns;
    uint64_t now = ftr_monotonic_ns();
    if (!first_ns)
        first_ns = now;
    return spent_ns < FREE_NS + (now - first_ns) / TIME_SHARE;
}

bool ftr_check_is_due(uint64_t calls, uint64_t first_few)
{
    if (calls < ALWAYS_CHECKED)
        return true;
    uint64_t lot = (uint64_t)((__uint128_t)ftr_mix(ftr_mix(calls, 0), 0) * calls >> 64);
    return (calls < first_few || lot < LATER_CHECKS) && is_within_share();
}

void ftr_check_charge(uint64_t bytes)
{
    spent_ns += WATCH_NS + bytes;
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
