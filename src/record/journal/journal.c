#include "record/journal/journal.h"

#include "base/io.h"
#include "record/clock.h"
#include "record/journal/budget.h"
#include "record/journal/file.h"
#include "record/journal/mirror.h"
#include "record/journal/presence.h"
#include "record/journal/slots.h"
#include "record/journal/storage.h"
#include "record/lock.h"
#include "record/process.h"
#include "record/say.h"
#include "record/settings.h"
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MOST_SLOTS = 1 << 24
};

static struct ftr_header *header;
static struct ftr_header last_sound_header;
static const char *_Atomic loss;
static struct ftr_file file = {.suffix = FTR_JOURNAL_SUFFIX};
static char local_path[sizeof header->local_path];

struct ftr_header *ftr_journal_header(void)
{
    return header;
}

int ftr_journal_descriptor(void)
{
    return ftr_file_descriptor(&file);
}

/* Small journals get small chunks, so that little goes at a time and many threads fit. */
static uint32_t choose_chunk_size(uint32_t page_size)
{
    uint32_t size = FTR_CHUNK_MAX;
    while (size > FTR_CHUNK_MIN && size > page_size && size > ftr_budget.journal / 64)
        size /= 2;
    return size;
}

static bool fail(const char *why)
{
    ftr_say("no trace: cannot create the journal: %s", why);
    if (local_path[0])
        unlink(local_path);
    return false;
}

bool ftr_journal_create(int descriptor, struct ftr_anchor first)
{
    uint32_t page_size = (uint32_t)sysconf(_SC_PAGESIZE);
    int in_folder = descriptor;
    if (ftr_settings.local_journal || !ftr_storage_can_map(in_folder)) {
        descriptor = ftr_storage_create_local(local_path, sizeof local_path);
        if (descriptor < 0) {
            local_path[0] = '\0';
            return fail("none of the run's folder, TMPDIR, /tmp and /dev/shm can be mapped");
        }
        file = (struct ftr_file){.path = local_path};
    }
    ftr_budget_start(in_folder, local_path[0] ? descriptor : -1);
    uint32_t chunk_size = choose_chunk_size(page_size);
    /* The budget counts bytes on disk, so it allows as many threads as the largest journal. */
    uint64_t slots = (ftr_settings.max_size - page_size) /
                     (ftr_settings.has_max_size ? chunk_size : FTR_CHUNK_MAX);
    uint32_t max_slots = slots < MOST_SLOTS ? (uint32_t)slots : MOST_SLOTS;
    if (local_path[0] && !ftr_mirror_start(in_folder, max_slots, chunk_size))
        return fail(strerror(ENOMEM));
    ftr_file_adopt(&file, descriptor);
    int error = ftr_storage_reserve(file.descriptor, 0, page_size + chunk_size);
    if (error)
        return fail(strerror(error));
    struct ftr_header *mapped =
        mmap(NULL, page_size, PROT_READ | PROT_WRITE, MAP_SHARED, file.descriptor, 0);
    if (mapped == MAP_FAILED)
        return fail(strerror(ENOMEM));

    *mapped = (struct ftr_header){.format = FTR_FORMAT,
                                  .header_size = page_size,
                                  .chunk_size = chunk_size,
                                  .rank = -1,
                                  .pid = (uint32_t)getpid(),
                                  .tick_ns = ftr_clock_tick_ns(),
                                  .max_yaml = ftr_budget.yaml,
                                  .first = first,
                                  .latest = {first}};
    if (!ftr_slots_start(mapped, max_slots))
        return fail(strerror(ENOMEM));
    gethostname(mapped->host, sizeof mapped->host - 1);
    memcpy(mapped->local_path, local_path, sizeof local_path);
    ftr_presence_start(mapped, &file);
    __atomic_thread_fence(__ATOMIC_RELEASE);
    memcpy(mapped->magic, FTR_MAGIC, sizeof mapped->magic);
    last_sound_header = *mapped;
    header = mapped;
    return true;
}

static bool is_own_header(const struct ftr_header *candidate)
{
    return memcmp(&candidate->first, &last_sound_header.first, sizeof candidate->first) == 0;
}

static bool has_own_header(int descriptor)
{
    struct ftr_header stored;
    return ftr_read_at(descriptor, &stored, sizeof stored, 0) == sizeof stored &&
           is_own_header(&stored);
}

static void detach_header(void)
{
    if (mmap(header, last_sound_header.header_size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
        *header = last_sound_header;
}

/* Takes no lock, since a fault may have interrupted its holder. */
static void stop_for(const char *what_happened)
{
    const char *none = NULL;
    if (!atomic_compare_exchange_strong(&loss, &none, what_happened))
        return;
    detach_header();
    if (!ftr_process_is_traced())
        return;
    ftr_process_stop();
    int descriptor = ftr_journal_descriptor();
    if (descriptor >= 0 && has_own_header(descriptor))
        ftr_write_at(descriptor, &header->state, sizeof header->state,
                     offsetof(struct ftr_header, state));
    ftr_journal_remove_original(); /* the process may exit before the live thread's next round */
    ftr_say("the trace stops here: its journal %s", what_happened);
}

void ftr_journal_remove_original(void)
{
    if (local_path[0] && !atomic_exchange(&file.unlinked, true))
        unlink(local_path);
}

void ftr_journal_release(void)
{
    ftr_slots_detach_all();
    if (loss)
        ftr_journal_remove_original();
    else
        ftr_mirror_finish();
    /* Forked children still map the header. */
    ftr_file_close(&file, last_sound_header.header_size);
}

static void stop_if_damaged(void)
{
    int descriptor = ftr_journal_descriptor();
    /* The size is asked for again, because closing the journal shortens it. */
    if (descriptor >= 0 &&
        (!has_own_header(descriptor) ||
         (ftr_file_is_shorter(&file, ftr_slots_file_size()) && ftr_slots_file_size())))
        stop_for("was truncated or overwritten");
}

const char *ftr_journal_check(void)
{
    if ((ftr_journal_descriptor() < 0 && errno == ENOENT) || ftr_mirror_copy_was_deleted())
        stop_for("was deleted");
    stop_if_damaged();
    if (loss)
        ftr_journal_release();
    return loss;
}

static bool lies_in(const void *address, const void *start, size_t size)
{
    return (uintptr_t)address - (uintptr_t)start < size;
}

bool ftr_journal_absorb_signal(const siginfo_t *info)
{
    if (!header)
        return false;
    int saved_errno = errno;
    const void *address =
        info->si_signo == SIGBUS && info->si_code == BUS_ADRERR ? info->si_addr : NULL;
    bool is_ours = lies_in(address, header, last_sound_header.header_size);
    for (struct ftr_thread *thread = ftr_threads(); address && thread; thread = thread->next) {
        if (lies_in(address, thread->chunk, ftr_slots_chunk_size())) {
            is_ours = true;
            ftr_slots_detach(thread);
        }
    }
    /* The report of any other signal reads the header, perhaps with SIGBUS blocked. */
    if (ftr_process_is_traced())
        stop_if_damaged();
    if (is_ours)
        stop_for("cannot be written");
    errno = saved_errno;
    return is_ours;
}

void ftr_journal_allow_faults(void)
{
    sigset_t bus;
    sigemptyset(&bus);
    sigaddset(&bus, SIGBUS);
    pthread_sigmask(SIG_UNBLOCK, &bus, NULL);
}

void ftr_journal_heartbeat(bool calibrate)
{
    static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
    static bool calibrated;
    if (!ftr_process_is_traced())
        return;
    ftr_lock(&lock);
    if (!calibrated)
        header->tick_ns = ftr_clock_tick_ns();
    calibrated |= calibrate;
    uint32_t spare = !header->latest_index;
    header->latest[spare] = ftr_clock_anchor();
    __atomic_store_n(&header->latest_index, spare, __ATOMIC_RELEASE);
    struct ftr_header now = *header;
    if (is_own_header(&now))
        last_sound_header = now;
    ftr_unlock(&lock);
}

void ftr_journal_sync(void)
{
    if (ftr_process_is_traced())
        ftr_mirror_update();
}

void ftr_journal_close(void)
{
    ftr_slots_close();
    ftr_mirror_finish();
}
