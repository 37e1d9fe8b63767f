#include "record/journal.h"

#include "record/clock.h"
#include "record/file.h"
#include "record/lock.h"
#include "record/mirror.h"
#include "record/process.h"
#include "record/say.h"
#include "record/settings.h"
#include "record/slots.h"
#include "record/storage.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MOST_SLOTS = 1 << 24
};

static struct ftr_header *header;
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
    while (size > FTR_CHUNK_MIN && size > page_size && size > ftr_settings.max_size / 64)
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
    uint32_t chunk_size = choose_chunk_size(page_size);
    uint64_t slots = (ftr_settings.max_size - page_size) / chunk_size;
    uint32_t max_slots = slots < MOST_SLOTS ? (uint32_t)slots : MOST_SLOTS;

    if (ftr_settings.local_journal || !ftr_storage_can_map(descriptor)) {
        if (!ftr_mirror_start(descriptor, max_slots, chunk_size))
            return fail(strerror(ENOMEM));
        descriptor = ftr_storage_create_local(local_path, sizeof local_path);
        if (descriptor < 0) {
            local_path[0] = '\0';
            return fail("none of the run's folder, TMPDIR, /tmp and /dev/shm can be mapped");
        }
        file = (struct ftr_file){.path = local_path};
    }
    ftr_file_adopt(&file, descriptor);
    int error = ftr_storage_reserve(file.descriptor, 0, page_size + chunk_size);
    if (error)
        return fail(strerror(error));
    struct ftr_header *mapped =
        mmap(NULL, page_size, PROT_READ | PROT_WRITE, MAP_SHARED, file.descriptor, 0);
    if (mapped == MAP_FAILED || !ftr_slots_start(max_slots))
        return fail(strerror(ENOMEM));

    *mapped = (struct ftr_header){.format = FTR_FORMAT,
                                  .header_size = page_size,
                                  .chunk_size = chunk_size,
                                  .rank = -1,
                                  .pid = (uint32_t)getpid(),
                                  .tick_ns = ftr_clock_tick_ns(),
                                  .max_yaml = ftr_settings.yaml ? ftr_settings.max_yaml : 0,
                                  .first = first,
                                  .latest = {first}};
    gethostname(mapped->host, sizeof mapped->host - 1);
    memcpy(mapped->local_path, local_path, sizeof local_path);
    __atomic_thread_fence(__ATOMIC_RELEASE);
    memcpy(mapped->magic, FTR_MAGIC, sizeof mapped->magic);
    header = mapped;
    return true;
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
    ftr_unlock(&lock);
}

static bool sync_copy(void)
{
    int saved_errno = errno;
    int descriptor = local_path[0] ? ftr_journal_descriptor() : -1;
    bool whole = descriptor >= 0 && ftr_mirror_sync(header, descriptor);
    errno = saved_errno;
    return whole;
}

void ftr_journal_sync(void)
{
    if (ftr_process_is_traced())
        sync_copy();
}

void ftr_journal_close(void)
{
    ftr_slots_close();
    if (sync_copy())
        unlink(local_path);
}
