#include "record/journal/copier.h"

#include "record/journal/journal.h"
#include "record/journal/shared_copy.h"
#include "record/runtime/background.h"
#include "record/runtime/clock.h"
#include "record/runtime/message.h"
#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    JOB_COPIES_A_SECOND = 500,
    IDLE_GROWTH = 4, /* of the pause between copies that bring only a heartbeat */
};

static const uint64_t LONGEST_IDLE_NS = 30 * FTR_SECOND, FIRST_COPY_NS = FTR_SECOND / 4;

/* How long a caller waits: with no chunk written, and in total. */
struct timeouts {
    uint64_t stalled_ns, total_ns;
};

static const struct timeouts FOR_UPDATE = {FTR_SECOND, FTR_SECOND},
                             FOR_FINISH = {2 * FTR_SECOND, 5 * FTR_SECOND};

static pid_t owner;
static sem_t copy_wanted, flush_wanted;
static _Atomic bool threads_serve, threads_stop, removed, deleted;
static _Atomic int other_file = -1;
static _Atomic uint64_t flush_ns; /* how long the last one took */

/* Requests for a copy are numbered. These hold the number of the last request, of the last one that
 * asks to remove the original, and of the last ones whose copy was attempted, written and flushed.
 */
static _Atomic uint64_t asked, finishing, tried, written, settled;

bool ftr_copier_start(int copy_descriptor, uint32_t max_slots, uint32_t chunk_size)
{
    owner = getpid();
    sem_init(&copy_wanted, 0, 0);
    sem_init(&flush_wanted, 0, 0);
    return ftr_shared_copy_start(copy_descriptor, max_slots, chunk_size);
}

void ftr_copier_flush_with_copy(int descriptor)
{
    other_file = descriptor;
}

bool ftr_copier_copy_was_deleted(void)
{
    return deleted;
}

static bool is_in_use(void)
{
    return owner && owner == getpid() && ftr_journal_header();
}

uint64_t ftr_copier_interval_ns(void)
{
    uint64_t shared = (uint64_t)ftr_journal_header()->world_size * FTR_SECOND / JOB_COPIES_A_SECOND;
    return shared > FTR_SECOND ? shared : FTR_SECOND;
}

static void warn(const char *why)
{
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    if (!removed && !deleted && !atomic_flag_test_and_set(&warned))
        ftr_print_message("cannot copy the journal to the run's folder (%s); all of it stays in %s",
                          why, ftr_journal_header()->local_path);
}

static void write_copy(uint64_t pause_ns)
{
    uint64_t request = asked;
    if (ftr_shared_copy_write(pause_ns + flush_ns)) {
        written = request;
    } else if (errno == ENOENT) {
        deleted = true;
        ftr_journal_remove_original();
    } else if (errno != ENODATA) {
        warn(strerror(errno));
    }
    tried = request;
}

/* Other hosts see a network file only once it is flushed, and a full disk shows only then. */
static void flush_copy(void)
{
    uint64_t request = tried, whole = written, start = ftr_monotonic_ns();
    if (!ftr_shared_copy_flush())
        warn(strerror(errno));
    else if (finishing && whole >= finishing && !atomic_exchange(&removed, true))
        ftr_journal_remove_original();
    settled = request;
    int other = atomic_exchange(&other_file, -1);
    if (other >= 0 && !finishing)
        fdatasync(other);
    flush_ns = ftr_monotonic_ns() - start;
}

void *ftr_copier_flush_loop(void *unused)
{
    while (!threads_stop) {
        if (sem_wait(&flush_wanted) != 0 || threads_stop)
            continue;
        while (sem_trywait(&flush_wanted) == 0)
            continue;
        flush_copy();
    }
    return unused;
}

/* The ranks of a large job start copying at different times, to spread the load on the file server.
 */
static uint64_t first_delay_ns(void)
{
    int rank = ftr_journal_header()->rank;
    return FIRST_COPY_NS + (uint64_t)(rank > 0 ? rank : 0) * FTR_SECOND / JOB_COPIES_A_SECOND;
}

static uint64_t longer_pause(uint64_t pause, uint64_t interval)
{
    uint64_t longest =
        LONGEST_IDLE_NS > interval ? LONGEST_IDLE_NS / interval * interval : interval;
    return pause * IDLE_GROWTH < longest ? pause * IDLE_GROWTH : longest;
}

void *ftr_copier_copy_loop(void *unused)
{
    uint64_t due = ftr_monotonic_ns() + first_delay_ns(), pause = 0, idle = 0;
    bool unflushed = false;
    for (;;) {
        bool is_request = ftr_wait_until(&copy_wanted, due);
        uint64_t interval = ftr_copier_interval_ns();
        if (threads_stop)
            return unused;
        if (is_request) {
            write_copy(pause ? interval : interval + FIRST_COPY_NS);
            unflushed = true;
            if (finishing)
                sem_post(&flush_wanted);
            continue;
        }
        due = ftr_monotonic_ns() + interval;
        idle += interval;
        bool has_news = unflushed || other_file >= 0 || ftr_shared_copy_is_behind();
        if (!has_news && idle < pause)
            continue;
        pause = has_news || !pause ? interval : longer_pause(pause, interval);
        idle = 0;
        unflushed = false;
        /* The live thread may be held up in a write of YAML. */
        if (ftr_journal_header()->state == FTR_STATE_OPEN)
            ftr_journal_heartbeat(false);
        write_copy(pause);
        sem_post(&flush_wanted);
    }
}

static void await(const _Atomic uint64_t *step, uint64_t request, struct timeouts timeouts)
{
    uint64_t start = ftr_monotonic_ns(), moved = start, chunks = ftr_shared_copy_chunks_written();
    for (uint64_t now = start;
         *step < request && now - start < timeouts.total_ns && now - moved < timeouts.stalled_ns;) {
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
        now = ftr_monotonic_ns();
        moved = chunks == ftr_shared_copy_chunks_written() ? moved : now;
        chunks = ftr_shared_copy_chunks_written();
    }
}

void ftr_copier_use_threads(bool use)
{
    threads_serve = use;
    threads_stop = !use;
    if (use) {
        ftr_copier_update();
    } else {
        sem_post(&copy_wanted);
        sem_post(&flush_wanted);
    }
}

void ftr_copier_update(void)
{
    if (!is_in_use())
        return;
    int saved_errno = errno;
    uint64_t request = ++asked;
    if (threads_serve) {
        sem_post(&copy_wanted);
        await(&tried, request, FOR_UPDATE);
    } else if (request == 1) { /* the threads are about to start */
        ftr_shared_copy_note_place();
    } else {
        write_copy(ftr_copier_interval_ns());
    }
    errno = saved_errno;
}

void ftr_copier_finish(void)
{
    if (!is_in_use())
        return;
    int saved_errno = errno;
    uint64_t request = ++asked;
    finishing = request;
    if (threads_serve) {
        sem_post(&copy_wanted);
        await(&settled, request, FOR_FINISH);
    } else {
        write_copy(0);
        flush_copy();
    }
    if (tried < request)
        warn("the file server is slow");
    errno = saved_errno;
}

/* A stopped trace skips the usual steps at exit, but its journal must still not be left on the
 * node. */
__attribute__((destructor)) static void finish_if_stopped(void)
{
    if (is_in_use() && ftr_journal_header()->state == FTR_STATE_STOPPED && !finishing)
        ftr_copier_finish();
}
