#include "record/journal/create.h"

#include "record/journal/budget.h"
#include "record/journal/copier.h"
#include "record/journal/journal.h"
#include "record/journal/liveness_lock.h"
#include "record/journal/slots.h"
#include "record/journal/storage.h"
#include "record/runtime/clock.h"
#include "record/runtime/message.h"
#include "record/runtime/settings.h"
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MOST_SLOTS = 1 << 24
};

static char local_path[sizeof((struct ftr_header *)0)->local_path];

/* Small journals get small chunks, so that reusing one loses few calls and many threads fit. */
static uint32_t choose_chunk_size(uint32_t page_size)
{
    uint32_t size = FTR_CHUNK_MAX;
    while (size > FTR_CHUNK_MIN && size > page_size && size > ftr_budget.journal / 64)
        size /= 2;
    return size;
}

static bool fail(const char *why)
{
    ftr_print_message("no trace: cannot create the journal: %s", why);
    ftr_journal_remove_original();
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
        ftr_journal_file = (struct ftr_file){.path = local_path};
    }
    ftr_budget_start(in_folder, local_path[0] ? descriptor : -1);
    uint32_t chunk_size = choose_chunk_size(page_size);
    /* The default budget limits bytes on disk and not slots, so it allows as many threads as the
     * largest default journal does. */
    uint64_t slots = (ftr_settings.max_size - page_size) /
                     (ftr_settings.has_max_size ? chunk_size : FTR_CHUNK_MAX);
    uint32_t max_slots = slots < MOST_SLOTS ? (uint32_t)slots : MOST_SLOTS;
    if (local_path[0] && !ftr_copier_start(in_folder, max_slots, chunk_size))
        return fail(strerror(ENOMEM));
    ftr_file_adopt(&ftr_journal_file, descriptor);
    int error = ftr_storage_reserve(ftr_journal_file.descriptor, 0, page_size + chunk_size);
    if (error)
        return fail(strerror(error));
    struct ftr_header *mapped =
        mmap(NULL, page_size, PROT_READ | PROT_WRITE, MAP_SHARED, ftr_journal_file.descriptor, 0);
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
    ftr_liveness_lock_start(mapped);
    __atomic_thread_fence(__ATOMIC_RELEASE);
    memcpy(mapped->magic, FTR_MAGIC, sizeof mapped->magic);
    ftr_journal_set_header(mapped);
    return true;
}
