#include "record/journal/shared_copy.h"

#include "base/hash.h"
#include "base/io.h"
#include "format/presence.h"
#include "record/journal/file.h"
#include "record/journal/journal.h"
#include "record/journal/storage.h"
#include "record/placement/place.h"
#include "record/runtime/lock.h"
#include "record/runtime/pages.h"
#include <string.h>
#include <unistd.h>

struct copied {
    _Atomic uint32_t uses; /* how often the slot has been reused */
    uint32_t final_at;     /* `uses` plus 1, once the copy holds that use's sealed chunk */
    uint32_t used;
    uint64_t sequence, hash;
};

static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
static struct ftr_file copy = {.suffix = FTR_JOURNAL_SUFFIX};
static struct copied *copied;
static struct ftr_chunk *buffer;
static _Atomic uint64_t chunks_written;

bool ftr_shared_copy_start(int descriptor, uint32_t max_slots, uint32_t chunk_size)
{
    ftr_file_adopt(&copy, descriptor);
    copied = ftr_pages(max_slots * sizeof *copied);
    buffer = ftr_pages(chunk_size);
    return copied && buffer;
}

void ftr_shared_copy_note_reuse(uint32_t slot)
{
    if (copied)
        copied[slot].uses++;
}

uint64_t ftr_shared_copy_chunks_written(void)
{
    return chunks_written;
}

static uint64_t offset_of(const struct ftr_header *header, uint32_t slot)
{
    return header->header_size + (uint64_t)slot * header->chunk_size;
}

bool ftr_shared_copy_is_behind(void)
{
    const struct ftr_header *header = ftr_journal_header();
    int from = ftr_journal_descriptor();
    struct ftr_chunk head;
    if (ftr_file_descriptor(&copy) < 0)
        return true;
    for (uint32_t slot = __atomic_load_n(&header->slots, __ATOMIC_RELAXED); slot--;)
        if (copied[slot].final_at != copied[slot].uses + 1 &&
            ftr_read_at(from, &head, sizeof head, offset_of(header, slot)) == sizeof head &&
            (head.sequence != copied[slot].sequence || head.used != copied[slot].used))
            return true;
    return false;
}

static bool write_bytes(int to, const void *bytes, size_t size, uint64_t offset)
{
    errno = EFBIG;
    return ftr_storage_within_limit(offset + size) && ftr_write_at(to, bytes, size, offset);
}

static bool write_slot(const struct ftr_header *header, uint32_t slot, int from, int to)
{
    uint32_t uses = copied[slot].uses;
    if (copied[slot].final_at == uses + 1)
        return true;
    uint64_t offset = offset_of(header, slot);
    struct ftr_chunk head;
    if (ftr_read_at(from, &head, sizeof head, offset) != sizeof head || !head.sequence ||
        head.used < sizeof head || head.used > header->chunk_size ||
        ftr_read_at(from, buffer, head.used, offset) != head.used || copied[slot].uses != uses)
        return true; /* it is being reused; the next round gets it */
    *buffer = head;
    uint64_t hash = ftr_hash(0, buffer, head.used);
    copied[slot].sequence = head.sequence;
    copied[slot].used = head.used;
    /* The head goes last, so that it never claims records which the copy lacks. */
    if (hash != copied[slot].hash &&
        !(write_bytes(to, buffer + 1, head.used - sizeof head, offset + sizeof head) &&
          write_bytes(to, &head, sizeof head, offset)))
        return false;
    chunks_written++;
    copied[slot].hash = hash;
    if (head.next)
        copied[slot].final_at = uses + 1;
    return true;
}

static struct ftr_copy_place *copy_place(void)
{
    return (struct ftr_copy_place *)((struct ftr_preamble *)ftr_journal_header() + 1);
}

/* The copy gets another name when the rank changes. */
void ftr_shared_copy_note_place(void)
{
    struct ftr_copy_place *place = copy_place();
    char path[sizeof place->path];
    place->device = copy.device;
    place->inode = copy.inode;
    if (ftr_place_path(FTR_JOURNAL_SUFFIX, path, sizeof path))
        memcpy(place->path, path, strlen(path) + 1);
}

/* The original is lost. If the trace has stopped, the copy must still say so, or the process would
 * seem to have been killed. */
static bool do_without_original(int to)
{
    uint32_t state = ftr_journal_header()->state;
    if (state == FTR_STATE_STOPPED)
        write_bytes(to, &state, sizeof state, offsetof(struct ftr_header, state));
    errno = ENODATA;
    return false;
}

static bool write_journal(uint64_t lag_ns)
{
    if (ftr_file_is_deleted(&copy))
        ftr_file_close(&copy, 0);
    struct ftr_preamble snapshot;
    int from = ftr_journal_descriptor(), to = ftr_file_descriptor(&copy);
    if (to < 0)
        return false;
    if (!ftr_preamble_read(from, &snapshot) ||
        !ftr_is_same_process(&snapshot.header, ftr_journal_header()))
        return do_without_original(to);
    for (uint32_t slot = 0; slot < snapshot.header.slots; slot++)
        if (!write_slot(&snapshot.header, slot, from, to))
            return false;
    if (ftr_journal_descriptor() != from)
        return do_without_original(to);
    snapshot.presence.lag_ms = (uint32_t)(lag_ns / 1000000);
    return write_bytes(to, &snapshot, sizeof snapshot, 0);
}

bool ftr_shared_copy_write(uint64_t lag_ns)
{
    ftr_lock(&lock);
    ftr_shared_copy_note_place();
    bool whole = write_journal(lag_ns);
    int error = errno;
    ftr_unlock(&lock);
    errno = error;
    return whole;
}

bool ftr_shared_copy_flush(void)
{
    /* The kernel reports a failed write only once, so the error is remembered. */
    static int error;
    if (fdatasync(ftr_file_descriptor(&copy)) != 0 && errno != EINVAL && errno != EBADF) {
        error = errno;
        copy_place()->flush_failed = true;
    }
    errno = error;
    return !error;
}
