#include "record/journal/journal.h"

#include "base/io.h"
#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include "record/runtime/lock.h"
#include "record/runtime/state.h"
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct ftr_header *header;
static struct ftr_header last_sound_header;
struct ftr_file ftr_journal_file = {.suffix = FTR_JOURNAL_SUFFIX};

static struct ftr_anchor own_anchor; /* tells this process's header from any other */

struct ftr_header *ftr_journal_header(void)
{
    return header;
}

int ftr_journal_descriptor(void)
{
    return ftr_file_descriptor(&ftr_journal_file);
}

void ftr_journal_set_header(struct ftr_header *mapped)
{
    own_anchor = mapped->first;
    last_sound_header = *mapped;
    header = mapped;
}

static bool is_own_header(const struct ftr_header *candidate)
{
    return memcmp(&candidate->first, &own_anchor, sizeof candidate->first) == 0;
}

bool ftr_journal_has_own_header(int descriptor)
{
    struct ftr_header stored;
    return ftr_read_at(descriptor, &stored, sizeof stored, 0) == sizeof stored &&
           is_own_header(&stored);
}

void ftr_journal_detach_header(void)
{
    if (mmap(header, last_sound_header.header_size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
        *header = last_sound_header;
}

void ftr_journal_remove_original(void)
{
    if (ftr_journal_file.path && !atomic_exchange(&ftr_journal_file.unlinked, true))
        unlink(ftr_journal_file.path);
}

void ftr_journal_allow_faults(void)
{
    sigset_t bus = ftr_signal_set(SIGBUS, SIGBUS);
    pthread_sigmask(SIG_UNBLOCK, &bus, NULL);
}

/* Other threads update counters meanwhile. The copy only stands in for a header that is lost, so
 * their old values do as well as the new. */
__attribute__((no_sanitize("thread"))) static void remember_header(void)
{
    struct ftr_header now = *header;
    if (is_own_header(&now))
        last_sound_header = now;
}

void ftr_journal_heartbeat(bool calibrate)
{
    static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
    static bool calibrated;
    if (!ftr_process_is_traced())
        return;
    ftr_lock(&lock);
    if (!calibrated)
        __atomic_store_n(&header->tick_ns, ftr_clock_tick_ns(), __ATOMIC_RELAXED);
    calibrated |= calibrate;
    uint32_t spare = !header->latest_index;
    header->latest[spare] = ftr_clock_anchor();
    __atomic_store_n(&header->latest_index, spare, __ATOMIC_RELEASE);
    remember_header();
    ftr_unlock(&lock);
}
