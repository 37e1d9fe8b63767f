#include "record/mirror.h"

#include "base/hash.h"
#include "base/io.h"
#include "record/file.h"
#include "record/lock.h"
#include "record/say.h"
#include "record/storage.h"
#include "record/thread.h"
#include <string.h>
#include <unistd.h>

struct copied {
    _Atomic uint32_t uses; /* how often the slot has been reused */
    uint32_t final_at;     /* `uses` plus 1, once the copy holds that use's sealed chunk */
    uint64_t hash;
};

static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
static struct ftr_file copy = {.suffix = FTR_JOURNAL_SUFFIX};
static struct copied *copied;
static struct ftr_chunk *buffer;
static bool complained;

bool ftr_mirror_start(int copy_descriptor, uint32_t max_slots, uint32_t chunk_size)
{
    ftr_file_adopt(&copy, copy_descriptor);
    copied = ftr_pages(max_slots * sizeof *copied);
    buffer = ftr_pages(chunk_size);
    return copied && buffer;
}

void ftr_mirror_note_reuse(uint32_t slot)
{
    if (copied)
        copied[slot].uses++;
}

static bool write_copy(int to, const void *bytes, size_t size, uint64_t offset)
{
    errno = EFBIG;
    return ftr_storage_within_limit(offset + size) && ftr_write_at(to, bytes, size, offset);
}

static bool copy_slot(const struct ftr_header *header, uint32_t slot, int from, int to)
{
    uint32_t uses = copied[slot].uses;
    if (copied[slot].final_at == uses + 1)
        return true;
    uint64_t offset = header->header_size + (uint64_t)slot * header->chunk_size;
    struct ftr_chunk head;
    if (ftr_read_at(from, &head, sizeof head, offset) != sizeof head || !head.sequence ||
        ftr_read_at(from, buffer, head.used, offset) != head.used || copied[slot].uses != uses)
        return true; /* it is being reused; the next round gets it */
    *buffer = head;
    uint64_t hash = ftr_hash(0, buffer, head.used);
    /* The head goes last, so that it never claims records which the copy lacks. */
    if (hash != copied[slot].hash &&
        !(write_copy(to, buffer + 1, head.used - sizeof head, offset + sizeof head) &&
          write_copy(to, &head, sizeof head, offset)))
        return false;
    copied[slot].hash = hash;
    if (head.next)
        copied[slot].final_at = uses + 1;
    return true;
}

bool ftr_mirror_sync(const struct ftr_header *header, int local_descriptor)
{
    ftr_lock(&lock);
    struct ftr_header snapshot;
    int to = ftr_file_descriptor(&copy);
    bool whole =
        to >= 0 && ftr_read_at(local_descriptor, &snapshot, sizeof snapshot, 0) == sizeof snapshot;
    for (uint32_t slot = 0; whole && slot < snapshot.slots; slot++)
        whole = copy_slot(&snapshot, slot, local_descriptor, to);
    /* Other hosts see a network file only once it is flushed. */
    whole = whole && write_copy(to, &snapshot, sizeof snapshot, 0) && fdatasync(to) == 0;
    if (!whole && !complained) {
        complained = true;
        ftr_say("cannot copy the journal to the run's folder (%s); all of it stays in %s",
                strerror(errno), header->local_path);
    }
    ftr_unlock(&lock);
    return whole;
}
